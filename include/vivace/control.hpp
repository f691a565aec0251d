#pragma once

#include <functional>
#include <stop_token>

namespace vivace {

/// Watches and stops a long call.
struct Control {
  /// Once a stop is requested, from any thread, the call returns within about a second.
  std::stop_token stop{};

  /// Called on the caller's thread, up to 50 times a second, with the share of the work that is
  /// done, from 0 to 1. It may request a stop. If it throws, the call ends as after a stop and the
  /// exception reaches the caller.
  std::function<void(double done)> progress{};
};

/// Called often, on the caller's thread, by a call that has no partial result. What it throws ends
/// the call, and leaves an existing file intact.
using Poll = std::function<void()>;

}  // namespace vivace
