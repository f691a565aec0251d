// The families of rule text. Each parser throws InputError with the cause alone.
#pragma once

#include <string>
#include <string_view>

#include "rule/rule_table.hpp"

namespace vivace::detail {

struct ParsedRule {
  RuleTable table;
  std::string name;
};

/// Birth and survival counts, with Hensel's letters or a final H or V. `text` is in lower case.
ParsedRule parse_counts(std::string_view text);

/// The base64 digits that follow `MAP`.
ParsedRule parse_map(std::string_view digits);

/// The decimal digits that follow `W`.
ParsedRule parse_wolfram(std::string_view digits);

}  // namespace vivace::detail
