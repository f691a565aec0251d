// The tile engine, for two-state rules. It keeps the cells in small squares with a bit for each
// cell, and steps only the squares in which something can change. `plane.hpp` describes those
// squares.
//
// A Plane has 64-bit coordinates, so the engine adds an origin, which may be any distance away. The
// origin is the corner of a leaf of the pattern's quadtree, so that a snapshot is made of whole
// leaves. On a bounded grid, GridEdges supplies the edges.
#pragma once

#include <optional>

#include "engine/engine.hpp"
#include "engine/tiles/grid_edges.hpp"
#include "engine/tiles/plane.hpp"

namespace vivace::detail::engine::tiles {

class TileEngine final : public EngineBase {
 public:
  TileEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup);

  void advance_to(const Integer& target, Task& task) override;
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override { return plane_.population(); }
  [[nodiscard]] double handover_leaves() const override;
  bool make_room(std::size_t bytes, Task& /*task*/) override { return bytes <= plane_.room(); }

 private:
  [[nodiscard]] bool is_near_edge();
  void run_rounds(std::int64_t end);

  Integer origin_x_;
  Integer origin_y_;
  Plane plane_;
  std::optional<GridEdges> edges_;
};

}  // namespace vivace::detail::engine::tiles
