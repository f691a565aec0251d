#pragma once

#include <vector>

#include "vivace/rule.hpp"

namespace vivace::detail {

/// The map from (x, y) to (xx x + xy y, yx x + yy y).
struct Orientation {
  int xx, xy, yx, yy;

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

/// The image of a neighbourhood, numbered as for `Rule::next`, less any cells that leave it.
unsigned oriented(unsigned cells, Orientation m);

/// The turns and reflections that commute with the rule, the identity first: up to 8 of the square
/// grid, or up to 12 of the hexagonal one, whose turns are shears of the cells as they are stored.
std::vector<Orientation> symmetries_of(const Rule& rule);

}  // namespace vivace::detail
