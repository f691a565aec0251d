#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace vivace {

namespace detail {

/// A board of any integer type, with that type erased. Not part of the API.
struct ErasedBoard {
  const std::vector<int>* nested_rows = nullptr;  // When set, it replaces `data` and `row_stride`.
  const void* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t column_stride = 1;
  std::size_t cell_bytes = sizeof(int);
  bool is_signed = true;
};

/// Throws InputError if the rows differ in length.
ErasedBoard erase(const std::vector<std::vector<int>>& board);

}  // namespace detail

/// A view of somebody else's rectangle of cells, of `bool` or any integer type.
/// The cell in row r and column c is `data[r * row_stride + c * column_stride]`.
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

namespace detail {

template <class Value>
ErasedBoard erase(const BoardView<Value>& board) {
  return {.data = board.data,
          .rows = board.rows,
          .columns = board.columns,
          .row_stride = board.row_stride,
          .column_stride = board.column_stride,
          .cell_bytes = sizeof(Value),
          .is_signed = std::is_signed_v<Value>};
}

}  // namespace detail

/// A `std::vector<std::vector<int>>` or a BoardView.
template <class Type>
concept Board = requires(const Type& board) { detail::erase(board); };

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

}  // namespace vivace
