// From patterns to the trees that the algebra works on, and back.
#pragma once

#include <utility>

#include "pattern/pattern_data.hpp"
#include "pattern/states.hpp"

namespace vivace::detail::algebra {

/// The pattern's cells as a tree, which counts against the memory limit from now on.
inline Quadtree operand(const Pattern& pattern, Task& task) {
  const CellSet& cells = cells_of(pattern);
  task.hold(cells.bytes());
  const auto copy = [&](const Raster& /*raster*/) {
    Quadtree tree = cells.tree(task);
    task.hold(tree.bytes());
    return tree;
  };
  return cells.visit([](const Quadtree& tree) { return tree; }, copy);
}

/// The same with their states.
inline CellSet operand_with_states(const Pattern& pattern, Task& task) {
  const Quadtree live = operand(pattern, task);
  return cells_of(pattern).planes().empty() ? CellSet(live) : cells_of(pattern);
}

/// The rule of a result that has cells of both patterns. `Pattern()` goes with any rule, and a
/// History or Super rule with its base. Throws InputError for any other two rules.
Rule shared_rule(const Pattern& first, const Pattern& second);

/// Throws InputError for two patterns whose backgrounds flash out of step.
[[noreturn]] void throw_other_background(const Rule& rule);

/// The pattern with other cells. Throws as `make_pattern`.
inline Pattern with_cell_set(const Pattern& pattern, CellSet cells) {
  PatternData data = PatternAccess::data(pattern);
  data.cells = std::move(cells);
  return make_pattern(std::move(data));
}

}  // namespace vivace::detail::algebra
