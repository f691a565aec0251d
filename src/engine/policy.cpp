#include "engine/policy.hpp"

#include <algorithm>

namespace vivace::detail {
namespace {

// Long enough for a steady rate; most small jobs end within it.
constexpr double least_measure = 0.004;

// Into memory that is already mapped. Fresh pages make it up to ten times as much.
constexpr double seconds_per_leaf = 3e-7;
constexpr double fresh_page_factor = 10;

// HashLife's failed stints may add this share to the time that tiles alone would need...
constexpr double share_of_projection = 0.2;

// ...but on a run with no end in sight, only a head start and this share of the time so far.
constexpr double head_start = 0.5;
constexpr double share_of_elapsed = 0.5;

// On a short run that share often ends a stint just before it pays off, the more so as a growing
// pattern makes the projection too low. So the first stint may have a larger one, up to this long.
constexpr double first_stint = 0.04;
constexpr double first_share = 0.4;

// A stint must be this many times its handover, and a trial this many times shorter than a stint.
constexpr double handover_ratio = 8;

// A switch loses HashLife's cache, and HashLife tends to speed up, so tiles must be well ahead.
constexpr double winning_margin = 1.5;

}  // namespace

double Policy::handover_seconds(double leaves) { return leaves * seconds_per_leaf; }

bool Policy::prefers_hashlife(double leaves, double distinct) {
  return handover_seconds(leaves) > least_measure && leaves > 4 * distinct;
}

void Policy::begin_stint(bool hashlife) {
  if (hashlife_) {
    lost_seconds_ += now_.seconds;
    last_lost_stint_ = now_.seconds;
  } else {
    tiles_seconds_ += now_.seconds;
  }
  hashlife_ = hashlife;
  older_ = newer_ = now_ = {};
}

void Policy::observe(Mark now) {
  // Marks are set where HashLife ends a step, so that a rate covers whole steps.
  if (now.generations > now_.generations && now.seconds > 1.4 * newer_.seconds) {
    older_ = newer_;
    newer_ = now;
  }
  now_ = now;
}

double Policy::recent_rate() const {
  return (now_.generations - older_.generations) / (now_.seconds - older_.seconds);
}

Policy::Advice Policy::advise(double seconds, double generations, double remaining, double leaves) {
  observe({seconds, generations});
  remaining_ = remaining;
  if (hashlife_) {
    if (seconds < next_review_) {
      return Advice::carry_on;
    }
    next_review_ = 2 * seconds;
    return Advice::try_tiles;
  }
  if (seconds < least_measure || generations == 0) {
    return Advice::carry_on;
  }
  const double elapsed = tiles_seconds_ + seconds;
  const double projected = remaining / recent_rate();
  const double allowance = std::min({share_of_projection * (elapsed + projected) - lost_seconds_,
                                     head_start + share_of_elapsed * elapsed - lost_seconds_,
                                     share_of_projection * projected});
  if (allowance <
      std::max({least_measure, 2 * last_lost_stint_, handover_ratio * handover_seconds(leaves)})) {
    return Advice::carry_on;
  }
  next_review_ =
      std::max(allowance, lost_seconds_ > 0 ? 0 : std::min(first_stint, first_share * projected));
  return Advice::switch_to_hashlife;
}

double Policy::trial_seconds(double leaves) const {
  const double handover = handover_seconds(leaves);
  // A run that began with HashLife has a large, repetitive pattern, on which tiles seldom win.
  const double cost = tiles_seconds_ > 0 ? handover : handover * fresh_page_factor;
  return cost * handover_ratio > 2 * now_.seconds ? 0 : std::max(handover, least_measure / 2);
}

bool Policy::tiles_win(double rate) const {
  // A run that began with HashLife has yet to use the allowance for warming its cache.
  const double allowance = std::min(share_of_projection * remaining_ / rate, 4 * head_start);
  return rate > winning_margin * recent_rate() && (tiles_seconds_ > 0 || now_.seconds >= allowance);
}

}  // namespace vivace::detail
