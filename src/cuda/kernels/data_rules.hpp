// Rules for `Advance` that are read as the kernel runs. They are slower than a compiled rule, but
// one kernel serves them all, and each board may have its own.
#pragma once

#include "advance.hpp"

namespace vivace::detail::cuda {

/// A rule that depends only on the number of live neighbours.
class ByCounts {
 public:
  static constexpr int rows = 4;

  ByCounts(const RuleWords& rules, Index board) {
    const Word rule = rules.entries[board * rules.stride];
#pragma unroll
    for (int total = 0; total < totals; ++total) {
      born_[total] = 0 - (rule >> total & 1);
      survives_[total] = 0 - (rule >> (survival_shift + total - 1) & 1);
    }
  }

  void step(const Neighbors<rows>& cells, int /*parity*/, Word (&next)[rows]) const {
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      const auto sum_of = [&](int y) { return add(cells[0][y], cells[1][y], cells[2][y]); };
      const Sum sums[] = {sum_of(row), sum_of(row + 1), sum_of(row + 2)};
      const Sum ones = add(sums[0].low, sums[1].low, sums[2].low);
      const Sum twos = add(sums[0].high, sums[1].high, sums[2].high);
      const Word carry = ones.high & twos.low;
      const auto fate = [&](int total) {
        return choose(cells[1][row + 1], survives_[total], born_[total]);
      };
      const auto of_two = [&](int total) { return choose(ones.low, fate(total + 1), fate(total)); };
      const auto of_four = [&](int total) {
        return choose(ones.high ^ twos.low, of_two(total + 2), of_two(total));
      };
      next[row] =
          choose(carry & twos.high, of_two(8), choose(carry ^ twos.high, of_four(4), of_four(0)));
    }
  }

 private:
  // As in a CountRule.
  static constexpr int survival_shift = 16;
  // A total counts the cell itself, so it is from 0 to 9.
  static constexpr int totals = 10;

  struct Sum {
    Word low;
    Word high;
  };

  static Sum add(Word a, Word b, Word c) { return {gate<0x96>(a, b, c), gate<0xe8>(a, b, c)}; }
  static Word choose(Word condition, Word yes, Word no) { return gate<0xca>(condition, yes, no); }

  Word born_[totals];
  Word survives_[totals];
};

/// Any rule. Each cell is looked up by itself.
class ByTable {
 public:
  static constexpr int rows = 4;

  ByTable(const RuleWords& rules, Index board)
      : table_(rules.tables + Index{rules.entries[board * rules.stride]} * (512 / word_bits)) {}

  void step(const Neighbors<rows>& cells, int /*parity*/, Word (&next)[rows]) const {
    for (Word& word : next) {
      word = 0;
    }
#pragma unroll 1
    for (int column = 0; column < word_bits; ++column) {
      Word around = 0;
#pragma unroll
      for (int row = 0; row < rows + 2; ++row) {
        around = around >> 3 | (funnel(cells[0][row], cells[2][row] >> 30, column) & 7) << 6;
        if (row >= 2) {
          next[row - 2] = funnel(next[row - 2], table_[around >> 5] >> (around & 31), 1);
        }
      }
    }
  }

 private:
  const Word* table_;
};

}  // namespace vivace::detail::cuda
