// The names by which people know rules, such as HighLife and Brian's Brain.
#pragma once

#include <optional>
#include <string_view>

namespace vivace::detail {

// These take a name without spaces, and give any rule in a notation.

/// The best-known two-state rules, whose names no rule file may take.
std::optional<std::string_view> rule_with_reserved_name(std::string_view name);

/// The others, which yield to a rule file of the user's own. Throws InputError for a name that
/// programs give to different rules.
std::optional<std::string_view> rule_with_usual_name(std::string_view name);

/// Whether it is any of those names, even a disputed one.
bool is_rule_name(std::string_view name);

}  // namespace vivace::detail
