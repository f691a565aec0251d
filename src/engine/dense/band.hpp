// A band is a range of a BitGrid's rows. One pass advances the band in place by n generations.
// Besides its own rows the band needs only its halo: copies, taken before the pass, of the n rows
// above it and the n rows below it.
//
// A band is cut into blocks. Each block is sliced (slices.hpp), stepped n times and written back,
// so the grid is read and written only once in a pass. A block is read with a margin of n cells,
// because the cells beyond the margin are unknown, and the error that this causes spreads inwards
// by one cell in each generation. A dead edge needs no margin, and nor does a direction in which
// one block spans the whole torus.
//
// The margin at a block's side is one word. So a band for passes of up to 64 generations can have
// squarish blocks that fit in a cache. A deeper band has large blocks, which span its width.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/dense/slices.hpp"
#include "pattern/bit_grid.hpp"
#include "pattern/bounds.hpp"

namespace vivace::detail::engine::dense {

/// The most generations in a pass over blocks that have margins at their sides.
constexpr int shallow_depth = 64;

/// The rows in a block of a deeper band. A taller block would have to be stepped in narrower
/// strips.
constexpr std::int64_t deep_block_rows = 4096;

/// What lies beyond the ends of a grid's rows.
enum class Sides : std::uint8_t {
  dead,     ///< Dead cells, which stay dead.
  wrapped,  ///< The cells from the other end of the row.
  given,    ///< What the caller put there.
};

constexpr Sides sides_for(bool wraps) { return wraps ? Sides::wrapped : Sides::dead; }

struct BandShape {
  std::int64_t width;
  std::int64_t rows;
  /// The most generations in a pass.
  int depth;
  /// Sides that are `given` are in the rows' spare columns, and allow a depth of only 1.
  Sides sides;
  /// Whether the band is the whole grid, and the top and bottom are like the sides.
  bool is_alone = false;

  [[nodiscard]] bool is_deep() const { return depth > shallow_depth; }

  /// The most cells in a block, with its margins.
  [[nodiscard]] std::int64_t block_cells() const;

  /// Whether a block spans the band in that direction, with no margin.
  [[nodiscard]] bool spans_width() const;
  [[nodiscard]] bool spans_height() const;

  [[nodiscard]] int halo_rows() const { return spans_height() ? 1 : depth; }

  /// About the memory that such a band takes.
  [[nodiscard]] double bytes() const;
};

class Band {
 public:
  /// Rows `top` to `top + shape.rows - 1` of a grid.
  Band(std::int64_t top, const BandShape& shape);

  [[nodiscard]] std::int64_t top() const { return top_; }
  [[nodiscard]] const BandShape& shape() const { return shape_; }

  /// The halo, `halo_rows` tall on each side: `offset` is negative for the rows above the band, and
  /// counts from 0 for those below it. A pass of n generations reads the nearest n rows.
  [[nodiscard]] std::uint64_t* halo_row(std::int64_t offset) {
    return halo_.row(halo_rows_ + offset);
  }

  /// Copies row `y` of `grid`, with its spare columns, into the halo.
  void copy_to_halo(std::int64_t offset, const BitGrid& grid, std::int64_t y);

  /// Says that only the grid's rows from `first` up to `end` can hold live cells. Either number may
  /// lie far outside the grid, as both do by default. Halo rows outside that range are never read.
  void set_live_rows(std::int64_t first, std::int64_t end);

  /// Advances the band's rows by 1 to `depth` generations. Throws nothing. Nothing else may
  /// change those rows between passes.
  void advance(BitGrid& grid, const kernel::CompiledRule& rule, int parity, int generations);

 private:
  struct Pass;

  /// A range of rows or of words.
  struct Span {
    std::int64_t first;
    std::int64_t end;

    [[nodiscard]] std::int64_t size() const { return end - first; }
  };

  [[nodiscard]] std::int64_t block_rows_for(int generations) const;
  void advance_rows(const Pass& pass, Span own);
  std::int64_t load_blocks(const Pass& pass, Span own, Span rows, std::int64_t first_word);
  [[nodiscard]] std::int64_t western_margin(std::int64_t first_word) const;
  std::int64_t advance_blocks(const Pass& pass, Span own, Span rows, std::int64_t first_word);
  [[nodiscard]] std::uint64_t* source_row(BitGrid& grid, std::int64_t index);

  std::int64_t top_;
  BandShape shape_;
  int halo_rows_;
  /// The rows of margin in a pass of the whole depth.
  int margin_rows_;
  /// What a block writes back. The last in each direction may write less.
  std::int64_t block_words_;
  std::int64_t block_rows_;
  // Relative to `top_`, as are all row numbers inside a pass.
  std::int64_t first_live_row_ = -max_span;
  std::int64_t end_live_row_ = max_span;
  /// The rows above, the rows below, and room for the rows above the next row of blocks. A row of
  /// blocks overwrites those, so they are saved first.
  BitGrid halo_;
  /// The first row that has not been overwritten. The rows above it are read from the halo.
  std::int64_t first_old_row_ = 0;
  /// The next block needs the old cells in the last word of each row of a block. So the new cells
  /// of that word wait here. It is empty if a block spans the width.
  std::vector<std::uint64_t> seam_;
  /// Slices read a few words past a row. Past the last row lies another thread's, so it is copied.
  std::vector<std::uint64_t> last_row_;
  Slices slices_;
};

}  // namespace vivace::detail::engine::dense
