#include "engine/dense/bands.hpp"

#include <algorithm>

namespace vivace::detail::engine::dense {
namespace {

// A pass over fewer cells takes under 50 microseconds, and waking a thread would cost more.
constexpr std::int64_t least_band_cells = 400'000;

// A pass of fewer generations spends most of its time copying rows, or on a cluster sending them.
constexpr std::int64_t least_worthwhile_depth = 4;

}  // namespace

std::int64_t Bands::threads_for(std::int64_t width, std::int64_t rows, std::int64_t most) {
  return std::max<std::int64_t>(std::min(width * rows / least_band_cells, most), 1);
}

int Bands::depth_for(std::int64_t width, std::int64_t rows, std::int64_t deepest) {
  const std::int64_t worthwhile = std::max(rows / least_rows_per_depth, least_worthwhile_depth);
  return Band::best_depth(width, static_cast<int>(std::clamp<std::int64_t>(
                                     std::min(worthwhile, deepest), 1, max_band_depth)));
}

BandEdges Bands::evenly(std::int64_t first, std::int64_t end, std::int64_t count) {
  BandEdges edges;
  for (std::int64_t band = 0; band <= count; ++band) {
    edges.push_back(first + (end - first) * band / count);
  }
  return edges;
}

double Bands::bytes_for(std::int64_t width, const BandEdges& edges, int depth) {
  double bytes = 0;
  for (std::size_t band = 0; band + 1 < edges.size(); ++band) {
    bytes += Band::bytes_for(width, edges[band + 1] - edges[band], depth);
  }
  return bytes;
}

Bands::Bands(std::int64_t width, const BandEdges& edges, int depth, Sides sides,
             std::int64_t first_live_row, std::int64_t end_live_row) {
  for (std::size_t band = 0; band + 1 < edges.size(); ++band) {
    bands_.emplace_back(width, edges[band], edges[band + 1] - edges[band], depth, sides);
    if (sides == Sides::dead) {
      bands_.back().set_live_rows(first_live_row, end_live_row);
    }
  }
}

void Bands::copy_halos(const BitGrid& grid, int generations, bool wraps) {
  for (Band& band : bands_) {
    for (int offset = -generations; offset < generations; ++offset) {
      const std::int64_t y = band.top() + (offset < 0 ? 0 : band.rows()) + offset;
      if (wraps || (y >= 0 && y < grid.height())) {
        band.copy_to_halo(offset, grid, floor_modulo(y, grid.height()));
      }
    }
  }
}

}  // namespace vivace::detail::engine::dense
