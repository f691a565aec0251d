#include "format/scanner/scanner.hpp"

#include <fmt/format.h>

#include "format/asides.hpp"
#include "format/scanner/coordinates.hpp"
#include "format/scanner/line.hpp"
#include "format/scanner/literal.hpp"

namespace vivace::detail::format::scanner {
namespace {

/// Moves the cursor to the board, and returns the titles and comments above it. They are dropped if
/// the rows have labels, since the output has no labels and the heading would not fit it.
std::string move_to_board(Input& input, const Outline& outline, const Context& context) {
  std::string remarks;
  for (std::string_view above = input.look_ahead(outline.start); !above.empty();) {
    const std::size_t length = above.size();
    keep_remark(take_line(above), remarks, context);
    input.skip(length - above.size());
  }
  if (!outline.doubt.empty()) {
    throw InputError(std::string(outline.doubt));
  }
  return outline.shape.has_label ? "" : remarks;
}

bool has_plaintext_symbols(const Outline& outline) {
  return outline.is_drawing() && outline.shape.separator == no_separator &&
         are_plaintext(outline.symbols);
}

/// Whether the board should go to the plaintext reader, which allows ragged and empty rows.
bool is_plaintext(const Outline& outline, const Context& context) {
  const bool is_file = outline.has_remarks || context.read_as == ReadAs::plaintext;
  return has_plaintext_symbols(outline) && context.read_as != ReadAs::board &&
         context.alive.find_first_not_of(plaintext_symbols) == npos &&
         (has_symbol(outline.symbols, ".") ||
          (outline.symbols.size() == 1 ? is_file : !context.alive.empty()));
}

Reading read_rows(Input& input, const Outline& outline, const Context& context) {
  if (is_plaintext(outline, context)) {
    const std::string remarks = move_to_board(input, outline, context);
    Reading reading = plaintext_codec.read(input, context);
    reading.dialect.value().remarks.insert(0, remarks);
    reading.format = Format::plaintext;
    return reading;
  }
  Scanner scanner(input, context);
  scanner.read(outline);
  Reading reading{
      .data = scanner.matrix().finish(), .dialect = scanner.dialect(), .format = scanner.format()};
  Dialect& dialect = *reading.dialect;
  dialect.is_bare = outline.is_drawing() && context.read_as != ReadAs::board &&
                    (outline.symbols.size() == 1 || has_symbol(outline.symbols, "."));
  dialect.dead = reading.format == Format::plaintext && dialect.dead == " " ? "." : dialect.dead;
  dialect.columns = scanner.matrix().width();
  reading.is_board = !dialect.is_bare;
  return reading;
}

Reading read_board(Input& input, const Context& context) {
  if (has_coordinates(input.look_ahead(), context)) {
    return read_coordinates(input, context);
  }
  std::optional<Outline> outline = find_board(input, context);
  if (!outline) {
    throw InputError("no line is a row of cells");
  }
  // A program that reads a plain table of digits would not expect words in the output. So the
  // headings are repeated only if one of them is a size without words.
  if (outline->is_digits() && std::ranges::none_of(outline->headings, [](const Heading& heading) {
        return heading.kind == Heading::Kind::size && !heading.has_words;
      })) {
    for (Heading& heading : outline->headings) {
      heading.kind = Heading::Kind::title;
    }
  }
  Reading reading = read_rows(input, *outline, context);
  const Bounds frame = reading.data.rectangle.value_or(Bounds());
  Dialect& dialect = reading.dialect.value();
  read_headings(outline->headings, to_int64(frame.height), to_int64(frame.width), dialect, context);
  reading.data.is_board = reading.is_board;
  reading.data.generation = dialect.generation;
  if (reading.format == Format::plaintext &&
      (reading.is_board || (dialect.is_bare && !dialect.start.empty()))) {
    reading.format = Format::digits;
  }
  return reading;
}

}  // namespace

Scanner::Scanner(Input& input, const Context& context, MatrixBuilder::RowSink sink)
    : input_(input), context_(context), rows_(context, std::move(sink)) {}

void Scanner::read(const Outline& outline) {
  rows_.layout().remarks = move_to_board(input_, outline, context_);
  if (outline.opening) {
    format_ = read_literal(input_, *outline.opening, rows_, context_);
  } else {
    read_lines(outline);
  }
  rows_.conclude();
}

void Scanner::read_stream() {
  constexpr std::string_view byte_order_mark = "\ufeff";
  if (input_.peek() == static_cast<unsigned char>(byte_order_mark[0]) &&
      input_.look_ahead(byte_order_mark.size()) == byte_order_mark) {
    input_.skip(byte_order_mark.size());
  }
  const std::optional<Outline> outline = find_board(input_, context_);
  const std::string_view head = input_.buffered();
  for (const Codec* codec : {&macrocell_codec, &mcell_codec, &life_codec, &rle_codec, &pbm_codec,
                             &npy_codec, &png_codec, &pgm_codec}) {
    if (!outline || codec->recognizes(head)) {
      Input text(text_source(head), SIZE_MAX);
      require_text(text);
      throw InputError(
          "only rows of cells can be streamed: a table, a drawing, or lists in brackets");
    }
  }
  if (has_headed_coordinates(head, context_)) {
    throw InputError("the heading shows a list of coordinates, which cannot be streamed");
  }
  if (outline->shape.has_blanks && !outline->shape.is_table()) {
    throw InputError("a stream cannot tell where a row with blanks ends; use '.' for dead cells");
  }
  for (const Heading& heading : outline->headings) {
    report_title(heading, context_);
  }
  read(*outline);
  if (matrix().width() == 0) {
    throw InputError("the matrix has no cells");
  }
  // A stated size shows whether the stream was cut short.
  std::vector<Heading> sizes = outline->headings;
  std::erase_if(sizes, [](const Heading& heading) {
    return heading.kind != Heading::Kind::size || heading.has_words;
  });
  Dialect unused;
  read_headings(sizes, matrix().row(), matrix().width(), unused, context_);
}

void Scanner::read_lines(const Outline& outline) {
  const RowShape& shape = outline.shape;
  if (outline.is_digits() && shape.has_blanks && !shape.is_table()) {
    throw InputError("the matrix has no 0, so its blanks may be dead cells; write 0 for those");
  }
  if (has_plaintext_symbols(outline)) {
    format_ = Format::plaintext;
  } else if (shape.is_table() && !shape.is_framed) {
    format_ = shape.separator == '\t' ? Format::tsv : Format::csv;
  }
  // pandas numbers the columns 0, 1, 2, ... If the rule has those states, that line is also a row.
  if (const Line top(input_.peek_through("\n").substr(0, 1000), ',', context_);
      top.counts_up && top.width > 1 && top.symbols[0] == "0" && top.is_known(context_)) {
    context_.notice("the first row is read as cells; delete it if it only numbers the columns");
  }
  rows_.alphabet().foresee(outline.symbols, shape.has_blanks);
  if (!outline.border.empty()) {
    Dialect& layout = rows_.layout();
    layout.border = layout.start = layout.end = outline.border + '\n';
  }
  for (std::string_view text; !(text = input_.peek_through("\n")).empty();) {
    if (input_.in_code_block() && is_fence(trim(text))) {
      break;
    }
    add_line(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)), outline);
    input_.skip(text.size());
    if (empty_lines_ == 0 && !has_empty_row_) {
      rows_.add_like_rows(input_, "\n");
    }
  }
}

