// Finds where a board begins, and how its rows are cut into cells. The first line that is clearly
// cells is the model row, which gives the separator and the symbols. The board begins at the first
// line that could be a row like the model, even one with an error in it. So a doubtful line is
// either read or refused, and is never silently skipped.
#pragma once

#include "format/input.hpp"
#include "format/scanner/heading.hpp"
#include "format/scanner/row_reader.hpp"

namespace vivace::detail::format::scanner {

struct Outline {
  /// Whether a line within the board is a comment. A line that could be a row is not.
  [[nodiscard]] bool is_comment(std::string_view line, const Context& context) const;

  [[nodiscard]] bool could_be_row(std::string_view text, const Context& context) const;

  [[nodiscard]] bool is_digits() const {
    return has_symbol(symbols, "0") || has_symbol(symbols, "1");
  }

  /// Whether the board is drawn with dots or spaces, and has no frame, brackets or size line. That
  /// is how people draw a part of the infinite plane.
  [[nodiscard]] bool is_drawing() const;

  /// The offset of the board from the cursor.
  std::size_t start = 0;
  /// For a board in brackets, the offset of the opening bracket within its line. The fields below
  /// are then not filled in.
  std::optional<std::size_t> opening{};
  /// False if the "board" could also be an underline or a banner in a forum post.
  bool is_certain = true;
  RowShape shape{};
  /// The top of a frame, such as `+---+`.
  std::string border{};
  std::vector<Heading> headings{};
  Symbols symbols{};
  /// The model row's number of cells, and its length in bytes.
  std::size_t width = 0;
  std::size_t length = 0;
  /// Whether a line begins with `!`, as in a plaintext file.
  bool has_remarks = false;
  /// If the text can be read in two ways, the error message that says so. Otherwise empty.
  std::string_view doubt{};
};

/// Does not move the cursor. On an endless input, it waits for as few lines as it can.
std::optional<Outline> find_board(Input& input, const Context& context);

}  // namespace vivace::detail::format::scanner
