#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "kernel/kernels.hpp"
#include "pattern/box.hpp"
#include "support/integer.hpp"

namespace vivace::detail {

/// Cells further apart than this have no neighbour in common.
constexpr int contact_range = 2;

/// The live cells of a small box, which has none in contact with it.
struct Islet {
  /// With one cell in a square, it and its contact then lie within the square's patch.
  static constexpr int max_side = tile_margin - contact_range + 1;

  /// From the corner, a row to a byte.
  std::uint64_t image;
  Cell corner;
};

/// A tile or a block with `tile_margin` cells around it, a row to a word.
struct Patch {
  /// Of the square itself, and not of its margin.
  Cell corner;
  int side;
  std::array<std::uint64_t, window_side> rows;

  /// Goes through the square's live cells in reading order, while `visit` returns true, and returns
  /// whether it always did. Each comes with the least islet that holds it, if there is one. The
  /// other cells of that islet are skipped if `visit` leaves it there.
  bool for_each_islet(absl::FunctionRef<bool(Cell cell, std::optional<Islet>& islet)> visit) const;
};

/// A plane that is cut into squares.
class Squares {
 public:
  using Visitor = absl::FunctionRef<bool(Cell corner)>;

  /// Gives the corner of each square that may have live cells in the box, while `visit` returns
  /// true, and returns whether it always did.
  [[nodiscard]] virtual bool all_within(const Box& box, Visitor visit) const = 0;

  /// The same for the squares that were last stepped.
  virtual void for_each_awake(absl::FunctionRef<void(Cell corner)> visit) const = 0;

  [[nodiscard]] virtual Patch patch_at(Cell corner) const = 0;

  /// Inverts all of these cells, or if it throws, none.
  virtual void flip(std::span<const Cell> cells) = 0;

 protected:
  Squares() = default;
  Squares(const Squares&) = default;
  Squares& operator=(const Squares&) = default;
  ~Squares() = default;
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

}  // namespace vivace::detail
