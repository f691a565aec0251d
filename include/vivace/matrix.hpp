// The shapes in which the library takes boards and gives them back.
#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <limits>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace vivace {

/// A view of a rectangle of cells that the caller owns. The cells are `bool` or any integer type.
/// The cell in row r and column c is `data[r * row_stride + c * column_stride]`. If the sizes are
/// `int`, write `BoardView(data, rows, columns)`, since braces forbid narrowing.
template <class Value>
struct BoardView {
  static_assert(std::is_integral_v<Value> && sizeof(Value) <= 8, "cells are bools or integers");

  Value* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// Strides count cells, not bytes, and may be negative. The default is row after row.
  std::ptrdiff_t row_stride = static_cast<std::ptrdiff_t>(columns);
  std::ptrdiff_t column_stride = 1;
};

template <class Value, class... Sizes>
BoardView(Value*, Sizes...) -> BoardView<Value>;

/// A view of many boards of one size. Board b begins at `data[b * board_stride]`.
template <class Value>
struct BatchView {
  static_assert(std::is_integral_v<Value> && sizeof(Value) <= 8, "cells are bools or integers");

  Value* data = nullptr;
  std::size_t boards = 0;
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// As in BoardView. The default is board after board.
  std::ptrdiff_t board_stride = static_cast<std::ptrdiff_t>(rows * columns);
  std::ptrdiff_t row_stride = static_cast<std::ptrdiff_t>(columns);
  std::ptrdiff_t column_stride = 1;
};

template <class Value, class... Sizes>
BatchView(Value*, Sizes...) -> BatchView<Value>;

/// A rectangle of values that owns its storage, row after row. Index it as `matrix[row][column]`.
template <class Value>
class Matrix {
 public:
  Matrix() = default;

  /// A matrix of zeros.
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), values_(rows * columns) {}

  [[nodiscard]] std::size_t rows() const noexcept { return rows_; }
  [[nodiscard]] std::size_t columns() const noexcept { return columns_; }

  [[nodiscard]] Value* data() noexcept { return values_.data(); }
  [[nodiscard]] const Value* data() const noexcept { return values_.data(); }

  std::span<Value> operator[](std::size_t row) { return {data() + row * columns_, columns_}; }
  std::span<const Value> operator[](std::size_t row) const {
    return {data() + row * columns_, columns_};
  }

  /// A view, for the calls that take a board.
  [[nodiscard]] auto view() noexcept { return BoardView<Value>{data(), rows_, columns_}; }
  [[nodiscard]] auto view() const noexcept {
    return BoardView<const Value>{data(), rows_, columns_};
  }

  friend bool operator==(const Matrix&, const Matrix&) = default;

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<Value> values_;
};

