// A matrix with a line per row: CSV, TSV, and plain text with or without spaces between the cells.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "format/matrix.hpp"
#include "format/table_row.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

/// More text than this before the first row is not a title, but some other kind of file.
constexpr int max_headings = 20;

/// A blank must follow the `#`, since a spreadsheet's `#N/A` is a cell gone wrong.
bool is_comment(std::string_view line) {
  line = trim(line);
  return line.starts_with('#') && trim(line.substr(1, 1)).empty();
}

/// The first row of cells, which shows how to read the other lines.
struct FirstRow {
  char separator;
  std::size_t fields;
};

std::optional<FirstRow> find_first_row(std::string_view head) {
  for (int headings = 0; !head.empty() && headings <= max_headings;) {
    const std::string_view line = take_line(head);
    if (is_fence(trim(line)) || trim(line).starts_with("[[")) {
      break;
    }
    if (trim(line).empty() || is_comment(line)) {
      continue;
    }
    const char separator = separator_of(line);
    const RowSurvey row(line, separator);
    if (!row.is_numbering && (2 * row.cells > row.fields || (row.cells > 0 && !row.has_words))) {
      // A date or a numbered title may look like that too, so a faultless row has the last word.
      const std::string_view next = take_line(head);
      const RowSurvey second(next, separator_of(next));
      return row.cells < row.fields && second.cells > 0 && second.cells == second.fields
                 ? FirstRow{separator_of(next), second.fields}
                 : FirstRow{separator, row.fields};
    }
    ++headings;
  }
  return std::nullopt;
}

class TableReader {
 public:
  TableReader(const FirstRow& first, const Context& context)
      : first_(first), context_(context), matrix_(context.limit_bytes) {}

  void add_line(std::string_view line) {
    if (is_comment(line)) {
      return;
    }
    if (line.find_first_not_of(" \t,;|\"") == std::string_view::npos) {
      // A spreadsheet writes an empty row as its separators.
      const bool has_fields =
          first_.separator != ' ' && line.find(first_.separator) != std::string_view::npos;
      gap_ = std::max(gap_, has_fields ? Gap::empty_row : Gap::blank_line);
    } else if (dialect_) {
      check_gap();
      add_row(line);
    } else if (!skip_heading(line)) {
      gap_ = Gap::none;
      add_row(line);
    }
  }

  Reading finish() && {
    if (!dialect_) {
      throw InputError("the matrix has no rows");
    }
    if (blank_lines_ != 0 && blank_lines_ != matrix_.row() - 1) {
      context_.notice("blank lines between the rows are ignored");
    }
    return {.data = matrix_.finish(), .dialect = std::move(dialect_)};
  }

 private:
  enum class Gap : std::uint8_t { none, blank_line, empty_row };

  /// Whether a line is a title or the names of the columns. A row with a slip in it is neither.
  bool skip_heading(std::string_view line) {
    const RowSurvey row(line, first_.separator);
    const bool is_text =
        row.has_words &&
        (row.cells == 0 || (2 * row.cells <= row.fields && row.fields != first_.fields));
    if (!is_text && !row.is_numbering) {
      margin_ = row.margin;
      // An empty corner above the first field marks a column of row labels, as pandas writes.
      has_labels_ = corner_ == row.margin + 1 && columns_ + 1 == row.fields;
      return false;
    }
    corner_ = row.margin;
    columns_ = row.fields;
    if (!std::exchange(has_heading_, true)) {
      context_.notice(fmt::format("{} is taken for a heading, not for cells", quote(trim(line))));
    }
    return true;
  }

  void check_gap() {
    if (gap_ == Gap::empty_row) {
      throw InputError("the row above this one is empty; write 0 for a dead cell");
    }
    blank_lines_ += std::exchange(gap_, Gap::none) == Gap::blank_line ? 1 : 0;
  }

  void add_row(std::string_view line) {
    Fields fields(line, first_.separator);
    for (std::size_t index = 0; index < margin_ && !fields.done(); ++index) {
      if (!fields.next().empty()) {
        throw InputError("the first row begins with an empty cell; write 0 for a dead cell");
      }
    }
    if (has_labels_ && !fields.done()) {
      fields.next();
    }
    bool after_empty = false;
    while (!fields.done()) {
      const std::string_view field = fields.next();
      if (field.empty()) {
        after_empty = true;  // Harmless at the end of a row, unless that column has a name.
        continue;
      }
      const std::optional<bool> cell = parse_cell(field);
      if (after_empty || !cell) {
        matrix_.reject_cell(after_empty ? "empty" : quote(field));
      }
      if (!dialect_) {
        dialect_ = dialect_of(line, first_.separator, field);
      }
      matrix_.add_cell(*cell);
    }
    if (after_empty && std::cmp_greater(columns_, matrix_.column())) {
      matrix_.reject_cell("empty");
    }
    matrix_.end_row();
  }

  FirstRow first_;
  Context context_;
  MatrixBuilder matrix_;
  std::optional<Dialect> dialect_;  // Known from the first cell on.
  std::size_t margin_ = 0;
  std::size_t corner_ = 0;  // The last heading's margin.
  std::size_t columns_ = 0;
  std::int64_t blank_lines_ = 0;
  Gap gap_ = Gap::none;
  bool has_heading_ = false;
  bool has_labels_ = false;
};

template <char... separators>
bool recognizes_table(std::string_view head) {
  const std::optional<FirstRow> first = find_first_row(head);
  return first && ((first->separator == separators) || ...);
}

Reading read_table(Input& input, const Context& context) {
  TableReader reader(find_first_row(input.look_ahead()).value(), context);
  for_each_line(input, [&](std::string_view line) { reader.add_line(line); });
  return std::move(reader).finish();
}

template <char... separator>
void write_table(const Pattern& pattern, const Dialect* dialect, Output& output,
                 const Context& context) {
  const Bounds frame = pattern.frame();
  if (frame.width == 0 || frame.height == 0) {
    throw InputError("the pattern is empty and has no size, so it has no rows; save it as .rle");
  }
  write_matrix(pattern, {.row_end = "\n"},
               dialect != nullptr ? *dialect : Dialect{.separator = std::string{separator...}},
               output, context);
}

}  // namespace

const Codec csv_codec{.format = Format::csv,
                      .name = "csv",
                      .extensions = {".csv"},
                      .holds = Holds::board,
                      .recognizes = recognizes_table<',', ';', '|'>,
                      .read = read_table,
                      .write = write_table<','>};

const Codec tsv_codec{.format = Format::tsv,
                      .name = "tsv",
                      .extensions = {".tsv"},
                      .holds = Holds::board,
                      .recognizes = recognizes_table<'\t'>,
                      .read = read_table,
                      .write = write_table<'\t'>};

const Codec digits_codec{.format = Format::digits,
                         .name = "txt",
                         .long_name = "digits",
                         .extensions = {".txt"},
                         .holds = Holds::board,
                         .recognizes = recognizes_table<' ', no_separator>,
                         .read = read_table,
                         .write = write_table<>};

}  // namespace vivace::detail
