#pragma once

#include <array>
#include <vector>

#include "kernel/range_job.hpp"
#include "rule/background.hpp"

namespace vivace::detail::engine::states {

/// A Larger than Life or HROT rule, prepared for the vector code in `kernel/range_job.hpp`. That
/// code counts a cell's neighbours by adding up taps. A tap reads one cell or one running sum of
/// cells, at a fixed offset, and multiplies it by a weight.
struct RangePlan {
  /// Unless the background is dead, the plan steps the cells that differ from the background.
  RangePlan(const RangeRule& rule, Background background);

  /// One list of taps for all cells. A triangular rule has two: for even x + y, and then for odd.
  std::vector<std::vector<kernel::Tap>> taps;
  unsigned sums = 0;
  bool is_wide;
  /// Whether a SquareRangeJob can run the rule.
  bool is_square = false;
  /// No cell is born further than this outside a box that holds all the cells which it can see.
  int birth_reach;
  /// By the parity of the generation.
  std::array<Counts, 2> birth;
  std::array<Counts, 2> survival;
};

}  // namespace vivace::detail::engine::states
