#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "pattern/box.hpp"

namespace vivace::detail::kernel {

/// A square of cells: see `engine/tiles/bitboard.hpp`. It is stored as columns that are a word
/// wide, so that a vector holds successive rows. Past the last row and column lies room for a
/// window.
struct BitColumns {
  /// Aligned for the kernels.
  std::uint64_t* words = nullptr;
  /// A multiple of 64.
  std::int64_t side = 0;

  [[nodiscard]] std::int64_t column_words() const { return side + 72; }
  [[nodiscard]] std::int64_t word_count() const { return (side / 64 + 1) * column_words(); }

  [[nodiscard]] std::uint64_t* word_at(Cell cell) const {
    return words + (cell.x >> 6) * column_words() + cell.y;
  }
};

/// A job that steps some boxes of a board.
struct BitboardJob {
  static constexpr std::size_t most_windows = 48;

  BitColumns board;
  /// Each is no larger than a tile, and at least `tile_margin` inside the board. They may overlap.
  /// On return, the first few are boxes that hold all the cells that have changed.
  std::span<Box> boxes;
  int parity;
  int generations;
};

}  // namespace vivace::detail::kernel
