// Checks for comments that would change the result if they were obeyed: a comment that names a
// rule, or a LifeViewer script that edits the cells.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/codec.hpp"
#include "format/comments.hpp"
#include "rule/file/rule_file.hpp"

namespace vivace::detail::format {

/// Gives a notice if a LifeViewer script in the comments would show other cells.
void report_asides(const Reading& reading, const Context& context);

/// The first command in a LifeViewer script that adds or removes cells. Empty if there is none.
std::string_view editing_command(std::span<const std::string> comments);

/// Call this for a file that states no rule. Throws InputError if a comment names a rule other than
/// Life, unless the caller has chosen the rule.
void require_no_rule_in_comments(const Metadata& metadata, const Context& context);

/// The same check for a rule file that is embedded in the pattern file.
void require_no_embedded_rule(const std::optional<rule::file::RuleText>& embedded,
                              const Context& context);

/// Keeps an embedded rule file as comments, unless it is the file of `rule`, which keeps it.
void keep_unused_rule_file(const std::optional<rule::file::RuleText>& embedded, const Rule& rule,
                           CommentReader& comments);

/// Whether two texts mean the same rule and grid.
bool is_same_rule(std::string_view first, std::string_view second);

/// Call this for a file that states its rule twice. Throws InputError if the two rules differ,
/// unless the caller has chosen the rule.
void require_same_rule(std::string_view first, std::string_view second, const Context& context);

/// Adds a title or a comment from beside a board to `remarks`, unless the line is empty or gives a
/// size or a generation. A board states no rule, so this also calls `require_no_rule_in_comments`.
void keep_remark(std::string_view line, std::string& remarks, const Context& context);

}  // namespace vivace::detail::format
