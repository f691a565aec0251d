#pragma once

#include <array>
#include <vector>

#include "rule/rule_table.hpp"
#include "vivace/algebra.hpp"
#include "vivace/rule.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail::inline rule {

/// The map from (x, y) to (xx x + xy y, yx x + yy y).
struct Orientation {
  int xx, xy, yx, yy;

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

/// The turns and reflections of the square grid, in the order of Transform.
constexpr std::array<Orientation, 8> square_orientations{{{1, 0, 0, 1},
                                                          {0, -1, 1, 0},
                                                          {-1, 0, 0, -1},
                                                          {0, 1, -1, 0},
                                                          {-1, 0, 0, 1},
                                                          {1, 0, 0, -1},
                                                          {0, 1, 1, 0},
                                                          {0, -1, -1, 0}}};

constexpr Orientation orientation_of(Transform transform) {
  return square_orientations.at(static_cast<std::size_t>(transform));
}

constexpr Orientation no_turn = orientation_of(Transform::identity);
constexpr Orientation quarter_turn = orientation_of(Transform::rotate_90);
constexpr Orientation half_turn = orientation_of(Transform::rotate_180);
constexpr Orientation mirror_x = orientation_of(Transform::flip_x);
constexpr Orientation mirror_y = orientation_of(Transform::flip_y);
constexpr Orientation diagonal_mirror = orientation_of(Transform::transpose);

constexpr Cell image_of(Cell cell, Orientation m) {
  return {m.xx * cell.x + m.xy * cell.y, m.yx * cell.x + m.yy * cell.y};
}

/// `b`, and then `a`.
constexpr Orientation composed(Orientation a, Orientation b) {
  return {a.xx * b.xx + a.xy * b.yx, a.xx * b.xy + a.xy * b.yy, a.yx * b.xx + a.yy * b.yx,
          a.yx * b.xy + a.yy * b.yy};
}

/// The image of a neighbourhood, numbered as for `Rule::next`, less any cells that leave it.
unsigned oriented(unsigned cells, Orientation m);

/// Whether the rule stays the same when its neighbourhood is turned or mirrored by `m`.
bool commutes(const RuleTable& table, Orientation m);

/// The turns and reflections that commute with the rule, the identity first: up to 8 of the square
/// grid, or up to 12 of the hexagonal one, whose turns are shears of the cells as they are stored.
std::vector<Orientation> symmetries_of(const Rule& rule);

}  // namespace vivace::detail::inline rule
