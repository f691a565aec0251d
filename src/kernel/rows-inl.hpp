// The dense engine's kernel: one generation of a block of rows, a column of vectors at a time.
// Going down a column, each row's sum is made once and stays in registers.
//
// In a plain row, lining a cell up with its two neighbours takes six operations. An interleaved
// row needs none. Its n vectors, the planes, come from transposing each n x n block of bits:
//
//   bit k of a group of n bits in vector i   <->   bit i of that group in plane k
//
// So a cell's neighbours are the same bit of the planes on either side. Only the first and the last
// plane lack one, and theirs are made beforehand, in two guard vectors that follow each row:
//
//   ... west guard | plane 0 ... plane n - 1, east guard, the next row's west guard | plane 0 ...
#if defined(VIVACE_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_ROWS_INL
#undef VIVACE_ROWS_INL
#else
#define VIVACE_ROWS_INL
#endif

#include <array>

#include "kernel/life-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::HWY_NAMESPACE {

// The bit that crosses from one word to the next comes from loads one word to either side.
// AVX-512's funnel shifts measure no faster.
HWY_INLINE Row load_plain_row(const std::uint64_t* words) {
  const Words center = load(words);
  // Adding a word to itself is a shift that more of the processor's units can do.
  const Words west = (center + center) | hn::ShiftRight<63>(hn::LoadU(WordTag(), words - 1));
  const Words east = hn::ShiftRight<1>(center) | hn::ShiftLeft<63>(hn::LoadU(WordTag(), words + 1));
  return make_row(west, center, east);
}

template <int planes>
struct Interleaved {
  static constexpr std::int64_t row_words = (planes + guard_vectors) * lanes;

  /// Turns plain rows into interleaved ones, or back.
  static void transpose(std::uint64_t* row, std::int64_t rows) {
    for (; rows > 0; --rows, row += row_words) {
      std::array<Words, planes> vectors;
#pragma GCC unroll 8
      for (int index = 0; index < planes; ++index) {
        vectors[index] = load(row + index * lanes);
      }
      swap_blocks<planes / 2>(vectors);
#pragma GCC unroll 8
      for (int index = 0; index < planes; ++index) {
        store(vectors[index], row + index * lanes);
      }
    }
  }

  /// A guard is the plane at the other end, moved by one group. The group that leaves the vector
  /// comes back at its other end, moved by one bit, since it borders on the next plain vector.
  static void fill_guards(std::uint64_t* row, std::int64_t rows) {
    for (; rows > 0; --rows, row += row_words) {
      const std::uint64_t* last = row + (planes - 1) * lanes;
      const Words before =
          hn::IfThenElse(hn::FirstN(WordTag(), 1), hn::ShiftLeft<1>(broadcast(last[lanes - 1])),
                         hn::LoadU(WordTag(), last - 1));
      const Words after =
          hn::IfThenElse(hn::FirstN(WordTag(), lanes - 1), hn::LoadU(WordTag(), row + 1),
                         hn::ShiftRight<1>(broadcast(row[0])));
      store(hn::ShiftLeft<planes>(load(last)) | hn::ShiftRight<64 - planes>(before), row - lanes);
      store(hn::ShiftRight<planes>(load(row)) | hn::ShiftLeft<64 - planes>(after),
            row + planes * lanes);
    }
  }

 private:
  template <int side>
  HWY_INLINE static void swap_blocks(std::array<Words, planes>& vectors) {
    const Words low_blocks = broadcast(~std::uint64_t{0} / ((1U << side) + 1));
#pragma GCC unroll 8
    for (int index = 0; index < planes; ++index) {
      if ((index & side) == 0) {
        const Words differ =
            (hn::ShiftRight<side>(vectors[index]) ^ vectors[index + side]) & low_blocks;
        vectors[index] ^= hn::ShiftLeft<side>(differ);
        vectors[index + side] ^= differ;
      }
    }
    if constexpr (side > 1) {
      swap_blocks<side / 2>(vectors);
    }
  }
};

HWY_INLINE Row load_interleaved_row(const std::uint64_t* words) {
  return make_row(load(words - lanes), load(words), load(words + lanes));
}

template <Lineup lineup>
void step_columns(const Circuit& circuit, const RowsJob job) {
  constexpr auto load_row = lineup == Lineup::plain ? load_plain_row : load_interleaved_row;
  const std::int64_t stride = job.layout.row_words;
  for (int column = 0; column < job.layout.vectors; ++column) {
    const std::uint64_t* input = job.input + column * lanes;
    std::uint64_t* output = job.output + column * lanes;
    if (!circuit.is_life()) {
      circuit.run(lineup, {input, stride, output, stride, job.rows});
      continue;
    }
    sweep(
        job.rows, load_row(input), load_row(input + stride),
        [=](std::int64_t index) HWY_ATTR { return load_row(input + (index + 2) * stride); },
        [=](std::int64_t index, Words next) HWY_ATTR { store(next, output + index * stride); });
  }
}

inline void clear_walls(const RowsJob job) {
  for (int word = 0; word < job.layout.vectors * lanes; word += lanes) {
    const Words walls = load(job.walls + word);
    for (std::int64_t row = any(walls) ? job.rows : 0; row-- > 0;) {
      std::uint64_t* cells = job.output + row * job.layout.row_words + word;
      store(hn::AndNot(walls, load(cells)), cells);
    }
  }
}

}  // namespace vivace::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
