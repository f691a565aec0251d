// A band is a range of a BitGrid's rows. One pass advances the band in place by n generations,
// where n is at most 32. Besides its own rows the band needs only its halo: copies, taken before
// the pass, of the n rows above it and the n rows below it.
//
// A band is cut into vertical strips, each a few cache lines wide. A strip is read with a margin of
// n columns on either side, because the cells beyond the margin are unknown, and the error that
// this causes spreads inwards by one column in each generation. If one strip covers the whole
// width, eight columns of margin can be enough. Beside a dead edge the margin is kept dead, and
// beside a wrapped edge it is copied again from the row's other end every eight generations.
//
// A strip is processed from top to bottom, a batch of rows at a time. Each batch goes through one
// stage for each generation:
//
//   grid -> stage 1 -> stage 2 -> ... -> stage n -> grid
//
// A row's next state needs the row below it, so each stage lags one row behind the stage before.
// The stages write to two buffers in turn. Because of the lag, the last two rows of a stage's input
// are still in their buffer when the next batch needs them.
//
// The batch stays in the first-level cache for all n generations. So the grid is read and written
// only once in a pass, and a row is written back only after its old cells have been read.
#pragma once

#include <cstdint>

#include "kernel/kernels.hpp"
#include "pattern/bit_grid.hpp"
#include "pattern/bounds.hpp"

namespace vivace::detail::engine::dense {

/// The most generations in one pass. Each uses up one of the spare columns at the ends of a row.
constexpr int max_band_depth = BitGrid::spare_columns;

/// What the spare columns of a grid's rows are filled with before a pass.
enum class Sides : std::uint8_t {
  dead,     ///< Dead cells, which stay dead.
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

  /// The fastest number of generations in a pass, up to `deepest`. Fewer generations need narrower
  /// margins, which can make each row of a narrow grid one vector shorter.
  [[nodiscard]] static int best_depth(std::int64_t width, int deepest);

  [[nodiscard]] std::int64_t top() const { return top_; }
  [[nodiscard]] std::int64_t rows() const { return rows_; }

  /// The halo, `depth` rows tall on each side: `offset` is from `-depth` to -1 for the rows above
  /// the band, and from 0 to `depth - 1` for those below it. A pass of n generations reads the
  /// nearest n rows.
  [[nodiscard]] std::uint64_t* halo_row(std::int64_t offset) { return halo_.row(depth_ + offset); }

  /// Copies row `y` of `grid`, with its spare columns, into the halo.
  void copy_to_halo(std::int64_t offset, const BitGrid& grid, std::int64_t y);

  /// Says that only the grid's rows from `first` up to `end` can hold live cells. Either number may
  /// lie far outside the grid, as both do by default. Halo rows outside that range are never read.
  void set_live_rows(std::int64_t first, std::int64_t end);

  /// Advances the band's rows by 1 to `depth` generations. Throws nothing.
  void advance(BitGrid& grid, const kernel::CompiledRule& rule, int parity, int generations);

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
  /// For each row, the old cells of the next strip's western margin. They are saved here because
  /// the present strip overwrites them in the grid.
  PageArray<std::uint32_t> seam_;
  PageArray<std::uint64_t> buffers_;
  /// The row that lies at the start of each buffer.
  std::int64_t buffer_top_ = 0;
};

}  // namespace vivace::detail::engine::dense
