// Finds where a board begins, and how its rows are to be cut. The first line that is plainly cells
// gives the separator and the symbols. The board begins at the first line that could be one of its
// rows, even a faulty one, so that such a line is read or refused, and never skipped.
#pragma once

#include "format/input.hpp"
#include "format/scanner/heading.hpp"
#include "format/scanner/row_reader.hpp"

namespace vivace::detail {

struct Outline {
  /// Whether a line of the board is a comment. One that could be a row is none.
  [[nodiscard]] bool is_comment(std::string_view line, const Context& context) const;

  [[nodiscard]] bool could_be_row(std::string_view text, const Context& context) const;

  [[nodiscard]] bool is_digits() const {
    return has_symbol(symbols, "0") || has_symbol(symbols, "1");
  }

  /// Whether it is in dots or spaces with nothing round it, as people draw a part of the plane.
  [[nodiscard]] bool is_drawing() const;

  /// How far the board is from the cursor.
  std::size_t start = 0;
  /// For a board in brackets, where those open in its line. The rest is then not known.
  std::optional<std::size_t> opening{};
  /// False for what could also be a rule or a banner in a post.
  bool is_certain = true;
  RowShape shape{};
  /// The top of a frame, such as `+---+`.
  std::string border{};
  std::vector<Heading> headings{};
  Symbols symbols{};
  /// The cells in the first plain row, and its bytes.
  std::size_t width = 0;
  std::size_t length = 0;
  /// Whether a line begins with `!`, as in a plaintext file.
  bool has_remarks = false;
  /// What the empty lines between the rows leave in doubt.
  std::string_view doubt{};
};

/// Leaves the cursor where it is. In an endless input it waits for no more lines than it must.
std::optional<Outline> find_board(Input& input, const Context& context);

}  // namespace vivace::detail
