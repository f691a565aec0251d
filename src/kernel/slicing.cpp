// Takes cells from plain rows into the layout of slices_job.hpp, and back.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/slicing.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include <algorithm>

#include "kernel/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {
namespace {

/// Of a square of bits that is cut into blocks of this side, swaps those across the diagonal.
template <int side, int step>
HWY_INLINE void swap_blocks(std::array<Words, 8>& vectors) {
  const Words low = broadcast(~std::uint64_t{0} / ((std::uint64_t{1} << side) + 1));
#pragma GCC unroll 8
  for (int index = 0; index < 8; ++index) {
    if ((index & step) == 0) {
      const Words upper = vectors[index];
      const Words lower = vectors[index + step];
#if VIVACE_THREE_INPUT_GATES
      vectors[index] = choose(low, upper, hn::ShiftLeft<side>(lower));
      vectors[index + step] = choose(low, hn::ShiftRight<side>(upper), lower);
#else
      const Words differ = (hn::ShiftRight<side>(upper) ^ lower) & low;
      vectors[index] = upper ^ hn::ShiftLeft<side>(differ);
      vectors[index + step] = lower ^ differ;
#endif
    }
  }
  if constexpr (step > 1) {
    swap_blocks<side / 2, step / 2>(vectors);
  }
}

/// Half of a transposition, on groups of eight vectors that are `apart` from each other.
template <int apart>
HWY_INLINE void transpose_groups(const std::uint64_t* from, std::uint64_t* to) {
  for (int group = 0; group < 8; ++group) {
    const int first = group * (8 / apart) * lanes;
    std::array<Words, 8> vectors;
#pragma GCC unroll 8
    for (int index = 0; index < 8; ++index) {
      vectors[index] = load(from + first + index * apart * lanes);
    }
    swap_blocks<4 * apart, 4>(vectors);
#pragma GCC unroll 8
    for (int index = 0; index < 8; ++index) {
      store(vectors[index], to + first + index * apart * lanes);
    }
  }
}

}  // namespace

void transpose_squares(const std::uint64_t* from, std::uint64_t* to) {
  transpose_groups<8>(from, to);
  transpose_groups<1>(to, to);
}

void cut_row(const std::uint64_t* row, const RowCut& cut, std::uint64_t* words) {
  const auto [part_bytes, squares, apart] = cut;
  for (std::int64_t first = 0; first < squares; first += lanes) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(row + first);
    std::array<Words, lanes> vectors;
#pragma GCC unroll 8
    for (int part = 0; part < lanes; ++part) {
      Words cells;
      hwy::CopyBytes<sizeof cells>(bytes + part * part_bytes, &cells);
      vectors[part] = cells;
    }
    deinterleave<lanes>(vectors);
#pragma GCC unroll 8
    for (int index = 0; index < lanes; ++index) {
      if (first + index < squares) {
        store(vectors[index], words + (first + index) * apart);
      }
    }
  }
}

// A part's last vector may run on into the next part, so those are written first.
void join_row(const std::uint64_t* words, const RowCut& cut, std::uint64_t* row) {
  const auto [part_bytes, squares, apart] = cut;
  for (std::int64_t first = (squares - 1) / lanes * lanes; first >= 0; first -= lanes) {
    auto* const bytes = reinterpret_cast<std::uint8_t*>(row + first);
    std::array<Words, lanes> vectors;
#pragma GCC unroll 8
    for (int index = 0; index < lanes; ++index) {
      vectors[index] = load(words + std::min(first + index, squares - 1) * apart);
    }
    deinterleave<lanes>(vectors);
#pragma GCC unroll 8
    for (int part = 0; part < lanes; ++part) {
      const Words cells = vectors[part];
      hwy::CopyBytes<sizeof cells>(&cells, bytes + part * part_bytes);
    }
  }
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
