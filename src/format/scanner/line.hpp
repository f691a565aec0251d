// Summarises the fields of a line, to help decide whether the line is a row of cells.
#pragma once

#include <map>

#include "format/scanner/alphabet.hpp"
#include "format/scanner/fields.hpp"

namespace vivace::detail::format::scanner {

/// Adds the symbols in `more` that are new. The list stops growing once it is longer than
/// `plaintext_symbols`, since no board has so many.
void add_symbols(Symbols& symbols, const Symbols& more);

struct Line {
  /// Cuts `text`, without any frame, at the separator `cut_at`. A state above 1 counts as the
  /// symbol 1.
  Line(std::string_view text, char cut_at, const Context& context, bool has_label = false);

  /// Guesses the separator from the line itself.
  static Line of(std::string_view text, const Context& context);

  /// Whether every symbol has a usual meaning, or is the live symbol that the caller chose.
  [[nodiscard]] bool is_known(const Context& context) const;

  /// Whether the line, taken alone, could be a row of cells.
  [[nodiscard]] bool is_cells(const Context& context) const;

  char separator;
  std::size_t width = 0;    // The number of fields that are not empty.
  std::size_t margin = 0;   // The number of empty fields at the start.
  std::size_t fields = 0;   // The number of all fields.
  std::size_t numbers = 0;  // The number of fields that are numbers other than 0 and 1.
  Symbols symbols;
  /// How many fields have each of `symbols`.
  std::map<std::string, std::size_t> counts;
  /// Whether the fields are 0, 1, 2, ... or 1, 2, 3, ..., as column numbers are.
  bool counts_up = true;
};

}  // namespace vivace::detail::format::scanner
