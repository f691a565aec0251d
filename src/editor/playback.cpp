#include "editor/playback.hpp"

#include <algorithm>
#include <utility>

namespace vivace::detail::editor {
namespace {

// Long enough that the status line does not flicker at a merely low frame rate.
constexpr std::chrono::milliseconds slow_frame_time{500};

}  // namespace

void Playback::pause() {
  is_playing_ = false;
  pending_steps_ = 0;
  request_.reset();
}

void Playback::step(const Integer& generations) {
  if (is_playing_) {
    pause();
  }
  pending_steps_ += generations;
}

void Playback::go_back(const Pattern& from, const Integer& generation) {
  pause();
  // `from` may be older than an edit, and then it does not belong to the present timeline.
  request_ = {from, generation, ++last_timeline_};
  requested_at_ = Clock::now();
  is_slow_ = false;
}

void Playback::change_speed(int change) {
  // The user may be slowing down because the present frame takes too long, so cancel that frame.
  if (is_playing_ && change < 0) {
    request_.reset();
  }
  speed_ = std::clamp(change, -speed_, fastest - speed_) + speed_;
}

void Playback::replace(const Pattern& pattern) {
  pause();
  pattern_ = pattern;
  timeline_ = ++last_timeline_;
}

std::optional<Playback::Clock::time_point> Playback::tick(Clock::time_point now) {
  if (!request_) {
    if (pending_steps_ == 0 && !is_playing_) {
      return std::nullopt;
    }
    const auto interval = Clock::duration(std::chrono::seconds(1)) / frames_per_second();
    const auto due = requested_at_ + interval;
    if (pending_steps_ == 0 && now < due) {
      return due;
    }
    // A front end that ticks at each refresh of its screen is always a little late. Counting from
    // the time that was due keeps such delays from adding up.
    requested_at_ = pending_steps_ == 0 && now < due + interval / 2 ? due : now;
    const Integer generations = pending_steps_ == 0 ? stride() : std::exchange(pending_steps_, 0);
    request_ = {pattern_, pattern_.generation() + generations, timeline_};
  }
  is_slow_ = now >= requested_at_ + slow_frame_time;
  return is_slow_ ? std::nullopt : std::optional(requested_at_ + slow_frame_time);
}

void Playback::complete(const Pattern& pattern) {
  pattern_ = pattern;
  timeline_ = request_->timeline;
  request_.reset();
  change_speed(is_playing_ && is_doubling_ ? 1 : 0);
}

Integer Playback::stride() const {
  return Integer(1) << static_cast<mp_bitcnt_t>(std::max(speed_ - full_frame_rate_speed, 0));
}

int Playback::frames_per_second() const { return 1 << std::min(speed_, full_frame_rate_speed); }

}  // namespace vivace::detail::editor
