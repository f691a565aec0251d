// A band is a range of a BitGrid's rows that advances, in place, up to 32 generations in one pass.
// It needs only its halos: copies, taken beforehand, of that many rows above and below it.
//
// A band is cut into strips a few cache lines wide, with a column of margin for each generation.
// A lone strip may have just eight, and renew them as it goes.
// A strip's rows flow from top to bottom, a batch at a time, through a pipeline with one stage per
// generation:
//
//   grid -> stage 1 -> stage 2 -> ... -> stage n -> grid
//
// A stage lags one row behind the stage before, and the generations take turns in two buffers. So
// the last two rows of a stage's input are still in place when the next batch needs them. The batch
// stays in the first-level cache for all n generations, memory is read and written once per pass,
// and a row is written back only after its old cells have been read.
#pragma once

#include <cstdint>

#include "kernel/kernels.hpp"
#include "pattern/bit_grid.hpp"
#include "pattern/bounds.hpp"

namespace vivace::detail {

/// The most generations in one pass: the margins go stale by a column each generation.
constexpr int max_band_depth = BitGrid::spare_columns;

/// What the spare columns of a grid's rows are filled with before a pass.
enum class Sides : std::uint8_t {
  dead,     ///< Nothing, and they stay so.
  wrapped,  ///< The cells from the other end of the row.
  given,    ///< Whatever the caller put there.
};

class Band {
 public:
  /// Rows `top` to `top + rows - 1` of a grid `width` wide, for passes of up to `depth`
  /// generations.
  Band(std::int64_t width, std::int64_t top, std::int64_t rows, int depth, Sides sides);

  /// About the memory that such a band takes.
  [[nodiscard]] static double bytes_for(std::int64_t width, std::int64_t rows, int depth);

  /// The fastest depth up to `deepest`. Narrower margins can save a narrow grid a whole vector.
  [[nodiscard]] static int best_depth(std::int64_t width, int deepest);

  [[nodiscard]] std::int64_t top() const { return top_; }
  [[nodiscard]] std::int64_t rows() const { return rows_; }

  /// The halo, `depth` rows tall on each side: `offset` is from `-depth` to -1 for the rows above
  /// the band, and from 0 to `depth - 1` for those below it. A pass of n generations reads the
  /// nearest n rows.
  [[nodiscard]] std::uint64_t* halo_row(std::int64_t offset) { return halo_.row(depth_ + offset); }

  /// Copies row `y` of `grid`, with its spare columns, into the halo.
  void copy_to_halo(std::int64_t offset, const BitGrid& grid, std::int64_t y);

  /// Says that only the grid's rows from `first` up to `end` can hold live cells. Either may lie
  /// far outside the grid, as by default. Halo rows beyond them are never read.
  void set_live_rows(std::int64_t first, std::int64_t end);

  /// Advances the band's rows by 1 to `depth` generations. Throws nothing.
  void advance(BitGrid& grid, const CompiledRule& rule, int parity, int generations);

 private:
  struct Pass;
  struct Strip;

  void fill_sides(const Pass& pass);
  void advance_strip(const Pass& pass, const Strip& strip);
  void gather(const Pass& pass, const Strip& strip, std::int64_t first, std::int64_t count);
  void scatter(const Pass& pass, const Strip& strip, std::int64_t first, std::int64_t count);
  void prefetch(const Pass& pass, const Strip& strip, std::int64_t first, std::int64_t end) const;
  void run_stage(const Pass& pass, const Strip& strip, int stage, std::int64_t first,
                 std::int64_t count);
  [[nodiscard]] std::uint64_t* source_row(BitGrid& grid, std::int64_t index);
  [[nodiscard]] std::uint64_t* buffer_row(const Strip& strip, int stage, std::int64_t index);

  std::int64_t top_;
  std::int64_t rows_;
  int depth_;
  Sides sides_;
  // Relative to `top_`, as are all row numbers inside a pass.
  std::int64_t first_live_row_ = -max_span;
  std::int64_t end_live_row_ = max_span;
  BitGrid halo_;
  /// For each row, the old cells in the margin west of the next strip, which the last strip
  /// overwrote.
  PageArray<std::uint32_t> seam_;
  PageArray<std::uint64_t> buffers_;
  /// The row that lies at the start of each buffer.
  std::int64_t buffer_top_ = 0;
};

}  // namespace vivace::detail
