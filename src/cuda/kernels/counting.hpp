#pragma once

#include "bits.hpp"

namespace vivace::detail::cuda {

/// Sums each board's live cells, or else a hash of each word and its place. A strip is one word.
template <class Sum, bool hashes>
struct Count {
  using Arguments = Counting;

  static void run(const Counting& job, Index thread) {
    const Part part(job.division, thread);
    const Index x = part.strip * word_bits;
    const Word mask = lowest(clamped(job.division.shape.columns - x, word_bits));
    Sum sum = 0;
    for (Index y = part.top; y < part.bottom; ++y) {
      const Word word = BitReader(job.from, part.board, y, x)[0] & mask;
      sum += hashes ? hash(word, y * job.division.strips + part.strip) : count_ones(word);
    }
    atomic_add(static_cast<Sum*>(job.sums) + part.board, sum);
  }

 private:
  static Sum hash(Word word, Index place) {
    constexpr unsigned long long golden_ratio = 0x9e3779b97f4a7c15;
    const unsigned long long value = (place * golden_ratio + word) * golden_ratio;
    return static_cast<Sum>((value ^ value >> word_bits) * golden_ratio);
  }
};

}  // namespace vivace::detail::cuda
