// The tile engine: a Plane, placed at an origin of any size. The origin is the corner of a
// leaf, so that a snapshot is made of whole leaves. On a bounded grid a Rim supplies the edges.
#pragma once

#include <optional>

#include "engine/engine.hpp"
#include "engine/tiles/plane.hpp"
#include "engine/tiles/rim.hpp"

namespace vivace::detail {

class TileEngine final : public EngineBase {
 public:
  TileEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup);

  void advance_to(const Integer& target, Task& task) override;
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override { return plane_.population(); }
  [[nodiscard]] double handover_leaves() const override;
  bool make_room(std::size_t bytes, Task& /*task*/) override { return bytes <= plane_.room(); }

 private:
  [[nodiscard]] bool is_near_rim();
  void run_rounds(std::int64_t end);

  Integer origin_x_;
  Integer origin_y_;
  Plane plane_;
  std::optional<Rim> rim_;
};

}  // namespace vivace::detail
