#include "engine/dense/bands.hpp"

#include <algorithm>
#include <cmath>

namespace vivace::detail::engine::dense {
namespace {

// With fewer cells, the halos and the slicing of each pass cost more than a thread gains.
constexpr std::int64_t least_band_cells = 1'000'000;

// A deep block of this width takes 32 MiB.
constexpr std::int64_t widest_deep_band = 65'536;

BandShape with_rows(BandShape shape, std::int64_t rows) {
  shape.rows = rows;
  return shape;
}

}  // namespace

std::int64_t Bands::threads_for(std::int64_t width, std::int64_t rows, std::int64_t most) {
  return std::max<std::int64_t>(std::min(width * rows / least_band_cells, most), 1);
}

// Slicing a row and undoing it costs as much as several generations, and each generation adds two
// rows of margin. So the best depth grows with the root of the rows.
int Bands::depth_for(std::int64_t width, std::int64_t rows, std::int64_t deepest) {
  const auto best = static_cast<std::int64_t>(
      std::sqrt(7.0 * static_cast<double>(std::min(rows, 2 * deep_block_rows))));
  const std::int64_t depth = std::clamp<std::int64_t>(deepest, 1, best);
  return static_cast<int>(width <= widest_deep_band ? depth
                                                    : std::min<std::int64_t>(depth, shallow_depth));
}

BandEdges Bands::evenly(std::int64_t first, std::int64_t end, std::int64_t count) {
  BandEdges edges;
  for (std::int64_t band = 0; band <= count; ++band) {
    edges.push_back(first + (end - first) * band / count);
  }
  return edges;
}

double Bands::bytes_for(const BandEdges& edges, const BandShape& shape) {
  double bytes = 0;
  for (std::size_t band = 0; band + 1 < edges.size(); ++band) {
    bytes += with_rows(shape, edges[band + 1] - edges[band]).bytes();
  }
  return bytes;
}

Bands::Bands(const BandEdges& edges, const BandShape& shape, std::int64_t first_live_row,
             std::int64_t end_live_row) {
  for (std::size_t band = 0; band + 1 < edges.size(); ++band) {
    bands_.emplace_back(edges[band], with_rows(shape, edges[band + 1] - edges[band]));
    if (shape.sides == Sides::dead) {
      bands_.back().set_live_rows(first_live_row, end_live_row);
    }
  }
}

void Bands::copy_halos(const BitGrid& grid, int generations, bool wraps) {
  for (Band& band : bands_) {
    const int rows = std::min(generations, band.shape().halo_rows());
    for (int offset = -rows; offset < rows; ++offset) {
      const std::int64_t y = band.top() + (offset < 0 ? 0 : band.shape().rows) + offset;
      if (wraps || (y >= 0 && y < grid.height())) {
        band.copy_to_halo(offset, grid, floor_modulo(y, grid.height()));
      }
    }
  }
}

}  // namespace vivace::detail::engine::dense
