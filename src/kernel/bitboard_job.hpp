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

/// The most generations in a round, with vectors of this many words. A shorter round steps fewer
/// cells, but moves them in and out more often. With AVX2, a census is 14% faster with 4 than with
/// 8. AVX-512 steps cells about three times as fast.
constexpr int bitboard_round(std::int64_t lanes) { return lanes == 8 ? 8 : 4; }

/// A job that steps some boxes of a board by a round.
struct BitboardJob {
  static constexpr std::size_t most_windows = 48;

  BitColumns board;
  /// With a margin as wide as the longest round, each fits in a window and on the board. They may
  /// overlap. On return, the first few are boxes that hold all the cells that have changed.
  std::span<Box> boxes;
  int parity;
  int generations;
};

}  // namespace vivace::detail::kernel
