// These loops are written in assembly, so that the compiler cannot drop or fuse operations.
#include <array>
#include <string_view>

#include "benchmarks.hpp"
#include "vivace/version.hpp"

namespace vivace::bench {
namespace {

// The smallest known circuits for B3/S23, in gates of three inputs and of two.
constexpr std::int64_t three_input_gates = 8;
constexpr std::int64_t two_input_gates = 17;

// A core starts up to four operations in a cycle, and each takes up to two cycles. So eight
// independent chains of operations keep it busy. Twelve leave some room.
constexpr std::int64_t chains = 12;
constexpr std::int64_t unrolling = 16;

// Applies `operation` to each of the registers `numbers`, and repeats that 16 times. Within
// `operation`, `\n` stands for the register's number.
#define VIVACE_ON_CHAINS(numbers, operation) \
  ".rept 16\n .irp n," numbers "\n" operation "\n .endr\n .endr\n"

struct Loop {
  std::string_view target_prefix;
  std::int64_t cells_per_vector;
  std::int64_t gates;
  void (*run)(std::int64_t rounds);
};

#if defined(__x86_64__)
#define VIVACE_LOOP(operation, ending)                                                           \
  [](std::int64_t rounds) {                                                                      \
    asm volatile("1:\n" VIVACE_ON_CHAINS("1,2,3,4,5,6,7,8,9,10,11,12",                           \
                                         operation) "dec %0\n jnz 1b\n" ending                   \
                 : "+r"(rounds)                                                                  \
                 :                                                                               \
                 : "cc", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", \
                   "xmm10", "xmm11", "xmm12");                                                   \
  }

constexpr std::array loops = {
    Loop{"avx512", 512, three_input_gates,
         VIVACE_LOOP("vpternlogq $0x96, %%zmm0, %%zmm13, %%zmm\\n", "vzeroupper")},
    Loop{"avx2", 256, two_input_gates,
         VIVACE_LOOP("vpxor %%ymm0, %%ymm\\n, %%ymm\\n", "vzeroupper")},
    Loop{"sse4", 128, two_input_gates, VIVACE_LOOP("pxor %%xmm0, %%xmm\\n", "")},
};
#elif defined(__aarch64__)
void neon_loop(std::int64_t rounds) {
  asm volatile(
      "1:\n" VIVACE_ON_CHAINS("16,17,18,19,20,21,22,23,24,25,26,27",
                              "eor v\\n\\().16b, v\\n\\().16b, v0.16b") "subs %0, %0, 1\n b.ne 1b"
      : "+r"(rounds)
      :
      : "cc", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27");
}

constexpr std::array loops = {Loop{"neon", 128, two_input_gates, neon_loop}};
#else
constexpr std::array<Loop, 0> loops{};
#endif

}  // namespace

void gate_limit(benchmark::State& state) {
  constexpr std::int64_t rounds = 10'000;
  for (const Loop& loop : loops) {
    if (vector_target().starts_with(loop.target_prefix)) {
      while (state.KeepRunning()) {
        loop.run(rounds);
      }
      const std::int64_t operations = state.iterations() * rounds * unrolling * chains;
      state.SetItemsProcessed(operations * loop.cells_per_vector / loop.gates);
      return;
    }
  }
  state.SkipWithError("this target has no vector logic to measure");
}

}  // namespace vivace::bench
