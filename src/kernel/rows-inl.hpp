// The dense engine's kernel. It steps a block of rows by one generation, going down one column of
// vectors at a time. Each row's sum of three cells is made once, and stays in registers for the
// rows below.
//
// A row is stored in one of two ways. In a plain row, the cells are in their natural order. It then
// takes six operations to line a vector up with its western and eastern neighbours.
//
// An interleaved row needs no such operations. It has n vectors, called planes, where n is 4 or 8.
// The bits of each vector are taken in groups of n, and the groups at the same place in the n
// vectors are transposed:
//
//   bit k of a group in plain vector i   <->   bit i of that group in plane k
//
// So a cell's western and eastern neighbours are the same bit of the planes on either side. Life's
// kernel steps two planes together, which takes 16 gates for each vector.
//
// The first plane has no plane to its west, and the last has none to its east. The vectors that
// stand in for those are called guards. Life's kernel makes the guards as it goes. For a compiled
// circuit they are stored beforehand, in two vectors that follow each row:
//
//   ... west guard | plane 0 ... plane n - 1, east guard, the next row's west guard | plane 0 ...
#if defined(VIVACE_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_ROWS_INL
#undef VIVACE_ROWS_INL
#else
#define VIVACE_ROWS_INL
#endif

#include <array>
#include <cstring>

#include "kernel/life-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {

// The bit that crosses from one word to the next comes from loads one word to either side.
// AVX-512's funnel shifts measure no faster.
HWY_INLINE Row load_plain_row(const std::uint64_t* words) {
  const Words center = load(words);
  // Adding a word to itself is a shift that more of the processor's units can do.
  const Words west = (center + center) | hn::ShiftRight<63>(hn::LoadU(WordTag(), words - 1));
  const Words east = hn::ShiftRight<1>(center) | hn::ShiftLeft<63>(hn::LoadU(WordTag(), words + 1));
  return make_row(west, center, east);
}

HWY_INLINE Words load_bytes(const std::uint8_t* bytes) {
  Words words;
  std::memcpy(&words.raw, bytes, sizeof(words));
  return words;
}

/// The first `count` bytes of `first`, and then those of `rest`.
template <class Vector>
HWY_INLINE Vector choose_bytes(int count, Vector first, Vector rest) {
  const hn::Repartition<std::uint8_t, hn::DFromV<Vector>> bytes;
  return hn::BitCast(WordTag(), hn::IfThenElse(hn::FirstN(bytes, count), hn::BitCast(bytes, first),
                                               hn::BitCast(bytes, rest)));
}

HWY_INLINE void run_columns(const Circuit& circuit, compiler::NeighborLayout layout,
                            const RowsJob& job) {
  const std::int64_t stride = job.layout.row_words;
  for (int word = 0; word < job.layout.vectors * lanes; word += lanes) {
    circuit.run(layout, {job.input + word, stride, job.output + word, stride, job.rows});
  }
}

