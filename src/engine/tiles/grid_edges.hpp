#pragma once

#include <vector>

#include "engine/tiles/tile_plane.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail::engine::tiles {

/// The edges of a bounded grid whose cells are in a TilePlane. It serves grids that are too large
/// for the dense engine, or infinite in one direction. It costs nothing until live cells come near
/// an edge.
///
/// From then on the plane is stepped one generation at a time. Each live cell on an edge is first
/// copied to its images, which are the places just outside the grid where it appears across the
/// edge. After the step, everything outside the grid is erased.
class GridEdges {
 public:
  /// `origin` is where the plane's cell (0, 0) lies on the grid.
  GridEdges(const Topology& topology, Cell origin);

  /// Whether a live cell is so near an edge that the edge could matter within a round.
  [[nodiscard]] bool is_near(const TilePlane& plane) const;

  /// One generation. On LimitError the cells are unchanged.
  void step(TilePlane& plane, int parity);

 private:
  /// The cells of the tile at `corner` that are fewer than `depth` cells inside the grid; with
  /// depth 0, those outside it. Nothing if the tile has none that are alive.
  [[nodiscard]] std::optional<kernel::TileRows> outer_cells(Cell corner,
                                                            const kernel::TileRows& tile,
                                                            int depth) const;
  void add_images(Cell cell);
  void erase_outside(TilePlane& plane) const;

  Topology topology_;
  Cell origin_;
  std::vector<Cell> images_;
};

}  // namespace vivace::detail::engine::tiles
