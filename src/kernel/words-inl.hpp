// The basic operations of the kernels, on vectors of 64-bit words with a bit for each cell.
//
// Highway compiles each `-inl.hpp` file once for each target. So the include guard switches on and
// off with HWY_TARGET_TOGGLE, instead of staying defined.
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
namespace vivace::detail::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::CappedTag<std::uint64_t, line_words>;
using Words = hn::Vec<WordTag>;

constexpr int lanes = hn::MaxLanes(WordTag());

#if VIVACE_THREE_INPUT_GATES
constexpr compiler::InstructionSet instruction_set = compiler::InstructionSet::avx512;
#elif HWY_ARCH_X86_64 && HWY_TARGET == HWY_AVX2
constexpr compiler::InstructionSet instruction_set = compiler::InstructionSet::avx2;
#elif HWY_ARCH_X86_64 && HWY_TARGET == HWY_SSE4
constexpr compiler::InstructionSet instruction_set = compiler::InstructionSet::sse4;
#elif HWY_ARCH_ARM_A64 && HWY_TARGET == HWY_NEON
constexpr compiler::InstructionSet instruction_set = compiler::InstructionSet::neon;
#elif HWY_TARGET == HWY_WASM
constexpr compiler::InstructionSet instruction_set = compiler::InstructionSet::wasm;
#else
constexpr compiler::InstructionSet instruction_set = compiler::InstructionSet::none;
#endif

HWY_INLINE Words load(const std::uint64_t* words) { return hn::Load(WordTag(), words); }

HWY_INLINE void store(Words value, std::uint64_t* words) { hn::Store(value, WordTag(), words); }

HWY_INLINE Words broadcast(std::uint64_t word) { return hn::Set(WordTag(), word); }

HWY_INLINE bool any(Words value) {
  return !hn::AllTrue(WordTag(), hn::Eq(value, hn::Zero(WordTag())));
}

/// Lane i of the result is lane `i + 1` of `value`, and the last is zero.
template <class Vector>
HWY_INLINE Vector next_lanes(Vector value) {
  if constexpr (lanes == 1) {
    return broadcast(0);
  } else {
    const Words sources = hn::Iota(WordTag(), 1) & broadcast(lanes - 1);
    return hn::IfThenElseZero(hn::FirstN(WordTag(), lanes - 1),
                              TableLookupLanes(value, hn::IndicesFromVec(WordTag(), sources)));
  }
}

/// Reorders the words of `count` vectors. Words 0, `ways`, 2 `ways` and so on come first, then
/// words 1, `ways` + 1 and so on. If `count` and `ways` both equal `lanes`, that transposes the
/// vectors.
template <int ways, std::size_t count, class Vector>
HWY_INLINE void deinterleave(std::array<Vector, count>& vectors) {
  const WordTag tag;
  if constexpr (lanes == 4 && ways == 4 && count == 4) {
    // This takes half the instructions of the general case, since only its second half moves words
    // across 128-bit boundaries.
    const Vector even_first = InterleaveLower(tag, vectors[0], vectors[1]);
    const Vector odd_first = InterleaveUpper(tag, vectors[0], vectors[1]);
    const Vector even_second = InterleaveLower(tag, vectors[2], vectors[3]);
    const Vector odd_second = InterleaveUpper(tag, vectors[2], vectors[3]);
    vectors[0] = ConcatLowerLower(tag, even_second, even_first);
    vectors[1] = ConcatLowerLower(tag, odd_second, odd_first);
    vectors[2] = ConcatUpperUpper(tag, even_second, even_first);
    vectors[3] = ConcatUpperUpper(tag, odd_second, odd_first);
  } else if constexpr (ways > 1) {
    std::array<Vector, count> halves;
#pragma GCC unroll 4
    for (std::size_t pair = 0; pair < count / 2; ++pair) {
      halves[pair] = ConcatEven(tag, vectors[2 * pair + 1], vectors[2 * pair]);
      halves[count / 2 + pair] = ConcatOdd(tag, vectors[2 * pair + 1], vectors[2 * pair]);
    }
    // One by one: GCC copies an array 16 bytes at a time, and each vector's next load then stalls.
#pragma GCC unroll 8
    for (std::size_t index = 0; index < count; ++index) {
      vectors[index] = halves[index];
    }
    deinterleave<ways / 2>(vectors);
  }
}

/// The sum of three bits.
template <class Bits>
struct Sum {
  Bits low;
  Bits high;
};

template <class Bits>
HWY_INLINE Sum<Bits> add(Bits a, Bits b, Bits c) {
  const Bits odd = a ^ b;
  return {odd ^ c, (a & b) | (odd & c)};
}

#if VIVACE_THREE_INPUT_GATES

/// Any function of three bits in one instruction: bit `4a + 2b + c` of `table` is the result.
template <int table>
HWY_INLINE Words gate(Words a, Words b, Words c) {
  return Words{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, table)};
}

// The instruction overwrites its first input, so that should be one that is not needed again.
HWY_INLINE Sum<Words> add(Words a, Words b, Words c) {
  const Words low = gate<0x96>(a, b, c);
  return {low, gate<0xd4>(b, c, low)};
}

#endif

/// Each bit is from `one` where `mask` is set, and otherwise from `other`.
HWY_INLINE Words choose(Words mask, Words one, Words other) {
#if VIVACE_THREE_INPUT_GATES
  return gate<0xe2>(one, mask, other);
#else
  return (one & mask) | hn::AndNot(mask, other);
#endif
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
