// The notations for rules. Each parser throws InputError with the cause alone.
#pragma once

#include <string_view>

#include "rule/family.hpp"

namespace vivace::detail {

/// Birth and survival counts, with Hensel's letters or a final H or V. `text` is in lower case.
RuleData parse_counts(std::string_view text);

/// The base64 digits that follow `MAP`.
RuleData parse_map(std::string_view digits);

/// The decimal digits that follow `W`.
RuleData parse_wolfram(std::string_view digits);

}  // namespace vivace::detail
