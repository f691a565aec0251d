// A Sheet holds rows in their natural order, at a bit per cell. They may be a whole board, or a few
// rows of a board that passes through. It is for jobs that cannot be sliced
// (engine/dense/slices.hpp): rows that come a few at a time, and boards too small or thin to fill
// the slices' bits.
//
//   a row:   | a byte | the cells | to a whole number of vectors
//   memory:  spare | present rows | spare | former rows | spare
//
// Before each step, the column on either side of the cells is filled. The two buffers of rows swap
// at each step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernel/kernels.hpp"

namespace vivace::detail::board {

class Sheet {
 public:
  struct Shape {
    std::int64_t columns;
    /// The most rows in a block. A buffer has `entry_row` more.
    std::int64_t rows = 0;

    [[nodiscard]] std::int64_t row_words() const;
    [[nodiscard]] std::int64_t words() const;
  };

  /// `memory` is aligned for the kernels, has `shape.words()` words, and outlives the sheet.
  Sheet(const Shape& shape, bool wraps, std::uint64_t* memory);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::int64_t row_words() const { return row_words_; }

  /// Whole rows, with what lies beside the cells.
  [[nodiscard]] std::span<std::uint64_t> rows(std::int64_t first, std::int64_t count) const {
    return {present_ + first * row_words_, static_cast<std::size_t>(count * row_words_)};
  }

  /// The cells, from `row` down.
  [[nodiscard]] kernel::BitRows cells(std::int64_t row) const { return cells_in(present_, row); }

  /// The same, as they were before the last step.
  [[nodiscard]] kernel::ConstBitRows former_cells(std::int64_t row) const {
    return cells_in(former_, row);
  }

  /// Steps a board that lies wholly in the sheet, from row 1 down. Its top and bottom are like its
  /// sides.
  void step(const kernel::Circuit& circuit);

  /// Clears all that is not a cell, so that equal boards have equal rows.
  void clear_beside_cells() const;

  /// The row at which the input and the output of `slide` begin.
  static constexpr std::int64_t entry_row = 2;

  /// Steps the next block of the board. Each of the `count` new rows is replaced by the next state
  /// of the row above it. `carry` holds the last two rows between calls.
  void slide(const kernel::Circuit& circuit, std::int64_t count, std::uint64_t* carry);

 private:
  static constexpr std::int64_t spare_words = kernel::line_words;

  [[nodiscard]] kernel::BitRows cells_in(std::uint64_t* buffer, std::int64_t row) const {
    return {reinterpret_cast<std::uint8_t*>(buffer + row * row_words_) + 1, 8 * row_words_};
  }

  void fill_sides(std::int64_t rows) const;
  void step_rows(const kernel::Circuit& circuit, std::int64_t count, std::int64_t output_row);

  const kernel::Kernels& kernels_;
  Shape shape_;
  bool wraps_;
  std::int64_t row_words_;
  std::uint64_t* present_;
  std::uint64_t* former_;
};

}  // namespace vivace::detail::board
