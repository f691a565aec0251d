// The one reader of boards in text. `outline` finds the board. The board is cut into rows here, or
// by `json` or `literal` if it is in brackets. `fields` cuts a row into tokens, and `alphabet`
// decides which token is alive.
#pragma once

#include "format/scanner/outline.hpp"

namespace vivace::detail::format::scanner {

class Scanner {
 public:
  /// With a `sink`, each row is passed to it at once, without waiting for any later input.
  Scanner(Input& input, const Context& context, MatrixBuilder::RowSink sink = {});

  /// An error's message gives only the cause. The caller adds the file's name and the line.
  void read(const Outline& outline);

  /// Finds and reads the board in an endless input. Throws InputError for any other format.
  void read_stream();

  /// These two reflect what has been read so far. When the sink gets a row, they cover all the text
  /// before that row.
  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] Dialect dialect() const { return rows_.dialect(); }

  [[nodiscard]] const MatrixBuilder& matrix() const { return rows_.matrix(); }

 private:
  void read_lines(const Outline& outline);
  void add_line(std::string_view line, const Outline& outline);
  void pass_empty_lines();

  Input& input_;
  Context context_;
  RowReader rows_;
  Format format_ = Format::digits;
  bool has_begun_ = false;
  std::int64_t group_start_ = 0;  // The first row after the last empty line.
  // What has come since the last row.
  std::int64_t empty_lines_ = 0;
  bool has_empty_row_ = false;  // A line of separators alone, as a spreadsheet writes.
};

}  // namespace vivace::detail::format::scanner
