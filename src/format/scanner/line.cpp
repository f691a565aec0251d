#include "format/scanner/line.hpp"

#include "format/comments.hpp"

namespace vivace::detail::format::scanner {
namespace {

bool has_sense(const std::string& symbol, const Context& context) {
  return sense_of(symbol) != Sense::none || symbol == symbol_of(context.alive);
}

char separator_of(std::string_view line, const Context& context) {
  const std::string_view text = trim(line);
  // A comma is a decimal comma if the line has another separator too. The exception is a comma
  // followed by a tab, where the tab is padding.
  for (const char separator : {';', '|', text.find(",\t") == npos ? '\t' : ',', ',', ' '}) {
    if (text.find(separator) != npos) {
      return separator;
    }
  }
  const Line whole(text, ' ', context);
  if (whole.width == 0 || !whole.is_known(context)) {
    return no_separator;
  }
  if (line.find('\t') != npos && sense_of(whole.symbols[0]) != Sense::dead) {
    return '\t';  // The other cells of a spreadsheet's row are blank.
  }
  // The line could be one cell, such as `1.0` or `no`, or a cell for each character. `1.` is taken
  // to be a live cell and a dead one.
  const Line joined(text, no_separator, context);
  const bool is_row = joined.is_known(context) && is_pair(joined.symbols, context);
  return is_row && context.states <= 10 ? no_separator : ' ';
}

}  // namespace

void add_symbols(Symbols& symbols, const Symbols& more) {
  for (const std::string& symbol : more) {
    if (symbols.size() <= plaintext_symbols.size() && !has_symbol(symbols, symbol)) {
      symbols.push_back(symbol);
    }
  }
}

Line::Line(std::string_view text, char cut_at, const Context& context, bool has_label)
    : separator(cut_at) {
  std::size_t first_number = 0;
  const std::string plain = with_plain_spaces(unframed(text));
  for (Fields all(plain, separator); !all.done();) {
    const std::string_view field = all.next();
    if (fields++ == 0 && has_label) {
      continue;
    }
    if (field.empty()) {
      margin += width == 0 && separator != no_separator ? 1 : 0;
      continue;
    }
    first_number = width == 0 && field == "1" ? 1 : first_number;
    counts_up = counts_up && field == std::to_string(first_number + width);
    ++width;
    const std::string symbol = higher_state(field, context.states) ? "1" : symbol_of(field);
    numbers += !is_bit(symbol) && is_number(field) ? 1 : 0;
    if (const auto known = counts.find(symbol); known != counts.end()) {
      ++known->second;
    } else if (symbols.size() <= plaintext_symbols.size()) {
      symbols.push_back(symbol);
      counts[symbol] = 1;
    }
  }
}

Line Line::of(std::string_view text, const Context& context) {
  text = unframed(text);
  Line line(text, separator_of(with_plain_spaces(text), context), context);
  if (line.separator != ' ' || line.is_known(context)) {
    return line;
  }
  Line joined(text, no_separator, context);  // A drawing, if its dead cells are spaces.
  return (joined.symbols.size() == 1 || are_plaintext(joined.symbols)) && joined.width > line.width
             ? joined
             : line;
}

bool Line::is_known(const Context& context) const {
  return std::ranges::all_of(symbols, [&](const auto& one) { return has_sense(one, context); });
}

bool Line::is_cells(const Context& context) const {
  return std::ranges::any_of(symbols, [&](const auto& one) { return has_sense(one, context); }) &&
         (is_known(context) || is_pair(symbols, context));
}

}  // namespace vivace::detail::format::scanner
