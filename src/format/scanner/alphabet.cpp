#include "format/scanner/alphabet.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "support/text.hpp"

namespace vivace::detail {
namespace {

/// Dead and alive. The first pair with a symbol gives its usual partner. Black emoji have no sense,
/// since they are the ground on a dark screen.
constexpr auto customs = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"0", "1"},       {".", "O"},   {".", "*"},    {".", "o"},      {".", "X"},
    {".", "x"},       {".", "#"},   {".", "@"},    {"-", "X"},      {"-", "+"},
    {"_", "X"},       {"F", "T"},   {"off", "on"}, {"no", "yes"},   {"dead", "alive"},
    {"dead", "live"}, {"░", "█"},   {"░", "▓"},    {"□", "■"},      {"○", "●"},
    {"·", "•"},       {"◻", "◼"},   {"☐", "☒"},    {"\u3000", "■"}, {"⬜", "🟩"},
    {"⬜", "🟥"},     {"⬜", "🟦"}, {"⬜", "🟨"},  {"⚪", "🔴"},    {"⚪", "🟢"},
    {"⚪", "🔵"},
});

std::optional<double> parse_number(std::string_view token) {
  token.remove_prefix(token.starts_with('+') ? 1 : 0);
  std::array<char, 400> text{};  // Room for any double in full.
  // `01` and `001` are digits that have lost their separator, rather than ways to write 1.
  if (token.empty() || token.size() > text.size() || absl::ascii_isalpha(token[0]) ||
      (token.size() > 1 && token[0] == '0' && absl::ascii_isdigit(token[1]))) {
    return std::nullopt;
  }
  token.remove_suffix(token.ends_with('L') || token.ends_with('f') ? 1 : 0);
  char* const end = std::replace_copy(token.begin(), token.end(), text.data(), ',', '.');
  double value = 0;
  const auto parsed = std::from_chars(text.data(), end, value);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

/// The other symbol, in the style of `token`.
std::string partner_of(std::string_view token, bool alive) {
  const std::string symbol = symbol_of(token);
  if (is_bit(symbol) && is_number(token)) {
    const std::string digit = symbol == "0" ? "1" : "0";
    const std::string other = digit + std::string(token.substr(1));
    return symbol_of(other) == digit ? other : digit;
  }
  const auto* pair = std::ranges::find_if(
      customs, [&](const auto& entry) { return (alive ? entry.first : entry.second) == symbol; });
  std::string other(alive ? "O" : ".");
  if (is_bit(symbol)) {
    other = symbol == "0" ? "true" : "false";
  } else if (pair != customs.end()) {
    other = alive ? pair->second : pair->first;
  }
  for (std::size_t place = 0; token.size() > 1 && place < other.size(); ++place) {
    const bool is_capital = absl::ascii_isupper(token[place == 0 ? 0 : 1]);
    other[place] = is_capital ? absl::ascii_toupper(other[place]) : other[place];
  }
  return other == token ? "." : other;
}

/// Whether a symbol with no sense may be the opposite of `known`. Beside 0 or 1 it is more likely a
/// slip, or a third state.
bool can_oppose(std::string_view symbol, std::string_view known, const Context& context) {
  return is_glyph(symbol) && !is_number(symbol) && !is_bit(known) && context.states == 2;
}

[[noreturn]] void throw_doubt(std::string_view one, std::string_view other) {
  throw InputError(
      other.empty()
          ? fmt::format("{} could be alive or dead; say what is alive with --alive", quote(one))
          : fmt::format("either {} or {} could be alive; say which with --alive", quote(one),
                        quote(other)));
}

}  // namespace

std::string symbol_of(std::string_view token) {
  token.remove_suffix(token.ends_with(emoji_style) ? emoji_style.size() : 0);
  if (token.size() <= 1) {
    return std::string(token);
  }
  if (const std::optional<double> value = parse_number(token); value == 0.0 || value == 1.0) {
    return value == 1.0 ? "1" : "0";
  }
  const std::string word = absl::AsciiStrToLower(std::string(token));
  return word == "true" ? "1" : word == "false" ? "0" : word;
}

Sense sense_of(std::string_view symbol) {
  for (const auto& [dead, alive] : customs) {
    if (symbol == dead || symbol == alive) {
      return symbol == dead ? Sense::dead : Sense::alive;
    }
  }
  return Sense::none;
}

bool is_number(std::string_view token) {
  return token.find_first_not_of("0123456789") == npos || parse_number(token);
}

std::optional<int> higher_state(std::string_view token, int states) {
  const double value = states > 2 ? parse_number(token).value_or(0) : 0;
  return value >= 2 && value < states && value == static_cast<int>(value)
             ? std::optional(static_cast<int>(value))
             : std::nullopt;
}

bool is_glyph(std::string_view symbol) {
  return std::ranges::count_if(symbol, [](char byte) { return (byte & 0xc0) != 0x80; }) == 1;
}

