#pragma once

#include <cstdint>

#include "analysis/cycle.hpp"
#include "support/watch.hpp"
#include "vivace/identify.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail {

/// One call of `identify`: its pattern, which only runs forwards, and the algebra within its
/// limits. Every call may throw LimitError, or StopError once the Control asks for a stop.
class Timeline {
 public:
  Timeline(const Pattern& pattern, const IdentifyOptions& options, const Control& watched);

  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;

  /// Generations since `start`.
  [[nodiscard]] std::int64_t time() const { return time_; }
  [[nodiscard]] const Pattern& now() const { return now_; }
  const Pattern& advance(std::int64_t generations);

  [[nodiscard]] bool is_on_two_state_plane() const;

  /// On a universe of its own.
  [[nodiscard]] Pattern evolved(const Pattern& pattern, const Integer& generations) const;

  /// The cells in which `later` differs from `earlier` moved by `move`, where they are in `later`.
  [[nodiscard]] Pattern mismatch(const Pattern& earlier, const Pattern& later, Cell move) const;

  /// A call's share of the memory: the timeline's own universe may hold one too.
  [[nodiscard]] std::size_t memory_bytes() const { return options_.memory_bytes; }

  /// On the plane it is centred on the origin.
  Pattern start;
  World world;
  /// For the calls that this one makes.
  Control control;
  double share_done = 0;

 private:
  Watch watch_;
  UniverseOptions options_;
  std::optional<Universe> universe_;
  Pattern now_;
  std::int64_t time_ = 0;
};

}  // namespace vivace::detail
