// Decides by timing whether lifting ships pays. It does when ships are few and far apart. In the
// close streams of a breeder, several ships share a tile, and stepping the tile is cheaper than
// checking on them.
//
// While ships are lifted, there is a review now and then. If the updates have taken a good part of
// the time, all the ships are dropped for a trial. Whichever way was faster is then kept until the
// run is three times as long, or longer if lifting lost by much.
#pragma once

#include <cstddef>
#include <cstdint>

namespace vivace::detail::engine::tiles {

class LiftingPayoff {
 public:
  /// Whether rounds need to be timed and passed to `add_round`.
  [[nodiscard]] bool is_measuring(std::int64_t time, std::size_t lifted_ships) const;

  /// A round of `generations` has ended at `time`. Of its `seconds`, the update of the lifted ships
  /// took `update_seconds`.
  void add_round(std::int64_t time, int generations, double seconds, double update_seconds);

  [[nodiscard]] bool should_lift(std::int64_t time) const {
    return !is_on_trial_ && time >= dropped_until_;
  }

 private:
  struct Timing {
    std::int64_t generations = 0;
    double update_seconds = 0;
    /// The last few generations, and their time without updates.
    std::int64_t timed_generations = 0;
    double seconds = 0;
  };

  std::int64_t next_review_ = 0;
  std::int64_t dropped_until_ = 0;
  bool is_on_trial_ = false;
  Timing timing_;
  /// The seconds for each generation before the trial.
  double lifted_cost_ = 0;
};

}  // namespace vivace::detail::engine::tiles
