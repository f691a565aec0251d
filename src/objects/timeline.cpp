#include "objects/timeline.hpp"

namespace vivace::detail::inline objects {

Timeline::Timeline(const Pattern& pattern, Task& task, Engine engine)
    : start(pattern),
      world(pattern, task),
      options_{engine, task.threads(), task.limit_bytes()},
      now_(pattern) {}

Integer Timeline::population() const { return now_ ? now_->population() : universe_->population(); }

const Pattern& Timeline::now() const { return now_ ? *now_ : now_.emplace(universe_->pattern()); }

void Timeline::advance(std::int64_t generations) {
  world.task.poll();
  if (generations == 0) {
    return;
  }
  if (!universe_) {
    universe_.emplace(start, options_);
  }
  now_.reset();
  if (const Control inner = control(); !universe_->advance(generations, inner)) {
    throw StopError(inner.why_stopped());
  }
  time_ += generations;
}

// Brent's method: each generation is compared with a landmark, which moves on now and then.
std::optional<Recurrence> Timeline::run_to_repeat(std::int64_t budget, Observer gives_up) {
  Pattern landmark = start;
  std::int64_t landmark_time = 0;
  while (time_ < budget) {
    advance(world.stride);
    const Integer count = population();
    const auto recurrence_of = [&](const Pattern& earlier, std::int64_t then) {
      const std::optional<Move> move =
          earlier.population() == count ? shift_between(earlier, now(), world.task) : std::nullopt;
      return move
                 ? std::optional(Recurrence{time_ - then, {to_int64(move->dx), to_int64(move->dy)}})
                 : std::nullopt;
    };
    // The start is compared too, so that a period may take up the whole budget.
    if (const std::optional<Recurrence> recurrence = recurrence_of(start, 0)) {
      return recurrence;
    }
    if (const std::optional<Recurrence> recurrence = recurrence_of(landmark, landmark_time)) {
      return recurrence;
    }
    if (gives_up(count)) {
      break;
    }
    // Moving on at 1.5 times the landmark's time wastes less of the budget than doubling does.
    if (time_ >= landmark_time + landmark_time / 2) {
      landmark = now();
      landmark_time = time_;
    }
  }
  return std::nullopt;
}

Pattern Timeline::evolved(const Pattern& pattern, const Integer& generations) const {
  return evolve(pattern, generations, options_, control());
}

Pattern Timeline::mismatch(const Pattern& earlier, const Pattern& later, Cell move) const {
  return combine(later, earlier.translated(move.x, move.y, {memory_bytes()}, control()),
                 Operation::bit_xor, {memory_bytes()}, control());
}

}  // namespace vivace::detail::inline objects
