// HashLife. The pattern is a quadtree: a square is a leaf of 32 x 32 cells, or a node with four
// squares as its children. Each distinct square is stored once, in the engine's own store
// (node_store.hpp). The root is the square that holds the whole pattern. It is centred on the
// origin, as a Pattern's root is.
//
// A node's result is its middle square, of half the side, some generations later (node_task.hpp).
// Each node remembers its result, so a square that occurs again costs nothing.
//
// A run is a series of steps, whose lengths a StepSizer chooses. A step has three parts:
//   - It surrounds the root with empty space. On a bounded grid it uses cells that stay dead, or
//     copies of the grid, instead (surface.hpp).
//   - It finds the result of that larger square, on any number of threads (solver.hpp).
//   - It cuts the new root out of the result.
//
// When the store is full, a garbage collection frees the least useful squares. A stop leaves the
// step or the collection unfinished, and the next call goes on from there. Rules with more than two
// states are explained in state_squares.hpp.
#pragma once

#include <memory>
#include <optional>

#include "engine/engine.hpp"
#include "engine/hashlife/garbage_collection.hpp"
#include "engine/hashlife/solver.hpp"
#include "engine/hashlife/step_sizer.hpp"
#include "engine/hashlife/surface.hpp"
#include "engine/policy.hpp"

namespace vivace::detail::engine::hashlife {

class HashLifeEngine final : public EngineBase {
 public:
  HashLifeEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup,
                 Clock clock = steady_seconds);

  void advance_to(const Integer& target, Task& task) override;
  [[nodiscard]] double generations_under_way() const override;
  [[nodiscard]] bool is_mid_step() const override { return step_ || collection_; }
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override;
  bool make_room(std::size_t bytes, Task& task) override;

  /// Replaces the root with `change(editor, root)`, unless `task` stops first.
  void edit(absl::FunctionRef<Square(SquareEditor&, Square)> change, Task& task);

  /// From now on, leaves this much of the memory limit for the caller to use.
  void set_aside(std::size_t bytes) { set_aside_bytes_ = bytes; }

  /// Lets tests prove that they reach the rare paths.
  struct Statistics {
    Work work;
    int shared_bursts = 0;
    int collections = 0;
    int stopped_collections = 0;
    int overdue_steps = 0;
  };

  [[nodiscard]] Statistics statistics() const;

 private:
  struct Step {
    Integer generations;
    StepSizer::Cost cost;
  };

  /// An earlier root of a finite grid, to compare with later roots. It is replaced at doubling
  /// intervals, as in Brent's method of finding a period.
  struct SavedRoot {
    Square root;
    Integer generation;
    std::uint64_t steps_left = 1;
    std::uint64_t interval = 1;
  };

  void take_step(const Integer& remaining, Task& task);
  void begin_step(const Integer& generations, Task& task);
  [[nodiscard]] std::optional<Square> run_burst(Step& step);
  void end_step(Square result, Task& task);
  void abandon_step();
  void look_for_period();
  [[nodiscard]] SquareEditor step_editor(Task& task);
  void prepare_burst(Task& task);
  void collect(std::size_t wanted_bytes, Task& task);
  void finish_collection(Task& task);
  void make_room_for_snapshot();
  [[nodiscard]] std::size_t snapshot_bytes(const auto& squares, Square root, Task& task) const;
  [[nodiscard]] std::size_t store_limit() const;

  /// Calls `read(squares)`, where `squares` has `children` and `leaf`. It works during a collection
  /// too.
  auto with_squares(auto&& read) const { return collection_ ? read(*collection_) : read(store_); }

  bool alternates_;
  /// The side of a cell in bits, and the number of quadtrees in a snapshot. Both are 1 for two
  /// states.
  int scale_;
  int layers_;
  std::size_t memory_bytes_;
  std::size_t set_aside_bytes_ = 0;
  Clock clock_;
  Surface surface_;
  Workers workers_;
  NodeStore store_;
  Solver solver_;
  StepSizer step_sizer_;
  Square root_;
  std::optional<Step> step_;
  std::unique_ptr<GarbageCollection> collection_;
  std::size_t surviving_bytes_ = 0;
  bool has_failed_ = false;

  /// The size of a snapshot when it was last measured, and the tasks that the solver had done by
  /// then.
  std::size_t snapshot_bytes_ = 0;
  std::uint64_t tasks_at_snapshot_ = 0;

  SavedRoot saved_;
  /// A multiple of the grid's period, or 0 while none is known.
  Integer period_;
  Statistics statistics_;
};

}  // namespace vivace::detail::engine::hashlife
