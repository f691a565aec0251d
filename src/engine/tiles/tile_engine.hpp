// The tile engine: a TilePlane, placed at an origin of any size. The origin is the corner of a
// leaf, so that a snapshot is made of whole leaves. On a bounded grid a Rim supplies the edges.
#pragma once

#include "engine/engine.hpp"
#include "engine/tiles/rim.hpp"
#include "engine/tiles/tile_plane.hpp"

namespace vivace::detail {

class TileEngine final : public EngineBase {
 public:
  TileEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup);

  void advance_to(const Integer& target, Interrupt interrupted) override;
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override { return plane_.population(); }
  [[nodiscard]] double handover_leaves() const override;
  bool make_room(std::size_t bytes) override { return plane_.has_room_for(bytes); }

 private:
  Integer origin_x_;
  Integer origin_y_;
  TilePlane plane_;
  Rim rim_;
};

}  // namespace vivace::detail
