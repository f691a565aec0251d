// The names by which people know rules, such as HighLife and Brian's Brain.
#pragma once

#include <optional>
#include <string_view>

namespace vivace::detail::inline rule {

// These functions take a name without spaces. The first two return the rule's notation, such as
// `b36/s23`, or nothing if the name is not theirs.

/// Looks among the best-known two-state rules. No rule file may take one of their names.
std::optional<std::string_view> rule_with_reserved_name(std::string_view name);

/// Looks among the other named rules. A user's rule file overrides one of these names. Throws
/// InputError for a disputed name, which LifeViewer and Golly give to different rules.
std::optional<std::string_view> rule_with_usual_name(std::string_view name);

/// Whether the name is reserved, usual or disputed.
bool is_rule_name(std::string_view name);

}  // namespace vivace::detail::inline rule
