// Turns signals and the clock into requests to stop.
#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <thread>

#include "vivace/control.hpp"

namespace vivace::cli {

/// From now on Ctrl-C, SIGTERM and a hang-up are noted instead of ending the process.
/// Another Ctrl-C, two seconds or more after the first signal, still ends it at once.
void catch_interrupts();

/// They end the process again.
void stop_catching_interrupts();

/// While held, a write to a closed pipe fails, and SIGPIPE ends the process only once released.
void hold_closed_pipes(bool is_held);

/// Unless they are being noted already, a signal or a closed pipe during `work` ends the process
/// only once `work` has cleaned up: its poll throws.
void unwind_on_signal(const std::function<void(const Control& control)>& work);

/// The first signal that was noted, or 0.
[[nodiscard]] int caught_signal();

/// While it lives, requests a stop once a signal has been noted or `allowed` has passed.
class Watchdog {
 public:
  /// `allowed` may be infinite.
  explicit Watchdog(std::chrono::duration<double> allowed);

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread thread_;
};

}  // namespace vivace::cli
