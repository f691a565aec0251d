#include "engine/hashlife/step_sizer.hpp"

#include <algorithm>
#include <cmath>

namespace vivace::detail::engine::hashlife {
namespace {

constexpr double quick_step_seconds = 0.75;
constexpr double slow_step_seconds = 2;
constexpr double overdue_seconds = 3;

// Halving a step about triples the share of its short results.
constexpr double cheap_short_share = 0.1;
constexpr double costly_short_share = 0.35;

double short_share(const Work& work) {
  return static_cast<double>(work.short_tasks) / static_cast<double>(work.tasks + 1);
}

}  // namespace

// The low bits of the count go first, so that a run ends on its longest steps.
Integer StepSizer::next_step(Integer remaining, bool alternates, int parity) const {
  if (alternates) {
    if (parity != 0 || remaining == 1) {
      return 1;
    }
    remaining -= remaining % 2;
  }
  const Integer odd_part = remaining % base_generations_;
  return std::min<Integer>(odd_part != 0 ? odd_part : Integer(remaining & -remaining),
                           longest_step_);
}

void StepSizer::note_step(const Integer& step, const Cost& cost) {
  last_seconds_ = cost.seconds;
  const double share = short_share(cost.work);
  if (cost.seconds > slow_step_seconds && share < cheap_short_share && step > first_step) {
    longest_step_ = step / 2;
  } else if (step == longest_step_ && step != limit_ &&
             (cost.seconds < quick_step_seconds || share > costly_short_share)) {
    longest_step_ *= 2;
  }
}

bool StepSizer::is_overdue(const Integer& step, const Cost& cost) {
  return cost.seconds > overdue_seconds && short_share(cost.work) < cheap_short_share &&
         step > first_step;
}

void StepSizer::shorten(const Integer& step) {
  longest_step_ = power_of_two(std::max(bit_length(step) - 3, 0));
}

double StepSizer::share_done(const Cost& cost) const {
  return -std::expm1(-cost.seconds / std::max(last_seconds_, quick_step_seconds));
}

}  // namespace vivace::detail::engine::hashlife
