// The vocabulary of the kernels: operations on vectors of 64-bit words, a cell to a bit.
// This is the only file that knows one instruction set from another.
//
// Highway compiles each `-inl.hpp` file once per target, so the guards toggle rather than latch.
#if defined(VIVACE_WORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_WORDS_INL
#undef VIVACE_WORDS_INL
#else
#define VIVACE_WORDS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "kernel/kernels.hpp"

#undef VIVACE_THREE_INPUT_GATES
#define VIVACE_THREE_INPUT_GATES (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::CappedTag<std::uint64_t, line_words>;
using Words = hn::Vec<WordTag>;

constexpr int lanes = hn::MaxLanes(WordTag());

HWY_INLINE Words load(const std::uint64_t* words) { return hn::Load(WordTag(), words); }

HWY_INLINE void store(Words value, std::uint64_t* words) { hn::Store(value, WordTag(), words); }

HWY_INLINE Words broadcast(std::uint64_t word) { return hn::Set(WordTag(), word); }

HWY_INLINE bool any(Words value) {
  return !hn::AllTrue(WordTag(), hn::Eq(value, hn::Zero(WordTag())));
}

/// Bit i is set if lane i is not zero.
HWY_INLINE std::uint64_t nonzero_lanes(Words value) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(WordTag(), hn::Ne(value, broadcast(0)), bits.data());
  return bits[0];
}

/// Lane i of the result is lane `i + offset` of `value`, wrapping around.
template <int offset, class Vector>
HWY_INLINE Vector rotate_lanes(Vector value) {
  if constexpr (lanes == 1) {
    return value;
  } else {
    const Words sources = hn::Iota(WordTag(), lanes + offset) & broadcast(lanes - 1);
    return TableLookupLanes(value, hn::IndicesFromVec(WordTag(), sources));
  }
}

/// The sum of three bits.
struct Sum {
  Words low;
  Words high;
};

#if VIVACE_THREE_INPUT_GATES

/// Any function of three bits in one instruction: bit `4a + 2b + c` of `table` is the result.
template <int table>
HWY_INLINE Words gate(Words a, Words b, Words c) {
  return Words{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, table)};
}

// The instruction overwrites its first input, so that should be one that is not needed again.
HWY_INLINE Sum add(Words a, Words b, Words c) {
  const Words low = gate<0x96>(a, b, c);
  return {low, gate<0xd4>(b, c, low)};
}

HWY_INLINE Words choose(Words condition, Words yes, Words no) {
  return gate<0xe2>(yes, condition, no);
}

#else

HWY_INLINE Sum add(Words a, Words b, Words c) {
  const Words odd = a ^ b;
  return {odd ^ c, (a & b) | (odd & c)};
}

HWY_INLINE Words choose(Words condition, Words yes, Words no) {
  return no ^ (condition & (yes ^ no));
}

#endif

}  // namespace vivace::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
