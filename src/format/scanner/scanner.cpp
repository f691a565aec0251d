#include "format/scanner/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "format/file_rule.hpp"
#include "format/scanner/coordinates.hpp"
#include "format/scanner/literal.hpp"
#include "pattern/states.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

void report_rule_comment(std::string_view comment, const Context& context) {
  if (const auto rule = labelled_rule(trim(trim(comment).substr(1)));
      rule && !context.replaces_rule) {
    context.notice(fmt::format("a comment names the rule {}, but a matrix holds none; use --rule",
                               quote(*rule)));
  }
}

void move_to_board(Input& input, const Outline& outline, const Context& context) {
  for (std::string_view above = input.look_ahead(outline.start); !above.empty();) {
    if (const std::string_view line = take_line(above); is_comment(line, false, context.alive)) {
      report_rule_comment(line, context);
    }
  }
  input.skip(outline.start);
}

/// Dots or blanks round the live cells are how people draw a part of the plane.
bool is_drawing(const Outline& outline) {
  const RowShape& shape = outline.shape;
  return !outline.opening && !outline.is_digits && !outline.has_borders && !shape.is_table() &&
         (shape.has_blanks || std::ranges::count(outline.symbols, ".") != 0 ||
          (outline.symbols.size() == 1 && are_plaintext(outline.symbols)));
}

/// Whether it is Golly's plaintext, whose rows may be ragged or empty.
bool is_plaintext(const Outline& outline) {
  return is_drawing(outline) && outline.shape.separator == no_separator &&
         are_plaintext(outline.symbols) &&
         !(outline.shape.has_blanks && outline.symbols.size() > 1);
}

/// Whoever reads the answer to lists in square brackets may rely on its being JSON.
void make_json(Dialect& dialect) {
  for (std::string* cell : {&dialect.dead, &dialect.alive}) {
    const bool is_alive = symbol_of(*cell) == "1";
    *cell = is_number(*cell) ? symbol_of(*cell) : is_alive ? "true" : "false";
  }
  const bool is_json = trim(dialect.separator) == ",";
  dialect.separator = is_json || dialect.separator.empty() ? dialect.separator : ", ";
  std::erase_if(dialect.between_rows, [](char byte) { return byte == ',' || byte == ';'; });
  const std::size_t close = dialect.end.find(']');
  if (close == npos) {
    return;  // A list on each line.
  }
  dialect.between_rows.insert(0, ",");
  const std::string rest = dialect.end.substr(close + 1);
  dialect.end.erase(close + 1);
  std::erase_if(dialect.end, [](char byte) { return byte == ',' || byte == ';'; });
  const bool is_member = trim(dialect.start).starts_with('{');
  dialect.end += is_member ? rest : "\n";
  dialect.start.erase(0, is_member ? 0 : dialect.start.rfind('['));
}

Reading read_rows(Input& input, const Outline& outline, const Context& context) {
  const auto is_size = [](const Heading& heading) { return heading.kind == Heading::Kind::size; };
  if (is_plaintext(outline) && std::ranges::none_of(outline.headings, is_size)) {
    move_to_board(input, outline, context);
    Reading reading = plaintext_codec.read(input, context);
    reading.format = Format::plaintext;
    return reading;
  }
  Scanner scanner(input, context);
  scanner.read(outline);
  Reading reading{
      .data = scanner.matrix().finish(), .dialect = scanner.dialect(), .format = scanner.format()};
  Dialect& dialect = *reading.dialect;
  if (reading.format == Format::json && is_bit(symbol_of(dialect.dead)) &&
      is_bit(symbol_of(dialect.alive))) {
    make_json(dialect);
  }
  return reading;
}

/// With enough states, the numbers that head a table's columns could be cells.
void report_numbering(const PatternData& data, const Context& context) {
  const Bounds frame = data.rectangle.value_or(Bounds());
  if (context.states > 2 && frame.width > 2 && frame.width <= context.states && frame.height > 1) {
    const Matrix<std::uint8_t> top = states_in(data.cells, {frame.x, frame.y, frame.width, 1});
    if (top[0][0] <= 1 && std::ranges::adjacent_find(top[0], [](int left, int right) {
                            return right != left + 1;
                          }) == top[0].end()) {
      context.notice("the first row counts up, and is taken for cells rather than for a heading");
    }
  }
}

Reading read_board(Input& input, const Context& context) {
  if (context.alive.empty() && has_coordinates(input.look_ahead(), context.states)) {
    return read_coordinates(input, context);
  }
  const std::optional<Outline> outline = find_board(input, context.states, context.alive);
  if (!outline) {
    throw InputError("a list of coordinates has no symbols for --alive to choose from");
  }
  Reading reading = read_rows(input, *outline, context);
  report_numbering(reading.data, context);
  const Bounds frame = reading.data.rectangle.value_or(Bounds());
  const Preamble preamble =
      read_preamble(outline->headings, frame.height.get_si(), frame.width.get_si(), context);
  reading.is_board = preamble.has_size || !is_drawing(*outline);
  reading.data.is_board = reading.is_board;
  reading.data.generation = preamble.generation;
  if (reading.dialect) {
    reading.dialect->start.insert(0, preamble.text);
    reading.dialect->is_on_plane = !reading.is_board;
  }
  reading.format = preamble.text.empty() || reading.format != Format::plaintext ? reading.format
                                                                                : Format::digits;
  return reading;
}

