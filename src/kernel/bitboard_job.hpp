#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "pattern/box.hpp"

namespace vivace::detail::kernel {

/// A job that steps some boxes of a square board: see `engine/tiles/bitboard.hpp`.
struct BitboardJob {
  static constexpr std::int64_t side = 512;
  static constexpr std::size_t most_windows = 48;

  /// The board is stored as columns that are a word wide, so that a vector holds successive rows.
  /// Past the last row and column lies room for a window.
  static constexpr std::int64_t column_words = side + 72;
  static constexpr std::int64_t board_words = (side / 64 + 1) * column_words;

  [[nodiscard]] static constexpr std::int64_t word_of(Cell cell) {
    return (cell.x >> 6) * column_words + cell.y;
  }

  std::uint64_t* words;
  /// Each is no larger than a tile, and at least `tile_margin` inside the board. They may overlap.
  /// On return, the first few are boxes that hold all the cells that have changed.
  std::span<Box> boxes;
  int parity;
  int generations;
};

}  // namespace vivace::detail::kernel
