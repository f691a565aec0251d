// What the kernels share: reading packed rows, and finding a thread's part of the boards.
#pragma once

#include "primitives.cuh"

namespace vivace::detail::cuda {

template <class Number>
Number lesser(Number first, Number second) {
  return first < second ? first : second;
}

/// The nearest number from 0 to `most`.
inline int clamped(Index number, int most) {
  return number < 0 ? 0 : static_cast<int>(lesser<Index>(number, most));
}

/// A word whose lowest `count` bits are set. Any count will do.
inline Word lowest(int count) {
  return count <= 0 ? 0 : (count >= word_bits ? ~Word{0} : (Word{1} << count) - 1);
}

/// A place in packed boards. The column may lie a few words outside the row.
class BitReader {
 public:
  BitReader(const Bits& bits, Index board, Index y, Index x) {
    const Index bit = board * bits.board_bits + y * bits.row_bits + x;
    words_ = bits.words + (bit >> 5);
    shift_ = static_cast<int>(bit & 31);
  }

  /// The 32 cells that begin `index` words further east.
  Word operator[](int index) const { return funnel(words_[index], words_[index + 1], shift_); }

 private:
  const Word* words_;
  int shift_;
};

/// Neighbouring threads have neighbouring strips of one band, so they read neighbouring words.
struct Part {
  Part(const Division& division, Index thread)
      : strip(thread % division.strips),
        board(thread / division.strips % division.shape.boards),
        top(thread / division.strips / division.shape.boards * division.band_rows),
        bottom(lesser(top + division.band_rows, division.shape.rows)) {}

  Index strip;
  Index board;
  Index top;
  /// Just past the last row.
  Index bottom;
};

}  // namespace vivace::detail::cuda
