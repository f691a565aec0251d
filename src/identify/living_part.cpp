#include "identify/living_part.hpp"

#include "pattern/marks.hpp"
#include "pattern/states.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail::identify {

Pattern living_part(const Pattern& pattern, Task& job) {
  const Quadtree walls = walls_of(pattern);
  if (walls.empty()) {
    return without_marks(pattern);
  }
  Task task(job, Limits{});
  const auto live_next = [&](const Pattern& now) {
    return live_cells_of(evolve(now, 1, {.memory_bytes = job.limit_bytes()}, job.control()));
  };
  PatternData data = PatternAccess::data(pattern);
  data.rule = walled_rule(pattern.rule());
  data.cells =
      combined(live_cells_of(pattern), in_state(walls, wall_state), Operation::bit_or, task);
  // Beside a wall some of Super's marks prevent a birth. They vanish, and never come there again.
  const CellSet unborn =
      combined(live_next(PatternAccess::make(data)), live_next(pattern), Operation::minus, task);
  data.cells =
      combined(data.cells, in_state(unborn.tree(task), barren_state), Operation::bit_or, task);
  return PatternAccess::make(std::move(data));
}

}  // namespace vivace::detail::identify
