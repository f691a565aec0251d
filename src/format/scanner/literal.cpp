#include "format/scanner/literal.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <charconv>

#include "format/scanner/json.hpp"
#include "format/scanner/line.hpp"
#include "support/memory.hpp"

namespace vivace::detail::format::scanner {
namespace {

/// Whether `call` takes a whole list, as `np.array` does. Its bracket adds no level of nesting.
bool is_wrapper(std::string_view call) {
  constexpr auto names =
      std::to_array<std::string_view>({"array", "asarray", "matrix", "tensor", "logical"});
  const auto is_in_name = [](char byte) {
    return absl::ascii_isalnum(byte) || is_among(byte, "._");
  };
  return std::ranges::count(names, call.substr(call.rfind('.') + 1)) != 0 &&
         std::ranges::all_of(call, is_in_name);
}

/// Java's `new int[][]` or Go's `[][]int`, which a brace follows.
bool is_type(std::string_view text) { return text.starts_with("new ") || text.starts_with("[][]"); }

/// Whether `call` may come directly before the opening bracket of a list.
bool is_maker(std::string_view call) {
  constexpr auto names = std::to_array<std::string_view>(
      {"", "c", "rbind", "List.of", "Arrays.asList", "listOf", "arrayOf", "intArrayOf",
       "booleanArrayOf", "Array", "List", "vec!"});
  return std::ranges::count(names, call) != 0 || is_type(call);
}

/// Whether `text` begins with a list. `[draft]` and `(c) 2020` are titles.
bool begins_list(std::string_view text) {
  const std::size_t open = text.find_first_of(openers);
  if (open == npos || is_type(text)) {
    return open != npos;
  }
  if (const std::string_view call = trim(text.substr(0, open)); !call.empty()) {
    return is_wrapper(call) || is_maker(call);
  }
  const std::string_view rest = trim(text.substr(open + 1));
  const std::string_view first = rest.substr(0, rest.find_first_of(" \t,;)]}"));
  if (rest.empty() || rest.starts_with(')') || first.find_first_of(openers) != npos ||
      is_type(rest)) {
    return true;
  }
  return text[open] != '(' &&
         (!absl::ascii_isalnum(rest[0]) || sense_of(symbol_of(first)) != Sense::none);
}

class LiteralReader {
 public:
  LiteralReader(Input& input, RowReader& rows, const Context& context)
      : input_(input), rows_(rows), context_(context) {}

  /// Reads lists that are nested, or that follow one another. All cells must be at the same depth.
  void read(std::string_view declaration) {
    if (!open_list()) {
      throw InputError("the matrix's opening bracket is missing");
    }
    while (!open_.empty() || (row_depth_ == 1 && (take_glue(","), open_list()))) {
      take_glue();
      if (input_.peek() == open_.back().closer) {
        close_list();
      } else if (is_among(input_.peek(), ",;") && !std::exchange(awaits_item_, true)) {
        take(1);
      } else if (!open_list()) {
        open_.back().is_list ? read_row() : take_argument();
      }
    }
    rows_.layout().end = printable_layout(text_.substr(0, text_.find_last_not_of(white_space) + 1));
    vector_.empty() ? check_size(declaration) : add_vector();
  }

  void take_ending() {
    text_.clear();
    take_glue(";");
    const std::string_view line = trim(input_.peek_through("\n"));
    if (starts_with_any_case(line, "Output:")) {
      context_.notice("the example's Input is the board, and what follows 'Output:' is ignored");
    } else if (!line.empty() && !is_fence(line)) {
      throw InputError(fmt::format("unexpected {} after the matrix", quote(line)));
    }
    rows_.layout().end += std::string(trim(text_)) + '\n';
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("row {}: {}", rows_.matrix().row(), cause));
  }

