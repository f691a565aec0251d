#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "vivace/pattern.hpp"

namespace vivace::detail {

/// Asks for the pattern at a later generation.
struct StepRequest {
  Pattern from{};
  Integer generation{};
  /// Patterns of one timeline are generations of each other. An edit or a rewind begins the next.
  std::uint64_t timeline = 0;
};

/// The pattern on show, and when to advance it. It computes nothing itself: it holds out a request
/// until that is met, and withdraws it when the user no longer wants it.
class Playback {
 public:
  using Clock = std::chrono::steady_clock;

  /// Speed 0 is a generation a frame, at the full frame rate. Each speed doubles the one below.
  static constexpr int slowest = -5;
  static constexpr int fastest = 4000;

  explicit Playback(const Pattern& pattern) : pattern_(pattern) {}

  void play() { is_playing_ = true; }
  void pause();

  /// Pauses and advances. Steps asked for during a slow one are all taken.
  void step(const Integer& generations);

  /// Pauses, and asks for `generation` by way of an earlier pattern.
  void go_back(const Pattern& from, const Integer& generation);

  void change_speed(int change);
  void set_doubling(bool is_doubling) { is_doubling_ = is_doubling; }

  /// Pauses, and begins a new timeline.
  void replace(const Pattern& pattern);

  /// Makes the next request if it is due. Returns when to call again, if time alone will matter.
  std::optional<Clock::time_point> tick(Clock::time_point now);

  /// Meets the present request.
  void complete(const Pattern& pattern);

  [[nodiscard]] const Pattern& pattern() const { return pattern_; }
  [[nodiscard]] const std::optional<StepRequest>& request() const { return request_; }
  [[nodiscard]] bool is_playing() const { return is_playing_; }

  [[nodiscard]] bool is_doubling() const { return is_doubling_; }

  /// Whether the present request has taken long enough for the user to wonder.
  [[nodiscard]] bool is_slow() const { return request_ && is_slow_; }

  /// The generations in a frame.
  [[nodiscard]] Integer stride() const;

  [[nodiscard]] int frames_per_second() const;

 private:
  Pattern pattern_;
  std::uint64_t timeline_ = 0;
  std::uint64_t timelines_ = 0;
  bool is_playing_ = false;
  bool is_doubling_ = false;
  int speed_ = -1;
  Integer steps_owed_;
  std::optional<StepRequest> request_;
  Clock::time_point requested_at_;
  bool is_slow_ = false;
};

}  // namespace vivace::detail
