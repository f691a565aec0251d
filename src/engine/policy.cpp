#include "engine/policy.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace vivace::detail::engine {
namespace {

// The seconds that it takes to measure a rate well. Most small jobs end sooner.
constexpr double least_measure = 0.004;

// The cost of a handover into memory that is already mapped. On fresh pages it is up to ten times
// as much.
constexpr double seconds_per_leaf = 3e-7;
constexpr double fresh_page_factor = 10;

// The seconds until the first review of a turn that has no set length. Each later review comes when
// the turn has lasted twice as long.
constexpr double first_review = 0.25;

// The projection is the time that the present engine alone would need for the run. Lost turns may
// add this share to it.
constexpr double share_of_projection = 0.1;

// A very long run has a huge projection. So lost turns are also limited to `head_start` seconds
// plus this share of the time so far.
constexpr double head_start = 0.5;
constexpr double share_of_elapsed = 0.5;

// On a short run `share_of_projection` often ends a turn just before it pays off, especially since
// the projection of a growing pattern is too low. So the first turn may last `first_bonus` seconds
// longer, up to `first_share` of the projection.
constexpr double first_bonus = 0.015;
constexpr double first_share = 0.4;

// A turn must last this many times as long as its handover. Likewise, a trial is skipped while its
// handover would cost much of the present turn.
constexpr double handover_ratio = 8;

// A rival must be this many times as fast to take over, because a switch loses the cache of an
// engine that may still be speeding up.
constexpr double winning_margin = 1.5;
constexpr double most_expected_gain = 3;

// An engine with a slow start is tried if the rest of the run would take this many times as long.
// The run must also have lasted for a share of that start, since it may soon repeat, and end.
constexpr double projection_per_start = 2;
constexpr double elapsed_per_start = 0.5;

double handover_seconds(double leaves) { return leaves * seconds_per_leaf; }

}  // namespace

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool Policy::is_slow_to_hand_over(double leaves) {
  return handover_seconds(leaves) > least_measure;
}

void Policy::begin_turn(std::size_t engine) {
  (memoizing_ ? lost_seconds_ : steady_seconds_) += seconds_;
  if (const auto ended = rivals_.find(current_); ended != rivals_.end()) {
    ended->second.last_lost_turn = seconds_;
  }
  current_ = engine;
  memoizing_ = rivals_.contains(engine) && rivals_[engine].memoizes;
  seconds_ = 0;
  older_ = newer_ = latest_ = {};
  // The winner of a trial is reviewed soon if other rivals were still waiting for their trials.
  next_review_ = std::exchange(granted_seconds_, std::nullopt)
                     .value_or(due_trials_.empty() ? first_review : least_measure);
  was_reviewed_ = false;
  due_trials_.clear();
}

void Policy::pause() {
  const double reading = now();
  seconds_ += reading - std::exchange(last_reading_, reading);
}

void Policy::observe(Sample sample) {
  // A sample is kept only where the engine has just ended a step, so that a rate covers whole
  // steps.
  if (sample.generations > latest_.generations && sample.seconds > 1.4 * newer_.seconds) {
    older_ = newer_;
    newer_ = sample;
  }
  latest_ = sample;
}

double Policy::recent_rate() const {
  return (latest_.generations - older_.generations) / (latest_.seconds - older_.seconds);
}

// A memoising engine is assumed to go on speeding up by the same factor as it has so far.
double Policy::expected_rate() const {
  const double gain =
      older_.generations > 0 ? recent_rate() * older_.seconds / older_.generations : 1;
  return recent_rate() * (memoizing_ ? std::clamp(gain, 1.0, most_expected_gain) : 1);
}

Policy::Advice Policy::advise(double generations, double remaining, double leaves) {
  pause();
  observe({seconds_, generations});
  remaining_ = remaining;
  if (seconds_ >= next_review_) {
    if (const Advice advice = review(); advice.action != Advice::Action::keep_running) {
      return advice;
    }
  }
  if (!due_trials_.empty()) {
    const std::size_t rival = due_trials_.back();
    due_trials_.pop_back();
    return {Advice::Action::try_out, rival};
  }
  return offer_turn(leaves);
}

Policy::Advice Policy::review() {
  next_review_ = 2 * seconds_;
  was_reviewed_ = true;
  const std::optional<Replaced> replaced = std::exchange(replaced_, std::nullopt);
  if (replaced && replaced->engine != current_ && rivals_.contains(replaced->engine) &&
      replaced->rate > recent_rate()) {
    return {Advice::Action::switch_to, replaced->engine};
  }
  due_trials_.clear();
  for (const auto& [engine, rival] : rivals_) {
    if (engine != current_ && !rival.memoizes) {
      due_trials_.push_back(engine);
    }
  }
  return {};
}

// Offers a turn to the memoising rival whose last turn was shortest, if the allowance is large
// enough.
Policy::Advice Policy::offer_turn(double leaves) {
  const std::pair<const std::size_t, Rival>* next = nullptr;
  for (const auto& entry : rivals_) {
    if (entry.first != current_ && entry.second.memoizes &&
        (next == nullptr || entry.second.last_lost_turn < next->second.last_lost_turn)) {
      next = &entry;
    }
  }
  // A large pattern starts slowly, on fresh pages and new threads, which would inflate the
  // projection.
  const double least_turn = std::max(least_measure, handover_ratio * handover_seconds(leaves));
  if (next == nullptr || seconds_ < least_turn || latest_.generations == 0) {
    return {};
  }
  const double elapsed = steady_seconds_ + seconds_;
  const double projected = remaining_ / recent_rate();
  // A memoising engine gives way only after its first review, and only if the rest of the run is
  // long enough to fill its cache again.
  if (memoizing_ && (!was_reviewed_ || share_of_projection * projected < seconds_)) {
    return {};
  }
  double allowance = std::min({share_of_projection * (elapsed + projected) - lost_seconds_,
                               head_start + share_of_elapsed * elapsed - lost_seconds_,
                               share_of_projection * projected});
  if (lost_seconds_ == 0) {
    allowance = std::min(allowance + first_bonus, first_share * projected);
  }
  if (allowance < std::max(least_turn, 2 * next->second.last_lost_turn)) {
    return {};
  }
  granted_seconds_ = allowance;
  replaced_ = memoizing_ ? std::optional(Replaced{current_, recent_rate()}) : std::nullopt;
  return {Advice::Action::switch_to, next->first};
}

double Policy::trial_seconds(double leaves) const {
  const double handover = handover_seconds(leaves);
  // A run that began by memoising has a large, repetitive pattern, on which others seldom win.
  const double cost = has_only_memoized() ? handover * fresh_page_factor : handover;
  return cost * handover_ratio > 2 * seconds_ ? 0 : std::max(handover, least_measure / 2);
}

bool Policy::repays_start(double start_seconds) const {
  return steady_seconds_ + lost_seconds_ + seconds_ >= elapsed_per_start * start_seconds &&
         remaining_ >= projection_per_start * start_seconds * recent_rate();
}

bool Policy::trial_wins(double rate, double generations_under_way) const {
  // If the run began on a memoising engine, that engine first gets the allowance to fill its cache.
  const double allowance = std::min(share_of_projection * remaining_ / rate, 4 * head_start);
  // A switch also throws away the unfinished step, whose work the rate does not show yet.
  const double own_rate = std::max(
      expected_rate(), recent_rate() + generations_under_way / (latest_.seconds - older_.seconds));
  return rate > winning_margin * own_rate && (!has_only_memoized() || seconds_ >= allowance);
}

}  // namespace vivace::detail::engine
