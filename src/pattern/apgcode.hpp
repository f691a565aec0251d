// An apgcode is a prefix such as `xq4`, an underscore, and cells such as `153`. The cells are cut
// into bands of five rows, joined by `z`, with a digit in base 32 for each column of a band.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "pattern/quadtree.hpp"
#include "rule/symmetry.hpp"

namespace vivace::detail::inline pattern {

constexpr std::int64_t max_apgcode_side = 1'000'000;

/// The order of codes: the shorter comes first, and ASCII order breaks ties.
inline bool apgcode_precedes(std::string_view left, std::string_view right) {
  return left.size() != right.size() ? left.size() < right.size() : left < right;
}

/// Encodes one phase as the part of an apgcode after the underscore. Each orientation is tried, and
/// the code that comes first wins. The cells may be anywhere, in any order. Throws LimitError if
/// they span more than `max_apgcode_side`.
std::string apgcode_cells(std::span<const Cell> cells, std::span<const Orientation> orientations);

/// Decodes the part of an apgcode after the underscore. Throws InputError or LimitError.
Quadtree decode_apgcode_cells(std::string_view code, std::size_t limit_bytes);

}  // namespace vivace::detail::inline pattern
