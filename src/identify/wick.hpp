#pragma once

#include <cstdint>

#include "objects/cells.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail::identify {

/// Whether a trail is a wick, which is one endless object. The trail is a chain of equal pieces,
/// each `step` beyond the last. It is a wick if some cell is in the same object as the matching
/// cell of another piece. `cells` were cut from a longer trail, so only the cells within `repeats`
/// pieces of the origin are tested.
bool is_wick(const Cells& cells, Cell step, std::int64_t repeats, const RuleTable& transition);

}  // namespace vivace::detail::identify
