// Turns the text of each row into cells, whether the rows came from lines or from lists.
#pragma once

#include "format/matrix.hpp"
#include "format/scanner/alphabet.hpp"
#include "format/scanner/fields.hpp"

namespace vivace::detail::format::scanner {

constexpr std::string_view cells_left_out =
    "cells were left out at '...'; NumPy's savetxt writes them all";

struct RowShape {
  [[nodiscard]] bool is_table() const { return separator != ' ' && separator != no_separator; }

  char separator = no_separator;
  /// Whether each row has a `|` at both ends.
  bool is_framed = false;
  /// Each row has `margin` empty fields, then a label if `has_label`, and then its cells.
  std::size_t margin = 0;
  bool has_label = false;
  /// How many columns have a name in the heading. A cell in such a column may not be empty.
  std::size_t named_columns = 0;
  /// Whether a blank is a dead cell. If so, a short row is filled with dead cells up to `width`.
  bool has_blanks = false;
  std::size_t width = 0;
};

class RowReader {
 public:
  RowReader(const Context& context, MatrixBuilder::RowSink sink);

  void add_row(std::string_view text, const RowShape& shape);

  /// Adds a row that was written as a string. `row` does not include the quotes.
  void add_string(std::string_view row);

  /// A fast path. Takes rows from what `input` has buffered, for as long as they match the Template
  /// and are followed by `gap`. Returns whether it took any.
  bool add_like_rows(Input& input, std::string_view gap);

  /// Records the text between rows in brackets. Call it before adding a row, with the text since
  /// the previous row's cells. `usual_gap` is used in the output if the input has only one row.
  void note_gap(const std::string& text, std::string_view usual_gap);

  /// If this is set, each row must be two whole numbers. They are passed here, and add no cells.
  std::function<void(std::int64_t first, std::int64_t second)> take_pair;

  /// Call this after the last row. Throws InputError if dead and alive may have been swapped.
  void conclude() const;

  [[nodiscard]] bool has_quotes() const { return !quote_.empty(); }
  [[nodiscard]] Alphabet& alphabet() { return alphabet_; }
  [[nodiscard]] const MatrixBuilder& matrix() const { return matrix_; }

  /// The text around the rows.
  [[nodiscard]] Dialect& layout() { return layout_; }

  /// The layout, with the spellings of the cells, as far as they are known yet.
  [[nodiscard]] Dialect dialect() const;

 private:
  /// The text of a row with every cell dead. There is one only if the cells are single bytes,
  /// evenly spaced. A row that differs from it only in those bytes need not be cut into fields.
  struct Template {
    std::string text;
    std::size_t first = 0;
    std::size_t span = 0;
    std::size_t stride = 1;
  };

  [[nodiscard]] bool add_like_template(std::string_view row);
  void keep_template(std::string_view row);
  [[nodiscard]] Fields cells_in(std::string_view row, const RowShape& shape) const;
  void add_pair(std::string_view row, char separator) const;
  void add_fields(Fields fields, const RowShape& shape);
  void note_line_style(std::string_view row, const RowShape& shape);
  void note_list_style(std::string_view row);
  [[noreturn]] void reject(std::string_view token, Fields rest) const;

  Context context_;
  Alphabet alphabet_;
  MatrixBuilder matrix_;
  std::optional<Template> template_;
  Dialect layout_{.separator = ""};
  RowShape string_shape_;
  std::string quote_;
  std::optional<std::string> blank_;  // How a dead cell is written, once a blank one has been read.
};

}  // namespace vivace::detail::format::scanner
