#include "format/scanner/row_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace vivace::detail {
namespace {

/// The fields of a row, from its first cell.
Fields cells_in(std::string_view row, const RowShape& shape) {
  Fields fields(row, shape.separator);
  for (std::size_t index = 0; index < shape.margin && !fields.done(); ++index) {
    if (!fields.next().empty()) {
      throw InputError("the first row begins with an empty cell; write 0 for a dead cell");
    }
  }
  if (shape.has_label && !fields.done()) {
    fields.next();
  }
  return fields;
}

}  // namespace

RowReader::RowReader(const Context& context, MatrixBuilder::RowSink sink)
    : context_(context), alphabet_(context), matrix_(context, std::move(sink)) {}

void RowReader::add_row(std::string_view row, const RowShape& shape) {
  if (!add_like_template(row)) {
    if (matrix_.row() == 0) {
      note_style(row, shape);
    }
    add_fields(cells_in(row, shape), shape);
    if (!template_ && !shape.has_label && !shape.has_blanks && context_.states == 2) {
      keep_template(row);
    }
  }
  matrix_.end_row();
}

void RowReader::add_like_rows(Input& input, std::string_view glue) {
  const std::size_t length = template_ ? template_->text.size() : npos;
  for (std::string_view rest = input.buffered();
       length < rest.size() && rest.substr(length).starts_with(glue) &&
       add_like_template(rest.substr(0, length));
       rest = input.buffered()) {
    matrix_.end_row();
    input.skip(length + glue.size());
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

void RowReader::add_fields(Fields fields, const RowShape& shape) {
  const auto add_blank = [&] {
    blank_ = shape.separator == no_separator || !quote_.empty() ? " " : "";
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
      reject(follows_empty ? "" : token);
    }
  }
  while (std::cmp_less(matrix_.column(), shape.width)) {
    add_blank();
  }
  const bool has_dead = !alphabet_.first_spelling(false).empty();
  if (follows_empty && std::cmp_greater(shape.named_columns, matrix_.column())) {
    reject("");
  }
  if (blank_ && has_dead && context_.alive.empty()) {
    throw InputError(fmt::format("row {}: a blank may or may not be a dead cell, beside {}",
                                 matrix_.row(), quote(alphabet_.first_spelling(false))));
  }
}

void RowReader::reject(std::string_view token) const {
  const std::string choices = alphabet_.choices();
  const std::string cause = token == "..." && choices.starts_with('0')
                                ? "cells were left out at '...'; NumPy's savetxt writes them all"
                                : fmt::format("a cell must be {}, not {}", choices,
                                              token.empty() ? "empty" : quote(token));
  std::string_view hint;
  if (token.find('(') != npos) {
    hint = "; code is not run";
  } else if (context_.states > 2) {
    hint = "";
  } else if (!token.empty() && is_number(token) && matrix_.column() < 2 && matrix_.width() <= 2) {
    hint =
        "; put 'x,y' above a list of coordinates, name a live symbol with --alive, or give a "
        "--rule with more states";
  } else if (higher_state(token, 256)) {
    hint = "; for more states, give their --rule";
  } else if (!token.empty() && alphabet_.first_spelling(true).empty() && context_.alive.empty()) {
    hint = "; --alive names another live symbol";
  }
  throw InputError(
      fmt::format("row {}, column {}: {}{}", matrix_.row(), matrix_.column(), cause, hint));
}

// A table is answered without its quotes, which a list needs to stay valid code.
void RowReader::note_style(std::string_view row, const RowShape& shape) {
  if (shape.separator != list_separator) {
    separator_ = shape.separator == no_separator ? "" : std::string(1, shape.separator);
    const bool may_be_padded = separator_ == "," || separator_ == ";";
    separator_ += may_be_padded && trim(row).find(separator_ + ' ') != npos ? " " : "";
    return;
  }
  Fields fields(row, list_separator);
  if (fields.done()) {
    return;
  }
  const std::size_t length = fields.next().size();
  const std::string_view first = fields.quoted();
  quote_ = first.substr(0, length == first.size() ? 0 : 1);
  std::vector<std::string> symbols{symbol_of(Fields(row, list_separator).next())};
  separator_ = ",";
  for (bool is_second = true; !fields.done() && symbols.size() < 2; is_second = false) {
    if (const std::string symbol = symbol_of(fields.next()); symbol != symbols[0]) {
      symbols.push_back(symbol);
    }
    if (is_second && !fields.quoted().empty()) {
      separator_.assign(first.end(), fields.quoted().begin());
    }
  }
  separator_ = separator_.find(',') == npos ? " " : separator_;
  alphabet_.foresee(symbols);
}

void RowReader::describe(Dialect& dialect) const {
  const auto spelled = [&](const std::string& cell) {
    // A decimal comma that was in quotes.
    const bool is_split = quote_.empty() && cell.find(',') != npos && separator_.starts_with(',');
    return quote_ + (is_split ? symbol_of(cell) : cell) + quote_;
  };
  dialect.dead = spelled(blank_.value_or(alphabet_.spelling(false)));
  dialect.alive = spelled(alphabet_.spelling(true));
  dialect.separator = separator_;
}

void RowReader::conclude() const {
  alphabet_.conclude(matrix_.population(), matrix_.row() * matrix_.width());
  if (blank_ && !separator_.empty()) {
    context_.notice(fmt::format("blanks are taken as dead cells, on a board of {} x {}",
                                matrix_.width(), matrix_.row()));
  }
}

}  // namespace vivace::detail
