// A grid with joined edges, unfolded onto the plane. Beyond each such edge lies a copy of the grid,
// moved and perhaps turned, so that the algebra of the plane can look across the seam.
#pragma once

#include "pattern/cell_set.hpp"
#include "support/task.hpp"
#include "vivace/algebra.hpp"

namespace vivace::detail::algebra {

inline bool has_seams(const Topology& grid) { return grid.kind() != Topology::Kind::plane; }

/// The cells, with all that is seen across the seams from a shape that is up to `size` and overlaps
/// the grid, and from the cells round that shape.
CellSet unfolded(const CellSet& cells, const Topology& grid, const Bounds& size, Task& task);

/// The cells, with those beyond a seam wrapped into the grid. Throws InputError for cells that are
/// over a lap further off.
CellSet folded(const CellSet& cells, const Topology& grid, Task& task);

/// Whether live cells touch across a seam.
bool crosses_seam(const CellSet& cells, const Topology& grid, Task& task);

/// A shape across a seam is seen from both sides. Of the `moves` that put a shape with the bounds
/// `shape` on unfolded cells, this keeps one for each place on the grid.
Quadtree distinct_moves(const Quadtree& moves, const Bounds& shape, const Topology& grid,
                        Task& task);

/// Less than a full turn goes round a corner of a sphere or a cross-surface, so a shape there
/// overlaps itself. Throws InputError, naming `what`, if one of the `moves` puts `shape` there.
void require_clear_of_corners(const Quadtree& moves, const Bounds& shape, const Topology& grid,
                              std::string_view what, Task& task);

/// The grid on which turned cells have their old neighbours. Throws InputError if there is none.
Topology transformed(const Topology& grid, Transform transform);

}  // namespace vivace::detail::algebra