namespace detail {

/// Boards of any integer type, with that type erased. Not part of the API.
struct ErasedBoard {
  /// For nested containers, `data` is the outer container, and this function replaces `row_stride`.
  const void* (*find_row)(const void* data, std::size_t row) = nullptr;
  const void* data = nullptr;
  std::size_t boards = 1;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::ptrdiff_t board_stride = 0;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t column_stride = 1;
  std::size_t cell_bytes = sizeof(int);
  bool is_signed = true;
  bool is_batch = false;
  /// The highest state that a cell can hold.
  int highest = 255;
};

template <class Value>
constexpr int highest_state_in =
    sizeof(Value) > 1 ? 255 : static_cast<int>(std::numeric_limits<std::remove_cv_t<Value>>::max());

template <class Value>
ErasedBoard erase(const BoardView<Value>& board) {
  return {.data = board.data,
          .rows = board.rows,
          .columns = board.columns,
          .row_stride = board.row_stride,
          .column_stride = board.column_stride,
          .cell_bytes = sizeof(Value),
          .is_signed = std::is_signed_v<Value>,
          .highest = highest_state_in<Value>};
}

template <class Rows>
using CellOf = std::iter_value_t<decltype(std::begin(std::declval<const Rows&>()[0]))>;

template <class Rows>
concept Nested = requires(const Rows& rows) {
  std::size(rows);
  std::size(rows[0]);
  rows[0][0];
  requires std::integral<CellOf<Rows>> && sizeof(CellOf<Rows>) <= 8;
};

/// Whether each row is an array that stays where it is, unlike a `std::vector<bool>` or a deque.
template <class Rows>
concept HasPlainRows = requires(const Rows& rows) {
  std::addressof(rows[0]);
  { std::begin(rows[0]) } -> std::contiguous_iterator;
};

[[noreturn]] void throw_ragged(std::size_t row, std::size_t length, std::size_t columns);

/// Throws InputError if the rows differ in length.
std::size_t columns_of(const Nested auto& rows) {
  const std::size_t columns = std::size(rows) == 0 ? 0 : std::size(rows[0]);
  for (std::size_t row = 1; row < std::size(rows); ++row) {
    if (std::size(rows[row]) != columns) {
      throw_ragged(row, std::size(rows[row]), columns);
    }
  }
  return columns;
}

template <class Rows>
ErasedBoard erase_in_place(const Rows& rows) {
  return {.find_row = [](const void* data, std::size_t row) -> const void* {
            return std::to_address(std::begin((*static_cast<const Rows*>(data))[row]));
          },
          .data = std::addressof(rows),
          .rows = std::size(rows),
          .columns = columns_of(rows),
          .cell_bytes = sizeof(CellOf<Rows>),
          .is_signed = std::is_signed_v<CellOf<Rows>>,
          .highest = highest_state_in<CellOf<Rows>>};
}

template <Nested Rows>
  requires HasPlainRows<Rows>
ErasedBoard erase(const Rows& rows) {
  return erase_in_place(rows);
}

/// For types that are not boards themselves, but convert to a vector of vectors.
inline ErasedBoard erase(const std::vector<std::vector<int>>& rows) { return erase_in_place(rows); }

/// A copy of a board whose rows are not plain arrays.
template <class Rows>
class CopiedBoard : public ErasedBoard {
 public:
  explicit CopiedBoard(const Rows& source) : cells_(std::size(source), columns_of(source)) {
    for (std::size_t row = 0; row < cells_.rows(); ++row) {
      for (std::size_t column = 0; column < cells_.columns(); ++column) {
        cells_[row][column] = source[row][column];
      }
    }
    ErasedBoard::operator=(erase(cells_.view()));
    highest = highest_state_in<CellOf<Rows>>;
  }
  CopiedBoard(const CopiedBoard&) = delete;
  CopiedBoard& operator=(const CopiedBoard&) = delete;

  void copy_back(auto& source) const {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column) {
        source[row][column] = static_cast<CellOf<Rows>>(cells_[row][column]);
      }
    }
  }

 private:
  Matrix<std::conditional_t<std::is_same_v<CellOf<Rows>, bool>, unsigned char, CellOf<Rows>>>
      cells_;
};

template <Nested Rows>
  requires(!HasPlainRows<Rows>)
CopiedBoard<Rows> erase(const Rows& rows) {
  return CopiedBoard<Rows>(rows);
}

}  // namespace detail

/// A BoardView, or any `board[row][column]` of `bool` or integers that knows its sizes: nested
/// vectors, arrays or C arrays.
template <class Type>
concept Board = requires(const Type& board) { detail::erase(board); };

namespace detail {

auto erase_all(const Board auto& board) { return erase(board); }

template <class Value>
ErasedBoard erase_all(const BatchView<Value>& batch) {
  ErasedBoard erased = erase(BoardView<Value>{batch.data, batch.rows, batch.columns,
                                              batch.row_stride, batch.column_stride});
  erased.boards = batch.boards;
  erased.board_stride = batch.board_stride;
  erased.is_batch = true;
  return erased;
}

}  // namespace detail

/// A Board or a BatchView.
template <class Type>
concept Boards = requires(const Type& boards) { detail::erase_all(boards); };

}  // namespace vivace
