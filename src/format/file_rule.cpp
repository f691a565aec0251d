#include "format/file_rule.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "format/comments.hpp"
#include "rule/names.hpp"
#include "rule/rule_text.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

constexpr std::string_view spelling_label = "In Vivace, rule = ";

FileRule parse_name_and_grid(std::string_view text, const Context& context,
                             std::optional<rule::file::RuleText> embedded) {
  const auto& folders = context.rule_folders;
  const RuleAndGrid parsed =
      parse_rule_and_grid(text, {std::move(embedded), {folders.begin(), folders.end()}});
  return {parsed.rule, parsed.topology.value_or(Topology()), parsed.rule.states()};
}

FileRule stand_in_for(std::string_view text, int states) {
  const std::size_t colon = text.find(':');
  return {.topology = colon == npos ? Topology() : Topology(text.substr(colon)),
          .states = states,
          .is_known = false};
}

// All of `text` if that is a rule, and otherwise its first word, as in `B36/S23, by Nathan`.
std::string_view leading_rule(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  return is_file_rule(text) ? text : word.substr(0, word.find_last_not_of(".,;") + 1);
}

}  // namespace

int FileRule::kept(std::uint64_t state) const {
  if (std::cmp_greater_equal(state, states)) {
    throw InputError(
        fmt::format("a cell has state {}, but the rule's states are 0 to {}", state, states - 1));
  }
  return static_cast<int>(state);
}

FileRule parse_file_rule(std::string_view text, const Context& context,
                         std::optional<rule::file::RuleText> embedded) try {
  return parse_name_and_grid(trim(text), context, std::move(embedded));
} catch (const InputError&) {
  if (!context.replaces_rule) {
    throw;
  }
  return stand_in_for(trim(text), context.states);
}

FileRule await_file_rule(std::string_view text, const Input& input, const Context& context) {
  text = trim(text);
  if (!names_rule_file(text.substr(0, text.find(':'))) ||
      (context.replaces_rule && context.states == 2)) {
    return parse_file_rule(text, context);
  }
  FileRule rule = stand_in_for(text, max_states);
  rule.awaited = text;
  rule.awaited_line = input.line();
  return rule;
}

void resolve_file_rule(FileRule& rule, const std::optional<rule::file::RuleText>& embedded,
                       Input& input, const Context& context) {
  const std::string_view name = std::string_view(rule.awaited).substr(0, rule.awaited.find(':'));
  if (embedded && embedded->defines_rule() && !context.replaces_rule &&
      !equals_any_case(embedded->name(), name)) {
    if (name.empty() && !names_rule_file(embedded->name()) && is_file_rule(embedded->name())) {
      find_rule(embedded->name(), {embedded});  // It throws if a name such as Maze is ambiguous.
    }
    context.notice(fmt::format("the embedded rule {} is not used, since the header's is another",
                               quote(embedded->name())));
  }
  if (!name.empty()) {
    input.blame(rule.awaited_line);
    rule = parse_file_rule(std::string(rule.awaited), context, embedded);
    input.blame(0);
  }
}

bool is_file_rule(std::string_view text) try {
  parse_file_rule(text, {0, [](std::string_view /*notice*/) {}});
  return true;
} catch (const Error&) {
  return false;
}

std::optional<std::string_view> tagged_rule(std::string_view line, char letter) {
  if (has_tag(line, letter)) {
    return line.substr(2);
  }
  if (line.size() <= 2 || line[0] != '#' || line[1] != letter) {
    return std::nullopt;
  }
  // With no blank after the tag, the rule must have a slash. Otherwise a comment such as `#Rebirth`
  // could be taken for a tag and a rule's name.
  const std::string_view rule = leading_rule(line.substr(2));
  return rule.find('/') != npos && is_file_rule(rule) ? std::optional(rule) : std::nullopt;
}

std::optional<std::string_view> labelled_rule(std::string_view text) {
  constexpr std::string_view label = "rule";
  if (!starts_with_any_case(text, label)) {
    return std::nullopt;
  }
  text.remove_prefix(label.size());
  text.remove_prefix(starts_with_any_case(text, "s") ? 1 : 0);
  const std::size_t start = text.find_first_not_of(" \t:=");
  if (start == 0 || start == npos) {
    return std::nullopt;
  }
  // After a colon or `=`, a single word is taken for a rule even if it is unknown. Without one, a
  // rule must begin with a letter, since `Rule 3/4` is a heading.
  const std::string_view rest = trim(text.substr(start));
  const std::string_view rule = leading_rule(rest);
  const bool is_stated = text.substr(0, start).find_first_of(":=") != npos;
  // A known name counts even if it is disputed. If more words follow it, as in `Maze with Rats`,
  // together they name another rule, unless they are a sentence such as `Rules move cells`.
  if (is_rule_name(rule)) {
    const std::string_view after = trim(rest.substr(rule.size()));
    if (after.empty() || !absl::ascii_isalpha(after[0]) || after.starts_with("by ")) {
      return rule;
    }
    return is_stated || absl::ascii_isupper(rule[0]) ? std::optional(rest) : std::nullopt;
  }
  const bool is_known = is_file_rule(rule) && (is_stated || absl::ascii_isalpha(rule[0]));
  return is_known || (is_stated && rest.find(' ') == npos) ? std::optional(rule) : std::nullopt;
}

Rule stand_in_with(int states) { return Rule(fmt::format("//{}", states)); }

void apply_rule(const FileRule& rule, PatternData& data) {
  data.rule = rule.rule.states() < rule.states ? stand_in_with(rule.states) : rule.rule;
  data.topology = rule.topology;
}

std::string rule_in_files(const Pattern& pattern) {
  return name_in_files(pattern.rule()) + pattern.topology().name();
}

Metadata metadata_in_files(const Pattern& pattern, const Context& context) {
  const Rule& rule = pattern.rule();
  const bool is_raised = grid_under(rule, pattern.topology()) != pattern.topology();
  if (is_raised) {
    context.notice("Golly enlarges a grid whose side is under twice the rule's range");
  }
  Metadata metadata = pattern.metadata();
  if (is_raised || name_in_files(rule) != rule.name()) {
    metadata.comments.push_back(
        fmt::format("{}{}{}", spelling_label, rule.name(), pattern.topology().name()));
  }
  return metadata;
}

void restore_spelling(PatternData& data) {
  std::vector<std::string>& comments = data.metadata.comments;
  const auto last =
      std::find_if(comments.rbegin(), comments.rend(),
                   [](const std::string& comment) { return comment.starts_with(spelling_label); });
  if (last == comments.rend()) {
    return;
  }
  try {
    const std::string text = last->substr(spelling_label.size());
    const std::size_t colon = text.find(':');
    const Rule rule(text.substr(0, colon));
    const Topology grid = colon == npos ? Topology() : Topology(text.substr(colon));
    if (rule == data.rule && grid_under(rule, grid) == data.topology) {
      data.rule = rule;
      data.topology = grid;
      comments.erase(std::next(last).base());
    }
  } catch (const Error&) {
    return;  // If it does not parse, it stays an ordinary comment.
  }
}

}  // namespace vivace::detail::format
