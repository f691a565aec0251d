// Lists of live cells, which are the quickest form for a small pattern.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "pattern/box.hpp"
#include "support/task.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::inline objects {

/// Live cells, in reading order unless said otherwise.
using Cells = std::vector<Cell>;

constexpr auto reading_order = [](const Cell& cell) { return std::pair(cell.y, cell.x); };

void sort_cells(Cells& cells);

/// The same for a list that may take seconds to sort, so that it must be possible to stop.
void sort_many_cells(Cells& cells, Task& task);

/// The pattern's cells. On the infinite plane they are relative to the corner of its bounds.
/// Throws LimitError if analysing so many would pass `memory_bytes`.
Cells local_cells(const Pattern& pattern, std::size_t memory_bytes, Task& task);

/// The smallest box that holds the cells. There must be at least one.
Box box_of(const Cells& cells);

/// The groups of cells that are chained together by steps of up to `reach` along each axis.
std::vector<Cells> chains(const Cells& cells, int reach);

/// Cells, relative to a corner of their own. Two sets have equal `cells` if one is a moved copy of
/// the other. Only moves that leave the grid the same count, so none does on a grid with dead
/// edges.
struct Shape {
  Cells cells;
  Cell corner;
};

/// On a torus the shape is cut out at its widest gaps, so that a shape across an edge stays whole.
Shape shape_of(const Cells& cells, const Topology& grid = {});

/// The shortest move from one corner to another.
Cell displacement(Cell from, Cell to, const Topology& grid = {});

}  // namespace vivace::detail::inline objects
