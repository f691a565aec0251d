// A Sheet lays boards of one size side by side, at a bit per cell. The dense engine's kernel then
// steps a row of every board at once, so that small boards fill a vector together.
//
//   a row:   | gap | board 0 | gap | board 1 | gap | ... | to a whole number of vectors
//
// Each board begins at a byte, with at least two columns of gap before the next board. A step
// leaves garbage in the gaps, so they are cleared before each step. On a torus, the column on
// either side of a board then gets a copy of the board's opposite edge.
//
//   memory:  masks (3 rows) | spare | present rows | spare | former rows | spare
//
// The two buffers of rows swap at each step. The boards' rows count from 1, and each buffer has one
// extra row above them and one below.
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
    std::int64_t boards = 1;
    std::int64_t rows = 0;

    /// The bytes from one board to the next.
    [[nodiscard]] std::int64_t pitch() const { return (columns + 2 + 7) / 8; }
    [[nodiscard]] std::int64_t row_words() const;
    [[nodiscard]] std::int64_t words() const;
  };

  /// `memory` is aligned for the kernels, has `shape.words()` words, and outlives the sheet.
  Sheet(const Shape& shape, bool wrap, std::uint64_t* memory);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::int64_t row_words() const { return row_words_; }

  /// Whole rows, gaps included.
  [[nodiscard]] std::span<std::uint64_t> rows(std::int64_t first, std::int64_t count) const {
    return {present_ + first * row_words_, static_cast<std::size_t>(count * row_words_)};
  }

  /// A board's cells, from `row` down. Packing a board overwrites the start of the next one, so
  /// boards must be packed from west to east.
  [[nodiscard]] kernel::BitRows cells(std::int64_t row, std::int64_t board = 0) const {
    return cells_in(present_, row, board);
  }

  /// The same, as they were before the last step.
  [[nodiscard]] kernel::ConstBitRows former_cells(std::int64_t row) const {
    return cells_in(former_, row, 0);
  }

  /// Steps boards that lie wholly in the sheet by one generation.
  void step(const kernel::Circuit& circuit);

  /// The row at which the input and the output of `slide` begin.
  static constexpr std::int64_t entry_row = 2;

  /// Steps a tall board that passes through the sheet in blocks. Each of the `count` new rows is
  /// replaced by the next state of the row above it. `carry` holds the last two rows between calls.
  void slide(const kernel::Circuit& circuit, std::int64_t count, std::uint64_t* carry);

 private:
  static constexpr std::int64_t leading_bytes = 1;
  static constexpr std::int64_t mask_rows = 3;
  static constexpr std::int64_t spare_words = 2 * kernel::line_words;

  [[nodiscard]] kernel::BitRows cells_in(std::uint64_t* buffer, std::int64_t row,
                                         std::int64_t board) const {
    return {reinterpret_cast<std::uint8_t*>(buffer + row * row_words_) + leading_bytes +
                board * shape_.pitch(),
            8 * row_words_};
  }

  void draw_masks();
  void step_rows(const kernel::Circuit& circuit, std::int64_t count, std::int64_t output_row);

  const kernel::Kernels& kernels_;
  Shape shape_;
  bool wrap_;
  std::int64_t row_words_;
  std::uint64_t* masks_;
  std::uint64_t* present_;
  std::uint64_t* former_;
};

}  // namespace vivace::detail::board
