#include "rule/file/rule_file.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "support/text.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline rule::file {
namespace {

using Section = std::vector<RuleLine>;

std::vector<Section> sections_of(const RuleText& file) {
  std::vector<Section> sections;
  std::string_view rest = without_byte_order_mark(file.text);
  for (std::int64_t number = file.first_line; !rest.empty(); ++number) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    const std::string_view line = trim(rest.substr(0, end));
    rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    if (line.starts_with('@')) {
      sections.emplace_back();
    }
    if (!sections.empty()) {
      sections.back().push_back({number, line});
    }
  }
  return sections;
}

// Returns the heading in capitals.
std::string heading_of(const Section& section) {
  const std::string_view line = section[0].text;
  return absl::AsciiStrToUpper(std::string(line.substr(0, line.find_first_of(" \t#"))));
}

bool has_heading(const Section& section, std::initializer_list<std::string_view> headings) {
  return std::ranges::find(headings, heading_of(section)) != headings.end();
}

// The first section with one of these headings; no lines if there is none.
Section section_of(const RuleText& file, std::initializer_list<std::string_view> headings) {
  for (Section& section : sections_of(file)) {
    if (has_heading(section, headings)) {
      return std::move(section);
    }
  }
  return {};
}

std::string text_of(RuleSection lines) {
  std::string text;
  for (const RuleLine& line : lines) {
    text += printable(line.text) + '\n';
  }
  return text;
}

// Merges the texts into one rule file. A section is left out if an earlier text has one with the
// same heading. The descriptions are all kept, up to that of the text which defines the rule,
// because they credit the rule's makers.
std::string joined_file(const std::string& name, const std::vector<RuleText>& texts) {
  std::string title = "@RULE " + name;
  std::string description;
  std::string others;
  std::set<std::string> earlier;
  for (const RuleText& file : texts) {
    const bool is_defined = earlier.contains("@TABLE") || earlier.contains("@TREE");
    const std::vector<Section> sections = sections_of(file);
    for (const Section& section : sections) {
      if (&section == sections.data() && has_heading(section, {"@RULE"})) {
        const std::string_view words = trim(section[0].text.substr(5));
        if (const std::size_t blank = words.find_first_of(" \t"); blank != npos && !is_defined) {
          title += printable(words.substr(blank));
        }
        description += is_defined ? "" : text_of(RuleSection(section).subspan(1));
      } else if (!earlier.contains(heading_of(section)) &&
                 (file.is_users ||
                  has_heading(section, {"@TABLE", "@TREE", "@COLORS", "@NAMES"}))) {
        others += text_of(section);
      }
    }
    std::ranges::transform(sections, std::inserter(earlier, earlier.end()), heading_of);
  }
  return title + '\n' + description + others;
}

std::vector<int> leading_bytes(const RuleLine& line) {
  std::vector<int> numbers;
  for (const std::string_view word : words_of(line.text)) {
    int value = 0;
    if (!absl::SimpleAtoi(std::string(word), &value) || value < 0 || value > 255) {
      break;
    }
    numbers.push_back(value);
  }
  return numbers;
}

// As in Golly, a line that makes no sense is skipped. Colours do not affect how a pattern runs.
void read_colors(RuleSection section, int states, Legend& legend) {
  for (const RuleLine& line : section) {
    const std::vector<int> numbers = leading_bytes(line);
    const auto color_at = [&](int first) {
      return static_cast<std::uint32_t>(numbers[first] << 16 | numbers[first + 1] << 8 |
                                        numbers[first + 2]);
    };
    if (numbers.size() >= 6) {
      for (int state = 1; state < states; ++state) {
        legend.colors[state] = gradient_color(color_at(0), color_at(3), state, states);
      }
    } else if (numbers.size() >= 4 && numbers[0] < states) {
      legend.colors[numbers[0]] = color_at(1);
    }
  }
}

void read_names(RuleSection section, int states, Legend& legend) {
  for (const RuleLine& line : section) {
    const std::vector<int> numbers = leading_bytes(line);
    const std::size_t blank = line.text.find_first_of(" \t");
    if (!numbers.empty() && numbers[0] < states && blank != npos) {
      legend.names[numbers[0]] = printable(trim(line.text.substr(blank)));
    }
  }
}

RuleTree read_definition(RuleSection section, const RuleText& file) try {
  return starts_with_any_case(section[0].text, "@TABLE") ? read_table(section) : read_tree(section);
} catch (const RuleFileError& fault) {
  const std::string message =
      file.origin.empty()
          ? fmt::format("line {}: {}", fault.line, fault.cause)
          : fmt::format("{}:{}: {}", printable(file.origin), fault.line, fault.cause);
  if (fault.is_limit) {
    throw LimitError(message);
  }
  throw InputError(message);
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\ufeff";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

bool is_rule_file(std::string_view text) {
  return starts_with_any_case(trim(without_byte_order_mark(text)), "@RULE");
}

std::string RuleText::name() const {
  const std::vector<RuleLine> section = section_of(*this, {"@RULE"});
  const std::string_view rest = section.empty() ? "" : trim(section[0].text.substr(5));
  return std::string(rest.substr(0, rest.find_first_of(" \t")));
}

bool RuleText::has_section(std::string_view heading) const {
  return !section_of(*this, {heading}).empty();
}

RuleData read_rule_file(const std::string& name, const std::vector<RuleText>& texts) {
  const auto first_section = [&](std::string_view heading) {
    const auto file =
        std::ranges::find_if(texts, [&](auto& each) { return each.has_section(heading); });
    return file == texts.end() ? std::vector<RuleLine>() : section_of(*file, {heading});
  };
  const auto file = std::ranges::find_if(texts, &RuleText::defines_rule);
  if (file == texts.end()) {
    throw InputError(fmt::format("{} has no @TABLE or @TREE", texts[0].origin.empty()
                                                                  ? "its @RULE"
                                                                  : printable(texts[0].origin)));
  }
  RuleTree tree = read_definition(section_of(*file, {"@TABLE", "@TREE"}), *file);
  Legend legend;
  read_colors(first_section("@COLORS"), tree.states, legend);
  read_names(first_section("@NAMES"), tree.states, legend);
  return {.family = std::move(tree),
          .name = name,
          .legend = std::move(legend),
          .file = joined_file(name, texts)};
}

}  // namespace vivace::detail::inline rule::file
