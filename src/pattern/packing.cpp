#include "pattern/packing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "kernel/kernels.hpp"
#include "kernel/typed_board.hpp"
#include "vivace/error.hpp"

namespace vivace::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "bytes and bits share one order");

using Bytes = std::array<std::uint8_t, 64>;

constexpr std::uint64_t each_byte = 0x0101010101010101;

// One multiplication gathers the low bits of eight bytes in the top byte.
std::uint64_t to_bits(const Bytes& cells) {
  std::uint64_t word = 0;
  for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(cells)) {
    word = (word >> 8U) | ((eight * 0x0102040810204080) & 0xff00000000000000);
  }
  return word;
}

// Byte i of a group keeps bit i of a copy, and adding 0x7f carries that bit to the byte's top.
Bytes to_bytes(std::uint64_t word) {
  std::array<std::uint64_t, 8> groups{};
  for (std::uint64_t& eight : groups) {
    const std::uint64_t picked = ((word & 0xffU) * each_byte) & 0x8040201008040201;
    eight = ((picked + 0x7f * each_byte) >> 7U) & each_byte;
    word >>= 8U;
  }
  return std::bit_cast<Bytes>(groups);
}

// The loop for adjacent cells is separate so that the compiler vectorises it.
template <class From, class To>
void copy_cells(const From* from, std::ptrdiff_t from_stride, To* to, std::ptrdiff_t to_stride,
                std::ptrdiff_t count) {
  if (from_stride == 1 && to_stride == 1 && count == 64) {
    std::transform(from, from + 64, to, [](From cell) { return static_cast<To>(cell); });
    return;
  }
  for (std::ptrdiff_t index = 0; index < count; ++index) {
    to[index * to_stride] = static_cast<To>(from[index * from_stride]);
  }
}

template <class Word>
void throw_at_first_bad_cell(const TypedBoard<Word>& board, bool is_signed) {
  for (std::ptrdiff_t row = 0; row < board.rows(); ++row) {
    for (std::ptrdiff_t column = 0; column < board.columns(); ++column) {
      if (const Word cell = board.at(row, column); cell > 1) {
        throw InputError(
            fmt::format("row {}, column {} holds {}, but a cell is 0 or 1", row, column,
                        is_signed ? std::to_string(static_cast<std::make_signed_t<Word>>(cell))
                                  : std::to_string(cell)));
      }
    }
  }
}

}  // namespace

ErasedBoard erase(const std::vector<std::vector<int>>& board) {
  const std::size_t columns = board.empty() ? 0 : board.front().size();
  for (std::size_t row = 1; row < board.size(); ++row) {
    if (const std::size_t size = board[row].size(); size != columns) {
      throw InputError(fmt::format(
          "the board is ragged at row {}, column {}: that row's length is {}, but row 0's is {}",
          row, std::min(size, columns), size, columns));
    }
  }
  return {.nested_rows = board.data(), .rows = board.size(), .columns = columns};
}

void check_cells(const ErasedBoard& board) {
  if (board.rows == 0 || board.columns == 0) {
    return;
  }
  if (board.data == nullptr && board.nested_rows == nullptr) {
    throw InputError("the board has rows and columns, but its data is null");
  }
  if (!kernels().holds_only_bits(in_memory_order(board))) {
    visit_typed(board, [&](auto typed) { throw_at_first_bad_cell(typed, board.is_signed); });
  }
}

BitGrid pack(const ErasedBoard& board) {
  check_cells(board);
  BitGrid grid(static_cast<std::int64_t>(board.columns), static_cast<std::int64_t>(board.rows));
  visit_typed(board, [&](auto typed) {
    for (std::int64_t y = 0; y < grid.height(); ++y) {
      for (std::int64_t x = 0; x < grid.width(); x += 64) {
        Bytes cells{};
        copy_cells(&typed.at(y, x), typed.column_stride(), cells.data(), 1,
                   std::min<std::int64_t>(64, grid.width() - x));
        grid.row(y)[x / 64] = to_bits(cells);
      }
    }
  });
  return grid;
}

void unpack(const RowSource& rows, const ErasedBoard& board) {
  std::vector<std::uint64_t> words(rows.row_words());
  visit_typed(board, [&](auto typed) {
    for (std::int64_t y = 0; y < rows.height(); ++y) {
      rows.read(y, 0, words);
      for (std::int64_t x = 0; x < rows.width(); x += 64) {
        copy_cells(to_bytes(words[x / 64]).data(), 1, &typed.at(y, x), typed.column_stride(),
                   std::min<std::int64_t>(64, rows.width() - x));
      }
    }
  });
}

Matrix<std::uint8_t> unpack(const RowSource& rows) {
  Matrix<std::uint8_t> cells(rows.height(), rows.width());
  unpack(rows, erase(cells.view()));
  return cells;
}

}  // namespace vivace::detail
