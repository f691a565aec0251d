// Features are signals that say something about a neighbourhood, such as the bits of its count.
// A set of them suits a rule if neighbourhoods that agree on all of them have one outcome.
#pragma once

#include <vector>

#include "compiler/netlist.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail {

struct Features {
  /// It loads the cell in row 0, 1 or 2 and column -1, 0 or 1 as that row and number.
  Wiring wiring;
  std::vector<Signal> signals;
};

/// The sets to try for a rule, from the cheapest to the one that suits every rule.
std::vector<Features> features_for(const RuleTable& table);

}  // namespace vivace::detail
