#include "format/scanner/survey.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace vivace::detail {
namespace {

/// Enough to tell a heading from a row, however long the line.
constexpr std::size_t surveyed_fields = 1000;

}  // namespace

bool has_symbol(const std::vector<std::string>& symbols, const std::string& symbol) {
  return std::ranges::count(symbols, symbol) != 0;
}

void add_symbol(std::vector<std::string>& symbols, const std::string& symbol) {
  if (symbols.size() < surveyed_symbols && !has_symbol(symbols, symbol)) {
    symbols.push_back(symbol);
  }
}

std::ptrdiff_t count_sense(const std::vector<std::string>& symbols, Sense sense) {
  return std::ranges::count(symbols, sense, sense_of);
}

bool is_comment(std::string_view line, bool among_digits, std::string_view alive) {
  line = trim(line);
  // A blank must follow the `#`, since a spreadsheet's `#N/A` is a cell gone wrong.
  if (!line.starts_with('#') || !trim(line.substr(1, 1)).empty()) {
    return !among_digits && line.starts_with('!');
  }
  const Survey spaced(line, ' ');
  if (alive.find('#') != npos && spaced.known == spaced.fields && spaced.fields > 1) {
    return false;
  }
  return among_digits || ((spaced.known < spaced.fields || spaced.bits != 0) &&
                          line.find_first_not_of(std::string(plaintext_symbols) + ' ') != npos);
}

bool are_plaintext(const std::vector<std::string>& symbols) {
  return std::ranges::all_of(symbols, [](const std::string& symbol) {
    return symbol.size() == 1 && plaintext_symbols.find(symbol) != npos;
  });
}

Survey::Survey(std::string_view line, char parting, bool has_label, int states)
    : separator(parting) {
  bool counts_up = separator != no_separator;
  std::size_t first_number = 0;
  for (Fields all(line, separator); !all.done() && fields < surveyed_fields;) {
    const std::string_view field = all.next();
    if (field.empty()) {
      margin += fields == 0 && separator != no_separator ? 1 : 0;
      continue;
    }
    first_number = fields == 0 && field == "1" ? 1 : first_number;
    counts_up = counts_up && field == std::to_string(first_number + fields);
    if (fields++ != 0 || !has_label) {
      const std::string symbol = higher_state(field, states) ? "1" : symbol_of(field);
      add_symbol(symbols, symbol);
      bits += int{is_bit(symbol)};
      known += int{sense_of(symbol) != Sense::none};
      has_words = has_words || (!is_bit(symbol) && !is_number(field));
    }
  }
  is_numbering = counts_up && std::cmp_greater(first_number + fields, margin > 0 ? 2 : states);
}

Survey Survey::of(std::string_view line, int states) {
  // With more than ten states, `12` is one cell, as in a table of one column.
  const bool is_one_cell = states > 10 && (is_bit(trim(line)) || higher_state(trim(line), states));
  Survey survey(line, is_one_cell ? ' ' : separator_of(line), false, states);
  if (survey.separator == ' ' && !survey.is_digits() && survey.known < survey.fields) {
    // A drawing whose dead cells are blanks.
    Survey joined(line, no_separator);
    return joined.bits == 0 && joined.is_drawn() && joined.fields != survey.fields ? joined
                                                                                   : survey;
  }
  return survey;
}

bool Survey::is_digits() const {
  return !is_numbering && (2 * bits > fields || (bits > 0 && !has_words));
}

bool Survey::is_drawn() const {
  const bool is_underline = symbols.size() == 1 && symbols[0] == "=";
  const bool is_word = symbols.size() > 3 && !are_plaintext(symbols) && 4 * known < 3 * fields;
  return has_words && !is_word &&
         (2 * known > fields || (symbols.size() <= 2 && fields > 2 && !is_underline));
}

bool Gaps::are_cells(bool is_digits, bool has_label) const {
  const bool is_drawing = separator == no_separator;
  return (rows_differ && !has_label) ||
         (is_drawing ? !is_digits && first_row.find(' ') != npos : are_inside);
}

void Gaps::add(std::string_view line) {
  line = has_margins ? line : line.substr(0, line.find_last_not_of(' ') + 1);
  std::size_t count = 0;
  // A drawing may be indented, and a table may end each row with its separator.
  bool follows_blank = false;
  bool has_begun = separator != no_separator;
  for (Fields fields(line, separator); !fields.done(); ++count) {
    const bool is_blank = fields.next().empty();
    are_inside = are_inside || (follows_blank && !is_blank);
    has_begun = has_begun || !is_blank;
    follows_blank = is_blank && has_begun;
  }
  first_row = width == 0 ? line : first_row;
  const auto are_alike = [](char one, char other) {
    return one == other || (absl::ascii_isdigit(one) && absl::ascii_isdigit(other));
  };
  rows_differ = rows_differ || !std::ranges::equal(line, first_row, are_alike);
  width = std::max(width, count);
}

}  // namespace vivace::detail
