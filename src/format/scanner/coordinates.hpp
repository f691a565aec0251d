// Live cells as pairs of whole numbers: a pair on each line, or in brackets.
#pragma once

#include <string_view>

#include "format/codec.hpp"

namespace vivace::detail {

/// False for what could as well be a matrix of two columns, even one with a slip in it.
bool has_coordinates(std::string_view head, int states);

Reading read_coordinates(Input& input, const Context& context);

void write_coordinates(const Pattern& pattern, const Dialect& dialect, Output& output);

}  // namespace vivace::detail
