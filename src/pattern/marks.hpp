// Under a History or Super rule the odd states are the live cells, and the even states are marks.
// These calls also accept any other rule, under which there are no marks.
#pragma once

#include "pattern/pattern_data.hpp"
#include "rule/family.hpp"
#include "vivace/algebra.hpp"

namespace vivace::detail::inline pattern {

/// Where the pattern's live cells are. Under a rule with marks, they come in state 1.
inline CellSet live_cells_of(const Pattern& pattern) {
  return has_marks(pattern.rule()) ? cells_of(pattern).odd() : cells_of(pattern);
}

/// The cells in `wall_state`. If there are none, the marks have no effect on the live cells.
Quadtree walls_of(const Pattern& pattern);

/// Throws InputError if the pattern has walls. The message says that `what` cannot take them.
void require_no_walls(const Pattern& pattern, std::string_view what);

/// Like `combined`, but combines the live cells and the marks separately, so that a mark never
/// hides a live cell.
CellSet combined_with_marks(const CellSet& first, const CellSet& second, Operation operation,
                            Task& task);

/// Replaces the pattern's live cells with those of `live`, which has no marks. A cell that was
/// already live keeps its state, and a mark stays unless a live cell covers it. Throws the same
/// errors as Pattern's algebra.
Pattern with_live_cells(const Pattern& pattern, const Pattern& live, const FindOptions& options,
                        const Control& control);

}  // namespace vivace::detail::inline pattern
