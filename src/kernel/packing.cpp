// Compiles the kernels for the caller's boards for each instruction set.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/packing.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include "kernel/packing-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {

bool pack_rows(const ErasedBoard& board, std::int64_t first, std::int64_t count, BitRows bits) {
  return visit_typed(board, [=](const auto& typed) HWY_ATTR {
    return with_packer(
        typed, [=](const auto& packer) HWY_ATTR { return packer.pack(first, count, bits); });
  });
}

void unpack_rows(const ErasedBoard& board, std::int64_t first, std::int64_t count,
                 ConstBitRows bits) {
  visit_typed(board, [=](const auto& typed) HWY_ATTR {
    with_packer(typed, [=](const auto& packer) HWY_ATTR { packer.unpack(first, count, bits); });
  });
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
