// Finds the rule that goes by a name, in the places where rule files are kept.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "rule/file/rule_file.hpp"

namespace vivace::detail::inline rule::file {

/// The first places in which to look for a rule file. After them come the folders in
/// `VIVACE_RULES`, the built-in rules, and Golly's folder.
struct RuleSearch {
  std::optional<RuleText> embedded{};
  std::vector<std::filesystem::path> folders{};
};

/// Returns nothing if no file is found. Throws InputError, LimitError or IoError.
std::optional<RuleData> find_rule_file(std::string_view name, const RuleSearch& search);

/// Whether a table or tree of that name is embedded, or in a folder that the user chose.
bool is_defined_by_user(std::string_view name, const RuleSearch& search);

/// The letter case of `name` is ignored.
std::optional<RuleText> builtin_rule_file(std::string_view name);

}  // namespace vivace::detail::inline rule::file
