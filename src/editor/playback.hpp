#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "vivace/pattern.hpp"

namespace vivace::detail::editor {

/// Asks for the pattern at a later generation.
struct StepRequest {
  Pattern from{};
  Integer generation{};
  /// Patterns with the same timeline number are generations of one run. An edit, a rewind or a step
  /// back starts a new timeline.
  std::uint64_t timeline = 0;
};

/// Holds the pattern on show, and decides when to advance it. It computes no generations itself.
/// Instead it has a `request`, which lasts until `complete` is called or the user cancels it.
class Playback {
 public:
  using Clock = std::chrono::steady_clock;

  /// The pattern plays at 2^speed generations a second. Up to this speed, every generation is a
  /// frame. Higher speeds skip generations, since 32 frames a second already look smooth.
  static constexpr int full_frame_rate_speed = 5;
  /// A frame then advances by 2^4000 generations, the largest count that the manual promises.
  static constexpr int fastest = full_frame_rate_speed + 4000;

  explicit Playback(const Pattern& pattern) : pattern_(pattern) {}

  void play() { is_playing_ = true; }
  void pause();

  /// Pauses and advances. Steps that are asked for during a slow step are added up.
  void step(const Integer& generations);

  /// Pauses, and asks for `generation` to be computed from the earlier pattern `from`.
  void go_back(const Pattern& from, const Integer& generation);

  [[nodiscard]] int speed() const { return speed_; }
  void change_speed(int change);
  void set_doubling(bool is_doubling) { is_doubling_ = is_doubling; }

  /// Pauses, and begins a new timeline.
  void replace(const Pattern& pattern);

  /// Makes the next request if it is due. Returns the same as `Editor::tick`.
  std::optional<Clock::time_point> tick(Clock::time_point now);

  /// Shows the pattern that the present request asked for, and ends the request.
  void complete(const Pattern& pattern);

  [[nodiscard]] const Pattern& pattern() const { return pattern_; }
  [[nodiscard]] const std::optional<StepRequest>& request() const { return request_; }
  [[nodiscard]] bool is_playing() const { return is_playing_; }

  [[nodiscard]] bool is_doubling() const { return is_doubling_; }

  /// These three are described in Editor.
  [[nodiscard]] bool is_slow() const { return request_ && is_slow_; }
  [[nodiscard]] Integer stride() const;
  [[nodiscard]] int frames_per_second() const;

 private:
  Pattern pattern_;
  std::uint64_t timeline_ = 0;
  std::uint64_t last_timeline_ = 0;
  bool is_playing_ = false;
  bool is_doubling_ = false;
  int speed_ = 4;
  Integer pending_steps_;
  std::optional<StepRequest> request_;
  Clock::time_point requested_at_;
  bool is_slow_ = false;
};

}  // namespace vivace::detail::editor
