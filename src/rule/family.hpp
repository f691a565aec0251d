// What a Rule is a handle to: its name, and its definition in one of a closed set of families.
#pragma once

#include <string>
#include <variant>

#include "rule/rule_table.hpp"
#include "vivace/rule.hpp"

namespace vivace::detail {

/// Two states, and any function of the 3 x 3 neighbourhood.
struct TwoStateRule {
  RuleTable table;

  friend bool operator==(const TwoStateRule&, const TwoStateRule&) = default;
};

/// Rules are equal when these are. Code that depends on the family visits this, so the compiler
/// finds each place that a new one must reach.
using RuleFamily = std::variant<TwoStateRule>;

struct RuleData {
  RuleFamily family;
  std::string name;
};

inline const RuleTable& table_of(const Rule& rule) {
  return std::visit([](const TwoStateRule& family) -> const RuleTable& { return family.table; },
                    data_of(rule).family);
}

}  // namespace vivace::detail
