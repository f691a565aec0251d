// A long run with checkpoints, which keeps the generations done however it ends.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "vivace/io.hpp"
#include "vivace/universe.hpp"

namespace vivace {

struct RunOptions {
  std::optional<Seconds> time_limit{};

  /// The running time between calls of `save`. An Error from it becomes a notice, and the run goes
  /// on: a full disk may have room by the next attempt. Saving the result is up to the caller.
  /// With `save`, the run begins with `Universe::run_marks`.
  std::optional<Seconds> save_every{};
  std::function<void(const Pattern&)> save{};

  /// `record` sees the first generation, one in every so many after it, and the last.
  std::optional<Integer> record_every{};
  std::function<void(const Pattern&)> record{};

  Notice notice{};
};

enum class RunStatus : std::uint8_t { done, interrupted, time_limit, limit };

/// `done`, `interrupted`, `time-limit` or `limit`.
[[nodiscard]] std::string_view status_name(RunStatus status) noexcept;

struct RunResult {
  Pattern pattern{};
  Engine engine = Engine::automatic;
  Seconds seconds{};
  RunStatus status = RunStatus::done;
  /// Why the run ended early, for people.
  std::string message{};
  /// The same for programs: `interrupted`, `time-limit` or `memory`.
  std::string reason{};
};

/// Advances by `generations`, or until the time limit, the memory limit or a stop. Throws
/// InputError for a count or interval out of range, or an interval without its callback. After any
/// exception the universe is whole, at the generation that it reached.
[[nodiscard]] RunResult run(Universe& universe, const Integer& generations,
                            const RunOptions& options = {}, const Control& control = {});

}  // namespace vivace
