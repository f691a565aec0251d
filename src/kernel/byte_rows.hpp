// What the kernels that keep a byte for each cell work on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace vivace::detail {

/// Rows of bytes have a multiple of this many, and buffers this many to spare at their end.
constexpr std::ptrdiff_t byte_row_unit = 32;
constexpr std::ptrdiff_t byte_slack = 64;

struct ByteRows {
  const std::uint8_t* first;
  std::ptrdiff_t stride;
  std::int64_t columns;
  std::int64_t rows;
};

/// 1 for each state that is wanted. The last entry stands for all higher states too.
using StateFilter = std::array<std::uint8_t, 16>;

/// From `west` and `north` up to, but without, `east` and `south`.
struct Changes {
  std::int64_t west;
  std::int64_t north;
  std::int64_t east;
  std::int64_t south;
};

/// 16 x 16 cells in reading order, with room for what those on the rim would see.
struct alignas(64) StateWindow {
  static constexpr int side = 16;

  std::array<std::uint8_t, byte_slack> above{};
  std::array<std::uint8_t, std::size_t{side} * side> cells;
  std::array<std::uint8_t, byte_slack> below{};
};

/// A bit for each of those.
using CellMask = std::array<std::uint64_t, 4>;

/// A rule with at most 2^16 neighbourhoods. Their numbers have the cells' states as digits.
struct StateTable {
  int states;
  /// From a cell to each that it reads, in a StateWindow.
  std::span<const int> offsets;
  const std::uint8_t* next;
};

}  // namespace vivace::detail
