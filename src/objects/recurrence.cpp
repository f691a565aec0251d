#include "objects/recurrence.hpp"

#include <algorithm>

#include "pattern/pattern_data.hpp"
#include "rule/background.hpp"
#include "rule/family.hpp"
#include "support/integer.hpp"

namespace vivace::detail::inline objects {
namespace {

// On a finite grid a moved copy is recognised through lists of cells. For more cells than this,
// the lists would cost far more than a step. A larger crowd of ships is recognised only when it has
// gone all the way round the grid.
constexpr int most_moving_cells = 2000;

// Whether the states agree too, given that the live cells agree after the shift.
bool has_same_states(const Pattern& earlier, const Pattern& later, Cell shift) {
  const Topology& grid = earlier.topology();
  const auto along = [](std::int64_t place, std::int64_t side) {
    return side == 0 ? place : floor_modulo(place, side);
  };
  const auto listed = [&](const Pattern& pattern, const Quadtree& plane, Cell move) {
    Cells cells = PatternAccess::make({.cells = plane, .rule = pattern.rule()}).cells();
    for (Cell& cell : cells) {
      cell = {along(cell.x + move.x, grid.width()), along(cell.y + move.y, grid.height())};
    }
    sort_cells(cells);
    return cells;
  };
  return std::ranges::equal(cells_of(earlier).planes(), cells_of(later).planes(),
                            [&](const Quadtree& first, const Quadtree& second) {
                              return listed(earlier, first, shift) == listed(later, second, {});
                            });
}

std::optional<Move> shift_on_grid(const Pattern& earlier, const Pattern& later) {
  const Topology& grid = earlier.topology();
  if (earlier.population() == 0 || (grid.is_finite() && earlier.population() > most_moving_cells)) {
    return std::nullopt;
  }
  const auto shift = shift_between(shape_of(earlier.cells(), grid), later.cells(), grid);
  return shift && has_same_states(earlier, later, *shift) ? std::optional(Move{shift->x, shift->y})
                                                          : std::nullopt;
}

std::optional<Move> shift_on_plane(const Pattern& earlier, const Pattern& later, Task& task) {
  const Bounds from = earlier.bounds().value_or(Bounds{});
  const Bounds to = later.bounds().value_or(Bounds{});
  const Move move{to.x - from.x, to.y - from.y};
  Task stage(task, Limits{});
  return from != to && from.width == to.width && from.height == to.height &&
                 cells_of(earlier).translated(move.dx, move.dy, stage) == cells_of(later)
             ? std::optional(move)
             : std::nullopt;
}

}  // namespace

std::optional<Cell> shift_between(const Shape& earlier, const Cells& later, const Topology& grid) {
  if (earlier.cells.size() != later.size()) {
    return std::nullopt;
  }
  const Shape shape = shape_of(later, grid);
  return shape.cells == earlier.cells
             ? std::optional(displacement(earlier.corner, shape.corner, grid))
             : std::nullopt;
}

std::optional<Move> shift_between(const Pattern& earlier, const Pattern& later, Task& task) {
  if (earlier.population() != later.population() ||
      (later.generation() - earlier.generation()) % background_period(earlier.rule()) != 0) {
    return std::nullopt;
  }
  if (earlier == later) {
    return Move{};
  }
  const std::optional<Move> move = earlier.topology() == Topology()
                                       ? shift_on_plane(earlier, later, task)
                                       : shift_on_grid(earlier, later);
  // An odd move would put upward triangles in the place of downward ones.
  return move && traits_of(earlier.rule()).is_triangular && (move->dx + move->dy) % 2 != 0
             ? std::nullopt
             : move;
}

std::vector<Integer> prime_factors(Integer number, Task& task) {
  constexpr int primality_rounds = 40;
  std::vector<Integer> primes;
  for (Integer divisor = 2; number > 1;) {
    if (mpz_probab_prime_p(number.get_mpz_t(), primality_rounds) != 0) {
      divisor = number;
    }
    for (; number % divisor != 0; ++divisor) {
      task.poll();
    }
    mpz_remove(number.get_mpz_t(), number.get_mpz_t(), divisor.get_mpz_t());
    primes.push_back(divisor);
  }
  return primes;
}

Integer least_period(Integer period, Integer laps, Task& task,
                     absl::FunctionRef<bool(const Integer&)> is_back_after) {
  for (const Integer& prime : prime_factors(laps, task)) {
    for (; laps % prime == 0 && is_back_after(period / prime); laps /= prime) {
      period /= prime;
    }
  }
  return period;
}

}  // namespace vivace::detail::inline objects
