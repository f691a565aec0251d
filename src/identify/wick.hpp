#pragma once

#include <cstdint>

#include "objects/cells.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail::identify {

/// Whether cells that repeat every `step` hold one endless object, which is so if a cell is joined
/// to its own copy. The cells were cut from a longer line, so only those up to `repeats` steps from
/// the origin are asked.
bool is_wick(const Cells& cells, Cell step, std::int64_t repeats, const RuleTable& transition);

}  // namespace vivace::detail::identify
