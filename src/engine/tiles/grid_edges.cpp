#include "engine/tiles/grid_edges.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace vivace::detail::engine::tiles {
namespace {

// Along one axis, the range of a tile's cells that are at least `depth` inside a side of `length`.
std::pair<std::int64_t, std::int64_t> inner_range(std::int64_t start, std::int64_t length,
                                                  int depth) {
  if (length == 0) {
    return {0, kernel::tile_side};
  }
  const std::int64_t first = -(length / 2) - start;
  return {first + depth, first + length - depth};
}

Cell neighbor(Cell cell, int direction) {
  return {cell.x + direction % 3 - 1, cell.y + direction / 3 - 1};
}

}  // namespace

GridEdges::GridEdges(const Topology& topology, Cell origin)
    : topology_(topology), origin_(origin) {}

std::optional<kernel::TileRows> GridEdges::outer_cells(Cell corner, const kernel::TileRows& tile,
                                                       int depth) const {
  const auto [west, east] = inner_range(origin_.x + corner.x, topology_.width(), depth);
  const auto [north, south] = inner_range(origin_.y + corner.y, topology_.height(), depth);
  if (west <= 0 && north <= 0 && east >= kernel::tile_side && south >= kernel::tile_side) {
    return std::nullopt;
  }
  const std::uint64_t inner_columns =
      low_bits(kernel::tile_margin + east) & ~low_bits(kernel::tile_margin + west);
  kernel::TileRows outer;
  for (int row = 0; row < kernel::tile_side; ++row) {
    outer.rows[row] = tile.rows[row] & ~(row >= north && row < south ? inner_columns : 0);
  }
  return outer != kernel::TileRows{} ? std::optional(outer) : std::nullopt;
}

bool GridEdges::is_near(const TilePlane& plane) const {
  bool near = false;
  if (topology_.width() != 0 || topology_.height() != 0) {
    plane.for_each_tile([&](Cell corner, const kernel::TileRows& tile) {
      near = near || outer_cells(corner, tile, kernel::tile_margin);
    });
  }
  return near;
}

// Edges are joined both ways, so the images of a cell lie next to the cells that it sees across an
// edge.
void GridEdges::add_images(Cell cell) {
  for (int outward = 0; outward < kernel::tile_neighborhood; ++outward) {
    const std::optional<Cell> seen = topology_.resolve(neighbor(cell, outward));
    if (!seen || *seen == neighbor(cell, outward)) {
      continue;
    }
    for (int back = 0; back < kernel::tile_neighborhood; ++back) {
      if (const Cell image = neighbor(*seen, back);
          image != cell && topology_.resolve(image) == cell) {
        images_.push_back({image.x - origin_.x, image.y - origin_.y});
      }
    }
  }
}

void GridEdges::step(TilePlane& plane, int parity) {
  images_.clear();
  plane.for_each_tile([&](Cell corner, const kernel::TileRows& tile) {
    const std::optional<kernel::TileRows> edge = outer_cells(corner, tile, 1);
    for (int row = 0; edge && row < kernel::tile_side; ++row) {
      for (std::uint64_t bits = edge->rows[row] >> kernel::tile_margin; bits != 0;
           bits &= bits - 1) {
        add_images({origin_.x + corner.x + std::countr_zero(bits), origin_.y + corner.y + row});
      }
    }
  });
  try {
    for (const Cell& image : images_) {
      plane.add_cell(image);
    }
    plane.step(parity, 1);
  } catch (const LimitError&) {
    erase_outside(plane);
    throw;
  }
  erase_outside(plane);
}

void GridEdges::erase_outside(TilePlane& plane) const {
  plane.for_each_tile([&](Cell corner, const kernel::TileRows& tile) {
    if (const std::optional<kernel::TileRows> outside = outer_cells(corner, tile, 0)) {
      auto& rows = plane.edit(corner).rows;  // The tile exists, so nothing moves.
      std::ranges::transform(rows, outside->rows, rows.begin(), std::bit_xor());
    }
  });
}

}  // namespace vivace::detail::engine::tiles