  [[noreturn]] void fail_at_cursor() {
    const std::string_view text = trim(input_.peek_through("\n"));
    fail(input_.peek() == Input::end
             ? fmt::format("the matrix is truncated: a '{}' is missing", open_.back().closer)
         : text.starts_with("...") ? std::string(cells_left_out)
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

  /// The length of the comment that begins `offset` bytes after the cursor, where there is a `#`,
  /// `%` or `/`. Returns 0 if no comment begins there.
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

  /// Takes white space and at most one of `marks` into `text_`. Comments are skipped.
  void take_glue(std::string_view marks = "") {
    for (int byte = input_.peek(); byte != Input::end; byte = input_.peek()) {
      if (is_among(byte, white_space) || is_among(byte, marks)) {
        marks = is_among(byte, marks) ? "" : marks;
        take(1);
      } else if (const std::size_t length = is_among(byte, "#%/") ? comment_length(0) : 0;
                 length != 0) {
        text_.erase(text_.find_last_not_of(" \t") + 1);
        input_.skip(length);
      } else if (byte > 0x7f && input_.look_ahead(2) == "\u00a0") {
        text_ += ' ';
        input_.skip(2);
      } else if (byte > 0x7f && input_.look_ahead(3) == "\u200b") {
        input_.skip(3);
      } else {
        return;
      }
    }
  }

  /// Takes an opening bracket, with any call before it.
  bool open_list() {
    const bool is_go_type = open_.empty() && input_.peek() == '[' && is_type(input_.look_ahead(4));
    std::string_view text = input_.peek_through("([{)]},;\n\"'");
    text = is_go_type || is_type(text) ? input_.peek_through("{\n") : text;
    const std::string_view call = trim(text.substr(0, text.size() - 1));
    if (text.empty() || !is_among(text.back(), openers) || !(is_maker(call) || is_wrapper(call))) {
      return false;
    }
    is_vector_ = call == "c" && depth_ == 0 && !open_.empty();
    open_.push_back({closers[openers.find(text.back())], !is_wrapper(call)});
    depth_ += open_.back().is_list ? 1 : 0;
    if (depth_ > (row_depth_ == 0 ? 2 : row_depth_)) {
      fail("a cell must be 0 or 1, not an array");
    }
    usual_gap_ = fmt::format("{},{}", open_.back().closer, printable_layout(text));
    take(text.size());
    return awaits_item_ = true;
  }

  void close_list() {
    if (depth_ == 2 && awaits_item_ && open_.back().is_list) {
      begin_row(usual_gap_);
      rows_.add_row("", {.separator = list_separator});
    }
    depth_ -= open_.back().is_list ? 1 : 0;
    open_.pop_back();
    awaits_item_ = false;
    take(1);
  }

  void take_argument() {
    const std::string_view text = input_.peek_through(",)");
    const std::size_t sign = text.find('=');
    const std::string_view name = trim(text.substr(0, sign));
    const std::string_view value = trim(text.substr(sign + 1, text.size() - sign - 2));
    if (is_vector_ && name == "byrow") {
      is_by_row_ = value == "T" || value == "TRUE";
    } else if (is_vector_ && (name == "nrow" || name == "ncol")) {
      std::from_chars(value.data(), value.data() + value.size(), sides_[name == "nrow" ? 0 : 1]);
    } else if (name != "dtype" || sign == npos) {
      fail_at_cursor();
    }
    take(text.size() - 1);
    awaits_item_ = false;
  }

  /// The text up to the next bracket or one of `ends`, with comments replaced by spaces. The cursor
  /// does not move, so that an error names the line where the row begins.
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

  void begin_row(std::string_view usual_gap) {
    rows_.note_gap(printable_layout(std::exchange(text_, "")), usual_gap);
    row_depth_ = depth_;
    awaits_item_ = false;
  }

  /// If there is only one level of brackets, a row is a string, or ends at a semicolon or a line
  /// break.
  void read_row() {
    if (depth_ < row_depth_ && !is_among(input_.peek(), ".,;") && input_.peek() != Input::end) {
      fail("it must be an array; a matrix looks like [[0,1],[1,0]]");
    }
    if (rows_.matrix().row() > 1 && rows_.add_like_rows(input_, rows_.layout().between_rows)) {
      return;
    }
    if (depth_ == 1 && row_depth_ != 2 && !is_vector_ && read_string()) {
      return;
    }
    const std::string_view ends = depth_ == 2 || is_vector_ ? "" : ";\n";
    std::string_view row = depth_ < row_depth_ ? "" : peek_row(ends);
    if (row.empty() || (stop_ != open_.back().closer && !is_among(stop_, ends))) {
      input_.skip(row.size());
      fail_at_cursor();
    }
    row = row.substr(0, row.find_last_not_of(depth_ == 2 ? white_space : " \t,") + 1);
    begin_row(depth_ == 2 ? usual_gap_ : "; ");
    is_vector_ ? static_cast<void>(vector_ = row)
               : rows_.add_row(row, {.separator = list_separator});
    input_.skip(std::max<std::size_t>(row.size(), 1));
  }

  bool read_string() {
    const char mark = static_cast<char>(input_.peek());
    const std::string text(is_among(mark, "\"'") ? input_.peek_through(std::string{mark, '\n'}, 1)
                                                 : "");
    if (text.size() < 2 || text.back() != mark) {
      return false;
    }
    const std::string row = text.substr(1, text.size() - 2);
    has_strings_ = row_depth_ == 0 ? Line::of(row, context_).fields > 1 : has_strings_;
    if (has_strings_) {
      take(1);
      begin_row(std::string{mark, ',', ' ', mark});
      rows_.add_string(row);
      input_.skip(row.size());
      take(1);
    }
    return has_strings_;
  }

  /// R fills a matrix column by column unless it has `byrow = TRUE`. The output always has that.
  void add_vector() {
    require_memory(static_cast<double>(vector_.size() * sizeof(std::string_view)),
                   context_.limit_bytes, "the matrix");
    std::vector<std::string_view> cells;
    for (Fields fields(vector_, list_separator); !fields.done(); cells.push_back(fields.quoted())) {
      fields.next();
    }
    auto [height, width] = sides_;
    height = height == 0 ? cells.size() / std::max<std::size_t>(width, 1) : height;
    width = width == 0 && height != 0 ? cells.size() / height : width;
    if (width == 0 || cells.size() % width != 0 || cells.size() / width != height) {
      throw InputError(fmt::format("nrow and ncol do not agree with the {} cells", cells.size()));
    }
    Dialect& layout = rows_.layout();
    layout.between_rows =
        ",\n" + std::string(layout.start.size() - layout.start.rfind('\n') - 1, ' ');
    for (std::size_t y = 0; y < height; ++y) {
      row_.clear();
      for (std::size_t x = 0; x < width; ++x) {
        row_.append(x == 0 ? "" : ", ").append(cells[is_by_row_ ? y * width + x : x * height + y]);
      }
      rows_.add_row(row_, {.separator = list_separator, .named_columns = width});
    }
    layout.end = fmt::format(
        "), nrow = {}, byrow = TRUE)",
        input_.is_endless() ? std::to_string(height) : std::string(1, Dialect::rows_mark));
  }

  void check_size(std::string_view declaration) const {
    const MatrixBuilder& matrix = rows_.matrix();
    const Dialect& layout = rows_.layout();
    // A single list with only commas could be a whole board that has been flattened, so it is
    // refused.
    const bool is_column =
        matrix.width() == 1 && layout.between_rows.starts_with(',') && !rows_.has_quotes();
    const bool is_row = layout.separator != " " && (matrix.width() != 1 || declaration.empty());
    if (row_depth_ == 1 && !has_strings_ && !rows_.take_pair &&
        (matrix.row() == 1 ? is_row : is_column) && !(input_.is_endless() && layout.start == "[")) {
      throw InputError(
          "row 0 must be an array, not a single cell; a matrix looks like [[0,1],[1,0]]");
    }
    // C would pad a short list for `int board[5][5]` with dead cells, so the sizes must agree.
    for (const std::int64_t side : {matrix.row(), matrix.width()}) {
      const std::size_t open = declaration.find('[');
      declaration.remove_prefix(open == npos ? declaration.size() : open + 1);
      std::int64_t declared = side;
      std::from_chars(declaration.data(), declaration.data() + declaration.size(), declared);
      if (declared != side && layout.end.ends_with('}')) {
        throw InputError(fmt::format("the array is declared with a side of {}, but its list has {}",
                                     declared, side));
      }
    }
  }

  struct Bracket {
    char closer;
    bool is_list;
  };

  Input& input_;
  RowReader& rows_;
  const Context& context_;
  std::vector<Bracket> open_;
  int depth_ = 0;      // How many of the open brackets are lists.
  int row_depth_ = 0;  // The depth of the rows, or 0 before the first row.
  bool awaits_item_ = false;
  bool has_strings_ = false;
  std::string text_;       // What has been taken since the last row.
  std::string usual_gap_;  // The text that would separate two lists like the latest.
  std::string row_;
  char stop_ = 0;  // The byte after `row_`, or 0 at the end.
  // R's `matrix(c(...), nrow = 2, ncol = 3, byrow = TRUE)`.
  bool is_vector_ = false;
  std::string vector_;
  std::array<std::size_t, 2> sides_{};
  bool is_by_row_ = false;
};

}  // namespace

std::size_t find_opening(std::string_view line) {
  const auto offset_of = [&](std::string_view rest) -> std::size_t {
    rest = trim(rest);
    return begins_list(rest) ? rest.data() - line.data() : npos;
  };
  if (const std::size_t start = offset_of(line); start != npos) {
    return start;
  }
  // The list may follow an assignment to a name, which may have a type or a label. It may not
  // follow a call, a comment or `+=`. In C++ a brace may follow the name with no `=`.
  const std::size_t sign = std::min({line.find('='), line.find("<-"), line.find('{')});
  const std::string_view name = trim(line.substr(0, sign));
  if (sign != npos && !name.empty() && name.find_first_of("(#!") == npos &&
      !name.starts_with("//") &&
      (absl::ascii_isalnum(name.back()) || is_among(name.back(), "_]>:"))) {
    return offset_of(line.substr(sign + (line[sign] == '{' ? 0 : line[sign] == '=' ? 1 : 2)));
  }
  const bool is_example =
      starts_with_any_case(name, "Input:") || starts_with_any_case(name, "Output:");
  return is_example ? offset_of(line.substr(line.find(':') + 1)) : npos;
}

Format read_literal(Input& input, std::size_t opening, RowReader& rows, const Context& context) {
  const std::string declaration(input.look_ahead(opening));
  input.skip(opening);
  Dialect& layout = rows.layout();
  layout.start = printable(declaration);
  LiteralReader reader(input, rows, context);
  if (!read_json(input, rows, context)) {
    reader.read(declaration);
  }
  reader.take_ending();
  // The output will be JSON if a small board in the same layout is valid JSON.
  const Dialect text = rows.dialect();
  const std::string row = text.dead + text.separator + text.alive;
  const std::string sample = rows.matrix().width() == 0 ? "" : row + text.between_rows + row;
  return is_json(text.start + sample + text.end) ? Format::json : Format::digits;
}

}  // namespace vivace::detail::format::scanner
