// Comments can say things that would change the result: a rule, or a script that adds cells.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/codec.hpp"
#include "format/comments.hpp"
#include "rule/file/rule_file.hpp"

namespace vivace::detail {

/// Gives a notice if a LifeViewer script in the comments would show other cells.
void report_asides(const Reading& reading, const Context& context);

/// A command of such a script that adds or removes cells; empty if there is none.
std::string_view editing_command(std::span<const std::string> comments);

/// For a file that states no rule. Throws InputError if a comment names any but Life, unless the
/// context replaces the rule.
void require_no_rule_in_comments(const Metadata& metadata, const Context& context);

/// The same for a rule file that it embeds.
void require_no_embedded_rule(const std::optional<RuleText>& embedded, const Context& context);

/// Keeps an embedded rule file as comments, unless `rule` carries it.
void keep_unused_rule_file(const std::optional<RuleText>& embedded, const Rule& rule,
                           CommentReader& comments);

/// Whether two texts mean the same rule and grid.
bool is_same_rule(std::string_view first, std::string_view second);

/// For a file that states its rule twice. Throws InputError if the two differ, unless the context
/// replaces the rule.
void require_same_rule(std::string_view first, std::string_view second, const Context& context);

/// For a title or a comment beside a board, which holds no rule. Throws as
/// `require_no_rule_in_comments`, or adds it to `remarks` unless it is empty or a size.
void keep_remark(std::string_view line, std::string& remarks, const Context& context);

}  // namespace vivace::detail
