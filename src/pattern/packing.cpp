#include "pattern/packing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <type_traits>

#include "kernel/typed_board.hpp"
#include "rule/rule_text.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline pattern {
namespace {

bool holds_only_bits(const ErasedBoard& board, std::size_t first_row, std::size_t rows) {
  return kernel::kernels().pack_rows(board, static_cast<std::int64_t>(first_row),
                                     static_cast<std::int64_t>(rows), {});
}

template <class Word>
std::string spelled(Word cell, bool is_signed) {
  return is_signed ? std::to_string(static_cast<std::make_signed_t<Word>>(cell))
                   : std::to_string(cell);
}

std::string place_of(const ErasedBoard& boards, std::size_t index, std::size_t row) {
  return (boards.is_batch ? fmt::format("board {}, ", index) : "") + fmt::format("row {}", row);
}

// Calls `visit(board, row, its first cell, the column stride)`.
void for_each_row(const ErasedBoard& boards, auto visit) {
  for (std::size_t index = 0; index < boards.boards && !kernel::has_no_cells(boards); ++index) {
    kernel::visit_typed(kernel::board_at(boards, index), [&](auto typed) {
      for (std::ptrdiff_t row = 0; row < typed.rows(); ++row) {
        visit(index, row, typed.row(row), typed.column_stride());
      }
    });
  }
}

template <class Word>
void check_row(const kernel::TypedBoard<Word>& board, std::size_t row, bool is_signed,
               const std::string& place) {
  for (std::ptrdiff_t column = 0; column < board.columns(); ++column) {
    if (const Word cell = board.at(static_cast<std::ptrdiff_t>(row), column); cell > 1) {
      throw InputError(fmt::format("{}, column {} holds {}, but a cell is 0 or 1", place, column,
                                   spelled(cell, is_signed)));
    }
  }
}

}  // namespace

void require_data(const ErasedBoard& boards) {
  if (!kernel::has_no_cells(boards) && boards.data == nullptr) {
    throw InputError("the board has rows and columns, but its data is null");
  }
}

void throw_at_first_bad_cell(const ErasedBoard& boards, std::size_t first_row) {
  for (std::size_t index = 0; index < boards.boards; ++index) {
    const ErasedBoard board = kernel::board_at(boards, index);
    for (std::size_t row = 0; row < board.rows; ++row) {
      if (!holds_only_bits(board, row, 1)) {
        const std::string place = place_of(boards, index, first_row + row);
        kernel::visit_typed(board,
                            [&](auto typed) { check_row(typed, row, board.is_signed, place); });
      }
    }
  }
  throw InputError("the board changed during the call");
}

void require_one_each(std::size_t count, std::string_view what, const ErasedBoard& boards) {
  if (count != 0 && count != boards.boards) {
    throw InputError(fmt::format("the number of {} is {}, but the number of boards is {}", what,
                                 count, boards.boards));
  }
}

void check_cells(const ErasedBoard& boards) {
  require_data(boards);
  for (std::size_t index = 0; index < boards.boards && !kernel::has_no_cells(boards); ++index) {
    const ErasedBoard board = kernel::in_memory_order(kernel::board_at(boards, index));
    if (!holds_only_bits(board, 0, board.rows)) {
      throw_at_first_bad_cell(boards);
    }
  }
}

BitGrid pack(const ErasedBoard& boards, std::size_t index) {
  require_data(boards);
  BitGrid grid(static_cast<std::int64_t>(boards.columns), static_cast<std::int64_t>(boards.rows));
  if (!kernel::has_no_cells(boards) &&
      !kernel::kernels().pack_rows(
          kernel::board_at(boards, index), 0, grid.height(),
          {reinterpret_cast<std::uint8_t*>(grid.row(0)), bit_rows(grid).stride})) {
    throw_at_first_bad_cell(boards);
  }
  return grid;
}

std::vector<std::uint8_t> copy_states(const ErasedBoard& boards, const Rule& rule) {
  require_data(boards);
  std::vector<std::uint8_t> states(boards.boards * boards.rows * boards.columns);
  const auto columns = static_cast<std::ptrdiff_t>(boards.columns);
  const unsigned highest = std::min(rule.states() - 1, boards.highest);
  std::uint8_t* next = states.data();
  for_each_row(boards, [&]<class Word>(std::size_t index, std::size_t row, Word* cells,
                                       std::ptrdiff_t stride) {
    std::uint8_t* const copy = std::exchange(next, next + columns);
    Word most = 0;
    for (std::ptrdiff_t column = 0, end = columns; column < end; ++column) {
      most = std::max(most, cells[column * stride]);
      copy[column] = static_cast<std::uint8_t>(cells[column * stride]);
    }
    for (std::ptrdiff_t column = 0; most > highest && column < columns; ++column) {
      if (cells[column * stride] > highest) {
        throw InputError(fmt::format("{}, column {} holds {}, but the states of {} are 0 to {}",
                                     place_of(boards, index, row), column,
                                     spelled(cells[column * stride], boards.is_signed),
                                     quoted_rule(rule.name()), rule.states() - 1));
      }
    }
  });
  return states;
}

void store_states(std::span<const std::uint8_t> states, const ErasedBoard& boards) {
  for_each_row(boards, [&](std::size_t /*index*/, std::size_t /*row*/, auto* cells,
                           std::ptrdiff_t stride) {
    const std::uint8_t* const copy = std::exchange(states, states.subspan(boards.columns)).data();
    for (std::ptrdiff_t column = 0, end = static_cast<std::ptrdiff_t>(boards.columns); column < end;
         ++column) {
      cells[column * stride] = copy[column];
    }
  });
}

void require_room_for_states(const ErasedBoard& boards, const Rule& rule) {
  if (rule.states() - 1 > boards.highest) {
    throw InputError(
        fmt::format("the type of the cells holds at most {}, but {} has states up to {}",
                    boards.highest, quoted_rule(rule.name()), rule.states() - 1));
  }
}

kernel::ConstBitRows bit_rows(const BitGrid& grid) {
  return {reinterpret_cast<const std::uint8_t*>(grid.row(0)), 8 * grid.stride()};
}

Matrix<std::uint8_t> unpack(const BitGrid& grid) {
  Matrix<std::uint8_t> cells(grid.height(), grid.width());
  if (grid.height() != 0 && grid.width() != 0) {
    kernel::kernels().unpack_rows(erase(cells.view()), 0, grid.height(), bit_rows(grid));
  }
  return cells;
}

}  // namespace vivace::detail::inline pattern

void vivace::detail::throw_ragged(std::size_t row, std::size_t length, std::size_t columns) {
  throw InputError(fmt::format(
      "the board is ragged at row {}, column {}: that row's length is {}, but row 0's is {}", row,
      std::min(length, columns), length, columns));
}
