// Golly's `.rule` files: sections that each begin with a line such as `@TABLE`. They are untrusted.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rule/family.hpp"
#include "rule/file/lines.hpp"

namespace vivace::detail {

/// Golly's largest, with its icons, is 60 KiB.
constexpr std::size_t max_rule_file_bytes = std::size_t{16} << 20U;

std::string_view without_byte_order_mark(std::string_view text);

/// Whether `text` is a rule file's, rather than a rule's name.
bool is_rule_file(std::string_view text);

/// Some text of a rule file, and what to call it in messages.
struct RuleText {
  std::string text;
  /// Empty within a pattern, whose reader names it.
  std::string origin{};
  std::int64_t first_line = 1;
  /// False for the files of Golly's own folder.
  bool is_users = true;

  /// The name after `@RULE`; empty if there is none.
  [[nodiscard]] std::string name() const;

  [[nodiscard]] bool has_section(std::string_view heading) const;
  [[nodiscard]] bool defines_rule() const { return has_section("@TABLE") || has_section("@TREE"); }
};

/// Takes each section from the first of `texts` that has it; one must define the rule. The
/// result's `file` has all that the user wrote, and from other texts only what the rule uses.
/// Throws InputError or LimitError, naming the origin and the line.
RuleData read_rule_file(const std::string& name, const std::vector<RuleText>& texts);

}  // namespace vivace::detail
