#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "vivace/rule.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail {

/// A rule as files spell it, with an optional grid suffix.
struct RuleAndGrid {
  Rule rule;
  std::optional<Topology> topology;
};

/// Throws InputError.
RuleAndGrid parse_rule_and_grid(std::string_view text);

/// Rule text in quotes, shortened and escaped for a one-line message.
std::string quoted_rule(std::string_view text);

}  // namespace vivace::detail
