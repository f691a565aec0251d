// Takes the place of src/cuda/kernels/primitives.cuh, so that the kernels run on the host. The
// threads run one after another. The two files have one guard, so the first to be included wins.
#ifndef VIVACE_PRIMITIVES
#define VIVACE_PRIMITIVES

#include "arguments.hpp"

namespace vivace::detail::cuda {

template <int table>
Word gate(Word a, Word b, Word c) {
  const auto term = [&](int row) {
    const Word bits =
        ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    return (table >> row & 1) != 0 ? bits : 0;
  };
  return term(0) | term(1) | term(2) | term(3) | term(4) | term(5) | term(6) | term(7);
}

inline Word funnel(Word low, Word high, int shift) {
  return shift == 0 ? low : low >> shift | high << (word_bits - shift);
}

inline int count_ones(Word word) { return __builtin_popcount(word); }

template <class Number>
void atomic_add(Number* sum, Number value) {
  *sum += value;
}

template <class Number>
void atomic_min(Number* least, Number value) {
  *least = value < *least ? value : *least;
}

template <class Value, int size>
using Scratch = Value[size];

}  // namespace vivace::detail::cuda

// The last thread comes first, since a kernel must not depend on their order.
#define VIVACE_ENTRY(Kernel)                                                      \
  extern "C" void run(void** parameters, Index launched) {                        \
    const Index threads = *static_cast<const Index*>(parameters[1]);              \
    for (Index thread = threads < launched ? threads : launched; thread-- > 0;) { \
      Kernel::run(*static_cast<const Kernel::Arguments*>(parameters[0]), thread); \
    }                                                                             \
  }

#endif
