#pragma once

#include <chrono>
#include <optional>

#include "support/task.hpp"

namespace vivace::detail {

/// Serves a Control during one long call.
class Watch {
 public:
  /// Quick enough to feel instant, and rare enough that a callback may take a lock or draw.
  static constexpr std::chrono::milliseconds report_interval{20};

  explicit Watch(const Control& control) : control_(control) {}

  /// Reports `share_done()` if a report is due, and returns whether to stop.
  bool should_stop(auto&& share_done) {
    if (control_.progress && Clock::now() >= next_report_) {
      control_.progress(share_done());
      next_report_ = Clock::now() + report_interval;
    }
    return control_.stop.stop_requested();
  }

 private:
  using Clock = std::chrono::steady_clock;

  const Control& control_;
  Clock::time_point next_report_ = Clock::now() + report_interval;
};

}  // namespace vivace::detail
