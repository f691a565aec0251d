#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rule/file/search.hpp"
#include "vivace/rule.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail::inline rule {

/// A rule as files spell it, with an optional grid suffix.
struct RuleAndGrid {
  Rule rule;
  std::optional<Topology> topology;
};

/// These two functions throw the same errors as Rule's constructor.
Rule find_rule(std::string_view text, const file::RuleSearch& search);
RuleAndGrid parse_rule_and_grid(std::string_view text, const file::RuleSearch& search = {});

/// The grid that a suffix means under the rule. As in Golly, Larger than Life lengthens each side
/// to at least twice its range. Throws InputError if the rule cannot run on such a grid.
Topology grid_under(const Rule& rule, const Topology& suffix);

/// Whether a name is in no notation, so that only a rule file can give it a meaning.
bool names_rule_file(std::string_view name);

/// Splits `History`, `Super` or `Investigator` off the end of a name. The second part is empty if
/// the name has no such suffix.
std::pair<std::string_view, std::string_view> split_overlay(std::string_view name);

/// Rule text in quotes, shortened and escaped for a one-line message.
std::string quoted_rule(std::string_view text);

}  // namespace vivace::detail::inline rule
