#include "engine/cycle_skipper.hpp"

#include <utility>

namespace vivace::detail::engine {
namespace {

// The generations from one hash to the next. A hash costs about as much as 6 generations. 480 is a
// multiple of the dense engine's pass and of the common periods. It is also even, which a rule
// needs if it steps odd and even generations differently.
constexpr int generations_per_hash = 480;

}  // namespace

void CycleSkipper::advance_to(EngineBase& engine, const Integer& target, Task& task) {
  // A short run would end before a period could be found and proved.
  while (engine.has_room_for_snapshot() && period_ == 0 &&
         target - engine.generation() > 4 * generations_per_hash) {
    const Integer next =
        engine.generation() - engine.generation() % generations_per_hash + generations_per_hash;
    engine.advance_to(next, task);
    if (engine.generation() != next) {
      return;
    }
    check_for_repeat(engine, target);
  }
  if (period_ != 0) {
    engine.count_generations((target - engine.generation()) / period_ * period_);
  }
  engine.advance_to(target, task);
}

void CycleSkipper::check_for_repeat(EngineBase& engine, const Integer& target) {
  const Integer& now = engine.generation();
  if (cells_to_match_) {
    if (now >= match_generation_) {
      const CellSet earlier = *std::exchange(cells_to_match_, std::nullopt);
      period_ = now == match_generation_ && earlier == engine.cells() ? likely_period_ : 0;
    }
    return;
  }
  const std::uint64_t digest = engine.digest();
  if (saved_ && saved_->digest == digest) {
    likely_period_ = now - saved_->generation;
    match_generation_ = now + likely_period_;
    cells_to_match_ = match_generation_ < target ? std::optional(engine.cells()) : std::nullopt;
    saved_ = {now, digest};
  } else if (!saved_ || now - saved_->generation >= save_interval_) {
    saved_ = {now, digest};
    save_interval_ = 2 * save_interval_ + generations_per_hash;
  }
}

}  // namespace vivace::detail::engine
