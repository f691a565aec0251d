// How the edges of a grid are joined, for code that lays copies of the grid on the plane.
#pragma once

#include "vivace/topology.hpp"

namespace vivace::detail::inline rule {

/// The copies of a torus lie at the moves (width, skew.y) and (skew.x, height). At least one of the
/// two skews is 0.
[[nodiscard]] Cell skew_of_torus(const Topology& grid);

/// Whether a row is reversed as it crosses the top of a Klein bottle. Otherwise a column is
/// reversed as it crosses the side.
[[nodiscard]] bool twists_rows(const Topology& bottle);

}  // namespace vivace::detail::inline rule
