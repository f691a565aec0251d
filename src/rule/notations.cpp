// Tells the ways of writing a rule apart.
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rule/names.hpp"
#include "rule/rule_text.hpp"
#include "rule/spellings.hpp"
#include "support/text.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline rule {
namespace {

bool is_digit_at(std::string_view text, std::size_t index) {
  return index < text.size() && absl::ascii_isdigit(text[index]);
}

// Counts never begin with two letters, but for an empty half as in BS23 or BV.
bool is_word(std::string_view text) {
  return text.size() > 2 && std::ranges::all_of(text.substr(0, 3), absl::ascii_isalpha) &&
         text != "bsh" && text != "bsv";
}

// A map's own digits may hold slashes, but it has one of three lengths.
bool is_generations_map(std::string_view lower) {
  const std::size_t slash = lower.rfind('/');
  const std::size_t length = std::min(lower.find('='), slash);
  return lower.starts_with("map") && slash != npos &&
         (length == 9 || length == 25 || length == 89) && lower.size() <= slash + 4;
}

// A word such as `MapleLeaf` has the shape of a map, but a program that writes maps leaves their
// spare bits 0.
RuleData parse_map_unless_word(std::string_view text) {
  RuleData data = parse_map(text.substr(3));
  if (std::ranges::all_of(text, absl::ascii_isalpha) && !text.starts_with("MAP") &&
      !text.substr(3).starts_with(data.name.substr(3))) {
    throw InputError("it is an unknown name; if it is a map, write MAP in capitals");
  }
  return data;
}

bool is_range_rule(std::string_view lower) {
  const std::size_t range = lower.starts_with('g') ? lower.find_first_not_of("0123456789", 1) : 0;
  return (range < lower.size() && lower[range] == 'r' && is_digit_at(lower, range + 1)) ||
         (is_digit_at(lower, 0) && std::ranges::count(lower, ',') == 4);
}

bool is_generations(std::string_view lower) {
  const std::size_t label = lower.find('g');
  return std::ranges::count(lower, '/') == 2 ||
         (label != npos && is_digit_at(lower, label + 1) && !is_word(lower));
}

// LifeViewer's counts for triangles end in L, or in LE, LV, LI or LO for fewer neighbours.
bool is_triangular(std::string_view lower) {
  const std::size_t mark = lower.find_first_not_of("bscg/_0123456789xyz");
  if (mark == npos || lower[mark] != 'l' || lower.find_first_of("/_0123456789") > mark) {
    return false;
  }
  const std::string_view suffix = lower.substr(mark + 1, lower.find('/', mark) - mark - 1);
  return suffix.size() <= 1 && suffix.find_first_not_of("evio") == npos;
}

[[noreturn]] RuleData refuse_triangular(std::string_view /*text*/) {
  throw InputError(
      "its L means a grid of triangles, which Vivace runs only in the notation of Larger than "
      "Life, as in R1,C0,S3-4,B4-6,NL");
}

// A way of writing rules. Both functions take text without spaces.
struct Notation {
  // Takes the text in lower case.
  bool (*recognizes)(std::string_view lower);
  RuleData (*parse)(std::string_view text);
};

// In the order in which they are asked. The last takes almost anything.
constexpr auto notations = std::to_array<Notation>({
    {is_generations_map,
     [](std::string_view text) { return parse_generations_map(text.substr(3)); }},
    {[](std::string_view lower) { return lower.starts_with("map"); }, parse_map_unless_word},
    {[](std::string_view lower) { return lower.starts_with('w') && is_digit_at(lower, 1); },
     [](std::string_view text) { return parse_wolfram(text.substr(1)); }},
    {is_range_rule, parse_range_rule},
    {is_triangular, refuse_triangular},
    {is_generations, parse_generations},
    {[](std::string_view lower) { return !is_word(lower); },
     [](std::string_view text) { return parse_counts(absl::AsciiStrToLower(std::string(text))); }},
});

// Nothing for a word that may name a file.
std::optional<RuleData> parse_plain(const std::string& text) {
  if (const auto counts = rule_with_reserved_name(text)) {
    return parse_counts(*counts);
  }
  const std::string lower = absl::AsciiStrToLower(text);
  const auto notation =
      std::ranges::find_if(notations, [&](auto& each) { return each.recognizes(lower); });
  return notation != notations.end() ? std::optional(notation->parse(text)) : std::nullopt;
}

std::optional<RuleData> parse_notation(const std::string& text) {
  const auto [base, suffix] = split_overlay(text);
  if (suffix.empty()) {
    return parse_plain(text);
  }
  std::optional<RuleData> plain = parse_plain(std::string(base));
  return plain ? std::optional(parse_overlay(rule_of(std::move(*plain)), suffix)) : std::nullopt;
}

// A rule by one of the names that yield to a user's rule file.
std::optional<RuleData> parse_usual_name(const std::string& text, const file::RuleSearch& search) {
  if (file::is_defined_by_user(text, search)) {
    return std::nullopt;
  }
  const auto [base, suffix] = split_overlay(text);
  const auto spelling = rule_with_usual_name(base);
  if (!spelling) {
    return von_neumann_rule(text);
  }
  if (!suffix.empty() && file::is_defined_by_user(base, search)) {
    throw InputError(fmt::format("{} cannot follow the name of a rule file", suffix));
  }
  return parse_notation(std::string(*spelling).append(suffix));
}

// Only such names are written into headers and JSON, where they need no escapes.
bool may_name_file(std::string_view text) {
  constexpr std::size_t longest = 200;
  return !text.empty() && text.size() <= longest && std::ranges::all_of(text, [](char byte) {
    return absl::ascii_isalnum(byte) || std::string_view("_-+.()'/\\").find(byte) != npos;
  });
}

RuleData parse_file_text(std::string_view text) {
  if (text.size() > file::max_rule_file_bytes) {
    throw LimitError("the text is over the limit of 16 MiB for a rule file");
  }
  const file::RuleText file{std::string(text)};
  const std::string name = file.name();
  // A pattern file names its rule, and would be read with the other one.
  if (name.find_first_of("/\\") != npos || !names_rule_file(name)) {
    throw InputError("@RULE needs a name of letters, digits and dashes that is no other rule's");
  }
  return file::read_rule_file(name, {file});
}

[[noreturn]] void throw_unknown(const std::string& name) {
  if (!may_name_file(name) || name.find_first_of("/\\") != npos || name.ends_with(".rule")) {
    throw InputError(
        "a rule goes by its name alone, with no folder or .rule; the option 'rules' names a "
        "folder");
  }
  throw InputError(fmt::format(
      "it is an unknown name, and no file {}.rule was found; the option 'rules' or VIVACE_RULES "
      "names a folder of them, or its text may follow an RLE's '!'",
      name));
}

// Golly would run a user's `Maze.rule`, where the name has always meant a two-state rule here.
void require_no_namesake(const std::string& name, const file::RuleSearch& search) {
  const auto counts = rule_with_reserved_name(name);
  if (!counts || equals_any_case(name, "life") || !may_name_file(name) ||
      !file::is_defined_by_user(name, search)) {
    return;
  }
  const Rule known = rule_of(parse_counts(*counts));
  const Rule own = rule_of(file::find_rule_file(name, search).value());
  for (unsigned cells = 0; cells < 512; ++cells) {
    if (own.states() != 2 || own.next(cells) != known.next(cells)) {
      throw InputError(fmt::format(
          "it is the name of {0}, and also of a rule file that differs; rename that, or write {0}",
          known.name()));
    }
  }
}

RuleData parse_rule(std::string_view original, const file::RuleSearch& search) {
  std::string text(original);
  std::erase_if(text, absl::ascii_isspace);
  if (text.empty() || !std::ranges::all_of(text, absl::ascii_isgraph)) {
    throw InputError("expected a rule such as B3/S23");
  }
  if (text.starts_with('@')) {
    throw InputError("the text of a rule file begins with @RULE and its name");
  }
  if (text.find(':') != npos) {
    throw InputError(
        "a grid suffix, from the ':' on, does not belong here: leave it out, and choose the edges "
        "separately");
  }
  require_no_namesake(text, search);
  std::exception_ptr fault;
  try {
    if (std::optional<RuleData> data = parse_notation(text)) {
      return std::move(*data);
    }
  } catch (const InputError&) {
    fault = std::current_exception();
  }
  if (std::optional<RuleData> data = parse_usual_name(text, search)) {
    return std::move(*data);
  }
  if (auto data = may_name_file(text) ? file::find_rule_file(text, search) : std::nullopt) {
    return std::move(*data);
  }
  if (fault && !text.starts_with('.') && !text.ends_with(".rule")) {
    std::rethrow_exception(fault);
  }
  throw_unknown(text);
}

}  // namespace

std::pair<std::string_view, std::string_view> split_overlay(std::string_view name) {
  for (const std::string_view suffix : {"History", "Super", "Investigator"}) {
    if (name.size() > suffix.size() &&
        equals_any_case(name.substr(name.size() - suffix.size()), suffix)) {
      return {name.substr(0, name.size() - suffix.size()), suffix};
    }
  }
  return {name, ""};
}

bool names_rule_file(std::string_view name) try {
  return may_name_file(name) && !parse_plain(std::string(split_overlay(name).first));
} catch (const InputError&) {
  return true;
}

Rule find_rule(std::string_view text, const file::RuleSearch& search) {
  const bool is_file = file::is_rule_file(text);
  const auto message = [&](const Error& error) {
    return fmt::format(
        "cannot run the rule {}: {}",
        quoted_rule(is_file ? file::RuleText{std::string(text.substr(0, 4096))}.name() : text),
        error.what());
  };
  try {
    return rule_of(is_file ? parse_file_text(text) : parse_rule(text, search));
  } catch (const InputError& error) {
    throw InputError(message(error));
  } catch (const LimitError& error) {
    throw LimitError(message(error));
  }
}

}  // namespace vivace::detail::inline rule
