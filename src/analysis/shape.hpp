#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "vivace/pattern.hpp"

namespace vivace::detail {

/// Live cells, in reading order unless said otherwise.
using Cells = std::vector<Cell>;

constexpr auto reading_order = [](const Cell& cell) { return std::pair(cell.y, cell.x); };

void sort_cells(Cells& cells);

/// The same for a list that may take seconds.
void sort_many_cells(Cells& cells, const Poll& poll);

/// The pattern's cells. On the infinite plane they are relative to the corner of its bounds.
/// Throws LimitError if analysing so many would pass `memory_bytes`.
Cells local_cells(const Pattern& pattern, std::size_t memory_bytes, const Poll& poll);

/// The groups of cells that are chained together by steps of up to `reach` along each axis.
std::vector<Cells> chains(const Cells& cells, int reach);

/// Cells, apart from where they are: two sets have equal `cells` if one is the other, moved in a
/// way that the grid cannot tell from standing still.
struct Shape {
  Cells cells;
  Cell corner;
};

/// On a torus the shape is cut out at its widest gaps, so one that straddles an edge is whole.
Shape shape_of(const Cells& cells, const Topology& grid = {});

/// The shortest move from one corner to another.
Cell displacement(Cell from, Cell to, const Topology& grid = {});

}  // namespace vivace::detail
