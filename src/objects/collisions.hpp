// Finds which of many moving boxes will ever come close, without comparing every pair.
#pragma once

#include <absl/functional/function_ref.h>

#include <limits>
#include <span>

#include "vivace/topology.hpp"

namespace vivace::detail::inline objects {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A range of coordinates or times, with both ends.
struct Interval {
  double least;
  double most;
};

/// A box that moves at a steady velocity, in cells per generation.
struct MovingBox {
  double speed_x = 0;
  double speed_y = 0;
  /// At time 0, relative to `corner`.
  Interval columns{};
  Interval rows{};
  Cell corner{};
};

/// Calls `visit` with the indices of each two boxes that will be within `contact_range` of each
/// other at some time from 0 on. Returns false as soon as `visit` does, and otherwise true.
bool for_each_meeting(std::span<const MovingBox> boxes,
                      absl::FunctionRef<bool(int first, int second)> visit);

}  // namespace vivace::detail::inline objects
