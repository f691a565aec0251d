#pragma once

#include <array>
#include <vector>

#include "kernel/range_job.hpp"
#include "rule/background.hpp"

namespace vivace::detail {

/// A RangeRule, as `kernel/range_job.hpp` needs it.
struct RangePlan {
  /// With a `background`, it steps the cells that differ from that.
  RangePlan(const RangeRule& rule, Background background);

  /// For the cells where x + y is even and, if the rule is triangular, for the others.
  std::vector<std::vector<Tap>> taps;
  unsigned sums = 0;
  bool is_wide;
  /// By the parity of the generation.
  std::array<Counts, 2> birth;
  std::array<Counts, 2> survival;
};

}  // namespace vivace::detail
