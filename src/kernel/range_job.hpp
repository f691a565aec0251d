// Counts the live cells in a wide, weighted neighbourhood, as Larger than Life needs.
//
// A cell's count is the count of the cell above it, plus the cells that enter the neighbourhood as
// it moves down a row, minus the cells that leave. Those cells lie in straight runs. The kernel
// keeps running sums along each direction, so the sum of a run is the difference of two running
// sums.
//
// A tap is one read of a running sum, times a weight. A square neighbourhood takes 4 taps and a
// diamond takes 8, whatever the range. The sums may overflow and wrap around, which is harmless as
// long as the counts themselves fit.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernel/byte_rows.hpp"
#include "rule/range_rule.hpp"

namespace vivace::detail::kernel {

/// What a tap reads: a cell's own weight, or the sum of those up to it in a direction.
enum class Along : std::uint8_t { nothing, east, south_east, south_west };

constexpr int along_count = 4;

struct Tap {
  Along along;
  /// Where the tap reads, measured from the neighbourhood's south-west corner.
  int east;
  int north;
  int weight;
};

/// The cells that a job steps.
struct RangeWindow {
  /// These three hold `rows + 2 reach` rows of `stride` bytes, with a margin of `reach` all round.
  const std::uint8_t* cells;
  const std::uint8_t* weights;
  /// Receives 1 for each cell that is born or survives, and 0 for the others. Its margin receives
  /// garbage.
  std::uint8_t* lives;
  std::ptrdiff_t stride;
  int columns;
  int rows;
  int reach;
};

struct RangeJob {
  RangeWindow window;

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

  [[nodiscard]] int ring_rows() const { return 2 * window.reach + 4; }
  [[nodiscard]] std::ptrdiff_t scratch_pitch() const { return window.stride + byte_slack; }
  [[nodiscard]] int scratch_rows() const { return std::popcount(sums) * ring_rows() + 3; }
};

/// A faster job for the commonest rules, which count a whole square and have one interval each for
/// birth and survival. The sums along the rows fit in bytes, so many go in a vector. The sums down
/// the columns then stay in a register.
struct SquareRangeJob {
  static constexpr int most_reach = 127;

  /// The rows are summed in pieces of this many bytes, which stay in the first-level cache.
  static constexpr std::ptrdiff_t piece = 6144;
  static constexpr std::ptrdiff_t scratch_pitch = piece + 2 * most_reach + 2 + byte_slack;
  static constexpr std::ptrdiff_t scratch_bytes = 3 * scratch_pitch;

  /// Each weight is 0 or 1.
  RangeWindow window;
  /// Counted with the margin. The rows outside this range have no weight.
  std::ptrdiff_t first_live_row;
  std::ptrdiff_t end_live_row;

  /// They lie within the counts that are possible.
  CountInterval birth;
  CountInterval survival;

  /// Room as large as the window's cells, and `scratch_bytes` more.
  std::uint8_t* sums;
  std::uint8_t* scratch;
};

}  // namespace vivace::detail::kernel
