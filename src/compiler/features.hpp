// A feature is a signal that says something about a cell's 3 x 3 neighbourhood, such as one bit of
// its count of live cells. A set of features suits a rule if the cell's next state can be told from
// those features alone.
#pragma once

#include <vector>

#include "compiler/netlist.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail::compiler {

struct Features {
  /// The gates that compute the features. A load's `row` is 0, 1 or 2, and its `number` is the
  /// column: -1, 0 or 1.
  NetlistBuilder builder;
  std::vector<Signal> signals;
};

/// The sets to try for a rule, from the cheapest to the one that suits every rule.
std::vector<Features> features_for(const RuleTable& table);

}  // namespace vivace::detail::compiler
