#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "engine/cycle_skipper.hpp"
#include "engine/engine_table.hpp"
#include "engine/policy.hpp"

namespace vivace::detail::engine {

/// Advances a set of cells. It starts an engine when one is first needed. For `Engine::automatic`
/// it also moves the cells from one engine to another, as the Policy advises.
///
/// At any moment the cells are in `engine_`, in `snapshot_`, or in both.
class Runner {
 public:
  /// Throws InputError if `wanted` cannot run the rule and grid.
  Runner(CellSet cells, Integer generation, EngineSetup setup, Engine wanted,
         EngineTable table = engine_table(), Clock clock = steady_seconds);

  /// As `Universe::advance`.
  bool advance(const Integer& generations, Task& task);

  /// Throws what `advance` does for a count that is negative or too large.
  static void require_runnable(const Integer& generations);

  /// Makes `task` report what share of the next `generations` has been run. The Runner must outlive
  /// the Task.
  void measure_progress(Task& task, const Integer& generations) const;

  [[nodiscard]] const EngineSetup& setup() const { return setup_; }
  [[nodiscard]] const Integer& generation() const;
  [[nodiscard]] const CellSet& cells();
  [[nodiscard]] const Integer& population();
  [[nodiscard]] Engine engine() const { return table_[current_]->engine; }

  /// Whether a stop has left work unfinished, which the next `advance` will go on with.
  [[nodiscard]] bool is_mid_step() const { return trial_ || (engine_ && engine_->is_mid_step()); }

 private:
  /// Another engine, which is being timed on a copy of the cells. It outlasts a stop, since a
  /// caller who advances in short turns would otherwise cut every trial short.
  struct Trial {
    std::size_t rival;
    std::unique_ptr<EngineBase> engine;
    /// The generation from which it is timed.
    Integer first;
    double allowed_seconds;
    double seconds = 0;
  };

  void choose_named(Engine wanted);
  void rank_engines();
  void reconsider_reserves();
  void start_engine();
  void switch_to(std::size_t engine);
  void run(const Integer& target, Task& task);
  void run_engine(const Integer& target, Task& task);
  [[nodiscard]] Policy::Advice race(const Integer& target, Task& task);
  [[nodiscard]] bool fits_in_memory(const EngineEntry& entry);
  [[nodiscard]] bool is_worth_trying(const EngineEntry& rival, const Integer& target) const;
  void begin_trial(std::size_t rival, Task& task);
  void run_trial(Task& task);

  EngineSetup setup_;
  EngineTable table_;
  bool automatic_;
  /// An engine is known by its index in `table_`.
  std::size_t current_ = 0;
  /// The engines that can run the job and have not run out of memory, best first.
  std::vector<std::size_t> candidates_;
  std::unique_ptr<EngineBase> engine_;
  std::optional<CellSet> snapshot_;
  std::optional<Integer> population_;
  /// The generation at which the present engine began.
  Integer turn_start_;
  Policy policy_;
  std::optional<Trial> trial_;
  CycleSkipper skipper_;
};

}  // namespace vivace::detail::engine
