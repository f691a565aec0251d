// The one reader of boards in text. It finds the board (outline), cuts it into rows (here, or in
// json and literal) and those into tokens (fields), and decides which token is alive (alphabet).
#pragma once

#include "format/scanner/outline.hpp"

namespace vivace::detail {

class Scanner {
 public:
  /// With `sink`, each row goes there, and the scanner waits for no byte beyond the row in hand.
  Scanner(Input& input, const Context& context, MatrixBuilder::RowSink sink = {});

  /// Errors give only the cause, as those of a Codec do.
  void read(const Outline& outline);

  /// For an endless input, which can be in no other format.
  void read_stream();

  /// These are as far as is known: whatever comes before a row is, by the time that the sink gets
  /// it.
  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] Dialect dialect() const { return rows_.dialect(); }

  [[nodiscard]] const MatrixBuilder& matrix() const { return rows_.matrix(); }

 private:
  void read_lines(const Outline& outline);
  void add_line(std::string_view line, const Outline& outline);

  Input& input_;
  Context context_;
  RowReader rows_;
  Format format_ = Format::digits;
  bool has_begun_ = false;
  // What has come since the last row.
  std::int64_t empty_lines_ = 0;
  bool has_empty_row_ = false;  // Separators alone, as a spreadsheet writes them.
};

}  // namespace vivace::detail
