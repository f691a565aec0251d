// Compiles the kernels of the tile engine and of HashLife for each instruction set.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/window.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include "kernel/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {

unsigned step_tile(const CompiledRule& rule, int parity, int generations, const TilesAround& around,
                   TileRows& next) {
  return TileKernel::run(rule, parity, generations, around, next);
}

void step_leaves(const CompiledRule& rule, int parity, int generations,
                 const LeafQuarters& quarters, std::uint32_t* middle) {
  LeavesKernel::run(rule, parity, generations, quarters, middle);
}

void step_walled_leaves(const CompiledRule& rule, int parity, int generations,
                        const LeafQuarters& quarters, const LeafQuarters& walls,
                        std::uint32_t* middle) {
  LeavesKernel::run_walled(rule, parity, generations, quarters, walls, middle);
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
