#include "engine/policy.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace vivace::detail {
namespace {

// Long enough for a steady rate; most small jobs end within it.
constexpr double least_measure = 0.004;

// Into memory that is already mapped. Fresh pages make it up to ten times as much.
constexpr double seconds_per_leaf = 3e-7;
constexpr double fresh_page_factor = 10;

// The first review of a stint that was not granted for a set time. Each wait doubles the last.
constexpr double first_review = 0.25;

// Failed stints may add this share to the time that the present engine alone would need...
constexpr double share_of_projection = 0.1;

// ...but on a run with no end in sight, only a head start and this share of the time so far.
constexpr double head_start = 0.5;
constexpr double share_of_elapsed = 0.5;

// On a short run that share often ends a stint just before it pays off, the more so as a growing
// pattern makes the projection too low. So the first stint may have this much more, up to a larger
// share.
constexpr double first_bonus = 0.015;
constexpr double first_share = 0.4;

// A stint must be this many times its handover, and a trial this many times shorter than a stint.
constexpr double handover_ratio = 8;

// A switch loses the cache of an engine that tends to speed up, so a rival must be well ahead.
constexpr double winning_margin = 1.5;
constexpr double most_expected_gain = 3;

double handover_seconds(double leaves) { return leaves * seconds_per_leaf; }

}  // namespace

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool Policy::is_slow_to_hand_over(double leaves) {
  return handover_seconds(leaves) > least_measure;
}

void Policy::begin_stint(std::size_t engine) {
  (memoizing_ ? lost_seconds_ : steady_seconds_) += seconds_;
  if (const auto ended = rivals_.find(current_); ended != rivals_.end()) {
    ended->second.last_lost_stint = seconds_;
  }
  current_ = engine;
  memoizing_ = rivals_.contains(engine) && rivals_[engine].memoizes;
  seconds_ = 0;
  older_ = newer_ = latest_ = {};
  // The winner of a trial must soon face the rivals that were still waiting for theirs.
  next_review_ = std::exchange(granted_seconds_, std::nullopt)
                     .value_or(due_trials_.empty() ? first_review : least_measure);
  was_reviewed_ = false;
  due_trials_.clear();
}

void Policy::pause() {
  const double reading = now();
  seconds_ += reading - std::exchange(last_reading_, reading);
}

void Policy::observe(Mark mark) {
  // Marks are set where an engine ends a step, so that a rate covers whole steps.
  if (mark.generations > latest_.generations && mark.seconds > 1.4 * newer_.seconds) {
    older_ = newer_;
    newer_ = mark;
  }
  latest_ = mark;
}

double Policy::recent_rate() const {
  return (latest_.generations - older_.generations) / (latest_.seconds - older_.seconds);
}

// An engine that is filling its cache is taken to go on gathering speed as it has.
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
    if (const Advice advice = review(); advice.action != Advice::Action::carry_on) {
      return advice;
    }
  }
  if (!due_trials_.empty()) {
    const std::size_t rival = due_trials_.back();
    due_trials_.pop_back();
    return {Advice::Action::try_out, rival};
  }
  return offer_stint(leaves);
}

Policy::Advice Policy::review() {
  next_review_ = 2 * seconds_;
  was_reviewed_ = true;
  const std::optional<Ousted> ousted = std::exchange(ousted_, std::nullopt);
  if (ousted && ousted->engine != current_ && rivals_.contains(ousted->engine) &&
      ousted->rate > recent_rate()) {
    return {Advice::Action::switch_to, ousted->engine};
  }
  due_trials_.clear();
  for (const auto& [engine, rival] : rivals_) {
    if (engine != current_ && !rival.memoizes) {
      due_trials_.push_back(engine);
    }
  }
  return {};
}

// To the memoising rival that has had the least chance so far, if the allowance has grown enough.
Policy::Advice Policy::offer_stint(double leaves) {
  const std::pair<const std::size_t, Rival>* next = nullptr;
  for (const auto& entry : rivals_) {
    if (entry.first != current_ && entry.second.memoizes &&
        (next == nullptr || entry.second.last_lost_stint < next->second.last_lost_stint)) {
      next = &entry;
    }
  }
  // A large pattern's first moments, on fresh pages and new threads, would inflate the projection.
  const double least_stint = std::max(least_measure, handover_ratio * handover_seconds(leaves));
  if (next == nullptr || seconds_ < least_stint || latest_.generations == 0) {
    return {};
  }
  const double elapsed = steady_seconds_ + seconds_;
  const double projected = remaining_ / recent_rate();
  // A cache is given up only after its own stint, and if there is time to fill it again.
  if (memoizing_ && (!was_reviewed_ || share_of_projection * projected < seconds_)) {
    return {};
  }
  double allowance = std::min({share_of_projection * (elapsed + projected) - lost_seconds_,
                               head_start + share_of_elapsed * elapsed - lost_seconds_,
                               share_of_projection * projected});
  if (lost_seconds_ == 0) {
    allowance = std::min(allowance + first_bonus, first_share * projected);
  }
  if (allowance < std::max(least_stint, 2 * next->second.last_lost_stint)) {
    return {};
  }
  granted_seconds_ = allowance;
  ousted_ = memoizing_ ? std::optional(Ousted{current_, recent_rate()}) : std::nullopt;
  return {Advice::Action::switch_to, next->first};
}

double Policy::trial_seconds(double leaves) const {
  const double handover = handover_seconds(leaves);
  // A run that began by memoising has a large, repetitive pattern, on which others seldom win.
  const double cost = has_only_memoized() ? handover * fresh_page_factor : handover;
  return cost * handover_ratio > 2 * seconds_ ? 0 : std::max(handover, least_measure / 2);
}

bool Policy::trial_wins(double rate, double generations_in_hand) const {
  // A run that began by memoising has yet to use the allowance for warming its cache.
  const double allowance = std::min(share_of_projection * remaining_ / rate, 4 * head_start);
  // A switch also throws away the step in hand, which the rate has yet to show.
  const double own_rate = std::max(
      expected_rate(), recent_rate() + generations_in_hand / (latest_.seconds - older_.seconds));
  return rate > winning_margin * own_rate && (!has_only_memoized() || seconds_ >= allowance);
}

}  // namespace vivace::detail
