// The kernel that steps boards by up to `pass_generations` for each load from memory.
//
// A thread walks down its strip, and loads a few rows at a time. It takes those rows through one
// generation after another, in registers. Each generation needs the two rows above them, which it
// kept from the last time round, so its result lies one row higher than its input.
//
// The thread's window is half a word wider than its strip on each side. Errors creep in from the
// sides by a column a generation, and never reach the strip. So threads exchange nothing.
#pragma once

#include "bits.hpp"

namespace vivace::detail::cuda {

/// A column of words, with the row above it and the row below. The first index is 0 for the cells'
/// western neighbours, 1 for the cells, and 2 for their eastern neighbours.
template <int rows>
using Neighbors = Word[3][rows + 2];

/// A window is `words` wide. A Rule is made from the RuleWords and a board's number. It has the
/// constant `rows`, and `step(neighbors, parity, next)`, which fills that many words of `next`.
template <class Rule, int words, bool wraps>
class Advance {
 public:
  using Arguments = Pass;

  static void run(const Pass& pass, Index thread) { Advance(pass, thread).walk(); }

 private:
  static constexpr int rows = Rule::rows;
  static constexpr int margin = word_bits / 2;
  static constexpr int window_bits = words * word_bits;
  static_assert(pass_generations <= margin && pass_generations + rows <= word_bits);
  static_assert(words < Bits::spare_words);

  struct alignas(words % 4 == 0 ? 16 : 8) Row {
    Word at[words];
  };

  Advance(const Pass& pass, Index thread)
      : pass_(pass),
        shape_(pass.division.shape),
        part_(pass.division, thread),
        rule_(pass.rules, part_.board),
        left_(part_.strip * (window_bits - word_bits) - margin),
        generations_(pass.last_generations == nullptr
                         ? pass.generations
                         : clamped(pass.last_generations[part_.board] - pass.first_generation,
                                   pass.generations)) {}

  void walk() {
    Scratch<Row, 2 * pass_generations> kept;
    for (int index = 0; index < 2 * generations_; ++index) {
      kept[index] = {};
    }
    const Index needed = part_.top - generations_;
    const Index start = wraps || needed > 0 ? needed : 0;
    const Row inside = columns_inside(left_);
    next_row_ = (start % shape_.rows + shape_.rows) % shape_.rows;
    for (Index y = start; y - generations_ < part_.bottom; y += rows) {
      // Bit i says whether row `y - pass_generations + i` is on a board with dead edges.
      const Word real_rows = lowest(clamped(shape_.rows - y + pass_generations, word_bits)) &
                             ~lowest(clamped(pass_generations - y, word_bits));
      load();
      clear_outside(inside, real_rows >> pass_generations);
      // At the top of the band, the later generations have no rows yet that matter.
      const int useful = clamped((y + rows - needed + 1) / 2, generations_);
#pragma unroll 1
      for (int done = 0; done < useful; ++done) {
        step(kept[2 * done], kept[2 * done + 1],
             static_cast<int>(pass_.first_generation + done) & 1);
        clear_outside(inside, real_rows >> (pass_generations - done - 1));
      }
      store(y - generations_);
    }
  }

  /// The bits of a window that begins at column `x` which lie on the board.
  [[nodiscard]] Row columns_inside(Index x) const {
    const int first = clamped(-x, window_bits);
    const int end = clamped(shape_.columns - x, window_bits);
    Row mask;
#pragma unroll
    for (int word = 0; word < words; ++word) {
      mask.at[word] = lowest(end - word * word_bits) & ~lowest(first - word * word_bits);
    }
    return mask;
  }

  /// Loads the next rows as if the board wrapped from top to bottom. On a torus, the window is put
  /// together from each copy of the board that it overlaps.
  void load() {
    Index sources[rows];
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      sources[row] = next_row_;
      next_row_ = next_row_ + 1 < shape_.rows ? next_row_ + 1 : 0;
      cells_[row] = {};
    }
    Index x = left_;
    while (wraps && x < 0) {
      x += shape_.columns;
    }
#pragma unroll 1
    do {
      const Row mask = columns_inside(x);
#pragma unroll
      for (int row = 0; row < rows; ++row) {
        const BitReader reader(pass_.from, part_.board, sources[row], x);
#pragma unroll
        for (int word = 0; word < words; ++word) {
          cells_[row].at[word] |= reader[word] & mask.at[word];
        }
      }
      x -= shape_.columns;
    } while (wraps && x > -window_bits);
  }

  void clear_outside(const Row& columns, Word real_rows) {
    if (wraps) {
      return;
    }
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      const Word mask = 0 - (real_rows >> row & 1);
#pragma unroll
      for (int word = 0; word < words; ++word) {
        cells_[row].at[word] &= columns.at[word] & mask;
      }
    }
  }

  void step(Row& upper, Row& lower, int parity) {
    Row old[rows + 2] = {upper, lower};
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      old[row + 2] = cells_[row];
    }
    upper = old[rows];
    lower = old[rows + 1];
#pragma unroll
    for (int word = 0; word < words; ++word) {
      Neighbors<rows> neighbors;
#pragma unroll
      for (int row = 0; row < rows + 2; ++row) {
        const Word* const line = old[row].at;
        neighbors[0][row] = word > 0 ? funnel(line[word - 1], line[word], 31) : line[word] << 1;
        neighbors[1][row] = line[word];
        neighbors[2][row] = funnel(line[word], word + 1 < words ? line[word + 1] : 0, 1);
      }
      Word next[rows];
      rule_.step(neighbors, parity, next);
#pragma unroll
      for (int row = 0; row < rows; ++row) {
        cells_[row].at[word] = next[row];
      }
    }
  }

  void store(Index y) const {
    const Index x = left_ + margin;
    const int columns = clamped(shape_.columns - x, window_bits);
    const int first = clamped(part_.top - y, rows);
    const int end = clamped(part_.bottom - y, rows);
    const Index row_words = pass_.to.row_bits >> 5;
    const Index offset = ((part_.board * pass_.to.board_bits + x) >> 5) + y * row_words;
#pragma unroll
    for (int row = 0; row < rows; ++row) {
#pragma unroll
      for (int word = 0; word + 1 < words; ++word) {
        if (row >= first && row < end && word * word_bits < columns) {
          pass_.to.words[offset + row * row_words + word] =
              funnel(cells_[row].at[word], cells_[row].at[word + 1], margin);
        }
      }
    }
  }

  const Pass& pass_;
  const Shape& shape_;
  Part part_;
  Rule rule_;
  /// The window's first column.
  Index left_;
  int generations_;
  Index next_row_ = 0;
  Row cells_[rows];
};

}  // namespace vivace::detail::cuda
