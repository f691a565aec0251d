// Which instruction sets the kernels are compiled for. It must come before Highway's headers.
#pragma once

// Highway's own assertions, and the instructions that the kernels never use, are left out.
#define HWY_IS_DEBUG_BUILD 0
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#if !defined(__x86_64__) && !defined(HWY_COMPILE_ONLY_STATIC)
#define HWY_COMPILE_ONLY_STATIC
// Otherwise Highway still marks its code for dispatch, and GCC will not put NEON vectors with that
// mark in a std::array.
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
