// The parsers of the rule notations. Each throws InputError with a message that gives only the
// cause; `find_rule` adds the rule's text.
#pragma once

#include <optional>
#include <string_view>

#include "rule/family.hpp"

namespace vivace::detail::inline rule {

/// Birth and survival counts, with Hensel's letters or a final H or V. `text` is in lower case.
RuleData parse_counts(std::string_view text);

/// The base64 digits that follow `MAP`.
RuleData parse_map(std::string_view digits);

/// The decimal digits that follow `W`.
RuleData parse_wolfram(std::string_view digits);

/// Birth and survival counts with a number of states, as in `345/2/4`.
RuleData parse_generations(std::string_view text);

/// The text that follows `MAP`, when it ends with a slash and a number of states.
RuleData parse_generations_map(std::string_view text);

RuleData parse_range_rule(std::string_view text);

/// `suffix` is `History`, `Super` or `Investigator`.
RuleData parse_overlay(const Rule& base, std::string_view suffix);

/// `JvN29`, `Nobili32` or `Hutton32`, in any letter case; nothing for another name.
std::optional<RuleData> von_neumann_rule(std::string_view name);

/// Spells an isotropic rule in Hensel's notation.
std::string isotropic_name(const RuleTable& table);

/// Spells a rule as `MAP` and its digits, on the Moore, hexagonal or von Neumann `neighbors`.
std::string map_name(const RuleTable& table, unsigned neighbors);

}  // namespace vivace::detail::inline rule