bool is_pair(const Symbols& symbols, const Context& context) {
  if (symbols.size() != 2) {
    return symbols.size() < 2;
  }
  if (!context.alive.empty()) {
    return has_symbol(symbols, symbol_of(context.alive));
  }
  const auto suits = [&](const std::string& symbol, const std::string& other) {
    return sense_of(symbol) != Sense::none || can_oppose(symbol, other, context);
  };
  return sense_of(symbols[0]) != sense_of(symbols[1]) && suits(symbols[0], symbols[1]) &&
         suits(symbols[1], symbols[0]);
}

bool are_plaintext(const Symbols& symbols) {
  return std::ranges::all_of(symbols, [](const std::string& symbol) {
    return symbol.size() == 1 && plaintext_symbols.find(symbol) != npos;
  });
}

void Alphabet::foresee(const Symbols& symbols) {
  foreseen_ = symbols;
  for (const std::string& symbol : symbols) {
    const Sense sense = sense_of(symbol);
    std::string& slot = symbols_[sense == Sense::alive ? 1 : 0];
    if (sense != Sense::none && chosen_.empty() && slot.empty()) {
      slot = symbol;
    }
  }
}

std::string_view Alphabet::foreseen_beside(std::string_view symbol) const {
  const auto other =
      std::ranges::find_if(foreseen_, [&](const auto& seen) { return seen != symbol; });
  return other == foreseen_.end() ? std::string_view() : *other;
}

Sense Alphabet::sense_here(const std::string& symbol) const {
  if (!chosen_.empty()) {
    return symbol == chosen_ ? Sense::alive : Sense::dead;
  }
  const Sense sense = sense_of(symbol);
  const std::string known = symbols_[0] + symbols_[1];
  if (sense != Sense::none || !can_oppose(symbol, known, context_)) {
    return sense;
  }
  if (has_blanks_) {
    return Sense::alive;
  }
  if (known.empty()) {
    throw_doubt(symbol, foreseen_beside(symbol));
  }
  return symbols_[0].empty() || symbols_[0] == symbol ? Sense::dead : Sense::alive;
}

std::optional<bool> Alphabet::learn(std::string_view token) {
  const std::string symbol = symbol_of(token);
  const Sense sense = sense_here(symbol);
  if (sense == Sense::none) {
    return std::nullopt;
  }
  const std::size_t slot = sense == Sense::alive ? 1 : 0;
  if (!symbols_[slot].empty() && symbols_[slot] != symbol) {
    if (!chosen_.empty() && symbols_[1].empty()) {
      throw InputError(fmt::format("--alive names {}, but the cells are {} and {}",
                                   quote(context_.alive), quote(symbols_[0]), quote(symbol)));
    }
    if (symbols_[1 - slot].empty() && !is_bit(symbols_[slot])) {
      throw_doubt(symbols_[slot], symbol);
    }
    return std::nullopt;
  }
  symbols_[slot] = symbol;
  if (spellings_[slot].empty()) {
    spellings_[slot] = token;
  }
  return slot == 1;
}

std::string Alphabet::spelling(bool alive) const {
  const std::string& first = first_spelling(alive);
  if (first.empty() && alive && !chosen_.empty()) {
    return printable(context_.alive);
  }
  if (first.empty() && first_spelling(!alive).empty()) {
    return alive ? "1" : "0";
  }
  // A stream may have to write a symbol before it has read it as a cell.
  if (const std::string_view other = foreseen_beside(symbols_[alive ? 0 : 1]);
      first.empty() && !other.empty() && is_glyph(other) && !is_number(other) &&
      (sense_of(other) != Sense::none || !is_bit(symbols_[alive ? 0 : 1]))) {
    return printable(other);
  }
  return first.empty() ? partner_of(first_spelling(!alive), alive) : printable(first);
}

std::array<std::string, 2> Alphabet::plain_spellings() const {
  const auto has_sense = [](const std::string& cell) {
    return sense_of(symbol_of(cell)) != Sense::none;
  };
  const std::string alive = spelling(true);
  const std::string& seen = first_spelling(false);
  const std::string dead = has_sense(seen) && chosen_.empty() ? seen : partner_of(alive, false);
  return {dead, has_sense(alive) || !chosen_.empty() ? alive : partner_of(dead, true)};
}

std::string Alphabet::choices() const {
  const auto name = [&](bool alive) {
    const std::string& symbol = symbols_[alive ? 1 : 0];
    const std::string text = symbol.empty() ? symbol_of(spelling(alive)) : symbol;
    return is_bit(text) ? text : quote(text);
  };
  return context_.states > 2 ? fmt::format("a state from 0 to {}", context_.states - 1)
                             : fmt::format("{} or {}", name(false), name(true));
}

void Alphabet::conclude(std::int64_t population, std::int64_t cells) const {
  const auto& [dead, alive] = symbols_;
  if (!chosen_.empty()) {
    if (alive.empty()) {
      context_.notice(fmt::format("no cell is {}, so all are dead", quote(context_.alive)));
    }
    return;
  }
  // A custom may be reversed, as black squares are on a dark screen, but boards are seldom so full.
  if (!dead.empty() && !alive.empty() && 3 * population > 2 * cells &&
      (sense_of(dead) == Sense::none || sense_of(alive) == Sense::none)) {
    throw_doubt(dead, alive);
  }
}

}  // namespace vivace::detail
