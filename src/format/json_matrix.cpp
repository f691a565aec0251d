#include "format/json_matrix.hpp"

#include <cmath>
#include <limits>

#include "format/json.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

std::optional<int> integer_in(const Json& cell) {
  if (cell.is_boolean()) {
    return cell.get<bool>() ? 1 : 0;
  }
  if (!cell.is_number()) {
    return std::nullopt;
  }
  const double number = cell.get<double>();
  const bool fits = number == std::floor(number) && number >= std::numeric_limits<int>::min() &&
                    number <= std::numeric_limits<int>::max();
  return fits ? std::optional(static_cast<int>(number)) : std::nullopt;
}

}  // namespace

std::string matrix_json(const IntegerRows& rows) { return json_text(rows); }

std::optional<IntegerRows> json_matrix(std::string_view text) {
  const Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!json.is_array()) {
    return std::nullopt;
  }
  IntegerRows rows;
  for (const Json& row : json) {
    if (!row.is_array()) {
      return std::nullopt;
    }
    rows.emplace_back();
    for (const Json& cell : row) {
      const std::optional<int> value = integer_in(cell);
      if (!value) {
        return std::nullopt;
      }
      rows.back().push_back(*value);
    }
  }
  return rows;
}

std::optional<IntegerRows> last_json_matrix(std::string_view text) {
  // A matrix begins at two opening brackets in a row, and ends at the next two closing ones.
  std::string_view last;
  std::size_t start = npos;
  std::size_t before = npos;
  for (std::size_t at = 0; (at = text.find_first_of("[]", at)) != npos; before = at++) {
    if (before == npos || text[before] != text[at]) {
      continue;
    }
    if (text[at] == '[') {
      start = before;
    } else if (start != npos) {
      last = text.substr(start, at + 1 - start);
      start = npos;
    }
  }
  return json_matrix(last);
}

}  // namespace vivace::detail::format
