#include "format/scanner/literal.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>
#include <vector>

#include "format/scanner/json.hpp"
#include "format/scanner/line.hpp"
#include "format/scanner/opening.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

class LiteralReader {
 public:
  LiteralReader(Input& input, RowReader& rows, const Context& context)
      : input_(input), rows_(rows), dialect_(rows.layout()), context_(context) {}

  Format read(std::size_t opening) {
    take(opening);
    const std::string declaration = std::exchange(text_, "");
    dialect_.start = printable(declaration);
    const bool is_json = !is_at_go_type() && read_json(input_, rows_, context_);
    if (!is_json && rows_.matrix().row() > 0) {
      read_after_json();
    } else if (!is_json) {
      read_from_opening();
    }
    check_size(declaration);
    take_ending();
    const bool has_ending = !trim(text_).empty();
    dialect_.end +=
        printable_lines(text_.substr(0, text_.find_last_not_of(white_space) + 1)) + '\n';
    return is_json && trim(declaration).empty() && !has_ending ? Format::json : Format::digits;
  }

 private:
  bool is_at_go_type() { return input_.peek() == '[' && is_type(input_.look_ahead(4)); }

  void read_from_opening() {
    open_lists();
    if (depth_ == 0) {
      throw InputError("the matrix's opening bracket is missing");
    }
    if (depth_ == 2 || is_among(input_.peek(), closers)) {
      read_lists();
    } else {
      read_flat();
    }
  }

