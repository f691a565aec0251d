// Turns the text of each row into cells, however the rows were cut.
#pragma once

#include "format/matrix.hpp"
#include "format/scanner/alphabet.hpp"
#include "format/scanner/fields.hpp"

namespace vivace::detail {

constexpr std::string_view cells_left_out =
    "cells were left out at '...'; NumPy's savetxt writes them all";

struct RowShape {
  [[nodiscard]] bool is_table() const { return separator != ' ' && separator != no_separator; }

  char separator = no_separator;
  /// Whether each row has a `|` at both ends.
  bool is_framed = false;
  /// Empty fields before the cells, and then whether a label follows.
  std::size_t margin = 0;
  bool has_label = false;
  /// How many columns have a name, and so may not be left empty.
  std::size_t named_columns = 0;
  /// Whether a blank is a dead cell, and the width that a short row is then filled to.
  bool has_blanks = false;
  std::size_t width = 0;
};

class RowReader {
 public:
  RowReader(const Context& context, MatrixBuilder::RowSink sink);

  void add_row(std::string_view text, const RowShape& shape);

  /// A row in quotes, without them.
  void add_string(std::string_view row);

  /// Takes as many rows from `input` as have come, are like the last, and have `gap` after them.
  /// Returns whether there were any.
  bool add_like_rows(Input& input, std::string_view gap);

  /// For a row in brackets, before it is added: the text since the last row's cells, and what
  /// should part two rows if there is only one.
  void note_gap(const std::string& text, std::string_view usual_gap);

  /// With this, each row is two whole numbers that go there, and has no cells.
  std::function<void(std::int64_t first, std::int64_t second)> take_pair;

  /// After the last row.
  void conclude() const;

  [[nodiscard]] bool has_quotes() const { return !quote_.empty(); }
  [[nodiscard]] Alphabet& alphabet() { return alphabet_; }
  [[nodiscard]] const MatrixBuilder& matrix() const { return matrix_; }

  /// The text round the rows.
  [[nodiscard]] Dialect& layout() { return layout_; }

  /// That, and how the cells are spelled and parted, as far as is known.
  [[nodiscard]] Dialect dialect() const;

 private:
  /// A row with each cell dead, if its cells are single bytes at even steps. Most other rows
  /// differ from it only in those, and need not be cut into fields.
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
  std::optional<std::string> blank_;  // How a dead cell is written, once a blank has been one.
};

}  // namespace vivace::detail
