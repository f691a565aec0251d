// Which x86-64 vector instructions can be used. Zig's runtime lacks `__builtin_cpu_supports`.
#pragma once

#include <cpuid.h>

#include <cstdint>

namespace vivace::detail::kernel {

struct X86Features {
  bool sse4 = false;
  bool avx2 = false;
  bool avx512 = false;
};

inline X86Features x86_features() {
  const auto has = [](std::uint32_t bits, std::uint32_t wanted) {
    return (bits & wanted) == wanted;
  };
  std::uint32_t basic = 0;
  std::uint32_t extended = 0;
  std::uint32_t saved = 0;
  std::uint32_t unused = 0;
  __get_cpuid(1, &unused, &unused, &basic, &unused);
  __get_cpuid_count(7, 0, &unused, &extended, &unused, &unused);
  // The system must also save the wide registers when it switches threads.
  if (has(basic, bit_OSXSAVE)) {
    asm volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
  }
  constexpr std::uint32_t ymm_registers = 0x06;
  constexpr std::uint32_t zmm_and_mask_registers = 0xe0;
  X86Features features;
  features.sse4 = has(basic, bit_SSE4_2);
  features.avx2 = features.sse4 && has(saved, ymm_registers) && has(basic, bit_AVX | bit_FMA) &&
                  has(extended, bit_AVX2 | bit_BMI | bit_BMI2);
  features.avx512 = features.avx2 && has(saved, zmm_and_mask_registers) &&
                    has(extended, bit_AVX512F | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW);
  return features;
}

}  // namespace vivace::detail::kernel
