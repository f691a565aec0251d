// Under a B0 rule a board holds the true cells, but a pattern file holds the cells that differ from
// the background. These calls convert between the two. See `rule/background.hpp`.
#pragma once

#include "format/codec.hpp"

namespace vivace::detail::format {

/// Marks the cells of a pattern that was read from a board as true cells. Throws InputError if the
/// grid is infinite and the background is alive.
Pattern as_true_cells(const Pattern& pattern);

/// The true cells of the pattern, for writing as a board. The result must not be run.
Pattern for_board(const Pattern& pattern, const Context& context);

/// The pattern as a pattern file holds it. A grid suffix cannot say that the space beyond the edges
/// stays dead under B0, so a comment says so. Throws InputError for true cells on an infinite grid.
Pattern for_pattern_file(const Pattern& pattern, const Context& context);

/// Reverses `for_pattern_file` if the pattern has that comment.
Pattern from_pattern_file(const Pattern& pattern, const Context& context);

/// Whether empty space is alive at the pattern's generation.
bool has_live_background(const Pattern& pattern);

}  // namespace vivace::detail::format
