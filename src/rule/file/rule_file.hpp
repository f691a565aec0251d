// Reads Golly's `.rule` files. A file is a list of sections, each of which begins with a line such
// as `@TABLE`. The text is untrusted.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rule/family.hpp"
#include "rule/file/lines.hpp"

namespace vivace::detail::inline rule::file {

/// This is ample: the largest of Golly's rule files is 60 KiB, with its icons.
constexpr std::size_t max_rule_file_bytes = std::size_t{16} << 20U;

std::string_view without_byte_order_mark(std::string_view text);

/// Whether `text` is the content of a rule file, rather than the name of a rule.
bool is_rule_file(std::string_view text);

/// The text of a rule file, and where it came from.
struct RuleText {
  std::string text;
  /// The path to show in messages. It is empty for a rule that is embedded in a pattern file, since
  /// the pattern's reader names that file.
  std::string origin{};
  std::int64_t first_line = 1;
  /// False for the files of Golly's own folder.
  bool is_users = true;

  /// The name after `@RULE`; empty if there is none.
  [[nodiscard]] std::string name() const;

  [[nodiscard]] bool has_section(std::string_view heading) const;
  [[nodiscard]] bool defines_rule() const { return has_section("@TABLE") || has_section("@TREE"); }
};

/// Takes each section from the first of `texts` that has it. One of the texts must have a table or
/// a tree. The result's `file` keeps every section of the user's own texts, and only the table,
/// tree, colours and names of Golly's. Throws InputError or LimitError, naming the origin and the
/// line.
RuleData read_rule_file(const std::string& name, const std::vector<RuleText>& texts);

}  // namespace vivace::detail::inline rule::file
