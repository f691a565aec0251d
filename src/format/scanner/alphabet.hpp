// Decides which of a board's two symbols is alive.
#pragma once

#include <algorithm>
#include <vector>

#include "format/codec.hpp"

namespace vivace::detail {

/// The variation selector that may follow an emoji.
constexpr std::string_view emoji_style = "\ufe0f";

/// What a symbol means by custom.
enum class Sense : std::uint8_t { dead, alive, none };

/// One name for all spellings of a token: `1.0`, `1L` and `TRUE` are all `1`.
std::string symbol_of(std::string_view token);

Sense sense_of(std::string_view symbol);

bool is_number(std::string_view token);

/// In any spelling, such as `12.0`.
std::optional<std::int64_t> whole_number(std::string_view token);

/// The state that a token's number is, if that is from 2 up to `states`.
inline std::optional<int> higher_state(std::string_view token, int states) {
  const std::int64_t value = states > 2 ? whole_number(token).value_or(0) : 0;
  return value >= 2 && value < states ? std::optional<int>(value) : std::nullopt;
}

inline bool is_bit(std::string_view symbol) { return symbol == "0" || symbol == "1"; }

/// Whether it is one character.
bool is_glyph(std::string_view symbol);

/// As `symbol_of` names them, each once.
using Symbols = std::vector<std::string>;

inline bool has_symbol(const Symbols& symbols, std::string_view symbol) {
  return std::ranges::find(symbols, symbol) != symbols.end();
}

/// Whether one board could have them all as its cells.
bool is_pair(const Symbols& symbols, const Context& context);

/// Whether Golly's plaintext has them all.
bool are_plaintext(const Symbols& symbols);

class Alphabet {
 public:
  explicit Alphabet(const Context& context)
      : context_(context), chosen_(symbol_of(context.alive)) {}

  /// Symbols that lie ahead. One that has a sense lends the opposite to one that has none.
  /// With `has_blanks` the dead cells are those, so that any one symbol is alive.
  void foresee(const Symbols& symbols, bool has_blanks = false);

  /// Whether a token is alive, or nothing if it cannot be a cell of this board.
  /// Throws InputError if it leaves open which symbol is alive.
  std::optional<bool> read(std::string_view token) {
    if (token == spellings_[0] || token == spellings_[1]) {
      return token == spellings_[1];
    }
    return learn(token);
  }

  /// How the first such cell was written; empty if there has been none.
  [[nodiscard]] const std::string& first_spelling(bool alive) const {
    return spellings_[alive ? 1 : 0];
  }

  /// The same, or else the usual partner of the other.
  [[nodiscard]] std::string spelling(bool alive) const;

  /// Dead and alive, spelled so that either is understood without the other.
  [[nodiscard]] std::array<std::string, 2> plain_spellings() const;

  /// What a cell may be, for messages.
  [[nodiscard]] std::string choices() const;

  /// After the last row. Throws InputError if the symbols could as well be the other way round.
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

}  // namespace vivace::detail
