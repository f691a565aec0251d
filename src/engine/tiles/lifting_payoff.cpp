#include "engine/tiles/lifting_payoff.hpp"

#include <algorithm>
#include <utility>

#include "engine/tiles/lifted_ships.hpp"

namespace vivace::detail::engine::tiles {
namespace {

// Fewer ships cost too little either way to be worth reading the clock.
constexpr std::size_t least_ships = 32;

// A review covers one whole cycle of updates, with its search for new ships.
constexpr std::int64_t review_generations = LiftedShips::updates_per_search * LiftedShips::horizon;

// Only the last rounds of a review and of a trial are compared. So a growing pattern is of nearly
// the same size in both, and the trial's first rounds, which make new tiles, are left out.
constexpr std::int64_t timed_generations = 32;
constexpr std::int64_t trial_generations = 16 + timed_generations;

// Lifting and dropping all the ships costs about as much as a review, so trials must be rare.
constexpr std::int64_t growth_between_trials = 3;

// The further lifting lost, the longer it will take to catch up. But one timing may be a fluke.
constexpr double greatest_loss = 3;

// If the updates take less of the time than this, a trial could gain no more than it costs.
constexpr double least_share = 0.08;

}  // namespace

bool LiftingPayoff::is_measuring(std::int64_t time, std::size_t lifted_ships) const {
  return is_on_trial_ || (time >= next_review_ && lifted_ships >= least_ships);
}

void LiftingPayoff::add_round(std::int64_t time, int generations, double seconds,
                              double update_seconds) {
  const std::int64_t length = is_on_trial_ ? trial_generations : review_generations;
  timing_.generations += generations;
  timing_.update_seconds += update_seconds;
  if (timing_.generations > length - timed_generations) {
    timing_.timed_generations += generations;
    timing_.seconds += seconds - update_seconds;
  }
  if (timing_.generations < length) {
    return;
  }
  const Timing timing = std::exchange(timing_, {});
  const double update_cost = timing.update_seconds / static_cast<double>(timing.generations);
  const double cost = timing.seconds / static_cast<double>(timing.timed_generations);
  if (!is_on_trial_) {
    lifted_cost_ = cost + update_cost;
    is_on_trial_ = update_cost >= least_share * lifted_cost_;
    next_review_ = time + time / 4;
    return;
  }
  is_on_trial_ = false;
  const double loss = cost < lifted_cost_ ? std::min(lifted_cost_ / cost, greatest_loss) : 1;
  const auto next_trial =
      static_cast<std::int64_t>(loss * static_cast<double>(growth_between_trials * time));
  dropped_until_ = cost < lifted_cost_ ? next_trial : time;
  // The first update after a pause lifts every ship at once, which a review should not count.
  next_review_ = next_trial + LiftedShips::horizon;
}

}  // namespace vivace::detail::engine::tiles
