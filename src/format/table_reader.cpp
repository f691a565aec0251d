#include "format/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "format/file_rule.hpp"
#include "format/table_row.hpp"
#include "support/text.hpp"

namespace vivace::detail {

/// A blank must follow the `#`, since a spreadsheet's `#N/A` is a cell gone wrong.
bool is_table_comment(std::string_view line) {
  line = trim(line);
  return line.starts_with('#') && trim(line.substr(1, 1)).empty();
}

std::optional<FirstRow> find_first_row(std::string_view head) {
  for (int headings = 0; !head.empty() && headings <= max_headings;) {
    const std::string_view line = take_line(head);
    if (is_fence(trim(line)) || trim(line).starts_with("[[")) {
      break;
    }
    if (trim(line).empty() || is_table_comment(line)) {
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

std::optional<TableReader::Template> TableReader::Template::of(std::string_view line,
                                                               std::size_t cells) {
  Template form{std::string(line)};
  std::ranges::replace(form.zeros, '1', '0');
  if (std::cmp_not_equal(std::ranges::count(form.zeros, '0'), cells)) {
    return std::nullopt;
  }
  form.first = form.zeros.find('0');
  form.stride = cells > 1 ? form.zeros.find('0', form.first + 1) - form.first : 1;
  form.span = (cells - 1) * form.stride + 1;
  for (std::size_t place = form.first; place < form.first + form.span; place += form.stride) {
    if (place >= line.size() || form.zeros[place] != '0') {
      return std::nullopt;
    }
  }
  return form;
}

bool TableReader::Template::fits(std::string_view line) const {
  if (line.size() != zeros.size()) {
    return false;
  }
  char differences = 0;  // Gathered without a branch, so that the loop is vectorised.
  for (std::size_t place = 0; place < line.size(); ++place) {
    differences |= (line[place] == '1' ? '0' : line[place]) ^ zeros[place];
  }
  return differences == 0;
}

TableReader::TableReader(const FirstRow& first, const Context& context, MatrixBuilder::RowSink sink)
    : first_(first), context_(context), matrix_(context.limit_bytes, std::move(sink)) {}

void TableReader::add_line(std::string_view line) {
  if (has_dead_ && template_ && template_->fits(line)) {
    check_gap();
    matrix_.add_digits(line.substr(template_->first, template_->span), template_->stride);
    matrix_.end_row();
    return;
  }
  if (is_table_comment(line)) {
    if (const auto rule = labelled_rule(trim(trim(line).substr(1)));
        rule && !context_.replaces_rule) {
      context_.notice(fmt::format(
          "a comment names the rule {}, but a matrix holds none; use --rule", quote(*rule)));
    }
    return;
  }
  if (line.find_first_not_of(" \t,;|\"") == std::string_view::npos) {
    // A spreadsheet writes an empty row as its separators.
    const bool has_fields =
        first_.separator != ' ' && line.find(first_.separator) != std::string_view::npos;
    has_blanks_ = has_blanks_ || has_fields;
    gap_ = std::max(gap_, has_fields ? Gap::empty_row : Gap::blank_line);
  } else if (dialect_) {
    check_gap();
    add_row(line);
  } else if (!first_.may_follow_headings || !skip_heading(line)) {
    gap_ = Gap::none;
    add_row(line);
  }
}

void TableReader::conclude() const {
  if (!dialect_) {
    throw InputError("the matrix has no rows");
  }
  if (!has_dead_ && has_blanks_) {
    throw InputError("the matrix has no 0, so its blanks may be dead cells; write 0 for those");
  }
  if (blank_lines_ != 0 && blank_lines_ != matrix_.row() - 1) {
    context_.notice("blank lines between the rows are ignored");
  }
}

Reading TableReader::finish() && {
  conclude();
  return {.data = matrix_.finish(), .dialect = std::move(dialect_)};
}

/// Whether a line is a title or the names of the columns. A row with a slip in it is neither.
bool TableReader::skip_heading(std::string_view line) {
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

void TableReader::check_gap() {
  if (gap_ == Gap::empty_row) {
    throw InputError("the row above this one is empty; write 0 for a dead cell");
  }
  blank_lines_ += std::exchange(gap_, Gap::none) == Gap::blank_line ? 1 : 0;
}

// Rows of live cells alone are all alike, unless blanks between or round them are cells too.
void TableReader::note_blanks(std::string_view line) {
  if (has_dead_ || has_labels_) {
    return;
  }
  line = line.substr(0, line.find_last_not_of(' ') + 1);
  if (!full_row_) {
    full_row_ = line;
  }
  has_blanks_ = has_blanks_ || margin_ != 0 || line != *full_row_;
}

void TableReader::add_row(std::string_view line) {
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
    has_dead_ = has_dead_ || !*cell;
    matrix_.add_cell(*cell);
  }
  if (after_empty && std::cmp_greater(columns_, matrix_.column())) {
    matrix_.reject_cell("empty");
  }
  if (!dialect_) {  // The line held only such blanks as form feeds.
    if (!first_.may_follow_headings) {
      matrix_.reject_cell("empty");
    }
    return;
  }
  note_blanks(line);
  // In any other spelling, a digit could be part of a cell.
  if (matrix_.row() == 0 && !has_labels_ && dialect_->alive == "1" &&
      line.find_first_not_of("01 \t,;|\"'") == npos) {
    template_ = Template::of(line, matrix_.column());
  }
  matrix_.end_row();
}

}  // namespace vivace::detail
