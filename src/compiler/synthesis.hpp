#pragma once

#include "compiler/netlist.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail::compiler {

/// A small netlist of two-input gates that stores a cell's next state. A load's `row` is 0, 1 or 2,
/// and its `number` is the column: -1, 0 or 1. The same table always gives the same netlist.
Netlist synthesize(const RuleTable& table);

}  // namespace vivace::detail::compiler
