#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.hpp"

namespace vivace::detail {

/// Runs an engine on a bounded grid, and skips whole periods once the grid repeats.
///
/// Brent's method on digests finds a likely period without holding a second grid. The period
/// counts only after the cells themselves have been compared across it.
class CycleSkipper {
 public:
  void advance_to(EngineBase& engine, const Integer& target, Task& task);

 private:
  struct Sighting {
    Integer generation;
    std::uint64_t digest = 0;
  };

  void look(EngineBase& engine, const Integer& target);

  std::optional<Sighting> landmark_;
  Integer patience_ = 0;
  /// While a period is being proved: the cells, and the generation at which they should recur.
  std::optional<CellSet> witness_;
  Integer due_;
  Integer likely_period_;
  Integer period_ = 0;
};

}  // namespace vivace::detail
