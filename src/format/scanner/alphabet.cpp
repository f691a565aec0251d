#include "format/scanner/alphabet.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/charconv.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "support/text.hpp"

namespace vivace::detail::format::scanner {
namespace {

/// The usual pairs of a dead and a live symbol. A symbol's usual partner is in the first pair that
/// has the symbol. Black emoji have no usual meaning, since they are the background on a dark
/// screen.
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
  // Emscripten's library has no `std::from_chars` for a double. Abseil's also takes `0x1`.
  const auto parsed = absl::from_chars(text.data(), end, value);
  return parsed.ec == std::errc() && parsed.ptr == end && token.find_first_of("xX") == npos
             ? std::optional(value)
             : std::nullopt;
}

/// The other symbol, in the style of `token`.
std::string partner_of(std::string_view token, bool alive) {
  const std::string symbol = symbol_of(token);
  if (is_bit(symbol) && is_number(token)) {
    const std::string digit = symbol == "0" ? "1" : "0";
    const std::string other = digit + std::string(token.substr(1));
    return symbol_of(other) == digit ? other : digit;
  }
  const auto pair = std::ranges::find_if(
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

/// Whether a symbol with no usual meaning may be taken for the opposite of `known`. Beside 0 or 1,
/// such a symbol is more likely to be a typing error, or a third state.
bool can_oppose(std::string_view symbol, std::string_view known, const Context& context) {
  return is_glyph(symbol) && !is_number(symbol) && !is_bit(known) && context.states == 2;
}

[[noreturn]] void throw_doubt(std::string_view one, std::string_view other) {
  throw InputError(fmt::format("either {} or {} could be alive; say which with the option 'alive'",
                               quote(one), quote(other)));
}

bool is_customary(const std::string& token) { return sense_of(symbol_of(token)) != Sense::none; }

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

std::optional<std::int64_t> whole_number(std::string_view token) {
  const std::optional<double> value = parse_number(token);
  std::int64_t exact = 0;
  const char* const end = token.data() + token.size();
  if (value && std::from_chars(token.data(), end, exact) == std::from_chars_result{end, {}}) {
    return exact;
  }
  return value && std::abs(*value) < 0x1p53 && *value == std::trunc(*value)
             ? std::optional<std::int64_t>(*value)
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

void Alphabet::foresee(const Symbols& symbols, bool has_blanks) {
  has_blanks_ = has_blanks;
  if (const auto first = std::ranges::find_if(symbols, is_customary); first != symbols.end()) {
    admit(*first);
    std::ranges::for_each(symbols, std::bind_front(&Alphabet::admit, this));
  }
}

bool Alphabet::admit(const std::string& symbol) {
  Symbols both = symbols_;
  both.resize(both.size() + (has_symbol(both, symbol) ? 0 : 1), symbol);
  symbols_ = is_pair(both, context_) ? both : symbols_;
  return both == symbols_;
}

bool Alphabet::is_alive(const std::string& symbol) const {
  const std::string& other = symbols_[0] == symbol ? symbols_.back() : symbols_[0];
  return !chosen_.empty() ? symbol == chosen_
                          : sense_of(is_customary(symbol) ? symbol : other) !=
                                (is_customary(symbol) ? Sense::dead : Sense::alive);
}

std::optional<bool> Alphabet::learn(std::string_view token) {
  const std::string symbol = symbol_of(token);
  if (symbols_.empty() && chosen_.empty() && !is_customary(symbol)) {
    if (!can_oppose(symbol, "", context_)) {
      return std::nullopt;
    }
    if (!has_blanks_) {
      throw InputError(quote(symbol) +
                       " could be alive or dead; say what is alive with the option 'alive'");
    }
  }
  if (!admit(symbol)) {
    if (symbols_.size() == 1 &&
        (!chosen_.empty() || (is_customary(symbol) && !is_bit(symbols_[0])))) {
      throw_doubt(symbols_[0], symbol);
    }
    return std::nullopt;
  }
  std::string& spelling = spellings_[is_alive(symbol) ? 1 : 0];
  spelling = spelling.empty() ? token : spelling;
  return is_alive(symbol);
}

std::string Alphabet::spelling(bool alive) const {
  if (!first_spelling(alive).empty() || (alive && !chosen_.empty())) {
    return printable(first_spelling(alive).empty() ? context_.alive : first_spelling(alive));
  }
  // A stream may have to write a symbol before it has read it as a cell.
  for (const std::string& symbol : symbols_) {
    if (is_alive(symbol) == alive && is_glyph(symbol) && !is_bit(symbol)) {
      return printable(symbol);
    }
  }
  const std::string& other = first_spelling(!alive);
  return !other.empty() ? partner_of(other, alive) : alive ? "1" : "0";
}

std::array<std::string, 2> Alphabet::plain_spellings() const {
  const std::string alive = spelling(true);
  const std::string& seen = first_spelling(false);
  const std::string dead = is_customary(seen) && chosen_.empty() ? seen : partner_of(alive, false);
  return {dead, is_customary(alive) || !chosen_.empty() ? alive : partner_of(dead, true)};
}

std::string Alphabet::choices() const {
  const auto name = [&](bool alive) {
    const std::string symbol = symbol_of(spelling(alive));
    return is_bit(symbol) ? symbol : quote(symbol);
  };
  return context_.states > 2 ? fmt::format("a state from 0 to {}", context_.states - 1)
                             : fmt::format("{} or {}", name(false), name(true));
}

void Alphabet::conclude(std::int64_t population, std::int64_t cells) const {
  if (!chosen_.empty() && population == 0) {
    context_.notice(fmt::format("no cell is {}, so all are dead", quote(context_.alive)));
  }
  // The usual meanings may be reversed, as for black squares on a dark screen. A board is seldom
  // over two thirds alive, so that is taken as a sign of it.
  if (chosen_.empty() && symbols_.size() == 2 && 3 * population > 2 * cells &&
      !std::ranges::all_of(symbols_, is_customary)) {
    throw_doubt(symbols_[0], symbols_[1]);
  }
}

}  // namespace vivace::detail::format::scanner
