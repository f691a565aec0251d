// The dense engine, for finite grids: one BitGrid, a bit per cell, updated in place.
//
// Each thread owns a Band of rows. A pass first copies every band's halos, and then the bands
// advance independently, so threads meet only once in up to 32 generations. On a plane or a plain
// torus the halos are simply rows of the grid. Other grids bend at their edges, so their halos are
// filled cell by cell and last for one generation.
#pragma once

#include <memory>

#include "engine/dense/bands.hpp"
#include "engine/engine.hpp"
#include "support/workers.hpp"

namespace vivace::detail {

class DenseEngine final : public EngineBase {
 public:
  DenseEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup);

  /// About the least memory that the engine needs for a finite grid.
  [[nodiscard]] static double bytes_for(const Topology& topology);

  void advance_to(const Integer& target, Task& task) override;

  /// Shares the grid, which is copied only if the snapshot is still held at the next step.
  [[nodiscard]] CellSet cells() override;

  [[nodiscard]] Integer population() override { return cells().population(); }
  [[nodiscard]] bool has_room_for_snapshot() const override;
  bool make_room(std::size_t bytes, Task& task) override;

 private:
  void make_bands();
  void own_grid();
  void fill_bent_edges();

  EngineSetup setup_;
  Sides sides_;
  Workers workers_;
  int depth_ = 1;
  std::shared_ptr<BitGrid> grid_;
  Bands bands_;
};

}  // namespace vivace::detail
