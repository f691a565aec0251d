#include "format/scanner/row_reader.hpp"

#include <fmt/format.h>

#include "format/comments.hpp"
#include "format/scanner/line.hpp"

namespace vivace::detail::format::scanner {

RowReader::RowReader(const Context& context, MatrixBuilder::RowSink sink)
    : context_(context), alphabet_(context), matrix_(context, std::move(sink)) {}

void RowReader::add_row(std::string_view text, const RowShape& shape) {
  if (!add_like_template(text)) {
    const std::string row = with_plain_spaces(text);
    if (matrix_.row() == 0 && shape.separator == list_separator) {
      note_list_style(row);
    } else if (matrix_.row() == 0) {
      note_line_style(row, shape);
    }
    take_pair ? add_pair(row, shape.separator) : add_fields(cells_in(row, shape), shape);
    if (!template_ && !shape.has_label && !shape.has_blanks && context_.states == 2) {
      keep_template(row);
    }
  }
  matrix_.end_row();
}

void RowReader::add_string(std::string_view row) {
  if (matrix_.row() == 0) {
    const Line line = Line::of(row, context_);
    const bool has_dead = std::ranges::any_of(line.symbols, [](const std::string& symbol) {
      return symbol == "1" || sense_of(symbol) == Sense::dead || !is_glyph(symbol);
    });
    string_shape_.separator = line.separator != ' ' || has_dead ? line.separator : no_separator;
    string_shape_.has_blanks = string_shape_.separator == no_separator;
    alphabet_.foresee(line.symbols, line.fields > line.width && string_shape_.has_blanks);
  }
  add_row(row, string_shape_);
}

void RowReader::add_pair(std::string_view row, char separator) const {
  Fields fields(row, separator);
  const std::optional<std::int64_t> first = whole_number(fields.next());
  const std::optional<std::int64_t> second = whole_number(fields.next());
  bool is_pair = first && second;
  while (is_pair && !fields.done()) {
    is_pair = fields.next().empty();
  }
  if (!is_pair) {
    throw InputError("a list of cells has pairs of whole numbers, not " + quote(trim(row)));
  }
  take_pair(*first, *second);
}

bool RowReader::add_like_rows(Input& input, std::string_view gap) {
  const std::int64_t before = matrix_.row();
  const std::size_t length = template_ ? template_->text.size() : npos;
  for (std::string_view rest = input.buffered();
       length < rest.size() && rest.substr(length).starts_with(gap) &&
       add_like_template(rest.substr(0, length));
       rest = input.buffered()) {
    matrix_.end_row();
    input.skip(length + gap.size());
  }
  return matrix_.row() > before;
}

void RowReader::note_gap(const std::string& text, std::string_view usual_gap) {
  if (matrix_.row() < 2) {
    layout_.start += matrix_.row() == 0 ? text : "";
    layout_.between_rows = matrix_.row() == 0 ? usual_gap : text;
    layout_.row_end.clear();
  }
}

bool RowReader::add_like_template(std::string_view row) {
  if (!template_ || row.size() != template_->text.size()) {
    return false;
  }
  const char dead = template_->text[template_->first];
  const std::string& spelling = alphabet_.first_spelling(true);
  const char alive = spelling.size() == 1 ? spelling[0] : dead;
  const char* const wanted = template_->text.data();
  char differences = 0;  // Gathered without a branch, so that the loop is vectorised.
  for (std::size_t place = 0; place < row.size(); ++place) {
    differences |= (row[place] == alive ? dead : row[place]) ^ wanted[place];
  }
  if (differences == 0) {
    matrix_.add_symbols(row.substr(template_->first, template_->span), template_->stride, dead);
  }
  return differences == 0;
}

void RowReader::keep_template(std::string_view row) {
  const std::string& dead = alphabet_.first_spelling(false);
  const std::string& alive = alphabet_.first_spelling(true);
  // With anything else in the row, a symbol's byte could be part of a longer token.
  if (dead.size() != 1 || alive.size() > 1 || matrix_.column() == 0 ||
      row.find_first_not_of(dead + alive + " \t\n,;|\"'") != npos) {
    return;
  }
  Template form{std::string(row)};
  std::ranges::replace(form.text, (alive + dead)[0], dead[0]);
  if (std::ranges::count(form.text, dead[0]) != matrix_.column()) {
    return;
  }
  form.first = form.text.find(dead);
  form.stride = matrix_.column() > 1 ? form.text.find(dead, form.first + 1) - form.first : 1;
  form.span = (matrix_.column() - 1) * form.stride + 1;
  for (std::size_t place = form.first; place < form.first + form.span; place += form.stride) {
    if (place >= row.size() || form.text[place] != dead[0]) {
      return;
    }
  }
  template_ = std::move(form);
}

Fields RowReader::cells_in(std::string_view row, const RowShape& shape) const {
  if (shape.is_framed && !is_framed(row)) {
    throw InputError(fmt::format("row {}: the frame's '|' is missing", matrix_.row()));
  }
  row = shape.is_framed ? unframed(row) : row;
  if (shape.separator == no_separator) {
    row = shape.has_blanks ? row.substr(std::min(row.find_first_not_of('\t'), row.size()))
                           : trim(row);
  }
  Fields fields(row, shape.separator);
  for (std::size_t index = 0; index < shape.margin && !fields.done(); ++index) {
    if (!fields.next().empty()) {
      throw InputError("the first row begins with an empty cell; write 0 for a dead cell");
    }
  }
  // A label that could be a cell must be the row's number, from 0 or from 1.
  if (const std::string_view label = shape.has_label && !fields.done() ? fields.next() : "";
      is_bit(label) && matrix_.row() > label[0] - '0') {
    throw InputError(
        fmt::format("row {}: its {} could be a label, below the heading's empty corner, or a cell",
                    matrix_.row(), quote(label)));
  }
  return fields;
}

void RowReader::add_fields(Fields fields, const RowShape& shape) {
  const auto add_blank = [&] {
    blank_ = !shape.is_table() || !quote_.empty() || layout_.row_start == "| " ? " " : "";
    matrix_.add_cell(0);
  };
  bool follows_empty = false;  // Harmless at the end of a row, unless that column has a name.
  while (!fields.done()) {
    const std::string_view token = fields.next();
    if (token.empty() && (shape.has_blanks || (!quote_.empty() && !fields.quoted().empty()))) {
      add_blank();
    } else if (token.empty()) {
      follows_empty = true;
    } else if (const auto state =
                   follows_empty ? std::nullopt : higher_state(token, context_.states)) {
      matrix_.add_cell(*state);
    } else if (const auto alive = follows_empty ? std::nullopt : alphabet_.read(token)) {
      matrix_.add_cell(*alive ? 1 : 0);
    } else {
      reject(follows_empty ? "" : token, fields);
    }
  }
  while (std::cmp_less(matrix_.column(), shape.width)) {
    add_blank();
  }
  const bool has_dead = !alphabet_.first_spelling(false).empty();
  if (follows_empty && std::cmp_greater(shape.named_columns, matrix_.column())) {
    reject("", fields);
  }
  if (blank_ && has_dead && context_.alive.empty()) {
    throw InputError(fmt::format("row {}: a blank may or may not be a dead cell, beside {}",
                                 matrix_.row(), quote(alphabet_.first_spelling(false))));
  }
}

void RowReader::reject(std::string_view token, Fields rest) const {
  const std::string choices = alphabet_.choices();
  const std::string cause = token == "..." && choices.starts_with('0')
                                ? std::string(cells_left_out)
                                : fmt::format("a cell must be {}, not {}", choices,
                                              token.empty() ? "empty" : quote(token));
  std::string_view hint;
  if (token.find('(') != npos) {
    hint = "; code is not run";
  } else if (context_.states > 2) {
    hint = "";
  } else if (!token.empty() && is_number(token) &&
             (matrix_.column() == 1 || (matrix_.column() == 0 && !rest.next().empty())) &&
             rest.done()) {
    hint =
        "; the pairs could also be live cells (the option 'read_as=coordinates'), or rows with "
        "another live symbol (the option 'alive') or more states (the option 'rule')";
  } else if (higher_state(token, 256)) {
    hint =
        "; the option 'alive' names another live symbol, and the option 'rule' gives more states";
  } else if (!token.empty() && alphabet_.first_spelling(true).empty() && context_.alive.empty()) {
    hint = "; the option 'alive' names another live symbol";
  }
  throw InputError(
      fmt::format("row {}, column {}: {}{}", matrix_.row(), matrix_.column(), cause, hint));
}

// A table is answered without its quotes, which a list needs to stay valid code.
void RowReader::note_line_style(std::string_view row, const RowShape& shape) {
  std::string& separator = layout_.separator;
  separator = shape.separator == no_separator ? "" : std::string(1, shape.separator);
  const bool is_padded =
      shape.is_framed ? unframed(row).starts_with(' ') && (shape.is_table() || !shape.has_blanks)
                      : trim(row).find(separator + ' ') != npos;
  if (is_padded && shape.is_table() && shape.separator != '\t') {
    separator = (shape.separator == '|' ? " " : "") + separator + ' ';
  }
  if (shape.is_framed) {
    layout_.row_start = is_padded ? "| " : "|";
    layout_.row_end = is_padded ? " |\n" : "|\n";
  }
}

void RowReader::note_list_style(std::string_view row) {
  std::string& separator = layout_.separator;
  Fields fields(row, list_separator);
  if (fields.done()) {
    return;
  }
  const std::size_t length = fields.next().size();
  const std::string_view first = fields.quoted();
  quote_ = first.substr(0, length == first.size() ? 0 : 1);
  Symbols symbols{symbol_of(Fields(row, list_separator).next())};
  separator = ",";
  for (bool is_second = true; !fields.done() && symbols.size() < 2; is_second = false) {
    if (const std::string symbol = symbol_of(fields.next()); symbol != symbols[0]) {
      symbols.push_back(symbol);
    }
    if (is_second && !fields.quoted().empty()) {
      separator.assign(first.end(), fields.quoted().begin());
    }
  }
  separator = separator.find(',') == npos ? " " : printable_layout(separator);
  alphabet_.foresee(symbols);
}

Dialect RowReader::dialect() const {
  Dialect dialect = layout_;
  const auto spelled = [&](const std::string& cell) {
    // A decimal comma that was in quotes.
    const bool is_split =
        quote_.empty() && cell.find(',') != npos && layout_.separator.starts_with(',');
    return quote_ + (is_split ? symbol_of(cell) : cell) + quote_;
  };
  dialect.dead = spelled(blank_.value_or(alphabet_.spelling(false)));
  dialect.alive = spelled(alphabet_.spelling(true));
  std::ranges::transform(alphabet_.plain_spellings(), dialect.plain_symbols.begin(), spelled);
  dialect.chosen = context_.alive;
  return dialect;
}

void RowReader::conclude() const {
  alphabet_.conclude(matrix_.population(), matrix_.row() * matrix_.width());
}

}  // namespace vivace::detail::format::scanner
