#include "vivace/rule.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rule/rule_text.hpp"
#include "rule/spellings.hpp"
#include "vivace/error.hpp"

namespace vivace {
namespace {

using Name = std::pair<std::string_view, std::string_view>;

// In lower case, without spaces or punctuation.
constexpr auto rule_names = std::to_array<Name>({
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conwayslife", "b3/s23"},
    {"highlife", "b36/s23"},
    {"seeds", "b2/s"},
    {"dayandnight", "b3678/s34678"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"drylife", "b37/s23"},
    {"pedestrianlife", "b38/s23"},
    {"eightlife", "b3/s238"},
    {"honeylife", "b38/s238"},
    {"34life", "b34/s34"},
    {"longlife", "b345/s5"},
    {"antilife", "b0123478/s01234678"},
    {"replicator", "b1357/s1357"},
    {"fredkin", "b1357/s02468"},
    {"diamoeba", "b35678/s5678"},
    {"2x2", "b36/s125"},
    {"morley", "b368/s245"},
    {"move", "b368/s245"},
    {"maze", "b3/s12345"},
    {"mazectric", "b3/s1234"},
    {"coral", "b3/s45678"},
    {"anneal", "b4678/s35678"},
    {"gnarl", "b1/s1"},
    {"serviettes", "b234/s"},
    {"tlife", "b3/s2-i34q"},
    {"justfriends", "b2-a/s12"},
});

bool is_digit_at(std::string_view text, std::size_t index) {
  return index < text.size() && absl::ascii_isdigit(text[index]);
}

// What kind of multi-state rule the text is, or nothing if it looks like a two-state one.
std::string_view multistate_family(std::string_view text) {
  if (text.ends_with("history") || text.ends_with("super") || text.ends_with("investigator")) {
    return "a multi-state rule";
  }
  if (text.starts_with('r') && is_digit_at(text, 1) && text.find(',') != std::string_view::npos) {
    return "a Larger than Life rule";
  }
  if (std::ranges::count(text, '/') == 2 || (text.starts_with('g') && is_digit_at(text, 1))) {
    return "a Generations rule";
  }
  // Counts never begin with two letters, but for an empty half as in BS23 or BV.
  const bool is_word = text.size() > 2 &&
                       std::ranges::all_of(text.substr(0, 3), absl::ascii_isalpha) &&
                       text != "bsh" && text != "bsv";
  return is_word ? "a rule table or an unknown name" : "";
}

detail::ParsedRule parse(std::string_view original) {
  std::string text(original);
  std::erase_if(text, absl::ascii_isspace);
  if (text.empty() || !std::ranges::all_of(text, absl::ascii_isgraph)) {
    throw InputError("expected a rule such as B3/S23");
  }
  if (text.find(':') != std::string::npos) {
    throw InputError("a grid suffix does not belong here");
  }
  const std::string lower = absl::AsciiStrToLower(text);
  const std::string bare =
      absl::StrReplaceAll(lower, {{"-", ""}, {"_", ""}, {"'", ""}, {"&", "and"}});
  if (const auto* named = std::ranges::find(rule_names, bare, &Name::first);
      named != rule_names.end()) {
    return detail::parse_counts(named->second);
  }
  if (lower.starts_with("map")) {
    return detail::parse_map(text.substr(3));
  }
  if (lower.starts_with('w') && is_digit_at(lower, 1)) {
    return detail::parse_wolfram(lower.substr(1));
  }
  if (const std::string_view family = multistate_family(lower); !family.empty()) {
    throw InputError(fmt::format(
        "it is {}, and Vivace runs two-state rules on the 3 x 3 neighbourhood", family));
  }
  return detail::parse_counts(lower);
}

}  // namespace

Rule::Rule() : table_(detail::life_table), name_("B3/S23") {}

Rule::Rule(std::string_view text) try : table_() {
  detail::ParsedRule parsed = parse(text);
  table_ = parsed.table;
  name_ = std::move(parsed.name);
} catch (const InputError& error) {
  throw InputError(
      fmt::format("cannot run the rule {}: {}", detail::quoted_rule(text), error.what()));
}

}  // namespace vivace
