#include "engine/tiles/lifting_payoff.hpp"

#include <utility>

#include "engine/tiles/lifted_ships.hpp"

namespace vivace::detail::engine::tiles {
namespace {

// Fewer ships cost too little either way to be worth reading the clock.
constexpr std::size_t least_ships = 32;

// A review covers one whole cycle of updates, with its search for new ships.
constexpr std::int64_t review_generations = LiftedShips::updates_per_search * LiftedShips::horizon;

// A trial leaves out its first rounds, which make new tiles and wake their neighbours.
constexpr std::int64_t untimed_generations = 16;
constexpr std::int64_t trial_generations = untimed_generations + 48;

// If the updates take less of the time than this, a trial could gain no more than it costs.
constexpr double least_share = 0.08;

}  // namespace

bool LiftingPayoff::is_measuring(std::int64_t time, std::size_t lifted_ships) const {
  return is_on_trial_ || (time >= next_review_ && lifted_ships >= least_ships);
}

void LiftingPayoff::add_round(std::int64_t time, int generations, double seconds,
                              double update_seconds) {
  const bool is_timed = !is_on_trial_ || timing_.generations >= untimed_generations;
  timing_.generations += generations;
  timing_.seconds += is_timed ? seconds : 0;
  timing_.update_seconds += update_seconds;
  if (timing_.generations < (is_on_trial_ ? trial_generations : review_generations)) {
    return;
  }
  const Timing timing = std::exchange(timing_, {});
  if (!is_on_trial_) {
    is_on_trial_ = timing.update_seconds >= least_share * timing.seconds;
    lifted_cost_ = timing.seconds / static_cast<double>(timing.generations);
    next_review_ = time + time / 4;
    return;
  }
  is_on_trial_ = false;
  const double cost =
      timing.seconds / static_cast<double>(timing.generations - untimed_generations);
  dropped_until_ = cost < lifted_cost_ ? 2 * time : time;
  // The first update after a pause lifts every ship at once, which a review should not count.
  next_review_ = 2 * time + LiftedShips::horizon;
}

}  // namespace vivace::detail::engine::tiles
