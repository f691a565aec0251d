#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <utility>

#include "vivace/pattern.hpp"

namespace vivace::cli {

/// What a progress bar shows. By default that is the share done and the time left.
struct ProgressStyle {
  /// If `count` is set, the bar adds how many of this unit are done, and their rate.
  std::string unit{};
  std::function<Integer(double share)> count{};
  /// For work whose end cannot be foretold, the bar shows this and the time taken instead.
  std::string label{};
};

/// The style for work that is `total` equal units, such as soups.
[[nodiscard]] ProgressStyle counting(std::string unit, double total);

/// One line on standard error. It shows only on a terminal, and only once the work has proved
/// slow. It is erased at the end.
class ProgressBar {
 public:
  explicit ProgressBar(ProgressStyle style);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  /// `share` of the work is done. It may be called at any rate.
  void update(double share);

  void set_label(std::string text) { style_.label = std::move(text); }

  /// Makes way for other text, until the next update.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] std::string figures(double share, double seconds) const;

  ProgressStyle style_;
  Clock::time_point start_;
  Clock::time_point next_drawing_;
  bool is_drawn_ = false;
};

}  // namespace vivace::cli