inline void step_plain(const Circuit& circuit, const RowsJob job) {
  if (!circuit.is_life()) {
    run_columns(circuit, compiler::NeighborLayout::plain, job);
    return;
  }
  const std::int64_t stride = job.layout.row_words;
  for (int column = 0; column < job.layout.vectors; ++column) {
    const std::uint64_t* input = job.input + column * lanes;
    std::uint64_t* output = job.output + column * lanes;
    sweep(
        job.rows, load_plain_row(input), load_plain_row(input + stride),
        [=](std::int64_t index) HWY_ATTR { return load_plain_row(input + (index + 2) * stride); },
        [=](std::int64_t index, Words next) HWY_ATTR { store(next, output + index * stride); });
  }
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

  /// A guard is the plane at the other end of the row, shifted by one group. The group that is
  /// shifted out comes back in at the vector's other end. It is also moved by one bit, because its
  /// cells border on those of the next plain vector.
  HWY_INLINE static Words west_guard(const std::uint64_t* row) {
    const std::uint64_t* last = row + (planes - 1) * lanes;
    if constexpr (has_byte_groups) {
      const Words end = broadcast(word_at(last, 8 * lanes - 1));
      return choose_bytes(1, end + end, words_at(last, -1));
    }
    const Words before =
        hn::IfThenElse(hn::FirstN(WordTag(), 1), hn::ShiftLeft<1>(broadcast(last[lanes - 1])),
                       hn::LoadU(WordTag(), last - 1));
    return hn::ShiftLeft<planes>(load(last)) | hn::ShiftRight<64 - planes>(before);
  }

  HWY_INLINE static Words east_guard(const std::uint64_t* row) {
    if constexpr (has_byte_groups) {
      return choose_bytes(8 * lanes - 1, words_at(row, 1),
                          hn::ShiftRight<1>(broadcast(word_at(row, -7))));
    }
    const Words after =
        hn::IfThenElse(hn::FirstN(WordTag(), lanes - 1), hn::LoadU(WordTag(), row + 1),
                       hn::ShiftRight<1>(broadcast(row[0])));
    return hn::ShiftRight<planes>(load(row)) | hn::ShiftLeft<64 - planes>(after);
  }

  static void step(const Circuit& circuit, const RowsJob job) {
    if (!circuit.is_life()) {
      for (std::int64_t index = 0; index < job.rows + 2; ++index) {
        std::uint64_t* const row = job.input + index * row_words;
        const Words east = east_guard(row);
        store(west_guard(row), row - lanes);
        store(east, row + planes * lanes);
      }
      run_columns(circuit, compiler::NeighborLayout::interleaved, job);
      return;
    }
    step_pair<true, false>(job, 0);
    for (int plane = 2; plane < planes - 2; plane += 2) {
      step_pair<false, false>(job, plane);
    }
    step_pair<false, true>(job, planes - 2);
  }

 private:
  // If a group is a byte, a load that is one byte off does a guard's shift for every group but one.
  static constexpr bool has_byte_groups = planes == 8 && lanes > 1;

  // The same row of two planes, whose sums share their first two gates.
  struct Pair {
    Row western;
    Row eastern;
  };

  template <bool is_first, bool is_last>
  HWY_INLINE static Pair load_pair(const std::uint64_t* words) {
    const Words west = is_first ? west_guard(words) : load(words - lanes);
    const Words first = load(words);
    const Words second = load(words + lanes);
    const Words east = is_last ? east_guard(words - (planes - 2) * lanes) : load(words + 2 * lanes);
    return {{west, first, second, add(first, second, west)},
            {first, second, east, add(first, second, east)}};
  }

  // Each result is stored before the next is begun, or AVX2 runs out of registers.
  template <bool is_first, bool is_last>
  HWY_INLINE static void step_pair(const RowsJob& job, int plane) {
    const std::uint64_t* input = job.input + plane * lanes;
    std::uint64_t* output = job.output + plane * lanes;
    Pair above = load_pair<is_first, is_last>(input);
    Pair row = load_pair<is_first, is_last>(input + row_words);
    const auto step_rows = [&](bool both) HWY_ATTR __attribute__((always_inline)) {
      const Pair lower = load_pair<is_first, is_last>(input + 2 * row_words);
      const Pair below = both ? load_pair<is_first, is_last>(input + 3 * row_words) : lower;
      const auto put = [&](const TwoRows<Words>& next, std::uint64_t* words) HWY_ATTR {
        store(next.upper, words);
        if (both) {
          store(next.lower, words + row_words);
        }
      };
      put(step_life(above.western, row.western, lower.western, below.western), output);
      put(step_life(above.eastern, row.eastern, lower.eastern, below.eastern), output + lanes);
      above = lower;
      row = below;
      input += 2 * row_words;
      output += 2 * row_words;
    };
    std::int64_t left = job.rows;
    for (; left >= 4; left -= 4) {
      step_rows(true);
      step_rows(true);
    }
    for (; left > 0; left -= 2) {
      step_rows(left > 1);
    }
  }

  HWY_INLINE static std::uint64_t word_at(const std::uint64_t* words, int bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const std::uint8_t*>(words) + bytes, sizeof(word));
    return word;
  }

  HWY_INLINE static Words words_at(const std::uint64_t* words, int bytes) {
    return load_bytes(reinterpret_cast<const std::uint8_t*>(words) + bytes);
  }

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

inline void clear_walls(const RowsJob job) {
  for (int word = 0; word < job.layout.vectors * lanes; word += lanes) {
    const Words walls = load(job.walls + word);
    for (std::int64_t row = any(walls) ? job.rows : 0; row-- > 0;) {
      std::uint64_t* cells = job.output + row * job.layout.row_words + word;
      store(hn::AndNot(walls, load(cells)), cells);
    }
  }
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
