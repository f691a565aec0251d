// What WebAssembly lacks, and every other target has.
#pragma once

namespace vivace::detail::inline support::os {

#ifdef __wasm__
constexpr bool has_prefetch = false;
constexpr bool has_wide_multiply = false;
#else
constexpr bool has_prefetch = true;
constexpr bool has_wide_multiply = true;
#endif

}  // namespace vivace::detail::inline support::os
