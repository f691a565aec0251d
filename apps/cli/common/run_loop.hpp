// Runs a universe so that, however the run ends, the generations done are not lost.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/input.hpp"
#include "common/values.hpp"
#include "vivace/universe.hpp"

namespace vivace::cli {

struct Start {
  Universe universe;
  Form form;
};

/// Loads the input into a universe, which is then the only holder of its cells.
[[nodiscard]] Start start_universe(const Input& input, const UniverseOptions& options);

struct Schedule {
  std::optional<Seconds> time_limit{};
  /// The running time between calls of `save`.
  std::optional<Seconds> save_every{};
  std::function<void(const Pattern&)> save{};
  /// If set, `record` sees the first generation, one in every so many after it, and the last.
  std::optional<Integer> record_every{};
  std::function<void(const Pattern&)> record{};
};

enum class Ending : std::uint8_t { done, interrupted, time_limit, limit };

struct RunResult {
  Pattern pattern{};
  Engine engine = Engine::automatic;
  Seconds elapsed{};
  Ending ending = Ending::done;
  /// Why the run stopped early.
  std::string cause{};
};

/// Advances, with a progress bar, until `last_generation`, a signal or a limit. It consumes the
/// universe, so that the engine's memory is free by the time the result is saved.
[[nodiscard]] RunResult run_to(const Integer& last_generation, Universe universe,
                               const Schedule& schedule = {});

/// Says why the run stopped, if that was early, and returns the exit status.
[[nodiscard]] int conclude(const RunResult& result);

}  // namespace vivace::cli
