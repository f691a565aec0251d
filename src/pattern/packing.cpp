#include "pattern/packing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <type_traits>

#include "kernel/typed_board.hpp"
#include "vivace/error.hpp"

namespace vivace::detail {
namespace {

bool holds_only_bits(const ErasedBoard& board, std::size_t first_row, std::size_t rows) {
  return kernels().pack_rows(board, static_cast<std::int64_t>(first_row),
                             static_cast<std::int64_t>(rows), {});
}

template <class Word>
void check_row(const TypedBoard<Word>& board, std::size_t row, bool is_signed,
               const std::string& place) {
  for (std::ptrdiff_t column = 0; column < board.columns(); ++column) {
    if (const Word cell = board.at(static_cast<std::ptrdiff_t>(row), column); cell > 1) {
      throw InputError(fmt::format("{}, column {} holds {}, but a cell is 0 or 1", place, column,
                                   is_signed
                                       ? std::to_string(static_cast<std::make_signed_t<Word>>(cell))
                                       : std::to_string(cell)));
    }
  }
}

}  // namespace

void throw_ragged(std::size_t row, std::size_t length, std::size_t columns) {
  throw InputError(fmt::format(
      "the board is ragged at row {}, column {}: that row's length is {}, but row 0's is {}", row,
      std::min(length, columns), length, columns));
}

void require_data(const ErasedBoard& boards) {
  if (!has_no_cells(boards) && boards.data == nullptr) {
    throw InputError("the board has rows and columns, but its data is null");
  }
}

void throw_at_first_bad_cell(const ErasedBoard& boards, std::size_t first_row) {
  for (std::size_t index = 0; index < boards.boards; ++index) {
    const ErasedBoard board = board_at(boards, index);
    for (std::size_t row = 0; row < board.rows; ++row) {
      if (!holds_only_bits(board, row, 1)) {
        const std::string place = (boards.is_batch ? fmt::format("board {}, ", index) : "") +
                                  fmt::format("row {}", first_row + row);
        visit_typed(board, [&](auto typed) { check_row(typed, row, board.is_signed, place); });
      }
    }
  }
  throw InputError("the board changed during the call");
}

void check_cells(const ErasedBoard& boards) {
  require_data(boards);
  for (std::size_t index = 0; index < boards.boards && !has_no_cells(boards); ++index) {
    const ErasedBoard board = in_memory_order(board_at(boards, index));
    if (!holds_only_bits(board, 0, board.rows)) {
      throw_at_first_bad_cell(boards);
    }
  }
}

BitGrid pack(const ErasedBoard& boards, std::size_t index) {
  require_data(boards);
  BitGrid grid(static_cast<std::int64_t>(boards.columns), static_cast<std::int64_t>(boards.rows));
  if (!has_no_cells(boards) &&
      !kernels().pack_rows(board_at(boards, index), 0, grid.height(),
                           {reinterpret_cast<std::uint8_t*>(grid.row(0)), bit_rows(grid).stride})) {
    throw_at_first_bad_cell(boards);
  }
  return grid;
}

ConstBitRows bit_rows(const BitGrid& grid) {
  return {reinterpret_cast<const std::uint8_t*>(grid.row(0)), 8 * grid.stride()};
}

Matrix<std::uint8_t> unpack(const BitGrid& grid) {
  Matrix<std::uint8_t> cells(grid.height(), grid.width());
  if (grid.height() != 0 && grid.width() != 0) {
    kernels().unpack_rows(erase(cells.view()), 0, grid.height(), bit_rows(grid));
  }
  return cells;
}

}  // namespace vivace::detail
