// HashLife steps only the infinite plane. A Surface lays a bounded grid on that plane.
//
// A grid with dead edges gets a ring of walls, which are cells that stay dead. A torus is copied in
// every direction, as far as a step can see.
//
// A Klein bottle, a cross-surface or a sphere is first unfolded into a larger torus. That torus is
// made of two or four sheets, each of which is a mirrored or turned copy of the grid. This is exact
// only if the rule is unchanged by the same mirroring or turning.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "engine/hashlife/square_editor.hpp"
#include "pattern/quadtree.hpp"
#include "support/task.hpp"

namespace vivace::detail::engine::hashlife {

class Surface {
 public:
  /// `scale` is the side of a cell in the bits of a Square: see `state_squares.hpp`.
  explicit Surface(const Topology& grid, int scale = 1);

  /// As `EngineEntry::needs`: empty if this grid can be run under the rule.
  [[nodiscard]] std::string needs(const Rule& rule) const;

  /// `unfolded` copies a grid's cells onto all of its sheets, and `folded` keeps only the first
  /// sheet.
  [[nodiscard]] Quadtree unfolded(const Quadtree& tree, Task& task) const;
  [[nodiscard]] Quadtree folded(const Quadtree& tree, Task& task) const;
  [[nodiscard]] int sheet_count() const { return static_cast<int>(sheets_.size()) + 1; }

  /// The longest useful step on a finite grid with joined edges. A longer step would only need more
  /// copies. Other grids have no such limit.
  [[nodiscard]] std::optional<Integer> longest_step() const;

  /// Surrounds `root` so that the result of the returned square holds the pattern `generations`
  /// later.
  [[nodiscard]] Square framed(SquareEditor& editor, Square root, Integer generations) const;

  /// Cuts the new root out of that result.
  [[nodiscard]] Square unframed(SquareEditor& editor, Square result) const;

 private:
  /// A further copy of the grid, this many grids east and south of it.
  struct Sheet {
    int column;
    int row;
    Transform transform;
  };

  [[nodiscard]] Bounds area(const Integer& margin, int level) const;
  [[nodiscard]] bool is_aligned() const;
  [[nodiscard]] Square tiled(SquareEditor& editor, Square root, const Integer& margin) const;
  [[nodiscard]] Square copy(SquareEditor& editor, Square square, int axis, const Integer& periods,
                            const Integer& margin) const;

  Topology grid_;
  int scale_;
  std::vector<Sheet> sheets_;
  /// The width and height of all the sheets, in bits; 0 is infinite.
  std::array<std::int64_t, 2> size_;
  /// On a shifted torus, how far sideways the next copy along each axis is moved.
  std::array<std::int64_t, 2> skew_{};
};

}  // namespace vivace::detail::engine::hashlife
