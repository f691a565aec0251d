#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "engine/cycle_skipper.hpp"
#include "engine/engine.hpp"
#include "engine/policy.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail {

/// Carries cells through time: starts the engine when it is first needed and, for
/// `Engine::automatic`, moves the cells from one engine to another.
///
/// At any moment the cells are in `engine_`, in `snapshot_`, or in both.
class Runner {
 public:
  /// Throws InputError if `wanted` cannot run the grid.
  Runner(CellSetPtr cells, Integer generation, const EngineSetup& setup, Engine wanted);

  /// As `Universe::advance`.
  bool advance(const Integer& generations, const Control& control);

  [[nodiscard]] const Integer& generation() const;
  [[nodiscard]] const CellSetPtr& cells();
  [[nodiscard]] Engine engine() const { return kind_; }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] Engine first_engine() const;
  [[nodiscard]] Engine rival() const;
  void start_engine();
  void switch_to(Engine kind);
  void run(const Integer& target, Interrupt interrupted);
  void run_measured(const Integer& target, Interrupt interrupted);
  void try_tiles(Interrupt interrupted);

  EngineSetup setup_;
  bool automatic_;
  Engine kind_;
  std::unique_ptr<EngineBase> engine_;
  CellSetPtr snapshot_;
  /// The generation at which the present engine began.
  Integer stint_start_;
  std::chrono::duration<double> stint_time_{};
  /// An engine that has run out of memory is not chosen again, unless the other does so too.
  std::optional<Engine> exhausted_;
  Policy policy_;
  CycleSkipper skipper_;
};

}  // namespace vivace::detail
