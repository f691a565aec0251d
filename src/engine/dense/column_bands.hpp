// A whole grid that stays sliced (slices.hpp) while it runs, with a range of columns for each
// thread.
//
// In that layout a column is a word in each line, so bands can swap columns without transposing
// anything. A band has a margin at each side where it meets another. The margins wear away by a
// column in each generation, and are then copied from the neighbours again. A single band has none.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/dense/slices.hpp"
#include "pattern/bit_grid.hpp"
#include "support/workers.hpp"

namespace vivace::detail::engine::dense {

class ColumnBands {
 public:
  /// The most bands that are worth making, or 0 if the grid is faster in blocks (band.hpp).
  [[nodiscard]] static std::int64_t most_for(std::int64_t width, std::int64_t height);

  /// About the memory that the bands take, apart from the grid.
  [[nodiscard]] static double bytes_for(std::int64_t width, std::int64_t height,
                                        std::int64_t count);

  /// The edges are dead, or else those of a torus with no shift. Each band must have at least 32
  /// columns. This takes all the memory needed.
  ColumnBands(std::int64_t width, std::int64_t height, bool wraps, std::int64_t count);

  /// Reads the cells, for about this many `generations` before they are stored.
  void load(const BitGrid& grid, std::int64_t generations, Workers& workers);

  void store(BitGrid& grid, Workers& workers);

  /// Advances by 1 to `most` generations, and returns how many.
  int advance(const kernel::CompiledRule& rule, int parity, int most, Workers& workers);

 private:
  struct Columns {
    /// The band's own columns, of which the first begins a word.
    std::int64_t first = 0;
    std::int64_t count = 0;
    /// The width of each margin.
    std::int64_t west = 0;
    std::int64_t east = 0;
    Slices::Board board{};
    Slices slices;
    std::vector<std::uint64_t> row;
    /// Copies of the westernmost and easternmost columns of its own. There are two pairs, since a
    /// neighbour may still be reading one pair while the next is written.
    std::array<std::array<std::vector<std::uint64_t>, 2>, 2> sides;
  };

  static void copy_sides(Columns& band, int pair);
  void fill_margins(int index);

  std::vector<Columns> bands_;
  /// The generations since the sides were copied, and the pair that holds them.
  int worn_ = 0;
  int pair_ = 0;
};

}  // namespace vivace::detail::engine::dense
