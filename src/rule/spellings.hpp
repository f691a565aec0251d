// The notations for rules. Each parser throws InputError with the cause alone.
#pragma once

#include <optional>
#include <string_view>

#include "rule/family.hpp"

namespace vivace::detail {

/// Birth and survival counts, with Hensel's letters or a final H or V. `text` is in lower case.
RuleData parse_counts(std::string_view text);

/// The base64 digits that follow `MAP`.
RuleData parse_map(std::string_view digits);

/// The decimal digits that follow `W`.
RuleData parse_wolfram(std::string_view digits);

/// Counts, and a number of states.
RuleData parse_generations(std::string_view text);

/// What follows `MAP`, where that ends with a slash and a number of states.
RuleData parse_generations_map(std::string_view text);

RuleData parse_range_rule(std::string_view text);

/// `suffix` is `History`, `Super` or `Investigator`.
RuleData parse_overlay(const Rule& base, std::string_view suffix);

/// `JvN29`, `Nobili32` or `Hutton32`, in any letter case; nothing for another name.
std::optional<RuleData> von_neumann_rule(std::string_view name);

/// An isotropic rule in Hensel's notation.
std::string isotropic_name(const RuleTable& table);

/// `MAP` and the digits of a rule on the hexagonal neighbourhood.
std::string hexagonal_map(const RuleTable& table);

}  // namespace vivace::detail
