// NVRTC, which compiles CUDA C++ as a program runs.
#pragma once

#include <string>

namespace vivace::detail::cuda {

/// Loads the driver and NVRTC, the first time. Throws Error if either is missing.
void require_compiler();

/// Machine code for a GPU of this compute capability, such as 90. `source` may include the files of
/// `kernels/`. Throws Error.
[[nodiscard]] std::string compile(const std::string& source, int capability);

}  // namespace vivace::detail::cuda
