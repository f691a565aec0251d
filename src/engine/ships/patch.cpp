#include "engine/ships/patch.hpp"

#include <algorithm>
#include <bit>

namespace vivace::detail::engine::ships {
namespace {

using PatchRows = std::array<std::uint64_t, kernel::window_side>;

std::uint64_t columns_of(const Box& box) {
  return (std::uint64_t{2} << box.most.x) - (std::uint64_t{1} << box.least.x);
}

Box bounds_within(const PatchRows& rows, const Box& box) {
  const std::uint64_t mask = columns_of(box);
  std::uint64_t columns = 0;
  std::uint64_t used_rows = 0;
  for (std::int64_t y = box.least.y; y <= box.most.y; ++y) {
    columns |= rows[y] & mask;
    used_rows |= std::uint64_t{(rows[y] & mask) != 0} << y;
  }
  return {{std::countr_zero(columns), std::countr_zero(used_rows)},
          {63 - std::countl_zero(columns), 63 - std::countl_zero(used_rows)}};
}

std::optional<Box> isolated_box_around(const PatchRows& rows, Cell seed) {
  Box box{seed, seed};
  while (std::max(box.most.x - box.least.x, box.most.y - box.least.y) < IsolatedShape::max_side) {
    const Box wider = bounds_within(rows, box.grown(contact_range));
    if (wider == box) {
      return box;
    }
    box = wider;
  }
  return std::nullopt;
}

std::uint64_t image_of(const PatchRows& rows, const Box& box) {
  std::uint64_t bytes = 0;
  for (std::int64_t y = box.most.y; y >= box.least.y; --y) {
    bytes = bytes << 8U | (rows[y] & columns_of(box)) >> box.least.x;
  }
  return bytes;
}

}  // namespace

bool Patch::for_each_isolated_shape(
    absl::FunctionRef<bool(Cell, std::optional<IsolatedShape>&)> visit) const {
  const auto placed = [&](Cell cell) {
    return Cell{corner.x - kernel::tile_margin + cell.x, corner.y - kernel::tile_margin + cell.y};
  };
  PatchRows left = rows;
  for (std::int64_t y = kernel::tile_margin; y < kernel::tile_margin + side; ++y) {
    for (left[y] &= low_bits(side) << kernel::tile_margin; left[y] != 0;) {
      const Cell seed{std::countr_zero(left[y]), y};
      const std::optional<Box> box = isolated_box_around(rows, seed);
      std::optional<IsolatedShape> shape;
      if (box) {
        shape = {image_of(rows, *box), placed(box->least)};
      }
      if (!visit(placed(seed), shape)) {
        return false;
      }
      const Box done = box && shape ? *box : Box{seed, seed};
      for (std::int64_t row = y; row <= done.most.y; ++row) {
        left[row] &= ~columns_of(done);
      }
    }
  }
  return true;
}

}  // namespace vivace::detail::engine::ships
