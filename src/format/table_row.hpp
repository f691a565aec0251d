// One line of a matrix as spreadsheets, NumPy and people write them.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "format/codec.hpp"

namespace vivace::detail {

/// As a separator: every character is a field.
constexpr char no_separator = '\0';

/// The fields of a line, without their padding and quotes. A run of blanks is one separator.
class Fields {
 public:
  Fields(std::string_view line, char separator);

  [[nodiscard]] bool done() const { return done_; }
  std::string_view next();

 private:
  std::string_view rest_;
  char separator_;
  bool done_;
};

/// Takes 0 or 1 in any spelling of the number, and false or true in any letter case.
std::optional<bool> parse_cell(std::string_view field);

/// The separator that a line seems to use.
char separator_of(std::string_view line);

/// What a line holds, from its first fields.
struct RowSurvey {
  RowSurvey(std::string_view line, char separator);

  std::size_t fields = 0;  // Those that are not empty.
  std::size_t cells = 0;
  bool has_words = false;  // Fields that are neither cells nor numbers.
  /// Whether the fields count up from 0 or 1, and so far that they cannot be cells.
  bool is_numbering = false;
  /// The empty fields before the first that is not.
  std::size_t margin = 0;
};

/// How to write rows that look like `line`, whose first cell is `cell`.
Dialect dialect_of(std::string_view line, char separator, std::string_view cell);

}  // namespace vivace::detail
