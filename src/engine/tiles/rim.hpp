#pragma once

#include <vector>

#include "engine/tiles/tile_plane.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail {

/// The edges of a bounded grid, laid on a TilePlane. This is for grids that are too large for the
/// dense engine or infinite one way, and costs nothing until live cells come near an edge.
///
/// Then each generation places, just outside the grid, the images of the live cells along its
/// edges, takes one step of the plane, and erases everything outside again.
class Rim {
 public:
  /// `origin` is where the plane's cell (0, 0) lies on the grid.
  Rim(const Topology& topology, Cell origin);

  /// Whether an edge could affect a whole round.
  [[nodiscard]] bool is_near(const TilePlane& plane) const;

  /// One generation. On LimitError the cells are unchanged.
  void step(TilePlane& plane, int parity);

 private:
  /// The cells of the tile at `corner` that are fewer than `depth` cells inside the grid; with
  /// depth 0, those outside it. Nothing if the tile has none that are alive.
  [[nodiscard]] std::optional<TileRows> outer_cells(Cell corner, const TileRows& tile,
                                                    int depth) const;
  void add_images(Cell cell);
  void erase_outside(TilePlane& plane) const;

  Topology topology_;
  Cell origin_;
  std::vector<Cell> images_;
};

}  // namespace vivace::detail
