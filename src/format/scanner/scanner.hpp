// The one reader of boards in text. It finds the board (outline), cuts it into rows (here, or in
// literal) and those into tokens (fields), and decides which token is alive (alphabet).
#pragma once

#include <cstdint>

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
  [[nodiscard]] Dialect dialect() const;

  [[nodiscard]] const MatrixBuilder& matrix() const { return rows_.matrix(); }

 private:
  enum class Gap : std::uint8_t { none, blank_line, empty_row };

  void read_lines(const Outline& outline);
  void add_line(std::string_view line, const Outline& outline);
  void check_gap(const Outline& outline);

  Input& input_;
  Context context_;
  RowReader rows_;
  Format format_ = Format::digits;
  Dialect layout_;
  Gap gap_ = Gap::none;
  std::int64_t blank_lines_ = 0;
  bool has_begun_ = false;
};

}  // namespace vivace::detail
