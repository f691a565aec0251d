// Margins are the dead cells that a file puts around its live cells. `with_edges` makes them part
// of the grid. RLE records them in its header, and other formats in a comment: `In Vivace, frame =
// X,Y,W,H`.
#pragma once

#include "pattern/pattern_data.hpp"

namespace vivace::detail::format {

/// Gives `data` the rectangle that its file states. Its cells must already be set.
void set_rectangle(PatternData& data, const Bounds& stated);

/// The metadata, with the frame comment added if the pattern has margins.
Metadata with_margins_comment(Metadata metadata, const Pattern& pattern);

/// Turns the frame comment back into margins. If another program has moved the cells out of the
/// frame, it stays an ordinary comment.
void restore_margins(PatternData& data);

}  // namespace vivace::detail::format
