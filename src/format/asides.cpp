#include "format/asides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "format/file_rule.hpp"
#include "format/scanner/fields.hpp"
#include "format/scanner/heading.hpp"
#include "rule/family.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

// LifeViewer's commands that add or remove cells.
constexpr std::array<std::string_view, 3> editing_commands{"PASTE", "RANDOMIZE", "KILLGLIDERS"};

// After the word `Rule`, in a line such as `#R B36/S23` that its format does not heed, or alone.
std::optional<std::string_view> rule_in_comment(std::string_view comment) {
  for (const char letter : {'r', 'R'}) {
    if (const auto rule = tagged_rule(comment, letter); rule && is_file_rule(*rule)) {
      return trim(*rule);
    }
  }
  // Counts of births and survivals are a rule's, even one that Vivace does not know.
  constexpr std::string_view label = "rule ";
  const std::string_view word =
      trim(comment.substr(starts_with_any_case(comment, label) ? label.size() : 0));
  const bool has_counts = starts_with_any_case(word, "B") &&
                          word.find_first_of("012345678/") == 1 &&
                          (word.find("/S") != npos || word.find("/s") != npos);
  return has_counts && word.find(' ') == npos ? word : labelled_rule(comment);
}

}  // namespace

std::string_view editing_command(std::span<const std::string> comments) {
  bool is_in_script = false;  // Between `[[` and `]]`, over any number of lines.
  for (std::string_view text : comments) {
    while (!(text = trim(text)).empty()) {
      const std::string_view word = text.substr(0, text.find_first_of(" \t"));
      text.remove_prefix(word.size());
      if (is_in_script && std::ranges::count(editing_commands, word) != 0) {
        return word;
      }
      is_in_script = word == "[[" || (is_in_script && word != "]]");
    }
  }
  return {};
}

// It is no error, since Vivace saves such comments, and what it saves must open.
void report_asides(const Reading& reading, const Context& context) {
  if (const auto command = editing_command(reading.data.metadata.comments); !command.empty()) {
    context.notice(fmt::format(
        "a LifeViewer script's {} is not run, so the cells differ from those that it shows",
        command));
  }
}

void require_no_rule_in_comments(const Metadata& metadata, const Context& context) {
  if (context.replaces_rule) {
    return;
  }
  const std::string life = Rule().name();
  for (const std::string& comment : metadata.comments) {
    const std::string plain = with_plain_spaces(comment);
    if (const auto rule = rule_in_comment(trim(plain)); rule && !is_same_rule(*rule, life)) {
      throw InputError(
          fmt::format("a comment names the rule {}, but a file that states none is in {}; say "
                      "which with the option 'rule'",
                      quote(*rule), life));
    }
  }
}

void keep_remark(std::string_view line, std::string& remarks, const Context& context) {
  const std::string_view text =
      line.substr(std::min(line.find_first_not_of("#!/ \t"), line.size()));
  require_no_rule_in_comments({.comments = {std::string(text)}}, context);
  if (!scanner::is_empty_row(line) &&
      scanner::Heading(line).kind == scanner::Heading::Kind::title) {
    remarks += printable(line) + '\n';
  }
  if (remarks.size() > Input::head_bytes) {
    throw LimitError("the comments are over the limit of " + describe_bytes(Input::head_bytes));
  }
}

void require_no_embedded_rule(const std::optional<rule::file::RuleText>& embedded,
                              const Context& context) {
  if (embedded && embedded->defines_rule() && !context.replaces_rule) {
    throw InputError(
        fmt::format("the file embeds the rule {}, but one that states no rule is in {}; name its "
                    "rule in the header",
                    quote(embedded->name()), Rule().name()));
  }
}

void keep_unused_rule_file(const std::optional<rule::file::RuleText>& embedded, const Rule& rule,
                           CommentReader& comments) {
  if (embedded &&
      !(data_of(rule).has_own_file() && equals_any_case(embedded->name(), rule.name()))) {
    for (std::string_view rest = trim(embedded->text); !rest.empty();) {
      comments.add_text(take_line(rest));
    }
  }
}

bool is_same_rule(std::string_view first, std::string_view second) {
  if (trim(first) == trim(second)) {
    return true;
  }
  if (!is_file_rule(first) || !is_file_rule(second)) {
    return false;
  }
  const auto ignore = [](std::string_view /*notice*/) {};
  const FileRule left = parse_file_rule(first, {0, ignore});
  const FileRule right = parse_file_rule(second, {0, ignore});
  return left.rule == right.rule && left.topology == right.topology;
}

void require_same_rule(std::string_view first, std::string_view second, const Context& context) {
  if (!context.replaces_rule && !is_same_rule(first, second)) {
    throw InputError(
        fmt::format("the file states two rules, {} and {}; say which with the option 'rule'",
                    quote(trim(first)), quote(trim(second))));
  }
}

}  // namespace vivace::detail::format
