#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.hpp"

namespace vivace::detail::engine {

/// Runs an engine on a bounded grid, and skips whole periods once the grid repeats.
///
/// It uses Brent's method: it saves the hash of one generation, compares later hashes with that,
/// and saves a new hash after each interval, where each interval is twice as long as the last. That
/// finds a likely period without holding a second grid. Before it skips anything, it checks that
/// the cells themselves are equal one period apart.
class CycleSkipper {
 public:
  void advance_to(EngineBase& engine, const Integer& target, Task& task);

 private:
  struct Sample {
    Integer generation;
    std::uint64_t digest = 0;
  };

  void check_for_repeat(EngineBase& engine, const Integer& target);

  std::optional<Sample> saved_;
  Integer save_interval_ = 0;
  /// While a period is being proved: the cells, and the generation at which they should recur.
  std::optional<CellSet> cells_to_match_;
  Integer match_generation_;
  Integer likely_period_;
  Integer period_ = 0;
};

}  // namespace vivace::detail::engine
