// Under a B0 rule a board holds the true cells, and a pattern file those that differ from the
// background. These calls go from one to the other.
#pragma once

#include "format/codec.hpp"

namespace vivace::detail {

/// For a pattern that was read from a board. Throws InputError if it is on an infinite grid whose
/// background is alive.
Pattern as_true_cells(const Pattern& pattern);

/// What a board shows of a pattern. The result is only for writing.
Pattern for_board(const Pattern& pattern, const Context& context);

/// What a pattern file holds of a pattern. A comment says if the edges are truly dead, which the
/// file's grid cannot. Throws InputError for true cells that have been taken off their board.
Pattern for_pattern_file(const Pattern& pattern, const Context& context);

/// Undoes that, where there is such a comment.
Pattern from_pattern_file(const Pattern& pattern, const Context& context);

/// Whether empty space is alive at the pattern's generation.
bool has_live_background(const Pattern& pattern);

}  // namespace vivace::detail
