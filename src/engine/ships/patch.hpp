// Finds the isolated shapes in one square of the plane. Those are small groups of live cells with
// no other live cell within two cells of them. Ships and other objects are recognised among those
// shapes.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "kernel/kernels.hpp"
#include "pattern/box.hpp"
#include "support/integer.hpp"

namespace vivace::detail::engine::ships {

/// Cells further apart than this have no neighbour in common.
constexpr int contact_range = 2;

/// The live cells of a small box, when no other live cell is within `contact_range` of the box.
struct IsolatedShape {
  /// If a shape of this size has a cell in a square, then the shape and all cells within
  /// `contact_range` of it lie in the square's Patch.
  static constexpr int max_side = kernel::tile_margin - contact_range + 1;

  /// Bit `8 * y + x` is the cell x columns east of `corner` and y rows south of it.
  std::uint64_t image;
  Cell corner;
};

/// A copy of a square, such as a tile, with `tile_margin` cells around it. Each row is one word.
struct Patch {
  /// The top-left cell of the square itself, and not of its margin.
  Cell corner;
  int side;
  std::array<std::uint64_t, kernel::window_side> rows;

  /// Calls `visit` for the square's live cells in reading order, with the smallest isolated shape
  /// that holds the cell, if there is one. The shape's other cells are then skipped, unless `visit`
  /// resets `shape`. Returns false as soon as `visit` does, and otherwise true.
  bool for_each_isolated_shape(
      absl::FunctionRef<bool(Cell cell, std::optional<IsolatedShape>& shape)> visit) const;
};

/// What LiftedShips needs from a plane of tiles or of blocks.
class PlaneOfSquares {
 public:
  using Visitor = absl::FunctionRef<bool(Cell corner)>;

  /// Calls `visit` with the corner of each square that may have live cells in the box. Returns
  /// false as soon as `visit` does, and otherwise true.
  [[nodiscard]] virtual bool all_within(const Box& box, Visitor visit) const = 0;

  /// Visits the corner of each square that was last stepped and may have live cells.
  virtual void for_each_awake(absl::FunctionRef<void(Cell corner)> visit) const = 0;

  [[nodiscard]] virtual Patch patch_at(Cell corner) const = 0;

  /// Inverts all of these cells, or if it throws, none.
  virtual void toggle(std::span<const Cell> cells) = 0;

 protected:
  PlaneOfSquares() = default;
  PlaneOfSquares(const PlaneOfSquares&) = default;
  PlaneOfSquares& operator=(const PlaneOfSquares&) = default;
  ~PlaneOfSquares() = default;
};

/// The cells of the square of that side in this column and row.
inline Box square_at(std::int64_t column, std::int64_t row, std::int64_t side) {
  return box_at(column * side, row * side, side, side);
}

/// Whether `holds(column, row)` for each square of that side that the box touches.
bool all_squares(const Box& box, std::int64_t side, auto&& holds) {
  for (std::int64_t row = floor_divide(box.least.y, side); row * side <= box.most.y; ++row) {
    for (std::int64_t column = floor_divide(box.least.x, side); column * side <= box.most.x;
         ++column) {
      if (!holds(column, row)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace vivace::detail::engine::ships
