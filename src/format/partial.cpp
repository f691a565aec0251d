// Reads a partial pattern: a drawing, or a file of Logic Life Search. Both have a block of rows for
// each generation. A drawing has a symbol for each cell, and the other has a word.
#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "format/comments.hpp"
#include "format/file_rule.hpp"
#include "format/input.hpp"
#include "pattern/partial_data.hpp"
#include "support/text.hpp"

namespace vivace {
namespace detail::format {
namespace {

// Spreadsheets add the last three.
constexpr std::string_view partial_separators = " \t,;\"";
constexpr std::string_view drawing_symbols = "Oo.?= \t,;\"";

// Eight bytes for each of the most cells that there may be.
constexpr std::size_t most_partial_bytes = 8 * PartialPattern::max_cells;

bool has_only(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == npos;
}

bool has_any(std::string_view text, std::string_view wanted) {
  return text.find_first_of(wanted) != npos;
}

std::string_view without_comment(std::string_view line) {
  const std::string_view text = trim(line);
  return text.starts_with('!') || text.starts_with("sep=") || is_fence(text)
             ? ""
             : line.substr(0, line.find('#'));
}

// The text of a comment or a title.
std::string_view without_margins(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t\"#!"), line.size()));
  return line.substr(0, line.find_last_not_of(partial_separators) + 1);
}

// Words, such as `Generation 1`, and not a row with a mistake in it, such as `..XX.`.
bool is_drawing_title(std::string_view line) {
  return !has_any(line.substr(0, line.find_last_not_of(partial_separators)), ".?$") &&
         std::ranges::any_of(line, [](char symbol) {
           return absl::ascii_isalpha(symbol) && !has_any("OoXxb", {&symbol, 1});
         });
}

// Such as `Generation 2` or `gen 2`, which begins a generation even with no empty line before it.
bool names_generation(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_last_not_of("0123456789:= ") + 1);
  return word != text && (equals_any_case(word, "generation") || equals_any_case(word, "gen"));
}

// The rule that a comment or a title states, as any of the pattern formats would state it.
std::optional<std::string_view> rule_in_remark(std::string_view line) {
  if (has_tag(line, 'R') || has_tag(line, 'r')) {
    return tagged_rule(line, line[1]);
  }
  const std::string_view text = without_margins(has_tag(line, 'C') ? line.substr(2) : line);
  return starts_with_any_case(text, "B") && has_any(text, "/") && is_file_rule(text)
             ? text
             : labelled_rule(text);
}

// As in `O,,?`. Separators after the last cell are only a spreadsheet's padding.
bool has_empty_field(std::string_view row) {
  bool is_empty = true;
  for (const char symbol : row.substr(0, row.find_last_not_of(partial_separators))) {
    const bool ends_field = symbol == ',' || symbol == ';';
    if (ends_field && is_empty) {
      return true;
    }
    is_empty = ends_field || (is_empty && has_any(partial_separators, {&symbol, 1}));
  }
  return false;
}

// In the other format `O` could be a variable, but one of the other symbols settles it.
bool is_drawing(std::string_view text) {
  bool has_only_symbols = true;
  while (!text.empty()) {
    const std::string_view row = without_comment(take_line(text));
    if (has_only(row, drawing_symbols) && has_any(row, ".?=")) {
      return true;
    }
    has_only_symbols = has_only_symbols && has_only(row, drawing_symbols);
  }
  return has_only_symbols;
}

class PartialReader {
 public:
  explicit PartialReader(bool is_drawing) : is_drawing_(is_drawing) {}

  void read_line(std::string_view line) {
    const std::string_view row = without_comment(line);
    const bool is_heading = names_generation(without_margins(line));
    const bool is_blank = has_only(row, partial_separators);
    if (!is_blank && !is_heading && !(is_drawing_ && is_drawing_title(row))) {
      return read_row(row);
    }
    if (is_drawing_ && has_only(line, "#.?") && has_any(line, "?")) {
      throw InputError("# begins a comment; draw a live cell as O");
    }
    if (const std::optional<std::string_view> name = rule_in_remark(line)) {
      read_rule(*name);
    }
    // Any other comment among the rows does not end a generation.
    if (is_heading || !is_blank || row.size() == line.size()) {
      end_generation();
    }
  }

  PartialPattern finish() {
    end_generation();
    if (data_.cells.empty()) {
      throw InputError("there are no cells; draw them with O, ., ? and =");
    }
    if (variables_.size() == 1 && variables_.contains("O")) {
      throw InputError("beside 0, 1 and *, the letter O would be a variable; write 1 for alive");
    }
    return PartialPattern(std::move(data_));
  }

 private:
  void read_rule(std::string_view name) {
    const Rule rule(name);
    if (std::exchange(has_rule_, true) && rule != data_.rule) {
      throw InputError("this is a second rule, and differs from the first");
    }
    data_.rule = rule;
  }

