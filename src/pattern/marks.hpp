// Under a History or Super rule the odd states are the live cells, and the even ones are marks.
// Under every other rule all the occupied cells are live, and these calls say so.
#pragma once

#include "pattern/pattern_data.hpp"
#include "rule/family.hpp"
#include "vivace/algebra.hpp"

namespace vivace::detail {

/// Where the pattern's live cells are. Under a rule with marks, they come in state 1.
inline CellSet live_cells_of(const Pattern& pattern) {
  return has_marks(pattern.rule()) ? cells_of(pattern).odd() : cells_of(pattern);
}

/// The cells in `wall_state`. No other mark bears on the live cells unless there are some.
Quadtree walls_of(const Pattern& pattern);

/// Throws InputError, saying that `what` cannot take them, if the pattern has walls.
void require_no_walls(const Pattern& pattern, std::string_view what);

/// As `combined`, for live cells and for marks apart, so that a mark never hides a live cell.
CellSet combined_with_marks(const CellSet& first, const CellSet& second, Operation operation,
                            Task& task);

/// The pattern with the live cells of `live`, which has no marks. Cells that were live already keep
/// their states, and marks stay where no cell is live. Throws as the algebra.
Pattern with_live_cells(const Pattern& pattern, const Pattern& live, const FindOptions& options,
                        const Control& control);

}  // namespace vivace::detail
