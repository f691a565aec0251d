// On a torus a ship comes round again and again, and every engine pays for each lap. So a long run
// on `auto` now and then looks for one of two ways to jump ahead:
//
//   - If the whole pattern has come back moved, it goes on doing so. Any number of those periods
//     is then a single move.
//   - If it is only ships and oscillators, they follow their courses until two of them come close.
//     An engine then runs them through the encounter.
//
// Looking takes turns with plain running, and whichever has been faster gets most of the time.
#pragma once

#include <optional>

#include "engine/runner.hpp"
#include "run/torus_cells.hpp"

namespace vivace::detail::run {

class TorusJumper {
 public:
  /// Nothing if the rule and grid allow no jumps.
  [[nodiscard]] static std::optional<TorusJumper> of(const engine::EngineSetup& setup);

  /// As `Runner::advance`.
  bool advance(engine::Runner& runner, const Integer& generations, Task& task);

 private:
  struct Landmark {
    TorusCells cells;
    Integer generation;
    Integer population;
  };
  class Look;

  TorusJumper(engine::EngineSetup setup, const Lattice& lattice)
      : setup_(std::move(setup)), lattice_(lattice) {}

  void end_turn(const Integer& generation);

  engine::EngineSetup setup_;
  Lattice lattice_;

  // The present turn. It may span several calls.
  bool is_looking_ = false;
  double seconds_allowed_ = 0;
  double seconds_used_ = 0;
  std::optional<Integer> turn_start_;
  /// What the faster of the two gets in this round.
  double long_turn_seconds_ = 0;
  /// Generations a second, in the last turn of each.
  double running_rate_ = 0;
  double looking_rate_ = 0;

  /// For Brent's method: it is renewed after twice as many samples each time.
  std::optional<Landmark> landmark_;
  std::uint64_t samples_ = 0;
};

}  // namespace vivace::detail::run
