#include "objects/cells.hpp"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "pattern/pattern_data.hpp"
#include "support/disjoint_sets.hpp"
#include "support/memory.hpp"

namespace vivace::detail::inline objects {
namespace {

// Analysis holds a few lists of the cells, and a forest over them.
constexpr double bytes_per_listed_cell = 200;

// A pattern with more equally wide gaps than this fills the torus, and is left uncut.
constexpr std::size_t most_cuts = 8;

bool wraps(const Topology& grid) {
  return grid.kind() == Topology::Kind::torus &&
         grid == Topology::torus(grid.width(), grid.height());
}

// Where the shape may begin along an axis whose side is `length`.
std::vector<std::int64_t> cuts(const Cells& cells, std::int64_t Cell::* axis, std::int64_t length,
                               bool wrapping) {
  if (length == 0) {
    return {std::ranges::min(cells, {}, axis).*axis};
  }
  std::vector<std::int64_t> used(cells.size());
  std::ranges::transform(cells, used.begin(), axis);
  std::ranges::sort(used);
  std::vector<std::int64_t> after_widest;
  std::int64_t widest = 2;
  std::int64_t previous = used.back() - length;
  for (const std::int64_t place : used) {
    if (place - previous > widest) {
      after_widest.clear();
      widest = place - previous;
    }
    if (place - previous == widest) {
      after_widest.push_back(place);
    }
    previous = place;
  }
  const bool can_cut = wrapping && !after_widest.empty() && after_widest.size() <= most_cuts;
  return can_cut ? after_widest : std::vector{-(length / 2)};
}

// How far `place` is beyond `start`, going round if the axis has a length.
std::int64_t past(std::int64_t start, std::int64_t place, std::int64_t length) {
  return length == 0 ? place - start : floor_modulo(place - start, length);
}

}  // namespace

void sort_cells(Cells& cells) {
  const auto rest = std::ranges::is_sorted_until(cells, {}, reading_order);
  if (rest == cells.end()) {
    return;
  }
  if (rest - cells.begin() < cells.end() - rest) {
    std::ranges::sort(cells, {}, reading_order);
    return;
  }
  // Often all are in order but for a few ships at the end.
  std::ranges::sort(rest, cells.end(), {}, reading_order);
  Cells merged(cells.size());
  std::ranges::merge(cells.begin(), rest, rest, cells.end(), merged.begin(), {}, reading_order,
                     reading_order);
  cells = std::move(merged);
}

void sort_many_cells(Cells& cells, Task& task) {
  constexpr std::size_t quickly_sorted = std::size_t{1} << 19U;
  if (cells.size() < quickly_sorted) {
    sort_cells(cells);
    return;
  }
  std::size_t comparisons = 0;
  std::ranges::sort(cells, [&](const Cell& left, const Cell& right) {
    if (++comparisons % quickly_sorted == 0) {
      task.poll();
    }
    return reading_order(left) < reading_order(right);
  });
}

Cells local_cells(const Pattern& pattern, std::size_t memory_bytes, Task& task) {
  require_memory(approximate(pattern.population()) * bytes_per_listed_cell, memory_bytes,
                 "the analysis");
  if (pattern.topology() != Topology()) {
    return pattern.cells();
  }
  Cells cells;
  cells_of(pattern).for_each_leaf(
      pattern.bounds().value_or(Bounds{}), [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
        leaf.for_each_cell([&](int column, int row) { cells.push_back({x + column, y + row}); });
        task.poll();
      });
  sort_many_cells(cells, task);
  return cells;
}

Box box_of(const Cells& cells) {
  const auto [west, east] = std::ranges::minmax(cells, {}, &Cell::x);
  return {{west.x, cells.front().y}, {east.x, cells.back().y}};
}

std::vector<Cells> chains(const Cells& cells, int reach) {
  DisjointSets forest(cells.size());
  // For the cell's own row and those above it: the first cell that is not yet out of reach.
  absl::InlinedVector<int, 4> cursors(reach + 1);
  for (int index = 0; index < std::ssize(cells); ++index) {
    for (int up = 0; up <= reach; ++up) {
      const std::pair first(cells[index].y - up, cells[index].x - reach);
      int& cursor = cursors[up];
      while (std::pair(cells[cursor].y, cells[cursor].x) < first) {
        ++cursor;
      }
      for (int other = cursor; other < index && cells[other].y == first.first &&
                               cells[other].x <= cells[index].x + reach;
           ++other) {
        forest.join(index, other);
      }
    }
  }
  const std::vector<int> labels = forest.labels();
  std::vector<Cells> groups(labels.empty() ? 0 : std::ranges::max(labels) + 1);
  for (std::size_t index = 0; index < cells.size(); ++index) {
    groups[labels[index]].reserve(16);  // Most are no larger.
    groups[labels[index]].push_back(cells[index]);
  }
  return groups;
}

Shape shape_of(const Cells& cells, const Topology& grid) {
  if (cells.empty()) {
    return {};
  }
  std::optional<Shape> least;
  for (const std::int64_t x : cuts(cells, &Cell::x, grid.width(), wraps(grid))) {
    for (const std::int64_t y : cuts(cells, &Cell::y, grid.height(), wraps(grid))) {
      Shape shape{cells, {x, y}};
      for (Cell& cell : shape.cells) {
        cell = {past(x, cell.x, grid.width()), past(y, cell.y, grid.height())};
      }
      sort_cells(shape.cells);
      if (!least || std::ranges::lexicographical_compare(shape.cells, least->cells, {},
                                                         reading_order, reading_order)) {
        least = std::move(shape);
      }
    }
  }
  return std::move(*least);
}

Cell displacement(Cell from, Cell to, const Topology& grid) {
  const auto along = [](std::int64_t start, std::int64_t end, std::int64_t length) {
    return past(start - length / 2, end, length) - length / 2;
  };
  return {along(from.x, to.x, grid.width()), along(from.y, to.y, grid.height())};
}

}  // namespace vivace::detail::inline objects
