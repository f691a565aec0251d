// What a line holds, judged before it is known whether the line is a row.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "format/scanner/alphabet.hpp"
#include "format/scanner/fields.hpp"

namespace vivace::detail {

/// All of Golly's, and one more.
constexpr std::size_t surveyed_symbols = 9;

bool has_symbol(const std::vector<std::string>& symbols, const std::string& symbol);

/// Unless it is there, or there are `surveyed_symbols`.
void add_symbol(std::vector<std::string>& symbols, const std::string& symbol);

std::ptrdiff_t count_sense(const std::vector<std::string>& symbols, Sense sense);

/// Whether Golly's plaintext has them all.
bool are_plaintext(const std::vector<std::string>& symbols);

/// Whether a line is a comment. In a drawing, `# . #` is a row, as is `# 0 #` if that is `alive`.
bool is_comment(std::string_view line, bool among_digits, std::string_view alive);

/// From a line's first fields.
struct Survey {
  /// With over two `states`, each of those counts as a bit.
  Survey(std::string_view line, char parting, bool has_label = false, int states = 2);

  /// By the separator that makes the most sense of it.
  static Survey of(std::string_view line, int states);

  /// These go by the majority, so that a row with a slip in it is refused, and not skipped.
  [[nodiscard]] bool is_digits() const;
  [[nodiscard]] bool is_drawn() const;

  char separator;
  std::size_t fields = 0;  // Those that are not empty.
  std::size_t margin = 0;  // The empty ones before those.
  std::size_t bits = 0;
  std::size_t known = 0;  // Those with a sense.
  std::vector<std::string> symbols;
  bool has_words = false;  // Fields that are neither cells nor numbers.
  /// Whether the fields count up from 0 or 1, and so far that they cannot be cells.
  bool is_numbering = false;
};

/// Rows of live cells alone are all alike, unless blanks between or round them are cells too.
struct Gaps {
  void add(std::string_view line);

  /// For rows of a single symbol.
  [[nodiscard]] bool are_cells(bool is_digits, bool has_label) const;

  char separator;
  bool has_margins;  // Whether spaces at the ends of a row could be cells.
  bool are_inside = false;
  bool rows_differ = false;
  std::string first_row{};
  std::size_t width = 0;
};

}  // namespace vivace::detail
