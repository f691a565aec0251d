#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "vivace/matrix.hpp"

namespace vivace::detail::kernel {

/// The first board of an ErasedBoard, with its cells seen as unsigned integers of their own width.
/// It casts away const, so only a public call that was given writable cells may write through it.
template <class Word>
class TypedBoard {
 public:
  explicit TypedBoard(const ErasedBoard& board) : board_(board) {}

  [[nodiscard]] std::ptrdiff_t rows() const { return static_cast<std::ptrdiff_t>(board_.rows); }
  [[nodiscard]] std::ptrdiff_t columns() const {
    return static_cast<std::ptrdiff_t>(board_.columns);
  }
  [[nodiscard]] std::ptrdiff_t column_stride() const { return board_.column_stride; }

  [[nodiscard]] Word* row(std::ptrdiff_t index) const {
    if (board_.find_row != nullptr) {
      return writable(board_.find_row(board_.data, static_cast<std::size_t>(index)));
    }
    return writable(board_.data) + index * board_.row_stride;
  }

  [[nodiscard]] Word& at(std::ptrdiff_t row_index, std::ptrdiff_t column) const {
    return row(row_index)[column * board_.column_stride];
  }

 private:
  static Word* writable(const void* cells) { return static_cast<Word*>(const_cast<void*>(cells)); }

  ErasedBoard board_;
};

/// One board of a batch.
inline ErasedBoard board_at(ErasedBoard batch, std::size_t index) {
  const auto cells = static_cast<std::ptrdiff_t>(index) * batch.board_stride;
  batch.data =
      static_cast<const char*>(batch.data) + cells * static_cast<std::ptrdiff_t>(batch.cell_bytes);
  batch.boards = 1;
  return batch;
}

inline bool has_no_cells(const ErasedBoard& board) {
  return board.boards == 0 || board.rows == 0 || board.columns == 0;
}

/// The same cells, turned or mirrored if that makes each row contiguous.
inline ErasedBoard in_memory_order(ErasedBoard board) {
  if (board.find_row == nullptr && std::abs(board.row_stride) == 1 &&
      (std::abs(board.column_stride) != 1 || board.columns == 1)) {
    std::swap(board.rows, board.columns);
    std::swap(board.row_stride, board.column_stride);
  }
  if (board.column_stride == -1) {
    board.data = static_cast<const char*>(board.data) - (board.columns - 1) * board.cell_bytes;
    board.column_stride = 1;
  }
  return board;
}

/// Calls `visit` with the TypedBoard that matches the width of the board's cells.
auto visit_typed(const ErasedBoard& board, auto&& visit) {
  switch (board.cell_bytes) {
    case 1:
      return visit(TypedBoard<std::uint8_t>(board));
    case 2:
      return visit(TypedBoard<std::uint16_t>(board));
    case 4:
      return visit(TypedBoard<std::uint32_t>(board));
    default:
      return visit(TypedBoard<std::uint64_t>(board));
  }
}

}  // namespace vivace::detail::kernel
