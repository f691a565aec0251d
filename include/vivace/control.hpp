// How a caller watches a long call, and ends it early.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

namespace vivace {

using Seconds = std::chrono::duration<double>;

/// Why a call ended before it had its whole answer. The first three reasons apply to every long
/// call.
enum class Reason : std::uint8_t {
  interrupted,
  time_limit,
  memory,
  budget,  ///< It ran all the generations that it was allowed.
  growth,  ///< The pattern gained too many cells to follow.
  period,  ///< The pattern does not have the period that was given.
};

/// `interrupted`, `time-limit`, `memory`, `budget`, `growth` or `period`. The `reason` of every
/// result is one of these names, or is empty if the call finished.
[[nodiscard]] std::string_view reason_name(Reason reason) noexcept;

/// The inverse of `reason_name`. Throws InputError.
[[nodiscard]] Reason reason_named(std::string_view name);

/// A clause for people, such as `the time limit was reached`.
[[nodiscard]] std::string_view reason_text(Reason reason) noexcept;

/// Every long call takes a Control as its last argument.
struct Control {
  /// Any thread may request a stop. The call then returns within about a second.
  std::stop_token stop{};

  /// Receives the share of the work that is done, from 0 to 1. It is called on the caller's thread,
  /// up to 50 times a second, and may request a stop. If it throws, the call ends as after a stop,
  /// and the exception reaches the caller.
  std::function<void(double done)> progress{};

  /// After this long, the call ends as after a stop. A negative limit is an InputError.
  std::optional<Seconds> time_limit{};

  /// After a call that was given this Control has returned false, this says why.
  [[nodiscard]] Reason why_stopped() const noexcept {
    return stop.stop_requested() ? Reason::interrupted : Reason::time_limit;
  }
};

}  // namespace vivace
