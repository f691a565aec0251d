#include "format/file_rule.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <array>
#include <utility>

#include "format/comments.hpp"
#include "rule/rule_text.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

/// In History and Super rules it kills its neighbours, which no two-state cell can do.
constexpr std::uint64_t boundary_state = 6;

States take_suffix(std::string_view& name) {
  static constexpr std::array<std::pair<std::string_view, States>, 2> suffixes = {
      {{"history", States::history}, {"super", States::super}}};
  for (const auto& [suffix, states] : suffixes) {
    if (name.size() > suffix.size() &&
        starts_with_any_case(name.substr(name.size() - suffix.size()), suffix)) {
      name.remove_suffix(suffix.size());
      return states;
    }
  }
  return States::two;
}

FileRule parse_name_and_grid(std::string_view name, std::string_view grid, States states) {
  const bool is_life = equals_any_case(name, "life");
  const RuleAndGrid parsed =
      parse_rule_and_grid(fmt::format("{}{}", is_life ? "B3/S23" : name, grid));
  return {parsed.rule, parsed.topology.value_or(Topology()), states};
}

// All of `text` if that is a rule, and otherwise its first word, as in `B36/S23, by Nathan`.
std::string_view leading_rule(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  return is_file_rule(text) ? text : word.substr(0, word.find_last_not_of(".,;") + 1);
}

}  // namespace

FileRule parse_file_rule(std::string_view text, const Context& context) {
  text = trim(text);
  std::string_view name = text.substr(0, text.find(':'));
  const std::string_view grid = text.substr(name.size());
  const States states = take_suffix(name);
  try {
    return parse_name_and_grid(name, grid, states);
  } catch (const InputError&) {
    if (!context.replaces_rule) {
      throw;
    }
    FileRule stand_in = parse_name_and_grid("B3/S23", grid, States::two);
    stand_in.is_known = false;
    return stand_in;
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
  // Without a blank it needs a slash, since `#Rebirth` could end in the name of a rule.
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
  // After a colon a lone word is meant as a rule, even an unknown one. `Rule 3/4` is a heading.
  const std::string_view rest = trim(text.substr(start));
  const std::string_view rule = leading_rule(rest);
  const bool is_stated = text.substr(0, start).find_first_of(":=") != npos;
  const bool is_known = is_file_rule(rule) && (is_stated || absl::ascii_isalpha(rule[0]));
  return is_known || (is_stated && rest.find(' ') == npos) ? std::optional(rule) : std::nullopt;
}

bool is_alive(std::uint64_t state, States states) {
  if (state > static_cast<std::uint64_t>(states)) {
    throw InputError(fmt::format("a cell has state {}, but the rule's states are 0 to {}", state,
                                 static_cast<int>(states)));
  }
  if (state == boundary_state) {
    throw InputError("state 6 ('F') kills its neighbours, so this is not a two-state pattern");
  }
  return state % 2 == 1;
}

void apply_rule(const FileRule& rule, PatternData& data, const Context& context) {
  if (rule.states != States::two) {
    context.notice(fmt::format("read as the two-state rule {}, without the history and markings",
                               rule.rule.name()));
  }
  data.rule = rule.rule;
  data.topology = rule.topology;
}

}  // namespace vivace::detail