void Scanner::add_line(std::string_view line, const Outline& outline) {
  const RowShape& shape = outline.shape;
  if (!outline.border.empty() && is_border(line)) {
    if (matrix().row() == 1) {
      rows_.layout().between_rows = rows_.layout().border;
    }
    return;
  }
  if (outline.is_comment(line, context_)) {
    std::string unkept;  // A stream keeps no comments, since it may have endlessly many.
    keep_remark(line, input_.is_endless() ? unkept : rows_.layout().remarks, context_);
    has_begun_ = has_begun_ || (format_ == Format::plaintext && trim(line).starts_with('!'));
    return;
  }
  const bool has_fields = shape.is_table() && line.find(shape.separator) != npos;
  const bool spans_board = shape.is_table() ? has_fields : line.size() >= shape.width;
  if (is_empty_row(line) && !(shape.has_blanks && spans_board)) {
    empty_lines_ += has_begun_ && !has_fields ? 1 : 0;
    has_empty_row_ = has_empty_row_ || (has_begun_ && has_fields);
    return;
  }
  if (has_empty_row_) {
    throw InputError("the row above this one is empty; write 0 for a dead cell");
  }
  // In a drawing, an empty line is a row of dead cells. On other boards it is only spacing.
  const bool are_rows = context_.read_as != ReadAs::board && outline.is_drawing() &&
                        (shape.has_blanks || format_ == Format::plaintext);
  for (; are_rows && empty_lines_ > 0; --empty_lines_) {
    if (!shape.has_blanks) {
      throw InputError(
          fmt::format("row {}: the line is empty; in a stream, a row of dead cells needs its dots",
                      matrix().row()));
    }
    rows_.add_row("", shape);
  }
  pass_empty_lines();
  has_begun_ = true;
  rows_.add_row(line, shape);
}

// A whole text is judged before it is read, but a stream shows an empty line only when it comes.
void Scanner::pass_empty_lines() {
  if (std::exchange(empty_lines_, 0) == 0) {
    return;
  }
  const std::int64_t group = matrix().row() - std::exchange(group_start_, matrix().row());
  if (group > 1 && input_.is_endless() && context_.read_as != ReadAs::board) {
    throw InputError(
        "the empty line above could part two boards (keep only one) or be mere spacing in one "
        "board (the option 'read_as=board')");
  }
}

/// Last of all, since it looks past any title. `recognize` asks `find_board` in its stead.
const Codec board_codec{.format = Format::digits,
                        .name = "board",
                        .extensions = {},
                        .holds = Holds::cells,
                        .takes_alive = true,
                        .read = read_board,
                        .write = nullptr};

}  // namespace vivace::detail::format::scanner
