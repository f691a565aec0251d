#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>

#include "objects/recurrence.hpp"
#include "objects/world.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail::inline objects {

/// Runs a Pattern forwards, under any rule and on any grid, with the threads and memory of a Task.
/// Times count generations from the start. Every call may throw LimitError or StopError.
///
/// An Evolver starts much more quickly, and its cells are quicker to read. But an Evolver runs only
/// two-state cells on the infinite plane, and cannot leap many generations as HashLife does.
class Timeline {
 public:
  Timeline(const Pattern& pattern, Task& task, Engine engine = Engine::automatic);

  [[nodiscard]] std::int64_t time() const { return time_; }
  [[nodiscard]] Integer population() const;

  /// The reference lasts until the next `advance`.
  [[nodiscard]] const Pattern& now() const;

  void advance(std::int64_t generations);

  /// Is given the population at each look, and returns true to give up.
  using Observer = absl::FunctionRef<bool(const Integer& population)>;

  /// Runs from the start until the whole pattern repeats some earlier generation, perhaps moved.
  /// The repeat is one of the start exactly if its period is then equal to `time()`. Returns
  /// nothing if there is none within `budget` generations.
  std::optional<Recurrence> run_to_repeat(std::int64_t budget, Observer gives_up);

  /// Runs another pattern, within the same limits.
  [[nodiscard]] Pattern evolved(const Pattern& pattern, const Integer& generations) const;

  /// The cells in which `later` differs from `earlier` moved by `move`.
  [[nodiscard]] Pattern mismatch(const Pattern& earlier, const Pattern& later, Cell move) const;

  /// What one universe, or one operation on snapshots, may use.
  [[nodiscard]] std::size_t memory_bytes() const { return options_.memory_bytes; }

  const Pattern start;
  const World world;
  /// For the public calls that are made on the snapshots.
  [[nodiscard]] Control control() const { return world.task.control(); }

 private:
  UniverseOptions options_;
  std::optional<Universe> universe_;
  mutable std::optional<Pattern> now_;
  std::int64_t time_ = 0;
};

}  // namespace vivace::detail::inline objects
