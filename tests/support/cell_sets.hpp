// The obvious algebra, on sets of cells, which judges the one on squares.
#pragma once

#include <set>
#include <utility>

#include "support/oracle.hpp"

namespace vivace::testing::sets {

/// y, then x, for reading order.
using Set = std::set<std::pair<std::int64_t, std::int64_t>>;

inline Set set_of(const std::vector<Cell>& cells) {
  Set set;
  for (const Cell& cell : cells) {
    set.emplace(cell.y, cell.x);
  }
  return set;
}

inline Set set_of(const Pattern& pattern) { return set_of(pattern.cells()); }

inline Pattern pattern_of(const Set& set) {
  std::vector<Cell> cells;
  for (const auto& [y, x] : set) {
    cells.push_back({x, y});
  }
  return Pattern(cells);
}

/// Turned, and then moved.
inline Set image(const Set& set, Transform transform, Cell move = {}) {
  Set result;
  for (const auto& [y, x] : set) {
    const std::array<Cell, 8> turns{
        {{x, y}, {-y, x}, {-x, -y}, {y, -x}, {-x, y}, {x, -y}, {y, x}, {-y, -x}}};
    const Cell turned = turns[static_cast<std::size_t>(transform)];
    result.emplace(turned.y + move.y, turned.x + move.x);
  }
  return result;
}

inline Set shifted(const Set& set, Cell move) { return image(set, Transform::identity, move); }

/// The top-left cell of the bounds.
inline Cell corner_of(const Set& set) {
  return {std::ranges::min(set, {}, &Set::value_type::second).second, set.begin()->first};
}

/// The cells that touch `set`, and its own.
inline Set surroundings(const Set& set) {
  Set result;
  for (int around = 0; around < 9; ++around) {
    result.merge(shifted(set, {around % 3 - 1, around / 3 - 1}));
  }
  return result;
}

inline Transform any_transform(Dice& dice) { return static_cast<Transform>(dice.roll(0, 7)); }

/// Up to 2^50 from the origin, and often beside the border of a large square.
inline Cell any_place(Dice& dice) {
  const auto coordinate = [&] {
    return dice.roll(-2, 2) * (std::int64_t{1} << dice.roll(0, 50)) + dice.roll(-70, 70);
  };
  return {coordinate(), coordinate()};
}

/// `around(cells)` gives the places that touch those cells.
std::vector<Set> components_of(Set rest, const auto& around) {
  std::vector<Set> components;
  while (!rest.empty()) {
    Set& component = components.emplace_back();
    for (Set fringe{*rest.begin()}; !fringe.empty();) {
      std::erase_if(fringe, [&](const auto& cell) { return rest.erase(cell) == 0; });
      component.insert(fringe.begin(), fringe.end());
      fringe = around(fringe);
    }
  }
  return components;
}

}  // namespace vivace::testing::sets
