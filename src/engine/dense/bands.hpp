#pragma once

#include <cstdint>
#include <vector>

#include "engine/dense/band.hpp"

namespace vivace::detail::engine::dense {

/// The first row of each band (band.hpp), followed by the row just past the last band.
using BandEdges = std::vector<std::int64_t>;

/// A BitGrid's rows, cut into bands that advance independently once their halos are copied.
/// The dense engine and a cluster's ranks both use it.
class Bands {
 public:
  /// A pass of n generations also steps 2n rows of halo. So a band should have this many rows for
  /// each generation.
  static constexpr std::int64_t least_rows_per_depth = 8;

  /// How many threads, up to `most`, are worth waking for a pass over these rows.
  [[nodiscard]] static std::int64_t threads_for(std::int64_t width, std::int64_t rows,
                                                std::int64_t most);

  /// The best number of generations in a pass over bands of this size, from 1 up to `deepest`.
  [[nodiscard]] static int depth_for(std::int64_t width, std::int64_t rows, std::int64_t deepest);

  /// `count` bands of about equal height, from row `first` up to `end`.
  [[nodiscard]] static BandEdges evenly(std::int64_t first, std::int64_t end, std::int64_t count);

  /// About the memory that such bands take, apart from the grid.
  [[nodiscard]] static double bytes_for(const BandEdges& edges, const BandShape& shape);

  Bands() = default;

  /// The bands have `shape`, but for their rows. Between dead sides, only the rows from
  /// `first_live_row` up to `end_live_row` can hold cells.
  Bands(const BandEdges& edges, const BandShape& shape, std::int64_t first_live_row,
        std::int64_t end_live_row);

  [[nodiscard]] int size() const { return static_cast<int>(bands_.size()); }
  [[nodiscard]] Band& operator[](int index) { return bands_[index]; }
  [[nodiscard]] Band& front() { return bands_.front(); }
  [[nodiscard]] Band& back() { return bands_.back(); }

  /// Copies the halo rows that lie in `grid`, for a pass of `generations`. If the grid `wraps`,
  /// rows beyond its top and bottom are copied from the other end.
  void copy_halos(const BitGrid& grid, int generations, bool wraps);

 private:
  std::vector<Band> bands_;
};

}  // namespace vivace::detail::engine::dense