[[noreturn]] void refuse_stream(std::string_view head) {
  Input text(text_source(head), SIZE_MAX);
  require_text(text);
  throw InputError("only rows of cells can be streamed: a table, a drawing, or lists in brackets");
}

}  // namespace

Scanner::Scanner(Input& input, const Context& context, MatrixBuilder::RowSink sink)
    : input_(input), context_(context), rows_(context, std::move(sink)) {}

Dialect Scanner::dialect() const {
  Dialect dialect = layout_;
  rows_.describe(dialect);
  return dialect;
}

void Scanner::read(const Outline& outline) {
  move_to_board(input_, outline, context_);
  if (outline.opening) {
    format_ = Format::json;
    format_ = read_literal(input_, *outline.opening, rows_, layout_, context_);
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
  const std::optional<Outline> outline = find_board(input_, 2, context_.alive);
  const std::string_view head = input_.buffered();
  for (const Codec* codec : {&macrocell_codec, &mcell_codec, &life_codec, &rle_codec, &pbm_codec,
                             &npy_codec, &png_codec, &pgm_codec}) {
    if (!outline || codec->recognizes(head)) {
      refuse_stream(head);
    }
  }
  if (outline->shape.has_blanks && is_drawing(*outline)) {
    throw InputError("a stream cannot tell where a row with blanks ends; use '.' for dead cells");
  }
  for (const Heading& heading : outline->headings) {
    context_.notice(fmt::format("{} is taken for a heading, not for cells", quote(heading.text)));
  }
  read(*outline);
  if (matrix().width() == 0) {
    throw InputError("the matrix has no cells");
  }
}

void Scanner::read_lines(const Outline& outline) {
  const char separator = outline.shape.separator;
  if (outline.is_digits && outline.shape.has_blanks && separator == no_separator) {
    throw InputError("the matrix has no 0, so its blanks may be dead cells; write 0 for those");
  }
  if (is_plaintext(outline) && input_.is_endless()) {
    format_ = Format::plaintext;
  } else if (outline.shape.is_table()) {
    format_ = separator == '\t' ? Format::tsv : Format::csv;
  }
  rows_.alphabet().foresee(outline.symbols);
  if (outline.shape.has_blanks) {
    rows_.alphabet().foresee_blanks();
  }
  for (std::string_view text; !(text = input_.peek_through("\n")).empty();) {
    if (input_.in_code_block() && is_fence(trim(text))) {
      break;
    }
    add_line(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)), outline);
    input_.skip(text.size());
    if (gap_ == Gap::none) {
      rows_.add_like_rows(input_, "\n");
    }
  }
  if (blank_lines_ != 0 && blank_lines_ != matrix().row() - 1) {
    context_.notice("blank lines between the rows are ignored");
  }
}

void Scanner::add_line(std::string_view line, const Outline& outline) {
  const RowShape& shape = outline.shape;
  const bool has_fields = shape.separator != ' ' && line.find(shape.separator) != npos;
  if (outline.has_borders && is_border(line)) {
    return;
  }
  if (is_comment(line, outline.is_digits && has_begun_, context_.alive)) {
    report_rule_comment(line, context_);
    has_begun_ = has_begun_ || format_ == Format::plaintext;
  } else if (is_empty_row(line) &&
             !(shape.has_blanks && (has_fields || shape.separator == no_separator))) {
    gap_ = has_begun_ ? std::max(gap_, has_fields ? Gap::empty_row : Gap::blank_line) : Gap::none;
  } else {
    check_gap(outline);
    has_begun_ = true;
    rows_.add_row(shape.separator == no_separator && !shape.has_blanks ? trim(line) : line, shape);
  }
}

void Scanner::check_gap(const Outline& outline) {
  if (gap_ == Gap::empty_row) {
    throw InputError("the row above this one is empty; write 0 for a dead cell");
  }
  if (gap_ == Gap::blank_line && input_.is_endless() && is_plaintext(outline)) {
    throw InputError(
        fmt::format("row {}: the line is empty; in a stream, a row of dead cells needs its dots",
                    matrix().row()));
  }
  blank_lines_ += std::exchange(gap_, Gap::none) == Gap::blank_line ? 1 : 0;
}

/// Last of all, since it looks past any title. `recognize` asks `find_board` in its stead.
const Codec scanner_codec{.format = Format::digits,
                          .name = "board",
                          .extensions = {},
                          .holds = Holds::cells,
                          .takes_alive = true,
                          .recognizes = nullptr,
                          .read = read_board,
                          .write = nullptr};

}  // namespace vivace::detail
