#include "analysis/periodic_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "format/apgcode.hpp"
#include "pattern/pattern_data.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail {
namespace {

/// Every phase is sorted eight times, and this keeps the longest period to some seconds.
constexpr int max_population = 100'000;

/// The cells, relative to the corner of their bounds.
std::vector<Cell> shape_of(const Pattern& pattern) {
  std::vector<Cell> shape;
  const auto add_leaf = [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
    leaf.for_each_cell([&](int column, int row) { shape.push_back({x + column, y + row}); });
  };
  cells_of(pattern).for_each_leaf(pattern.bounds().value_or(Bounds()), add_leaf);
  std::ranges::sort(shape, {}, [](const Cell& cell) { return std::pair(cell.y, cell.x); });
  return shape;
}

std::string least_phase(const Pattern& pattern, int period) {
  std::string best = apgcode_cells(shape_of(pattern));
  Universe universe(pattern, {.threads = 1});
  for (int phase = 1; phase < period; ++phase) {
    universe.advance();
    best = std::min(best, apgcode_cells(shape_of(universe.pattern())), apgcode_precedes);
  }
  return best;
}

}  // namespace

std::optional<std::string> periodic_code(const Pattern& pattern) {
  if (cells_of(pattern).leaf_count() > 100.0 * max_population ||
      pattern.population() > max_population) {
    throw LimitError(fmt::format(
        "the pattern is too large for an apgcode (the limit is {} cells); save it as .mc",
        max_population));
  }
  const Pattern start = pattern.with_edges(Edges::infinite);
  const std::vector<Cell> shape = shape_of(start);
  // Where the background blinks, the same cells an odd time later are another state.
  const int stride = start.rule().next(0) && !start.rule().next(511) ? 2 : 1;
  Universe universe(start, {.threads = 1});
  for (int period = stride; period <= max_code_period; period += stride) {
    universe.advance(stride);
    if (universe.population() == shape.size() && shape_of(universe.pattern()) == shape) {
      const std::string cells = least_phase(start, period);
      if (universe.pattern().bounds() != start.bounds()) {
        return fmt::format("xq{}_{}", period, cells);
      }
      return period == 1 ? fmt::format("xs{}_{}", shape.size(), cells)
                         : fmt::format("xp{}_{}", period, cells);
    }
  }
  return std::nullopt;
}

}  // namespace vivace::detail
