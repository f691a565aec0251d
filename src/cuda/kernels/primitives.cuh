// All that the kernels use of CUDA. The tests put another file in its place, to run the same
// kernels on the host. That is possible because no thread ever waits for another.
#ifndef VIVACE_PRIMITIVES
#define VIVACE_PRIMITIVES

#include "arguments.hpp"

namespace vivace::detail::cuda {

/// Bit `4a + 2b + c` of `table`, for each bit of the inputs.
template <int table>
Word gate(Word a, Word b, Word c) {
  Word result;
  asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(table));
  return result;
}

/// The 32 bits that begin at bit `shift` of `low`, and go on into `high`. `shift` is under 32.
inline Word funnel(Word low, Word high, int shift) { return __funnelshift_r(low, high, shift); }

inline int count_ones(Word word) { return __popc(word); }

template <class Number>
void atomic_add(Number* sum, Number value) {
  atomicAdd(sum, value);
}

template <class Number>
void atomic_min(Number* least, Number value) {
  atomicMin(least, value);
}

/// A thread's own array, for an index that is not a constant, which registers cannot have.
template <class Value, int size>
struct Scratch {
  Value& operator[](int index) {
    __shared__ Value values[size][block_threads];
    return values[index][threadIdx.x];
  }
};

}  // namespace vivace::detail::cuda

/// Defines `run`, which calls `Kernel::run(arguments, thread)` for each thread.
#define VIVACE_ENTRY(Kernel)                                                    \
  extern "C" __global__ void __launch_bounds__(block_threads)                   \
      run(const Kernel::Arguments arguments, Index threads) {                   \
    const Index thread = Index{blockIdx.x} * block_threads + threadIdx.x;       \
    if (thread < threads) {                                                     \
      Kernel::run(arguments, thread);                                           \
    }                                                                           \
  }

#endif
