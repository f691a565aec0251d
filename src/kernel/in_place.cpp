// Compiles the step on the caller's board for each instruction set.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/in_place.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include "kernel/in_place-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::HWY_NAMESPACE {

bool holds_only_bits(const ErasedBoard& board) {
  return visit_typed(board, [](const auto& typed) { return run_widest<HoldsOnlyBits>(typed); });
}

void step_board(const ErasedBoard& board, bool wrap) {
  visit_typed(board, [wrap](const auto& typed) { return run_widest<StepBoard>(typed, wrap); });
}

}  // namespace vivace::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
