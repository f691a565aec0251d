// Cuts one row of a board into its tokens.
#pragma once

#include "support/text.hpp"

namespace vivace::detail {

constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";
constexpr std::string_view white_space = " \t\n\f\v";

/// A negative `byte`, as at the end of an Input, is among none.
inline bool is_among(int byte, std::string_view bytes) {
  return byte > 0 && bytes.find(static_cast<char>(byte)) != npos;
}

/// As a separator: every character is a field.
constexpr char no_separator = '\0';

/// As a separator: a comma, or white space, as between the items of a list.
constexpr char list_separator = '\n';

/// The fields of a row, without their padding and quotes. A run of blanks is one separator.
class Fields {
 public:
  Fields(std::string_view row, char separator);

  [[nodiscard]] bool done() const { return done_; }
  std::string_view next();

  /// The last field as it stood in the row, with any quotes.
  [[nodiscard]] std::string_view quoted() const { return quoted_; }

 private:
  [[nodiscard]] std::size_t field_length() const;

  std::string_view rest_;
  std::string_view quoted_;
  char separator_;
  bool done_;
};

/// Text from a web page has no-break and zero-width spaces.
std::string with_plain_blanks(std::string_view text);

/// Whether a line has a `|` at each end. With a space beyond each, those part blank cells.
bool is_framed(std::string_view line);

/// What lies between those, or else the whole line.
std::string_view unframed(std::string_view line);

/// Whether a line is like `+---+`. It is also a row, except in a frame.
bool is_border(std::string_view line);

/// Whether a line has nothing but blanks and separators, as a spreadsheet writes an empty row.
bool is_empty_row(std::string_view line);

}  // namespace vivace::detail
