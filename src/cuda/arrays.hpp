// The caller's arrays, as kernels/packing.hpp takes them.
#pragma once

#include "cuda/stream.hpp"
#include "vivace/detail/device_boards.hpp"

namespace vivace::detail::cuda {

/// Joins neighbouring axes where it can, so an array with no gaps has one. Throws InputError if too
/// many are left.
[[nodiscard]] Array array_of(const board::DeviceArray& array);

[[nodiscard]] Kernel pack_kernel(const Stream& stream, board::CellType type);
[[nodiscard]] Kernel unpack_kernel(const Stream& stream, board::CellType type);

}  // namespace vivace::detail::cuda