  /// The first rows were JSON, and the cursor is just after them.
  void read_after_json() {
    open_.push_back({']', true});
    depth_ = 1;
    take_glue(",;");
    if (dialect_.row_start == "\"") {
      read_strings('"');
    } else {
      open_lists();
      read_lists();
    }
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("row {}: {}", rows_.matrix().row(), cause));
  }

  [[noreturn]] void fail_at_cursor() {
    if (input_.peek() == Input::end && !open_.empty()) {
      fail(fmt::format("the matrix is truncated: a '{}' is missing", open_.back().closer));
    }
    const std::string_view text = trim(input_.peek_through("\n"));
    fail(text.starts_with("...") ? "cells were left out at '...'; NumPy's savetxt writes them all"
                                 : "unexpected " + quote(text));
  }

  void take(std::size_t count) {
    if (text_.size() + count > Input::head_bytes) {
      throw LimitError("the text around the rows is over the limit of " +
                       describe_bytes(Input::head_bytes));
    }
    text_ += input_.look_ahead(count);
    input_.skip(count);
  }

  /// The length of the comment that begins at a `#`, `%` or `/`, which is `offset` bytes on; or 0.
  std::size_t comment_length(std::size_t offset) {
    const std::string mark(input_.look_ahead(offset + 2).substr(offset));
    if (mark[0] != '/' || mark == "//") {
      const std::string_view text = input_.peek_through("\n", offset);
      return text.size() - offset - (text.ends_with('\n') ? 1 : 0);
    }
    for (std::size_t end = offset + 3; mark == "/*";) {
      const std::string_view text = input_.peek_through("/", end);
      if (text.size() <= end) {
        fail("a comment's '*/' is missing");
      }
      end = text.size();
      if (text.ends_with("*/")) {
        return end - offset;
      }
    }
    return 0;
  }

  /// Takes white space and at most one of `marks`, and drops comments.
  void take_glue(std::string_view marks = "") {
    for (int byte = input_.peek(); byte != Input::end; byte = input_.peek()) {
      if (is_among(byte, white_space) || is_among(byte, marks)) {
        marks = is_among(byte, marks) ? "" : marks;
        take(1);
      } else if (const std::size_t length = is_among(byte, "#%/") ? comment_length(0) : 0;
                 length != 0) {
        text_.erase(text_.find_last_not_of(" \t") + 1);
        input_.skip(length);
      } else if (const std::size_t blank = byte > 0x7f ? web_blank_length(input_.look_ahead(3)) : 0;
                 blank != 0) {
        text_ += ' ';
        input_.skip(blank);
      } else {
        return;
      }
    }
  }

  /// Takes opening brackets, and their calls, up to the first cell.
  void open_lists() {
    while (true) {
      take_glue();
      const bool is_go_type = open_.empty() && is_at_go_type();
      std::string_view text = input_.peek_through("([{)]},;\n\"'");
      if (is_go_type || is_type(text)) {
        text = input_.peek_through("{\n");
      }
      const std::string_view call = trim(text.substr(0, text.size() - 1));
      if (text.empty() || !is_among(text.back(), openers) ||
          !(call.empty() || is_type(call) || is_maker(call) || is_wrapper(call))) {
        return;
      }
      const bool is_list = !is_wrapper(call);
      depth_ += is_list ? 1 : 0;
      if (depth_ > 2) {
        fail("a cell must be 0 or 1, not an array");
      }
      is_vector_ = call == "c" && depth_ == 1 && !open_.empty();
      open_.push_back({closers[openers.find(text.back())], is_list});
      row_start_ = depth_ == 1 || is_list ? text_.size() : row_start_;
      take(text.size());
    }
  }

  /// Takes closing brackets until the depth is `depth`, and the calls around those lists.
  void close_lists(int depth) {
    while (!open_.empty() &&
           (depth_ > depth || (!open_.back().is_list && (depth == 0 || open_.size() > 1)))) {
      take_glue(open_.back().is_list ? "," : "");
      if (!open_.back().is_list) {
        take_arguments();
      }
      if (input_.peek() != open_.back().closer) {
        fail_at_cursor();
      }
      take(1);
      depth_ -= open_.back().is_list ? 1 : 0;
      open_.pop_back();
    }
  }

  void take_arguments() {
    while (input_.peek() == ',') {
      take_glue(",");
      const std::string_view text = input_.peek_through(",)");
      const std::size_t sign = text.find('=');
      const std::string_view name = trim(text.substr(0, sign));
      const std::string_view value = trim(text.substr(sign + 1, text.size() - sign - 2));
      if (is_vector_ && name == "byrow") {
        is_by_row_ = value == "T" || value == "TRUE";
      } else if (is_vector_ && (name == "nrow" || name == "ncol")) {
        std::from_chars(value.begin(), value.end(), sides_[name == "nrow" ? 0 : 1]);
      } else if (name != "dtype" || sign == npos) {
        return;
      }
      take(text.size() - 1);
    }
  }

  /// The text up to a bracket or one of `ends`, with blanks for its comments. The cursor stays, so
  /// that an error names the line where the row begins.
  std::string_view peek_row(std::string_view ends) {
    const std::string stops = std::string(ends) + "([{)]}#%/\"'";
    row_.clear();
    while (true) {
      const std::string_view text = input_.peek_row_through(stops, row_.size());
      const char stop =
          text.size() > row_.size() && is_among(text.back(), stops) ? text.back() : '\0';
      row_ += text.substr(row_.size(), text.size() - row_.size() - (stop != 0 ? 1 : 0));
      if (stop == '"' || stop == '\'') {
        row_ += input_.peek_through(std::string{stop, '\n'}, row_.size() + 1).substr(row_.size());
      } else if (!is_among(stop, "#%/")) {
        stop_ = stop;
        return row_;
      } else if (const std::size_t length = row_.empty() || !absl::ascii_isalnum(row_.back())
                                                ? comment_length(row_.size())
                                                : 0;
                 length != 0) {
        row_.append(length, ' ');
      } else {
        row_ += stop;
      }
    }
  }

  /// `text_` is what lies before the row: from `row_start_` on, that belongs to the row itself.
  void note_layout(std::string_view row_end) {
    rows_.note_layout(text_.substr(0, row_start_), text_.substr(row_start_), row_end);
    text_.clear();
  }

  /// A row in brackets of its own, which are open.
  void read_row() {
    const std::string_view row = peek_row("");
    if (stop_ != open_.back().closer) {
      input_.skip(row.size());
      fail_at_cursor();
    }
    const std::string_view padding = row.substr(row.find_last_not_of(white_space) + 1);
    // A row may be a call within a call, as in `array([0, 1])`.
    const bool is_wrapped = open_.size() > 2 && !open_[open_.size() - 2].is_list;
    note_layout(fmt::format("{}{}{}", padding, stop_, is_wrapped ? ")" : ""));
    rows_.add_row(row, {.separator = list_separator});
    input_.skip(row.size());
    close_lists(depth_ - 1);
    text_.clear();
  }

  void read_lists() {
    while (depth_ == 2) {
      read_row();
      if (rows_.matrix().row() > 1) {
        rows_.add_like_rows(input_, dialect_.between_rows + dialect_.row_start,
                            trim(dialect_.row_end));
      }
      take_glue(",;");
      open_lists();
    }
    if (input_.peek() != Input::end && !is_among(input_.peek(), closers) && input_.peek() != '.') {
      fail("it must be an array; a matrix looks like [[0,1],[1,0]]");
    }
    if (rows_.matrix().row() == 0) {
      dialect_.start += printable_lines(std::exchange(text_, ""));
    }
    close_lists(0);
  }

  /// One pair of brackets: around rows in quotes, R's vector, MATLAB's rows, or the first of many.
  void read_flat() {
    const bool is_declared = !trim(dialect_.start).empty();
    Fields fields(peek_row(is_vector_ ? "" : ";\n"), list_separator);
    const std::size_t length = fields.done() ? 0 : fields.next().size();
    const std::string_view first = fields.quoted();
    const bool is_quoted = length < first.size();
    if (is_quoted && Line::of(first.substr(1, first.size() - 2), context_).fields > 1) {
      read_strings(first[0]);
      return;
    }
    if (is_vector_) {
      read_vector();
      return;
    }
    if (stop_ == open_.back().closer && open_.size() == 1) {
      read_lines();
    } else {
      read_parted_rows();
    }
    const MatrixBuilder& matrix = rows_.matrix();
    const bool is_column_of_strings = is_quoted && dialect_.between_rows.find('\n') != npos;
    // With commas alone, it could be a whole board that has been flattened.
    const bool is_list = matrix.row() == 1
                             ? dialect_.separator != " " && !(matrix.width() == 1 && is_declared)
                             : matrix.width() == 1 && dialect_.row_start.empty() &&
                                   !is_column_of_strings && dialect_.between_rows.find(',') != npos;
    if (is_list && !(input_.is_endless() && dialect_.row_start == "[")) {
      throw InputError(
          "row 0 must be an array, not a single cell; a matrix looks like [[0,1],[1,0]]");
    }
  }

  void read_strings(char mark) {
    while (input_.peek() == mark) {
      row_start_ = text_.size();
      take(1);
      const std::string_view text = input_.peek_through(std::string{mark, '\n'});
      const std::string_view row = text.substr(0, text.size() - 1);
      if (!text.ends_with(mark)) {
        fail("its closing quote is missing");
      }
      note_layout(std::string(1, mark));
      rows_.add_string(row);
      input_.skip(text.size());
      take_glue(",;");
    }
    close_lists(0);
  }

  void read_lines() {
    while (depth_ == 1) {
      read_row();
      take_glue(",");
      open_lists();
    }
    if (depth_ != 0) {
      fail("a cell must be 0 or 1, not an array");
    }
    if (rows_.matrix().row() == 1) {
      dialect_.between_rows = "\n";
    }
  }

  void read_parted_rows() {
    while (!is_among(input_.peek(), closers)) {
      const std::string_view row = peek_row(";\n");
      const std::string_view cells = row.substr(0, row.find_last_not_of(" \t,") + 1);
      if (cells.empty() || stop_ == 0) {
        input_.skip(row.size());
        fail_at_cursor();
      }
      row_start_ = text_.size();
      note_layout("");
      rows_.add_row(cells, {.separator = list_separator});
      input_.skip(cells.size());
      take_glue(",;");
    }
    close_lists(0);
  }

  /// R fills a matrix by columns unless it is told otherwise. The answer always tells it.
  void read_vector() {
    const std::string list = row_;
    input_.skip(list.size());
    row_start_ = text_.size();
    note_layout("");
    close_lists(0);
    require_memory(static_cast<double>(list.size() * sizeof(std::string_view)),
                   context_.limit_bytes, "the matrix");
    std::vector<std::string_view> cells;
    for (Fields fields(list, list_separator); !fields.done(); cells.push_back(fields.quoted())) {
      fields.next();
    }
    auto [height, width] = sides_;
    height = height == 0 ? cells.size() / std::max<std::size_t>(width, 1) : height;
    width = width == 0 && height != 0 ? cells.size() / height : width;
    if (width == 0 || cells.size() % width != 0 || cells.size() / width != height) {
      throw InputError(fmt::format("nrow and ncol do not agree with the {} cells", cells.size()));
    }
    dialect_.between_rows =
        ",\n" + std::string(dialect_.start.size() - dialect_.start.rfind('\n') - 1, ' ');
    for (std::size_t y = 0; y < height; ++y) {
      row_.clear();
      for (std::size_t x = 0; x < width; ++x) {
        row_.append(x == 0 ? "" : ", ").append(cells[is_by_row_ ? y * width + x : x * height + y]);
      }
      rows_.add_row(row_, {.separator = list_separator, .named_columns = width});
    }
    text_.clear();
    dialect_.end = fmt::format(
        "), nrow = {}, byrow = TRUE)",
        input_.is_endless() ? std::to_string(height) : std::string(1, Dialect::rows_mark));
  }

  /// C fills `int board[5][5]` with dead cells, where the list is shorter.
  void check_size(std::string_view declaration) const {
    const MatrixBuilder& matrix = rows_.matrix();
    for (const std::int64_t side : {matrix.row(), matrix.width()}) {
      const std::size_t open = declaration.find('[');
      declaration.remove_prefix(open == npos ? declaration.size() : open + 1);
      std::int64_t declared = side;
      std::from_chars(declaration.begin(), declaration.end(), declared);
      if (declared != side && dialect_.row_start == "{") {
        throw InputError(fmt::format("the array is declared with a side of {}, but its list has {}",
                                     declared, side));
      }
    }
  }

  void take_ending() {
    take_glue(";");
    const std::string_view line = trim(input_.peek_through("\n"));
    if (starts_with_any_case(line, "Output:")) {
      context_.notice("the example's Input is the board, and what follows 'Output:' is ignored");
    } else if (!line.empty() && !is_fence(line)) {
      throw InputError(fmt::format("unexpected {} after the matrix", quote(line)));
    }
  }

  struct Bracket {
    char closer;
    bool is_list;
  };

  Input& input_;
  RowReader& rows_;
  Dialect& dialect_;
  const Context& context_;
  std::vector<Bracket> open_;
  int depth_ = 0;     // How many of those are lists.
  std::string text_;  // What has been taken since the last row.
  std::size_t row_start_ = 0;
  std::string row_;
  char stop_ = 0;  // The byte after `row_`, or 0 at the end.
  // R's `matrix(c(...), nrow = 2, ncol = 3, byrow = TRUE)`.
  bool is_vector_ = false;
  std::array<std::size_t, 2> sides_{};
  bool is_by_row_ = false;
};

}  // namespace

Format read_literal(Input& input, std::size_t opening, RowReader& rows, const Context& context) {
  return LiteralReader(input, rows, context).read(opening);
}

}  // namespace vivace::detail
