// Reads a matrix with a line per row, with whatever titles, labels and comments lie around it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "format/matrix.hpp"

namespace vivace::detail {

/// More text than this before the first row is not a title, but some other kind of file.
constexpr int max_headings = 20;

bool is_table_comment(std::string_view line);

/// The first row of cells, which shows how to read the other lines.
struct FirstRow {
  char separator;
  std::size_t fields;
  bool may_follow_headings = true;
};

std::optional<FirstRow> find_first_row(std::string_view head);

class TableReader {
 public:
  TableReader(const FirstRow& first, const Context& context, MatrixBuilder::RowSink sink = {});

  void add_line(std::string_view line);

  /// Known from the first cell on.
  [[nodiscard]] const std::optional<Dialect>& dialect() const { return dialect_; }

  /// After the last line. Throws InputError if there was no row.
  void conclude() const;

  Reading finish() &&;

 private:
  enum class Gap : std::uint8_t { none, blank_line, empty_row };

  /// The first row's line with each cell 0, if its cells are single digits at even steps. Most
  /// other lines differ from it only in those, and need not be cut into fields.
  struct Template {
    std::string zeros;
    std::size_t first = 0;
    std::size_t span = 0;
    std::size_t stride = 1;

    static std::optional<Template> of(std::string_view line, std::size_t cells);
    [[nodiscard]] bool fits(std::string_view line) const;
  };

  bool skip_heading(std::string_view line);
  void check_gap();
  void note_blanks(std::string_view line);
  void add_row(std::string_view line);

  FirstRow first_;
  Context context_;
  MatrixBuilder matrix_;
  std::optional<Dialect> dialect_;
  std::optional<Template> template_;
  std::size_t margin_ = 0;
  std::size_t corner_ = 0;  // The last heading's margin.
  std::size_t columns_ = 0;
  std::int64_t blank_lines_ = 0;
  Gap gap_ = Gap::none;
  /// While there is no dead cell: the first row's line, and whether blanks may stand for some.
  std::optional<std::string> full_row_;
  bool has_dead_ = false;
  bool has_blanks_ = false;
  bool has_heading_ = false;
  bool has_labels_ = false;
};

}  // namespace vivace::detail
