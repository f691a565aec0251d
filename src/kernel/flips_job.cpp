#include "kernel/flips_job.hpp"

#include <algorithm>
#include <cstdlib>

#include "pattern/box.hpp"

namespace vivace::detail::kernel {
namespace {

// Whether a job runs this cell in this generation. Under Life, cutting more from the corners, or
// anything from the sides, loses more by wrong picks than it gains by speed.
bool is_in_cone(Cell cell, int generation) {
  const std::int64_t x = std::abs(cell.x);
  const std::int64_t y = std::abs(cell.y);
  return std::max(x, y) <= 1 + generation && 4 * (x + y) <= 11 + 5 * generation;
}

}  // namespace

FlipsPlan::FlipsPlan(int generations, std::int32_t stride)
    : side(2 * flips_reach(generations) + 1) {
  const Box square = box_around({}, flips_reach(generations));
  const auto place_of = [&](Cell cell) {
    return Place{static_cast<std::int32_t>(cell.y * stride + cell.x),
                 static_cast<std::int32_t>(cell.y * side + cell.x + side * side / 2)};
  };
  for (int cell = 0; cell < 9; ++cell) {
    block[cell] = place_of({cell % 3 - 1, cell / 3 - 1});
  }
  for (int generation = 0; generation < generations; ++generation) {
    Step& step = steps.emplace_back();
    results.clear();
    square.for_each([&](Cell cell) {
      bool is_read = false;
      box_around(cell, 1).for_each([&](Cell near) { is_read |= is_in_cone(near, generation + 1); });
      if (is_read && !is_in_cone(cell, generation)) {
        step.border.push_back(place_of(cell));
      }
      if (is_in_cone(cell, generation + 1)) {
        if (!is_in_cone({cell.x - 1, cell.y}, generation + 1)) {
          step.lines.push_back({place_of(cell), 0});
        }
        ++step.lines.back().length;
        results.push_back(place_of(cell));
      }
    });
  }
}

}  // namespace vivace::detail::kernel
