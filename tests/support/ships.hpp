// What the tests of the search by speed share.
#pragma once

#include <absl/strings/escaping.h>

#include <algorithm>
#include <string>

#include "rule/family.hpp"
#include "rule/symmetry.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {

/// A rule without B0 or B1, with some births from two or three neighbours. With `has_light_speed`,
/// a domino gives birth beside it, as ships of speed c need.
inline Rule random_isotropic_rule(Dice& dice, bool has_light_speed) {
  constexpr unsigned domino = 0b110'000'000;
  std::array<bool, detail::neighborhood_count> is_alive{};
  const auto set = [&](unsigned cells, bool next) {
    for (const detail::Orientation turn : detail::square_orientations) {
      is_alive.at(detail::oriented(cells, turn)) = next;
    }
  };
  for (unsigned cells = 0; cells < is_alive.size(); ++cells) {
    const bool is_dead = (cells & detail::center_bit) == 0;
    const int neighbors = std::popcount(cells & detail::moore_neighbors);
    const int chance = !is_dead ? 40 : neighbors < 2 ? 0 : neighbors == 3 ? 70 : 35;
    set(cells, dice.roll(0, 99) < chance);
  }
  set(domino, has_light_speed);
  std::string bytes(is_alive.size() / 8, 0);
  for (std::size_t cells = 0; cells < is_alive.size(); ++cells) {
    bytes[cells / 8] = static_cast<char>(bytes[cells / 8] << 1U | (is_alive.at(cells) ? 1U : 0U));
  }
  return Rule("MAP" + absl::Base64Escape(bytes));
}

struct ShipShape {
  /// Of all the phases together. The height allows for the move.
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t period = 0;
  /// How far north it goes in that time.
  std::int64_t cells = 0;
  bool is_symmetric = true;
  bool has_empty_middle = true;
};

/// Runs a pattern on the oracle until it repeats due north of itself. If it has not done so within
/// 20 generations, the period is 0.
inline ShipShape shape_of_ship(const Pattern& ship) {
  const std::vector<Cell> first = ship.cells();
  const std::int64_t across = to_int64(ship.bounds()->width) - 1;
  ShipShape shape;
  std::vector<Cell> all;
  for (std::vector<Cell> now = first; !now.empty() && ++shape.period <= 20;) {
    for (const auto [x, y] : now) {
      shape.is_symmetric &= std::ranges::count(now, Cell{across - x, y}) == 1;
      shape.has_empty_middle &= 2 * x != across;
      all.push_back({x, y});
    }
    now = oracle(placed_like(ship, now), 1);
    shape.cells = now.empty() ? 0 : first[0].y - now[0].y;
    if (now == moved(ship, 0, -shape.cells).cells()) {
      shape.width =
          std::ranges::max(all, {}, &Cell::x).x - std::ranges::min(all, {}, &Cell::x).x + 1;
      shape.height = std::ranges::max(all, {}, &Cell::y).y - std::ranges::min(all, {}, &Cell::y).y +
                     1 + shape.cells;
      return shape;
    }
  }
  return {};
}

}  // namespace vivace::testing
