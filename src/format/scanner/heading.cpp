#include "format/scanner/heading.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/ranges.h>

#include <charconv>

#include "support/text.hpp"

namespace vivace::detail::format::scanner {
namespace {

constexpr auto size_words =
    std::to_array<std::string_view>({"x", "×", "by", "size", "rows", "columns", "cols", "width",
                                     "height", "w", "h", "m", "n", "dimensions", "board", "grid"});

/// For each number of the size lines, its mark, or 0 if it is no side. Rows come first if they can.
std::string marks_of(const std::vector<std::int64_t>& numbers, std::int64_t rows,
                     std::int64_t columns) {
  std::string marks(numbers.size(), '\0');
  if (numbers.size() == 1 && (numbers[0] == rows || numbers[0] == columns)) {
    return {numbers[0] == rows ? Dialect::rows_mark : Dialect::columns_mark};
  }
  for (std::size_t index = 1; index < numbers.size(); ++index) {
    const std::pair sides{numbers[index - 1], numbers[index]};
    if (sides == std::pair(rows, columns) || sides == std::pair(columns, rows)) {
      marks[sides.first == rows ? index - 1 : index] = Dialect::rows_mark;
      marks[sides.first == rows ? index : index - 1] = Dialect::columns_mark;
      return marks;
    }
  }
  if (!numbers.empty()) {
    throw InputError(fmt::format(
        "the size above the board is '{}', but the board has {} rows and {} columns{}",
        fmt::join(numbers, " "), rows, columns,
        columns == 2 ? "; if the pairs are live cells, add the option 'read_as=coordinates'" : ""));
  }
  return marks;
}

}  // namespace

Heading::Heading(std::string_view line) : text(trim(line).substr(0, 100)) {
  // A spreadsheet fills the line with separators.
  std::string_view rest = std::string_view(text).substr(0, text.find_last_not_of(",;\t") + 1);
  for (std::size_t digit = 0; (digit = rest.find_first_of("0123456789")) != npos;) {
    gaps.emplace_back(rest.substr(0, digit));
    const auto [end, fault] =
        std::from_chars(&rest[digit], rest.data() + rest.size(), numbers.emplace_back());
    if (fault != std::errc() || (rest[digit] == '0' && end > &rest[digit] + 1)) {
      return;
    }
    rest.remove_prefix(end - rest.data());
  }
  gaps.emplace_back(rest);
  const std::vector<std::string> words =
      absl::StrSplit(absl::AsciiStrToLower(absl::StrJoin(gaps, " ")),
                     absl::ByAnyChar(" \t,;:=()\""), absl::SkipEmpty());
  has_words = !words.empty();
  const auto is_size_word = [](const std::string& word) {
    return std::ranges::count(size_words, word) != 0;
  };
  const auto is_side = [](std::int64_t number) {
    return number > 0 && number <= Topology::max_side;
  };
  if (numbers.size() == 1 && words.size() == 1 && !is_size_word(words[0])) {
    kind = words[0] == "generation" || words[0] == "gen" ? Kind::generation : Kind::title;
  } else if (!numbers.empty() && numbers.size() <= 4 && std::ranges::all_of(words, is_size_word) &&
             std::ranges::all_of(numbers, is_side) &&
             (gaps[0] + gaps.back()).find_first_of("xX") == npos) {
    kind = numbers.size() == 1 && has_words && (words.back() == "board" || words.back() == "grid")
               ? Kind::title
               : Kind::size;
  }
}

void report_title(const Heading& heading, const Context& context) {
  context.notice(fmt::format("{} is a heading, and is skipped", quote(heading.text)));
}

void read_headings(const std::vector<Heading>& headings, std::int64_t rows, std::int64_t columns,
                   Dialect& dialect, const Context& context) {
  std::vector<std::int64_t> sides;
  for (const Heading& heading : headings) {
    if (heading.kind != Heading::Kind::size) {
      continue;
    }
    if (!sides.empty() && !heading.has_words && (sides.size() > 1 || heading.numbers.size() > 1)) {
      throw InputError(
          fmt::format("{} is neither a row of the board nor its size", quote(heading.text)));
    }
    sides.insert(sides.end(), heading.numbers.begin(), heading.numbers.end());
  }
  const std::string marks = marks_of(sides, rows, columns);
  std::string text;
  auto next_mark = marks.begin();
  for (const Heading& heading : headings) {
    if (heading.kind == Heading::Kind::title) {
      report_title(heading, context);
      continue;
    }
    const bool is_generation = heading.kind == Heading::Kind::generation;
    dialect.generation = is_generation ? Integer(heading.numbers[0]) : dialect.generation;
    for (std::size_t index = 0; index < heading.numbers.size(); ++index) {
      const char mark = is_generation ? Dialect::generation_mark : *next_mark++;
      text += heading.gaps[index] +
              (mark != 0 ? std::string(1, mark) : std::to_string(heading.numbers[index]));
    }
    text += heading.gaps.back() + '\n';
  }
  dialect.start.insert(0, text);
}

}  // namespace vivace::detail::format::scanner
