// What a line holds, before it is known whether the line is a row.
#pragma once

#include <map>

#include "format/scanner/alphabet.hpp"
#include "format/scanner/fields.hpp"

namespace vivace::detail {

/// Adds those of `more` that are new, up to one more than Golly's plaintext has.
void add_symbols(Symbols& symbols, const Symbols& more);

struct Line {
  /// Without any frame. Each of the rule's higher states counts as the symbol 1.
  Line(std::string_view text, char parting, const Context& context, bool has_label = false);

  /// Cut at its own separator.
  static Line of(std::string_view text, const Context& context);

  /// Whether each symbol has a sense, by custom or by the choice of the caller.
  [[nodiscard]] bool is_known(const Context& context) const;

  /// Whether it could be a row, whatever the other rows are.
  [[nodiscard]] bool is_cells(const Context& context) const;

  char separator;
  std::size_t width = 0;    // The fields that are not empty.
  std::size_t margin = 0;   // The empty ones before those.
  std::size_t fields = 0;   // All of them.
  std::size_t numbers = 0;  // Those that are numbers, but not 0 or 1.
  Symbols symbols;
  /// How many fields have each of `symbols`.
  std::map<std::string, std::size_t> counts;
  /// Whether the fields count up from 0 or 1.
  bool counts_up = true;
};

}  // namespace vivace::detail
