#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string_view>

#include "common/command.hpp"
#include "common/progress_bar.hpp"
#include "vivace/control.hpp"

namespace vivace::cli {

inline constexpr Option time_limit_option{"--time-limit", "DURATION",
                                          "Stop after this long, such as 90s, 10m or 2h."};

/// The work of one command. It turns `--time-limit`, signals and the progress bar into the Control
/// of each library call. The time limit counts from the construction, and covers all the calls.
///
/// A call that has no partial result throws StopError, which `run_program` reports.
class Job {
 public:
  /// Throws UsageError for a bad time limit.
  explicit Job(const Arguments& arguments);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// For one call that shows no progress. The Control holds the time that is left now.
  [[nodiscard]] Control control();

  /// The same for reading an input. It always allows time to read a small one, so that even the
  /// shortest limit gives a partial result.
  [[nodiscard]] Control reading_control();

  /// Returns `call(control)`, and shows a progress bar meanwhile. From here on a signal stops the
  /// job instead of ending the process.
  auto with_progress(ProgressStyle style, const auto& call) {
    ProgressBar bar(std::move(style));
    return with_progress(bar, call);
  }

  /// The same for a caller that also uses the bar.
  auto with_progress(ProgressBar& bar, const auto& call) { return call(control_with(bar)); }

  /// Why a call that was given one of these Controls ended early.
  [[nodiscard]] Reason why_stopped() const { return reason_to_stop().value_or(Reason::time_limit); }

  /// For work that the command does itself: why it should stop now, if it should.
  [[nodiscard]] std::optional<Reason> reason_to_stop() const;

  /// Throws StopError if there is a `reason_to_stop`.
  void poll() const;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] Control control_with(ProgressBar& bar);
  [[nodiscard]] std::optional<Seconds> time_left() const;

  std::optional<Seconds> time_limit_;
  Clock::time_point start_ = Clock::now();
  std::stop_source stop_;
};

/// `reason_text` for a result's `reason`, with the option that would help. Empty stays empty.
[[nodiscard]] std::string reason_with_advice(const std::string& reason);

}  // namespace vivace::cli
