// The tile engine for rules with more states, or a wider neighbourhood: a byte for each cell, in a
// StatePlane. A finite side counts from the grid's top-left cell, an infinite one from `origin_`.
//
// A cell can change only if one that it sees has just changed. So a generation first spreads the
// last one's changes by the rule's reach, to a rectangle that is due in each tile. Threads then
// step those into `results_`, and only when all are done do the cells take them.
#pragma once

#include <vector>

#include "engine/engine.hpp"
#include "engine/states/state_plane.hpp"
#include "engine/states/stepper.hpp"
#include "support/workers.hpp"

namespace vivace::detail {

class StateEngine final : public EngineBase {
 public:
  StateEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup);

  void advance_to(const Integer& target, Task& task) override;
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override;
  [[nodiscard]] double handover_leaves() const override;
  bool make_room(std::size_t bytes, Task& task) override;

 private:
  struct Job {
    StatePlane::Tile* tile;
    std::size_t first_result = 0;
    Box changed = empty_box;
  };

  void load(const CellSet& cells);
  void plan();
  void wake(const Box& area);
  [[nodiscard]] bool compute(Task& task);
  void run(Job& job, StateStepper& stepper);
  void commit();
  void tidy();
  void check_memory(std::size_t tiles) const;
  [[nodiscard]] std::size_t bytes_with(std::size_t tiles) const;
  [[nodiscard]] Bytes results_of(const Job& job);

  /// On a grid whose edges are bent, calls `visit(place, the cell seen there)` for each place of
  /// `area` that is beyond an edge.
  void for_each_bent(const Box& area, auto&& visit) const;

  EngineSetup setup_;
  int reach_;
  Wrapping wrapping_;
  bool is_bent_;
  Integer origin_x_;
  Integer origin_y_;
  Workers workers_;
  std::vector<StateStepper> steppers_;
  std::size_t bytes_per_tile_;
  StatePlane plane_;
  std::size_t tiles_after_tidying_ = 0;
  /// Under a rule that alternates, all that was or is alive counts as changed.
  std::vector<Box> changes_;
  std::vector<Job> jobs_;
  PageArray<std::uint8_t> results_;
  std::size_t unpolled_work_ = 0;
};

}  // namespace vivace::detail
