// Dead cells that a file puts around its live ones, which `with_edges` makes part of the grid.
// RLE has its header for them. Other formats get a comment: `In Vivace, frame = X,Y,W,H`.
#pragma once

#include <optional>
#include <string_view>

#include "pattern/pattern_data.hpp"

namespace vivace::detail {

/// Gives `data`, which has its cells, the rectangle that its file states.
void set_rectangle(PatternData& data, const Bounds& stated);

/// The metadata, with that comment if the pattern has margins.
Metadata with_margins_comment(Metadata metadata, const Pattern& pattern);

/// Undoes that. The comment stays one if another program has moved the cells out of its frame.
void restore_margins(PatternData& data);

}  // namespace vivace::detail
