#include "engine/cycle_skipper.hpp"

#include <utility>

namespace vivace::detail {
namespace {

// A digest costs about 6 generations. This is a multiple of the dense engine's pass and of the
// common periods, and it is even, as rules that alternate need.
constexpr int cycle_stride = 480;

}  // namespace

void CycleSkipper::advance_to(EngineBase& engine, const Integer& target, Task& task) {
  // A short run would end before a period could be found and proved.
  while (engine.has_room_for_snapshot() && period_ == 0 &&
         target - engine.generation() > 4 * cycle_stride) {
    const Integer next = engine.generation() - engine.generation() % cycle_stride + cycle_stride;
    engine.advance_to(next, task);
    if (engine.generation() != next) {
      return;
    }
    look(engine, target);
  }
  if (period_ != 0) {
    engine.count_generations((target - engine.generation()) / period_ * period_);
  }
  engine.advance_to(target, task);
}

void CycleSkipper::look(EngineBase& engine, const Integer& target) {
  const Integer& now = engine.generation();
  if (witness_) {
    if (now >= due_) {
      const CellSet witness = *std::exchange(witness_, std::nullopt);
      period_ = now == due_ && witness == engine.cells() ? likely_period_ : 0;
    }
    return;
  }
  const CellSet cells = engine.cells();
  const std::uint64_t digest = hash_of(cells);
  if (landmark_ && landmark_->digest == digest) {
    likely_period_ = now - landmark_->generation;
    due_ = now + likely_period_;
    witness_ = due_ < target ? std::optional(cells) : std::nullopt;
    landmark_ = {now, digest};
  } else if (!landmark_ || now - landmark_->generation >= patience_) {
    landmark_ = {now, digest};
    patience_ = 2 * patience_ + cycle_stride;
  }
}

}  // namespace vivace::detail
