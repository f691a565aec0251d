// A torus, seen as the plane covered with copies of it. The moves from one copy to the others form
// a lattice.
#pragma once

#include <optional>

#include "objects/cells.hpp"
#include "vivace/integer.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail::inline objects {

class Lattice {
 public:
  /// Nothing unless the grid is a torus, or a Klein bottle whose mirror image has the same rule. A
  /// bottle and its mirror image together are a torus, and that is the one which is described.
  [[nodiscard]] static std::optional<Lattice> of(const Topology& grid, const Rule& rule);

  /// A side of 0 is infinite.
  [[nodiscard]] Cell size() const { return size_; }

  /// Where a cell of the grid appears in the other half of a Klein bottle's torus.
  [[nodiscard]] std::optional<Cell> mirror_image(Cell cell) const;

  /// The same cell in the copy that holds the grid. Along an infinite side nothing changes.
  [[nodiscard]] Cell reduced(Cell cell) const;

  /// The same for a move of any length. What is left along an infinite side may still be long.
  void reduce(Integer& x, Integer& y) const;

  /// Whether a reduced cell is on the grid itself, and not on its mirror image.
  [[nodiscard]] bool is_on_grid(Cell cell) const;

  /// The least k from 0 up for which `k * step` lies in a copy of `box`, if there is one.
  [[nodiscard]] std::optional<Integer> first_visit(Cell step, const Box& box) const;

  /// Whether a copy of the origin, other than the origin itself, is within `reach` of it.
  [[nodiscard]] bool has_copy_within(Cell reach) const;

 private:
  Topology grid_;
  Cell size_;
  /// The lattice's moves are (size.x, skew.y) and (skew.x, size.y). One of the two skews is 0.
  Cell skew_;
};

}  // namespace vivace::detail::inline objects
