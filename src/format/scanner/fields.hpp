// Cuts one row of a board into its tokens.
#pragma once

#include "support/text.hpp"

namespace vivace::detail::format::scanner {

constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";
constexpr std::string_view white_space = " \t\n\f\v";

/// What lies between cells, made printable. Its white space stays white, so that it reads back.
std::string printable_layout(std::string_view text);

/// Whether `byte` is one of `bytes`. It is false for `Input::end`.
inline bool is_among(int byte, std::string_view bytes) {
  return byte > 0 && bytes.find(static_cast<char>(byte)) != npos;
}

/// A special separator, which makes every character a field.
constexpr char no_separator = '\0';

/// A special separator, which stands for a comma or white space, as between the items of a list.
constexpr char list_separator = '\n';

/// Yields the fields of a row, without their padding and quotes. If the separator is a space, a run
/// of spaces counts as one.
class Fields {
 public:
  Fields(std::string_view row, char separator);

  [[nodiscard]] bool done() const { return done_; }
  std::string_view next();

  /// The field that `next` last returned, with its quotes.
  [[nodiscard]] std::string_view quoted() const { return quoted_; }

 private:
  [[nodiscard]] std::size_t field_length() const;

  std::string_view rest_;
  std::string_view quoted_;
  char separator_;
  bool done_;
};

/// Whether a line has a `|` at each end. If there is also a space outside each `|`, the line is not
/// framed: the bars are separators beside blank cells.
bool is_framed(std::string_view line);

/// The text between the bars of a framed line. Any other line is returned whole.
std::string_view unframed(std::string_view line);

/// Whether a line is like `+---+`. On a board without a frame, such a line is a row of cells.
bool is_border(std::string_view line);

/// Whether a line has nothing but blanks and separators, as a spreadsheet writes an empty row.
bool is_empty_row(std::string_view line);

}  // namespace vivace::detail::format::scanner
