// The code that may stand before a board in brackets.
#pragma once

#include <cstddef>
#include <string_view>

#include "support/text.hpp"

namespace vivace::detail {

constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";
constexpr std::string_view white_space = " \t\n\f\v";

/// A negative `byte`, as at the end of an Input, is among none.
inline bool is_among(int byte, std::string_view bytes) {
  return byte >= 0 && bytes.find(static_cast<char>(byte)) != npos;
}

/// A call that takes a whole list, and so adds no depth.
bool is_wrapper(std::string_view call);

/// A call that makes a list of its arguments.
bool is_maker(std::string_view call);

/// Java's `new int[][]` or Go's `[][]int`, which a brace follows.
bool is_type(std::string_view text);

/// Where a list begins in `line`, after a declaration such as `int[][] board =`; or npos.
std::size_t find_opening(std::string_view line);

}  // namespace vivace::detail
