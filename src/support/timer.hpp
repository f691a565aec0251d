#pragma once

#include <absl/functional/function_ref.h>

#include <chrono>
#include <optional>

#include "vivace/control.hpp"

namespace vivace::detail::inline support {

/// Spaces out a job that is done now and then, such as saving. With no interval it is never due.
class Timer {
 public:
  explicit Timer(std::optional<Seconds> interval) : interval_(interval) {}

  /// Does `work` if the interval has passed since it last ended, or since the Timer was made.
  void if_due(absl::FunctionRef<void()> work) {
    if (interval_ && Clock::now() - last_ >= *interval_) {
      work();
      last_ = Clock::now();
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Seconds> interval_;
  Clock::time_point last_ = Clock::now();
};

}  // namespace vivace::detail::inline support
