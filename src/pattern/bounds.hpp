// Rectangles, and the rectangle of a grid.
#pragma once

#include <cstdint>
#include <optional>

#include "vivace/pattern.hpp"

namespace vivace::detail::inline pattern {

/// The widest span whose cells are addressed with 64-bit offsets, with room to spare for sums.
constexpr std::int64_t max_span = std::int64_t{1} << 61;

/// Throws LimitError if a side of `window` is over `max_span`.
void require_addressable(const Bounds& window);

/// Throws InputError if a side of a user's `region` is negative.
void require_region(const Bounds& region);

/// The smallest rectangle that holds both.
Bounds united(const Bounds& first, const Bounds& second);

/// Nothing if they share no cell.
std::optional<Bounds> intersection(const Bounds& first, const Bounds& second);

/// The rectangle of a finite grid.
Bounds grid_bounds(const Topology& grid);

/// Whether `area` is no larger than the grid.
bool fits(const Bounds& area, const Topology& grid);

/// Whether every cell of `area`, at its present position, is inside the grid.
bool lies_within(const Bounds& area, const Topology& grid);

}  // namespace vivace::detail::inline pattern
