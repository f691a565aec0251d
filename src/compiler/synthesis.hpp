#pragma once

#include "compiler/netlist.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail {

/// A small netlist of two-input gates that stores a cell's next state. It loads the cell in row 0,
/// 1 or 2 and column -1, 0 or 1 as that row and number. One table always gives one netlist.
Netlist synthesize(const RuleTable& table);

}  // namespace vivace::detail
