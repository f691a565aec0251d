#include "format/table_row.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>

#include "support/text.hpp"

namespace vivace::detail {
namespace {

/// Enough to tell a heading from a row, however long the line.
constexpr std::size_t surveyed_fields = 1000;

/// Trims no-break spaces too, which come with tables copied from web pages.
std::string_view unpadded(std::string_view text) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  for (text = trim(text); text.starts_with(no_break_space); text = trim(text)) {
    text.remove_prefix(no_break_space.size());
  }
  for (; text.ends_with(no_break_space); text = trim(text)) {
    text.remove_suffix(no_break_space.size());
  }
  return text;
}

std::optional<double> parse_number(std::string_view field) {
  field.remove_prefix(field.starts_with('+') ? 1 : 0);
  std::array<char, 64> text{};
  // `01` and `001` are digits that have lost their separator, rather than ways to write 1.
  if (field.size() > text.size() ||
      (field.size() > 1 && field[0] == '0' && absl::ascii_isdigit(field[1]))) {
    return std::nullopt;
  }
  char* const end = std::replace_copy(field.begin(), field.end(), text.data(), ',', '.');
  double value = 0;
  const auto parsed = std::from_chars(text.data(), end, value);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

/// The other cell, spelled like `cell`.
std::string opposite(std::string_view cell) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 3> words = {
      {{"false", "true"}, {"False", "True"}, {"FALSE", "TRUE"}}};
  for (const auto& [dead, alive] : words) {
    if (cell == dead || cell == alive) {
      return std::string(cell == dead ? alive : dead);
    }
  }
  std::string other(cell);
  other[0] = other[0] == '0' ? '1' : '0';
  return other;
}

}  // namespace

Fields::Fields(std::string_view line, char separator)
    : rest_(separator == ' ' || separator == no_separator ? unpadded(line) : line),
      separator_(separator),
      done_(rest_.empty()) {}

std::string_view Fields::next() {
  if (separator_ == no_separator) {
    const std::string_view field = rest_.substr(0, 1);
    rest_.remove_prefix(1);
    done_ = rest_.empty();
    return field;
  }
  std::size_t length = 0;
  for (bool is_quoted = false; length < rest_.size(); ++length) {
    const char byte = rest_[length];
    is_quoted = is_quoted != (byte == '"');
    if (!is_quoted && (byte == separator_ || (separator_ == ' ' && byte == '\t'))) {
      break;
    }
  }
  std::string_view field = rest_.substr(0, length);
  done_ = length == rest_.size();
  rest_.remove_prefix(done_ ? length : length + 1);
  if (separator_ == ' ') {
    rest_ = trim(rest_);
  }
  if (field.size() == 1 && field[0] > ' ') {
    return field;
  }
  field = unpadded(field);
  if (field.size() >= 2 && field.front() == field.back() && (field[0] == '"' || field[0] == '\'')) {
    field = unpadded(field.substr(1, field.size() - 2));
  }
  return field;
}

std::optional<bool> parse_cell(std::string_view field) {
  if (field.size() == 1) {
    return field[0] == '0' || field[0] == '1' ? std::optional(field[0] == '1') : std::nullopt;
  }
  if (equals_any_case(field, "true") || equals_any_case(field, "false")) {
    return equals_any_case(field, "true");
  }
  const std::optional<double> value = parse_number(field);
  return value == 0.0 || value == 1.0 ? std::optional(value == 1.0) : std::nullopt;
}

char separator_of(std::string_view line) {
  line = unpadded(line);
  // A comma beside another separator is a decimal comma, unless a tab merely pads it.
  for (const char separator : {';', '|', line.find(",\t") == npos ? '\t' : ',', ',', ' '}) {
    if (line.find(separator) != npos) {
      return separator;
    }
  }
  return line.size() > 1 && parse_cell(Fields(line, ' ').next()) ? ' ' : no_separator;
}

RowSurvey::RowSurvey(std::string_view line, char separator) {
  std::size_t first_number = 0;
  bool counts_up = separator != no_separator;
  for (Fields all(line, separator); !all.done() && fields < surveyed_fields;) {
    const std::string_view field = all.next();
    if (field.empty()) {
      margin += fields == 0 ? 1 : 0;
      continue;
    }
    first_number = fields == 0 && field == "1" ? 1 : first_number;
    counts_up = counts_up && field == std::to_string(first_number + fields);
    ++fields;
    if (parse_cell(field)) {
      ++cells;
    } else {
      has_words =
          has_words || (field.find_first_not_of("0123456789") != npos && !parse_number(field));
    }
  }
  is_numbering = counts_up && first_number + fields > 2;
}

Dialect dialect_of(std::string_view line, char separator, std::string_view cell) {
  Dialect dialect{.separator = separator == no_separator ? "" : std::string(1, separator)};
  if ((separator == ',' || separator == ';') && trim(line).find(dialect.separator + ' ') != npos) {
    dialect.separator += ' ';
  }
  const bool alive = parse_cell(cell) == true;
  const std::string other = opposite(cell);
  if (parse_cell(other) == !alive && cell.find(separator) == npos) {
    dialect.alive = alive ? cell : other;
    dialect.dead = alive ? other : cell;
  }
  return dialect;
}

}  // namespace vivace::detail
