#include "format/row_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "format/pasted_list.hpp"
#include "format/table_row.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
constexpr std::string_view list_glue = ", \t\n";

// Room for a title and the longest first row.
constexpr std::size_t most_head_bytes = 17 * Input::head_bytes;

std::string_view without_line_end(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\n') ? 1 : 0));
}

bool is_symbol(char byte) { return std::string_view(".O*oXx#@").find(byte) != npos; }

// Mostly symbols, so that a row with a slip in it is refused rather than skipped as a title.
bool is_picture_row(std::string_view line) {
  return 2 * std::ranges::count_if(line, is_symbol) >
         std::ssize(line) - std::ranges::count(line, ' ');
}

bool is_remark(std::string_view line) {
  return line.empty() || line.starts_with('!') || is_fence(line) ||
         (is_table_comment(line) && line.find_first_not_of("#. ") != npos);
}

// The first text between two rows of a list that is no separator and no comment.
std::string_view stray_text(std::string_view glue) {
  while (true) {
    glue.remove_prefix(std::min(glue.find_first_not_of(list_glue), glue.size()));
    if (!(glue.starts_with('#') || glue.starts_with("//")) || glue.find('\n') == npos) {
      return glue;
    }
    take_line(glue);
  }
}

[[noreturn]] void refuse_stream(std::string_view head) {
  Input text(text_source(head), SIZE_MAX);
  require_text(text);
  throw InputError(
      "only rows of cells can be streamed: a table of 0 and 1, lists in brackets, or a picture "
      "in '.' and 'O'");
}

void refuse_other_formats(std::string_view head) {
  for (const Codec* codec : {&macrocell_codec, &mcell_codec, &life_codec, &rle_codec, &pbm_codec,
                             &npy_codec, &png_codec, &pgm_codec}) {
    if (codec->recognizes(head)) {
      refuse_stream(head);
    }
  }
}

void report_headings(std::string_view text, const Context& context) {
  while (!text.empty()) {
    if (const std::string_view line = trim(take_line(text)); !is_remark(line)) {
      context.notice(fmt::format("{} is taken for a heading, not for cells", quote(line)));
    }
  }
}

Format table_format(char separator) {
  if (separator == ' ' || separator == no_separator) {
    return Format::digits;
  }
  return separator == '\t' ? Format::tsv : Format::csv;
}

}  // namespace

RowReader::RowReader(Input& input, const Context& context, MatrixBuilder::RowSink sink)
    : input_(input), context_(context), sink_(std::move(sink)) {}

void RowReader::fail(std::string_view cause) const {
  throw InputError(fmt::format("row {}: {}", rows_, cause));
}

// A list may have no line break at all, so this ends early at a bracket that opens one.
std::string_view RowReader::peek_line_or_opening() {
  const std::string_view text = input_.peek_through("\n[");
  if (!text.ends_with('[') || trim(text) == "[" || opening_length(text) != 0) {
    return text;
  }
  return input_.peek_through("\n");
}

// A line may be a title or a banner, so the form is settled by the line after the first row.
void RowReader::read() {
  if (input_.peek() == static_cast<unsigned char>(byte_order_mark[0]) &&
      input_.look_ahead(byte_order_mark.size()) == byte_order_mark) {
    input_.skip(byte_order_mark.size());
  }
  std::string head;
  std::size_t picture = npos;  // Where the lines begin that could be one.
  bool is_picture = false;
  bool is_table = false;
  for (int lines = 0; lines <= max_headings + 1 && head.size() < most_head_bytes;) {
    const std::string_view text = peek_line_or_opening();
    if (text.ends_with('[')) {
      return read_lists(text);
    }
    const std::string_view line = trim(text);
    if (text.empty() || line.find('\0') != npos || (!is_remark(line) && (is_picture || is_table))) {
      break;
    }
    if (line.starts_with('!') || (!is_remark(line) && is_picture_row(line))) {
      picture = std::min(picture, head.size());
      is_picture = !is_remark(line) && line.find_first_of(".Oo*") != npos;
    } else if (!is_remark(line)) {
      picture = npos;
      is_table = find_first_row(head + std::string(text)).has_value();
    }
    lines += is_remark(line) ? 0 : 1;
    head += is_fence(line) ? "\n" : text;
    input_.skip(text.size());
  }
  refuse_other_formats(head);
  if (is_table) {
    return read_table(find_first_row(head + std::string(input_.peek_through("\n"))).value(), head);
  }
  if (picture == npos) {
    refuse_stream(head + std::string(input_.peek_through("\n")));
  }
  report_headings(std::string_view(head).substr(0, picture), context_);
  read_picture(std::string_view(head).substr(picture));
}

void RowReader::begin_table(const FirstRow& first, bool takes_dialect) {
  table_.emplace(first, context_, [this, takes_dialect](auto words, std::int64_t width) {
    if (rows_++ == 0 && takes_dialect) {
      form_.dialect = table_->dialect().value();
    }
    sink_(words, width);
  });
}

