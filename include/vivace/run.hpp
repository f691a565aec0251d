// Runs a pattern for a long time, and saves checkpoints on the way. However the run ends, the
// generations that it has done are kept.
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

  /// `save` is called with the pattern after each `save_every` of running time. It is not called
  /// with the final result. If it throws an Error, `notice` is told and the run goes on, since a
  /// full disk may have room by the next attempt. If `save` is set, the run first calls
  /// `Universe::run_marks`.
  std::optional<Seconds> save_every{};
  std::function<void(const Pattern&)> save{};

  /// `record` is called with the first generation, then once in every `record_every` generations,
  /// and finally with the last generation.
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
  /// Why the run ended early, as a message for people.
  std::string message{};
  /// Why the run ended early, as a word for programs: `interrupted`, `time-limit` or `memory`.
  std::string reason{};
};

/// Advances the universe by `generations`. It ends early at the time limit, at the memory limit, or
/// when it is stopped. Throws InputError if a count or an interval is out of range, or if an
/// interval such as `save_every` is set without its callback, or a callback without its interval.
/// After any exception, the universe is still valid, and holds the generation that it reached.
[[nodiscard]] RunResult run(Universe& universe, const Integer& generations,
                            const RunOptions& options = {}, const Control& control = {});

}  // namespace vivace
