// Tests whether a set of cells has come back, in the same place or another, and finds its shortest
// period.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "objects/cells.hpp"

namespace vivace::detail::inline objects {

/// Cells come back after `period` generations, moved by `shift`.
struct Recurrence {
  std::int64_t period = 1;
  Cell shift{};
};

/// A shift that may be too long for a Cell.
struct Move {
  Integer dx;
  Integer dy;
};

/// How far `later` has moved, if it is `earlier` again.
std::optional<Cell> shift_between(const Shape& earlier, const Cells& later,
                                  const Topology& grid = {});

/// The same for two generations of a pattern, under any rule. On the infinite plane this lists no
/// cells, so the pattern may be of any size.
std::optional<Move> shift_between(const Pattern& earlier, const Pattern& later, Task& task);

/// The distinct primes that divide a number above 0.
std::vector<Integer> prime_factors(Integer number, Task& task);

/// The least period of something that is known to be back after `period`. The result is `period`
/// over a divisor of `laps`. `is_back_after` is only asked about periods that are shorter than the
/// last one that it accepted.
Integer least_period(Integer period, Integer laps, Task& task,
                     absl::FunctionRef<bool(const Integer&)> is_back_after);

/// The first time at which a run has settled, by bisection. It has settled by the time `late`.
/// `evolved(state, from, to)` runs a state on, and `has_settled(state, time)` judges one.
template <class State>
std::int64_t settling_time(State unsettled, std::int64_t late, const auto& evolved,
                           const auto& has_settled) {
  if (has_settled(unsettled, 0)) {
    return 0;
  }
  for (std::int64_t early = 0; late - early > 1;) {
    const std::int64_t middle = early + (late - early) / 2;
    State then = evolved(unsettled, early, middle);
    if (has_settled(then, middle)) {
      late = middle;
    } else {
      early = middle;
      unsettled = std::move(then);
    }
  }
  return late;
}

}  // namespace vivace::detail::inline objects
