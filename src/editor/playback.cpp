#include "editor/playback.hpp"

#include <algorithm>
#include <utility>

namespace vivace::detail {
namespace {

// Smooth to the eye, and a power of two so that every speed is a whole number.
constexpr int full_frame_rate = 1 << -Playback::slowest;

// Long enough that the status line does not flicker at a merely low frame rate.
constexpr std::chrono::milliseconds patience{500};

}  // namespace

void Playback::pause() {
  is_playing_ = false;
  steps_owed_ = 0;
  request_.reset();
}

void Playback::step(const Integer& generations) {
  if (is_playing_) {
    pause();
  }
  steps_owed_ += generations;
}

void Playback::go_back(const Pattern& from, const Integer& generation) {
  pause();
  // The way may lead behind an edit, to where the present timeline never was.
  request_ = {from, generation, ++timelines_};
  requested_at_ = Clock::now();
  is_slow_ = false;
}

void Playback::change_speed(int change) {
  // Slowing down is the way out of a stride that was too long.
  if (is_playing_ && change < 0) {
    request_.reset();
  }
  speed_ = std::clamp(change, slowest - speed_, fastest - speed_) + speed_;
}

void Playback::replace(const Pattern& pattern) {
  pause();
  pattern_ = pattern;
  timeline_ = ++timelines_;
}

std::optional<Playback::Clock::time_point> Playback::tick(Clock::time_point now) {
  if (!request_) {
    if (steps_owed_ == 0 && !is_playing_) {
      return std::nullopt;
    }
    const auto interval = Clock::duration(std::chrono::seconds(1)) / frames_per_second();
    const auto due = requested_at_ + interval;
    if (steps_owed_ == 0 && now < due) {
      return due;
    }
    // A front end that ticks only as its screen refreshes is always a little late. That is made up.
    requested_at_ = steps_owed_ == 0 && now < due + interval / 2 ? due : now;
    const Integer generations = steps_owed_ == 0 ? stride() : std::exchange(steps_owed_, 0);
    request_ = {pattern_, pattern_.generation() + generations, timeline_};
  }
  is_slow_ = now >= requested_at_ + patience;
  return is_slow_ ? std::nullopt : std::optional(requested_at_ + patience);
}

void Playback::complete(const Pattern& pattern) {
  pattern_ = pattern;
  timeline_ = request_->timeline;
  request_.reset();
  change_speed(is_playing_ && is_doubling_ ? 1 : 0);
}

Integer Playback::stride() const {
  return Integer(1) << static_cast<mp_bitcnt_t>(std::max(speed_, 0));
}

int Playback::frames_per_second() const { return full_frame_rate >> std::max(-speed_, 0); }

}  // namespace vivace::detail
