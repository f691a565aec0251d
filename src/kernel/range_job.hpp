// A weighted count over a wide neighbourhood, on running sums.
//
// A cell's count is that of the cell above it, plus what enters the neighbourhood as it moves down,
// less what leaves. Those cells lie in straight runs, and a run's sum is the difference of two
// running sums along its direction. So a square takes 4 taps and a diamond 8, whatever the range.
// The arithmetic wraps, which is exact as long as the counts themselves fit.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernel/byte_rows.hpp"
#include "rule/range_rule.hpp"

namespace vivace::detail {

/// What a tap reads: a cell's own weight, or the sum of those up to it in a direction.
enum class Along : std::uint8_t { nothing, east, south_east, south_west };

constexpr int along_count = 4;

struct Tap {
  Along along;
  /// From the neighbourhood's south-west corner.
  int east;
  int north;
  int weight;
};

struct RangeJob {
  /// These three hold `rows + 2 reach` rows of `stride` bytes, with a margin of `reach` all round.
  const std::uint8_t* cells;
  const std::uint8_t* weights;
  /// Becomes 1 or 0, as a cell is born or survives or not. Its margin becomes anything.
  std::uint8_t* lives;
  std::ptrdiff_t stride;
  int columns;
  int rows;
  int reach;

  std::span<const Tap> taps;
  /// A bit for each Along that the taps read.
  unsigned sums;
  std::span<const CountInterval> birth;
  std::span<const CountInterval> survival;
  /// Whether the counts need 32 bits, rather than 16.
  bool is_wide;

  /// `scratch_rows()` rows of `scratch_pitch()` counts, and room for a pointer for each tap.
  void* scratch;
  const void** tapped;

  [[nodiscard]] int ring_rows() const { return 2 * reach + 4; }
  [[nodiscard]] std::ptrdiff_t scratch_pitch() const { return stride + byte_slack; }
  [[nodiscard]] int scratch_rows() const { return std::popcount(sums) * ring_rows() + 3; }
};

}  // namespace vivace::detail
