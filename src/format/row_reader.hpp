// Reads the rows of a board in text one by one, and waits for no byte beyond the row in hand.
// Lists in brackets and pictures are turned into the lines of a table, so one reader judges all.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "format/table_reader.hpp"

namespace vivace::detail {

/// The text that stood around the rows, for an answer in the same form.
struct RowForm {
  Format format = Format::digits;
  Dialect dialect{};
  std::string start{};
  std::string row_start{};
  std::string row_end = "\n";
  std::string between_rows{};
  std::string end{};
};

class RowReader {
 public:
  RowReader(Input& input, const Context& context, MatrixBuilder::RowSink sink);

  /// Gives every row to the sink. Errors give only the cause, as those of a Codec do.
  void read();

  /// As far as it is known: whatever comes before a row is, by the time that the sink gets it.
  [[nodiscard]] const RowForm& form() const { return form_; }

  /// How many the sink has had.
  [[nodiscard]] std::int64_t rows() const { return rows_; }

 private:
  std::string_view peek_line_or_opening();
  void read_table(const FirstRow& first, std::string_view head);
  void read_picture(std::string_view head);
  void read_lists(std::string_view opening);
  void end_lists(std::string_view closing, bool is_nested);
  void for_each_line_from(std::string_view head, absl::FunctionRef<void(std::string_view)> visit);
  void begin_table(const FirstRow& first, bool takes_dialect);
  [[noreturn]] void fail(std::string_view cause) const;

  Input& input_;
  Context context_;
  MatrixBuilder::RowSink sink_;
  std::optional<TableReader> table_;
  RowForm form_;
  std::int64_t rows_ = 0;
};

}  // namespace vivace::detail
