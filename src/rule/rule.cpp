#include "vivace/rule.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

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

// Counts never begin with two letters, but for an empty half as in BS23 or BV.
bool is_word(std::string_view text) {
  return text.size() > 2 && std::ranges::all_of(text.substr(0, 3), absl::ascii_isalpha) &&
         text != "bsh" && text != "bsv";
}

// A way of writing rules. Both functions take text without spaces.
struct Notation {
  const char* description;
  // Takes the text in lower case.
  bool (*recognizes)(std::string_view lower);
  // Null for a family that Vivace only knows well enough to refuse by name.
  detail::RuleData (*parse)(const std::string& text);
};

// In the order in which they are asked. The last takes whatever is left.
constexpr auto notations = std::to_array<Notation>({
    {"a map", [](std::string_view lower) { return lower.starts_with("map"); },
     [](const std::string& text) { return detail::parse_map(text.substr(3)); }},
    {"a Wolfram rule",
     [](std::string_view lower) { return lower.starts_with('w') && is_digit_at(lower, 1); },
     [](const std::string& text) { return detail::parse_wolfram(text.substr(1)); }},
    {"a multi-state rule",
     [](std::string_view lower) {
       return lower.ends_with("history") || lower.ends_with("super") ||
              lower.ends_with("investigator");
     },
     nullptr},
    {"a Larger than Life rule",
     [](std::string_view lower) {
       return lower.starts_with('r') && is_digit_at(lower, 1) && std::ranges::count(lower, ',') > 0;
     },
     nullptr},
    {"a Generations rule",
     [](std::string_view lower) {
       return std::ranges::count(lower, '/') == 2 ||
              (lower.starts_with('g') && is_digit_at(lower, 1));
     },
     nullptr},
    {"a rule table or an unknown name", is_word, nullptr},
    {"births and survivals", [](std::string_view /*lower*/) { return true; },
     [](const std::string& text) { return detail::parse_counts(absl::AsciiStrToLower(text)); }},
});

detail::RuleData parse(std::string_view original) {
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
  const Notation& notation =
      *std::ranges::find_if(notations, [&](const auto& each) { return each.recognizes(lower); });
  if (notation.parse == nullptr) {
    throw InputError(
        fmt::format("it is {}, and Vivace runs two-state rules on the 3 x 3 neighbourhood",
                    notation.description));
  }
  return notation.parse(text);
}

}  // namespace

const detail::RuleData& detail::data_of(const Rule& rule) noexcept {
  static const RuleData life{TwoStateRule{life_table}, "B3/S23"};
  return rule.data_ ? *rule.data_ : life;
}

const std::string& Rule::name() const noexcept { return detail::data_of(*this).name; }

bool Rule::next(unsigned neighborhood) const noexcept {
  return detail::look_up(detail::table_of(*this), neighborhood % detail::neighborhood_count);
}

bool operator==(const Rule& left, const Rule& right) noexcept {
  return detail::data_of(left).family == detail::data_of(right).family;
}

Rule::Rule(std::string_view text) try
    : data_(std::make_shared<const detail::RuleData>(parse(text))) {
} catch (const InputError& error) {
  throw InputError(
      fmt::format("cannot run the rule {}: {}", detail::quoted_rule(text), error.what()));
}

}  // namespace vivace
