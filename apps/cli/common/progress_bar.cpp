#include "common/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "common/terminal.hpp"

namespace vivace::cli {
namespace {

// For a shorter job, the bar would only flicker.
constexpr std::chrono::milliseconds first_delay{300};
constexpr std::chrono::milliseconds redraw_interval{100};
constexpr std::size_t bar_width = 24;

/// `512`, `12.3k` or `1.26e30`. It works on digits, since a count may be too large for a double.
std::string abbreviated(const Integer& count) {
  constexpr std::string_view prefixes = " kMGT";
  std::string digits = count.get_str();
  const std::size_t exponent = digits.size() - 1;
  if (exponent < 3) {
    return digits;
  }
  digits.resize(3);
  if (exponent / 3 >= prefixes.size()) {
    return fmt::format("{}e{}", digits.insert(1, 1, '.'), exponent);
  }
  if (exponent % 3 < 2) {
    digits.insert((exponent % 3) + 1, 1, '.');
  }
  return digits + prefixes[exponent / 3];
}

std::string rate(const Integer& count, double seconds) {
  if (count < 100 * seconds) {
    return fmt::format("{:.1f}", count.get_d() / seconds);
  }
  return abbreviated(count * 1000 / Integer(seconds * 1000));
}

std::string time_left(double share, double seconds) {
  constexpr std::int64_t day = 86400;
  if (share <= 0) {
    return "time left unknown";
  }
  const double estimate = seconds * (1 - share) / share;
  if (estimate > 365 * day) {
    return "over a year left";
  }
  const auto left = static_cast<std::int64_t>(estimate);
  if (left >= 2 * day) {
    return fmt::format("{} days left", left / day);
  }
  return fmt::format("{}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
}

}  // namespace

ProgressStyle counting(std::string unit, double total) {
  return {.unit = std::move(unit),
          .count = [total](double share) { return Integer(share * total); }};
}

ProgressBar::ProgressBar(ProgressStyle style)
    : style_(std::move(style)), start_(Clock::now()), next_drawing_(start_ + first_delay) {}

std::string ProgressBar::figures(double share, double seconds) const {
  if (!style_.label.empty()) {
    return fmt::format("{}  {:.0f} s", style_.label, seconds);
  }
  std::string text = fmt::format("{:3}%  ", static_cast<int>(share * 100));
  if (style_.count) {
    const Integer count = style_.count(share);
    text +=
        fmt::format("{0} {1}  {2} {1}/s  ", abbreviated(count), style_.unit, rate(count, seconds));
  }
  return text + time_left(share, seconds);
}

void ProgressBar::update(double share) {
  const Clock::time_point now = Clock::now();
  if (now < next_drawing_) {
    return;
  }
  next_drawing_ = now + redraw_interval;
  const std::optional<TerminalSize> terminal = terminal_size(Stream::error);
  if (!terminal) {
    return;
  }

  share = std::clamp(share, 0.0, 1.0);
  std::string line = figures(share, std::chrono::duration<double>(now - start_).count());
  // A line that reaches the last column may wrap, and could then not be erased.
  const auto room = static_cast<std::size_t>(terminal->columns - 1);
  const std::string filled(static_cast<std::size_t>(share * bar_width), '#');
  const std::string bar = fmt::format("[{:-<{}}] ", filled, bar_width);
  const bool has_bar = (share > 0 || style_.label.empty()) && bar.size() + line.size() <= room;
  line = has_bar ? bar + line : line.substr(0, room);
  print_aside(fmt::format("\r{}{}", line, erase_rest_of_line));
  is_drawn_ = true;
}

void ProgressBar::erase() {
  if (std::exchange(is_drawn_, false)) {
    print_aside("\r");
    print_aside(erase_rest_of_line);
  }
}

}  // namespace vivace::cli
