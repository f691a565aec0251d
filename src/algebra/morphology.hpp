// Two operations of mathematical morphology, on which finding and replacing stand. A set of places
// is a tree like any other, so 2^90 matches cost no more than their distinct squares.
#pragma once

#include "pattern/cell_set.hpp"
#include "support/task.hpp"

namespace vivace::detail::algebra {

/// Each sum of a cell of one and a cell of the other: a copy of either at each cell of the other.
/// It takes a pass over the larger for each leaf of the smaller.
Quadtree dilated(const Quadtree& first, const Quadtree& second, Task& task);

/// The dead cells that touch `shape`, corners included.
Quadtree halo_of(const Quadtree& shape, Task& task);

/// The hit-or-miss transform: the moves that put every cell of `shape` on a cell of `cells` in the
/// same state, and every cell that touches `shape` on a dead one. `shape` must not be empty.
/// Calls for the same `cells` share a `memo_size`, which `probe` describes.
Quadtree isolated_copies(const CellSet& shape, const CellSet& cells, Task& task,
                         std::size_t& memo_size);

}  // namespace vivace::detail::algebra
