// Turns the text of each row into cells, however the rows were cut.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "format/matrix.hpp"
#include "format/scanner/alphabet.hpp"
#include "format/scanner/fields.hpp"

namespace vivace::detail {

struct RowShape {
  [[nodiscard]] bool is_table() const { return separator != ' ' && separator != no_separator; }

  char separator = no_separator;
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

  void add_row(std::string_view row, const RowShape& shape);

  /// Takes as many rows from `input` as have come, are like the last, and have `glue` after them.
  void add_like_rows(Input& input, std::string_view glue);

  /// After the last row.
  void conclude() const;

  [[nodiscard]] Alphabet& alphabet() { return alphabet_; }
  [[nodiscard]] const MatrixBuilder& matrix() const { return matrix_; }

  /// How the cells are spelled and parted, as far as is known.
  void describe(Dialect& dialect) const;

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
  void add_fields(Fields fields, const RowShape& shape);
  void note_style(std::string_view row, const RowShape& shape);
  [[noreturn]] void reject(std::string_view token) const;

  Context context_;
  Alphabet alphabet_;
  MatrixBuilder matrix_;
  std::optional<Template> template_;
  std::string separator_;
  std::string quote_;
  std::optional<std::string> blank_;  // How a dead cell is written, once a blank has been one.
};

}  // namespace vivace::detail
