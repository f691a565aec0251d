// From patterns to the trees that the algebra works on, and back.
#pragma once

#include <utility>

#include "pattern/pattern_data.hpp"

namespace vivace::detail {

/// The pattern's cells as a tree, which counts against the budget from now on.
inline Quadtree operand(const Pattern& pattern, Budget& budget) {
  const CellSet& cells = cells_of(pattern);
  budget.hold(cells.bytes());
  const auto copy = [&](const Raster& /*raster*/) {
    Quadtree tree = cells.tree(budget);
    budget.hold(tree.bytes());
    return tree;
  };
  return cells.visit([](const Quadtree& tree) { return tree; }, copy);
}

/// The pattern with other cells. Throws InputError if one is outside its grid.
inline Pattern with_tree(const Pattern& pattern, Quadtree tree) {
  PatternData data = PatternAccess::data(pattern);
  data.cells = std::move(tree);
  return make_pattern(std::move(data));
}

}  // namespace vivace::detail
