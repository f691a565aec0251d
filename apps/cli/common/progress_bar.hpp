#pragma once

#include <chrono>
#include <string>
#include <utility>

#include "vivace/pattern.hpp"

namespace vivace::cli {

/// One line on standard error, with rate and time left. It shows only on a terminal, only once the
/// work has proved slow, and is erased at the end.
class ProgressBar {
 public:
  /// `unit` names what is counted, such as `gen`. If it is empty, only the share is shown.
  explicit ProgressBar(std::string unit);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  /// `count` units are done, which is `share` of the work. It may be called at any rate.
  void update(const Integer& count, double share);

  /// For work whose end cannot be foretold: shows this and the time taken, in place of time left.
  void label(std::string text) { label_ = std::move(text); }

  /// Makes way for other text, until the next update.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  std::string unit_;
  std::string label_;
  Clock::time_point start_;
  Clock::time_point next_drawing_;
  bool is_drawn_ = false;
};

}  // namespace vivace::cli
