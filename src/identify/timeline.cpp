#include "identify/timeline.hpp"

#include "rule/family.hpp"
#include "support/memory.hpp"

namespace vivace::detail {
namespace {

// Of the memory limit: a universe, a second one or a watch, and the snapshots with their algebra.
constexpr std::size_t memory_shares = 3;

}  // namespace

Timeline::Timeline(const Pattern& pattern, const IdentifyOptions& options, const Control& watched)
    : start(pattern),
      world(pattern),
      control{watched.stop, [this](double) { watch_.should_stop([this] { return share_done; }); }},
      watch_(watched),
      options_{.threads = options.threads,
               .memory_bytes = memory_limit(options.memory_bytes) / memory_shares} {
  world.poll = [this] {
    if (watch_.should_stop([this] { return share_done; })) {
      throw StopError();
    }
  };
  const std::optional<Bounds> bounds = pattern.bounds();
  if (bounds && is_on_two_state_plane()) {
    start = pattern.translated(-bounds->x - bounds->width / 2, -bounds->y - bounds->height / 2,
                               {memory_bytes()}, control);
  }
  now_ = start;
}

bool Timeline::is_on_two_state_plane() const {
  return world.grid == Topology() && is_two_state(world.rule);
}

const Pattern& Timeline::advance(std::int64_t generations) {
  if (!universe_) {
    universe_.emplace(start, options_);
  }
  if (!universe_->advance(generations, control)) {
    throw StopError();
  }
  time_ += generations;
  return now_ = universe_->pattern();
}

Pattern Timeline::evolved(const Pattern& pattern, const Integer& generations) const {
  return evolve(pattern, generations, options_, control);
}

Pattern Timeline::mismatch(const Pattern& earlier, const Pattern& later, Cell move) const {
  return combine(later, earlier.translated(move.x, move.y, {memory_bytes()}, control),
                 Operation::bit_xor, {memory_bytes()}, control);
}

}  // namespace vivace::detail
