// A bounded grid, laid on the plane on which HashLife steps.
//
// Dead edges are a ring of walls around the grid. A torus is the plane tiled with copies of it, as
// far as a step can see. A Klein bottle, a cross-surface or a sphere is a torus of two or four
// sheets, each a mirrored or turned copy; that is exact if the rule has those symmetries too.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "engine/hashlife/square_editor.hpp"
#include "pattern/quadtree.hpp"
#include "support/task.hpp"

namespace vivace::detail {

class Surface {
 public:
  /// `scale` is the side of a cell in the bits of a Square: see `state_squares.hpp`.
  explicit Surface(const Topology& grid, int scale = 1);

  /// What the rule lacks for this grid, to follow "the engine needs"; empty if nothing.
  [[nodiscard]] std::string needs(const Rule& rule) const;

  /// A grid's cells on all of its sheets, and back.
  [[nodiscard]] Quadtree unfolded(const Quadtree& tree, Task& task) const;
  [[nodiscard]] Quadtree folded(const Quadtree& tree, Task& task) const;
  [[nodiscard]] int sheet_count() const { return static_cast<int>(sheets_.size()) + 1; }

  /// A finite torus has one. A longer step would only find the same repeats, in more copies.
  [[nodiscard]] std::optional<Integer> longest_step() const;

  /// The square whose result holds `root`, that many generations later.
  [[nodiscard]] Square framed(SquareEditor& editor, Square root, Integer generations) const;

  /// The new root, from that result.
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
  /// How far aside the next copy along each axis lies.
  std::array<std::int64_t, 2> skew_{};
};

}  // namespace vivace::detail