  void read_row(std::string_view row) {
    if (has_empty_field(row)) {
      throw InputError("a cell is left empty, so it is unclear whether it is dead or unknown");
    }
    const std::size_t before = data_.cells.size();
    const std::vector<std::string> words = absl::StrSplit(
        std::string(row), absl::ByAnyChar(std::string(partial_separators)), absl::SkipEmpty());
    for (const std::string_view word : words) {
      if (is_drawing_) {
        std::ranges::for_each(word, [&](char symbol) { data_.add(drawn_cell(symbol, row)); });
      } else {
        data_.add(named_cell(word, words.size() == 1));
      }
    }
    const auto width = static_cast<std::int64_t>(data_.cells.size() - before);
    if (data_.width != 0 && width != data_.width) {
      throw InputError(fmt::format("this row has {} cells, but the first has {}{}", width,
                                   data_.width, is_drawing_ ? "" : "; a title must begin with #"));
    }
    data_.width = width;
    ++rows_;
  }

  void end_generation() {
    if (rows_ != 0 && data_.height != 0 && rows_ != data_.height) {
      throw InputError(fmt::format(
          "the generation that ends here has {} rows, but the first has {}; an empty line or a "
          "title ends a generation",
          rows_, data_.height));
    }
    data_.height = std::max(data_.height, std::exchange(rows_, 0));
  }

  static PartialCell drawn_cell(char symbol, std::string_view row) {
    using enum PartialCell::Kind;
    if (!has_any(drawing_symbols, {&symbol, 1})) {
      throw InputError(fmt::format(
          "{} is not a row of O for alive, . for dead, ? for unknown and = for unchanging",
          quote(trim(row))));
    }
    return symbol == '?'   ? PartialCell{unknown}
           : symbol == '=' ? PartialCell{unchanging}
                           : PartialCell::known(symbol != '.');
  }

  PartialCell named_cell(std::string_view word, bool is_whole_row) {
    std::string_view name = word.substr(0, word.find_last_not_of('\'') + 1);
    PartialCell cell{.kind = PartialCell::Kind::named, .obeys_rule = name == word};
    for (; name.starts_with('-'); name.remove_prefix(1)) {
      cell.is_opposite = !cell.is_opposite;
    }
    const bool is_known = name == "0" || name == "1";
    if (is_known && word.starts_with('-')) {
      throw InputError(fmt::format("{} is unclear; write 0, 1, or * for unknown", quote(word)));
    }
    // Any other word would be a variable, but these are cells run together, or another format.
    if (name.empty() || has_any(name, "$.?=[]{}") ||
        !std::ranges::all_of(name, absl::ascii_isgraph) ||
        (name.size() > 1 && (has_any(name, "*") || (is_whole_row && has_only(name, "01"))))) {
      throw InputError(
          fmt::format("cannot read {} in this row; either draw with O . ? and =, or write 0, 1, * "
                      "and names with spaces between, as Logic Life Search does",
                      quote(word)));
    }
    if (name == "*") {
      cell.kind = PartialCell::Kind::unknown;
    } else if (is_known) {
      cell.is_opposite = name == "1";
    } else {
      cell.variable = variables_.try_emplace(std::string(name), data_.variables).first->second;
      data_.variables = std::max(data_.variables, cell.variable + 1);
    }
    return cell;
  }

  bool is_drawing_;
  bool has_rule_ = false;
  PartialData data_;
  absl::flat_hash_map<std::string, std::int32_t> variables_;
  /// The rows so far of the generation that is being read.
  std::int64_t rows_ = 0;
};

PartialPattern read_partial(ByteSource source, const std::string& name) {
  Input input(std::move(source), most_partial_bytes);
  std::int64_t line = 0;
  const auto place = [&] {
    const std::int64_t number = line == 0 ? input.line() : line;
    return name.empty() ? fmt::format("line {}", number) : fmt::format("{}:{}", name, number);
  };
  return located(place, [&] {
    if (input.is_binary()) {
      throw InputError("a partial pattern is text, and this is not");
    }
    require_text(input);
    std::string text;
    for_each_line(input, [&](std::string_view each) {
      if (text.size() + each.size() > most_partial_bytes) {
        throw LimitError("a partial pattern has at most 32 MiB of text");
      }
      text += with_plain_spaces(each) + '\n';
    });
    PartialReader reader(is_drawing(text));
    for (std::string_view rest = text; !rest.empty();) {
      ++line;
      reader.read_line(take_line(rest));
    }
    return reader.finish();
  });
}

}  // namespace
}  // namespace detail::format

PartialPattern parse_partial(std::string_view text) {
  return detail::format::read_partial(detail::format::text_source(text), "");
}

PartialPattern load_partial(const std::filesystem::path& path, const Control& control) {
  detail::Task task(control);
  const std::string name = detail::printable(path == "-" ? "standard input" : path.string());
  return detail::format::read_partial(detail::format::file_source(path, name, task), name);
}

}  // namespace vivace