void RowReader::for_each_line_from(std::string_view head,
                                   absl::FunctionRef<void(std::string_view)> visit) {
  // The cursor is already past these lines, and an error must name its own.
  input_.rewind_lines(std::ranges::count(head, '\n'));
  while (!head.empty()) {
    const bool has_end = head.find('\n') != npos;
    visit(take_line(head));
    input_.rewind_lines(has_end ? -1 : 0);
  }
  for (std::string_view line; !(line = input_.peek_through("\n")).empty();
       input_.skip(line.size())) {
    visit(is_fence(trim(line)) ? "" : without_line_end(line));
  }
}

void RowReader::read_table(const FirstRow& first, std::string_view head) {
  form_.format = table_format(first.separator);
  begin_table(first, true);
  for_each_line_from(head, [&](std::string_view line) { table_->add_line(line); });
  table_->conclude();
}

void RowReader::read_picture(std::string_view head) {
  form_.format = Format::plaintext;
  form_.dialect = {.dead = ".", .alive = "O", .separator = ""};
  begin_table({no_separator, 0, false}, false);
  char alive = '.';  // Until a live cell shows its symbol.
  bool follows_blank = false;
  std::size_t indentation = npos;
  std::string digits;
  for_each_line_from(head, [&](std::string_view text) {
    const std::string_view line = trim(text);
    follows_blank = follows_blank || line.empty();
    if (is_remark(line)) {
      return;
    }
    if (follows_blank) {
      fail("the line is empty; in a stream, a row of dead cells needs its dots");
    }
    const auto start = static_cast<std::size_t>(line.data() - text.data());
    if (line.find(' ') != npos || (std::exchange(indentation, start) != start && rows_ != 0)) {
      fail("a stream cannot tell whether a blank is a dead cell; use '.' for those");
    }
    if (const std::size_t first = alive == '.' ? line.find_first_not_of('.') : npos;
        first != npos && is_symbol(line[first])) {
      form_.dialect.alive = alive = line[first];
    }
    digits.resize(line.size());
    std::ranges::transform(line, digits.begin(), [alive](char symbol) {
      return static_cast<char>(symbol == '.' ? '0' : '?' - (symbol == alive) * ('?' - '1'));
    });
    if (const std::size_t column = digits.find('?'); column != npos) {
      throw InputError(fmt::format("row {}, column {}: a cell must be '.' or '{}', not {}", rows_,
                                   column, form_.dialect.alive, quote(line.substr(column, 1))));
    }
    table_->add_line(digits);
  });
  table_->conclude();
}

// `opening` ends with the first bracket, which opens either the board or its first row.
void RowReader::read_lists(std::string_view opening) {
  form_ = {.format = Format::json, .row_start = "[", .row_end = "]"};
  std::size_t known = opening.size() - 1;
  bool is_nested = false;
  std::string cells;
  for (;; known = 0) {
    const std::string_view text = input_.peek_through("]", known);
    const std::size_t open = text.rfind('[');
    if (open == npos || !text.ends_with(']')) {
      return end_lists(text, is_nested);
    }
    std::string_view glue = text.substr(0, open);
    if (rows_ == 0) {
      refuse_other_formats(text);
      form_.start = glue;
      is_nested = open > known;
      glue.remove_prefix(known + (is_nested ? 1 : 0));
    } else if (rows_ == 1) {
      form_.between_rows = glue.find_first_of("#/") == npos ? glue : ",\n ";
    }
    if (const std::string_view stray = stray_text(glue); !stray.empty()) {
      fail(fmt::format("unexpected {} before it", quote(trim(stray))));
    }
    cells = text.substr(open + 1, text.size() - open - 2);
    std::ranges::replace(cells, '\n', ' ');
    input_.skip(open);
    if (cells.find_first_not_of(" \t,;|\"#") == npos || is_table_comment(cells)) {
      fail("it has no cells");
    }
    if (!table_) {
      begin_table({cells.find(',') != npos ? ',' : ' ', 0, false}, true);
    }
    table_->add_line(cells);
    input_.skip(text.size() - open);
  }
}

void RowReader::end_lists(std::string_view closing, bool is_nested) {
  const std::string_view rest = stray_text(closing);
  if (is_nested ? rest != "]" : !rest.empty() && !is_fence(trim(rest))) {
    fail(rest.empty() || rest.find('[') != npos ? "the matrix is truncated: a ']' is missing"
                                                : fmt::format("unexpected {}", quote(trim(rest))));
  }
  form_.end = is_nested ? closing : "";
  input_.skip(closing.size());
  constexpr std::size_t longest_closing = 256;
  const std::string_view code = input_.look_ahead(longest_closing);
  const std::size_t length = closing_length(code);
  form_.end += trim(code.substr(0, length));
  form_.end += '\n';
  input_.skip(length);
  input_.skip_space();
  if (input_.peek() != Input::end && !is_fence(input_.peek_line())) {
    throw InputError(fmt::format("unexpected {} after the matrix", quote(input_.peek_line())));
  }
}

}  // namespace vivace::detail
