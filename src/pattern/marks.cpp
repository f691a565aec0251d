#include "pattern/marks.hpp"

#include <fmt/format.h>

#include "pattern/states.hpp"
#include "pattern/tree_algebra.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {

detail::Quadtree detail::walls_of(const Pattern& pattern) {
  const CellSet& cells = cells_of(pattern);
  // A run defers its marks only if it has no walls, and walls never appear later.
  if (!has_marks(pattern.rule()) || cells.deferred() != nullptr ||
      std::ssize(cells.planes()) < layers_for(wall_state + 1) - 1) {
    return {};
  }
  Task task;
  // Start from the highest plane that a wall is in, since it has the fewest cells.
  Quadtree walls = cells.planes()[layers_for(wall_state + 1) - 2];
  for (int plane = 0; plane < std::ssize(cells.planes()); ++plane) {
    const bool is_set = ((wall_state - 1) >> plane & 1) != 0;
    walls = combined(walls, cells.planes()[plane], is_set ? Operation::bit_and : Operation::minus,
                     task);
  }
  return walls;
}

void detail::require_no_walls(const Pattern& pattern, std::string_view what) {
  if (!walls_of(pattern).empty()) {
    throw InputError(
        fmt::format("{} cannot take state {}, which kills its neighbours; under the rule {} the "
                    "pattern would have only its live cells",
                    what, wall_state, data_of(pattern.rule()).base->name()));
  }
}

detail::CellSet detail::combined_with_marks(const CellSet& first, const CellSet& second,
                                            Operation operation, Task& task) {
  // `bit_and` selects the live cells with their states, and `minus` selects the marks.
  const auto parts_combined = [&](Operation part) {
    return combined(combined(first, first.odd(), part, task),
                    combined(second, second.odd(), part, task), operation, task);
  };
  return combined(parts_combined(Operation::bit_and), parts_combined(Operation::minus),
                  Operation::bit_or, task);
}

Pattern detail::with_live_cells(const Pattern& pattern, const Pattern& live,
                                const FindOptions& options, const Control& control) {
  if (!has_marks(pattern.rule())) {
    return live;
  }
  pattern.compute_marks(control);
  Task task(control, {.memory_bytes = options.memory_bytes});
  PatternData data = PatternAccess::data(pattern);
  const CellSet dead = combined(data.cells.odd(), cells_of(live), Operation::minus, task);
  data.cells = combined_with_marks(combined(data.cells, dead, Operation::minus, task),
                                   cells_of(live), Operation::bit_or, task);
  return make_pattern(std::move(data));
}

Pattern without_marks(const Pattern& pattern) {
  const std::optional<Rule>& base = detail::data_of(pattern.rule()).base;
  return base ? pattern.with_rule(*base) : pattern;
}

std::optional<Bounds> occupied_bounds(const Pattern& pattern) {
  return detail::cells_of(pattern).bounds();
}

}  // namespace vivace
