// The tile engine for rules with more than two states, or with a wider neighbourhood. It keeps a
// byte for each cell, in the square tiles of a StatePlane. Along a finite side of the grid,
// coordinates count from the grid's edge. Along an infinite side they count from near the top-left
// corner of the starting pattern.
//
// A cell can change only if a cell in its neighbourhood has just changed. So a generation has three
// parts:
//   - `plan` widens each rectangle that changed in the last generation by the distance at which a
//     cell can affect another. That gives each tile a rectangle that must be stepped.
//   - `compute` steps those rectangles, on several threads, and writes to `results_`. A birth
//     at a long range needs many neighbours, so it first cuts off what is too far from live cells.
//   - `commit` copies the results into the tiles. Until then a stop or an error changes no cell.
#pragma once

#include <vector>

#include "engine/engine.hpp"
#include "engine/states/state_plane.hpp"
#include "engine/states/stepper.hpp"
#include "support/workers.hpp"

namespace vivace::detail::engine::states {

class StateEngine final : public EngineBase {
 public:
  StateEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup);

  void advance_to(const Integer& target, Task& task) override;
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override;
  [[nodiscard]] bool is_mid_step() const override { return jobs_done_ > 0; }
  [[nodiscard]] double handover_leaves() const override;
  bool make_room(std::size_t bytes, Task& task) override;

 private:
  struct Job {
    StatePlane::Tile* tile;
    std::size_t first_result = 0;
    Box changed = empty_box;
    /// What the tile's `live` will be.
    Box live = empty_box;
  };

  void load(const CellSet& cells);
  void plan();
  void wake(const Box& area);
  [[nodiscard]] bool compute(Task& task);
  [[nodiscard]] Box live_cells_seen_from(const Box& area) const;
  void run(Job& job, StateStepper& stepper);
  void commit();
  void drop_empty_tiles();
  void check_memory(std::size_t tiles) const;
  [[nodiscard]] std::size_t bytes_with(std::size_t tiles) const;
  [[nodiscard]] Bytes results_of(const Job& job);

  /// For a grid whose edges are joined with a twist or a shift. Calls `visit(place, cell)` for each
  /// place of `area` that lies beyond an edge. `cell` is a box of the one cell that appears there.
  void for_each_twisted(const Box& area, auto&& visit) const;

  EngineSetup setup_;
  int reach_;
  Wrapping wrapping_;
  bool is_twisted_;
  Integer origin_x_;
  Integer origin_y_;
  Workers workers_;
  std::vector<StateStepper> steppers_;
  std::size_t bytes_per_tile_;
  StatePlane plane_;
  std::size_t tiles_after_dropping_ = 0;
  /// The rectangles that the last generation changed. If odd and even generations have different
  /// rules, every cell that was or is alive counts as changed.
  std::vector<Box> changes_;
  std::vector<Job> jobs_;
  std::size_t jobs_done_ = 0;
  PageArray<std::uint8_t> results_;
  std::size_t unpolled_work_ = 0;
};

}  // namespace vivace::detail::engine::states
