// Decides which of a board's two symbols is alive. A token is the text of one cell, such as `1.0`.
// Its symbol is the standard spelling of that text, such as `1`.
#pragma once

#include <algorithm>
#include <vector>

#include "format/codec.hpp"

namespace vivace::detail::format::scanner {

/// The variation selector that may follow an emoji.
constexpr std::string_view emoji_style = "\ufe0f";

/// What a symbol usually means: `.` is dead, `O` is alive, and `q` has no usual meaning.
enum class Sense : std::uint8_t { dead, alive, none };

/// The symbol for a token. For example, `1.0`, `1L` and `TRUE` all give `1`.
std::string symbol_of(std::string_view token);

Sense sense_of(std::string_view symbol);

bool is_number(std::string_view token);

/// The token's value, if it is a whole number in any spelling, such as `12.0`.
std::optional<std::int64_t> whole_number(std::string_view token);

/// The token's value, if it is a state from 2 to `states - 1`.
inline std::optional<int> higher_state(std::string_view token, int states) {
  const std::int64_t value = states > 2 ? whole_number(token).value_or(0) : 0;
  return value >= 2 && value < states ? std::optional<int>(value) : std::nullopt;
}

inline bool is_bit(std::string_view symbol) { return symbol == "0" || symbol == "1"; }

/// Whether the symbol is a single UTF-8 character.
bool is_glyph(std::string_view symbol);

/// A list of distinct symbols.
using Symbols = std::vector<std::string>;

inline bool has_symbol(const Symbols& symbols, std::string_view symbol) {
  return std::ranges::find(symbols, symbol) != symbols.end();
}

/// Whether the symbols could be the cells of one board: at most one dead and one alive.
bool is_pair(const Symbols& symbols, const Context& context);

/// Whether all the symbols are among `plaintext_symbols`.
bool are_plaintext(const Symbols& symbols);

class Alphabet {
 public:
  explicit Alphabet(const Context& context)
      : context_(context), chosen_(symbol_of(context.alive)) {}

  /// Announces symbols that the rows will have. If only one has a usual meaning, the other gets the
  /// opposite meaning. With `has_blanks`, the dead cells are blanks, so any single symbol is alive.
  void foresee(const Symbols& symbols, bool has_blanks = false);

  /// Whether a token is alive, or nothing if it cannot be a cell of this board. Throws InputError
  /// if there is no way to tell which symbol is alive.
  std::optional<bool> read(std::string_view token) {
    if (token == spellings_[0] || token == spellings_[1]) {
      return token == spellings_[1];
    }
    return learn(token);
  }

  /// How the first live, or dead, cell was written. It is empty if there has been no such cell.
  [[nodiscard]] const std::string& first_spelling(bool alive) const {
    return spellings_[alive ? 1 : 0];
  }

  /// How to write a live, or dead, cell. If none has been read, this is the usual partner of the
  /// other symbol.
  [[nodiscard]] std::string spelling(bool alive) const;

  /// Spellings of a dead and a live cell that can be understood even on a board that has only one.
  [[nodiscard]] std::array<std::string, 2> plain_spellings() const;

  /// Describes the valid cells, for an error message.
  [[nodiscard]] std::string choices() const;

  /// Call this after the last row. Throws InputError if dead and alive may have been swapped.
  void conclude(std::int64_t population, std::int64_t cells) const;

 private:
  bool admit(const std::string& symbol);
  std::optional<bool> learn(std::string_view token);
  [[nodiscard]] bool is_alive(const std::string& symbol) const;

  Context context_;
  std::string chosen_;
  Symbols symbols_;
  std::array<std::string, 2> spellings_;  // Dead, then alive.
  bool has_blanks_ = false;
};

}  // namespace vivace::detail::format::scanner
