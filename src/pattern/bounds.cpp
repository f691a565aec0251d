#include "pattern/bounds.hpp"

#include <algorithm>

namespace vivace::detail::inline pattern {
namespace {

Integer past_east(const Bounds& area) { return area.x + area.width; }
Integer past_south(const Bounds& area) { return area.y + area.height; }

Bounds between(const Integer& x, const Integer& y, const Integer& past_x, const Integer& past_y) {
  return {x, y, past_x - x, past_y - y};
}

}  // namespace

void require_addressable(const Bounds& window) {
  if (window.width > max_span || window.height > max_span) {
    throw LimitError("the pattern is over 2^61 cells across, too wide to take cell by cell");
  }
}

void require_region(const Bounds& region) {
  if (region.width < 0 || region.height < 0) {
    throw InputError("a region's width and height cannot be negative");
  }
}

Bounds united(const Bounds& first, const Bounds& second) {
  return between(std::min(first.x, second.x), std::min(first.y, second.y),
                 std::max(past_east(first), past_east(second)),
                 std::max(past_south(first), past_south(second)));
}

std::optional<Bounds> intersection(const Bounds& first, const Bounds& second) {
  const Bounds shared = between(std::max(first.x, second.x), std::max(first.y, second.y),
                                std::min(past_east(first), past_east(second)),
                                std::min(past_south(first), past_south(second)));
  return shared.width > 0 && shared.height > 0 ? std::optional(shared) : std::nullopt;
}

Bounds grid_bounds(const Topology& grid) {
  return {-(grid.width() / 2), -(grid.height() / 2), grid.width(), grid.height()};
}

// In these two functions, a grid side of 0 is infinite.
bool fits(const Bounds& area, const Topology& grid) {
  return (grid.width() == 0 || area.width <= grid.width()) &&
         (grid.height() == 0 || area.height <= grid.height());
}

bool lies_within(const Bounds& area, const Topology& grid) {
  const Bounds whole = grid_bounds(grid);
  return (grid.width() == 0 || (area.x >= whole.x && past_east(area) <= past_east(whole))) &&
         (grid.height() == 0 || (area.y >= whole.y && past_south(area) <= past_south(whole)));
}

}  // namespace vivace::detail::inline pattern
