#include "search/ships/request.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <charconv>

#include "rule/background.hpp"
#include "rule/symmetry.hpp"
#include "support/named.hpp"

namespace vivace::detail::search::ships {
namespace {

// A number too large to read stays large.
std::optional<int> take_number(std::string_view& text) {
  unsigned number = Topology::max_side;
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  const auto digits = static_cast<std::size_t>(end - text.data());
  text.remove_prefix(digits);
  return digits == 0 ? std::nullopt : std::optional(std::min<unsigned>(number, Topology::max_side));
}

// It takes the field's spellings: `2c/5`, `c/4o`, `c/2 orthogonal` and `(2,0)c/5`.
Speed parse_speed(std::string_view written) {
  std::string letters = absl::AsciiStrToLower(std::string(written));
  std::erase_if(letters, absl::ascii_isspace);
  std::string_view text = letters;
  const bool is_pair = take_prefix(text, "(");
  const int first = take_number(text).value_or(is_pair ? -1 : 1);
  const int second = !is_pair ? 0 : take_prefix(text, ",") ? take_number(text).value_or(-1) : -1;
  const bool has_c = take_prefix(text, is_pair ? ")c" : "c");
  const int period = take_prefix(text, "/") ? take_number(text).value_or(0) : 1;
  const int cells = std::max(first, second);
  const bool is_diagonal = text == "d" || text == "diagonal";
  if (!has_c || std::min(first, second) < 0 || cells == 0 || period == 0 ||
      !(is_diagonal || text.empty() || text == "o" || text == "orthogonal")) {
    throw InputError(fmt::format("{} is not a speed; write one as 2c/5 or c/4", quote(written)));
  }
  if (is_diagonal || std::min(first, second) != 0) {
    throw InputError(fmt::format(
        "a search by speed finds only orthogonal ships; for {}, search a box with the option "
        "'period' and the option 'move'",
        quote(written)));
  }
  if (cells > period) {
    throw InputError(fmt::format("nothing moves faster than c, a cell a generation, but {} does",
                                 quote(written)));
  }
  if (period > longest_period) {
    throw LimitError(fmt::format("the period of a speed is at most {}", longest_period));
  }
  return {cells, period};
}

void require_only_speed(const SearchOptions& options) {
  if (options.period != 0 || options.dx != 0 || options.dy != 0) {
    throw InputError(
        "a speed gives the period and the move; for another direction, search a box with the "
        "option 'move' and no speed");
  }
  if (options.height != 0) {
    throw InputError("a search by speed takes a width but no height");
  }
  if (options.save_every && options.checkpoint.empty()) {
    throw InputError(
        "the option 'save_every' needs a file to save to: add the option 'checkpoint'");
  }
  if (options.max_cells || options.minimize) {
    throw InputError(fmt::format("the option '{}' needs a box, and does not go with a speed",
                                 options.minimize ? "minimize" : "max_cells"));
  }
  if (options.width < 0 || options.count == 0) {
    throw InputError("a search's width and count are each 1 or more");
  }
}

}  // namespace

bool has_strips(const Rule& rule) {
  const RuleTable& table = table_of(rule);
  return !look_up(table, 0) && commutes(table, quarter_turn) && commutes(table, mirror_x);
}

ShipRequest request_of(const SearchOptions& options) {
  ShipRequest request{.rule = options.rule, .speed = parse_speed(options.speed)};
  require_only_speed(options);
  require_two_state(options.rule, "search");
  if (!has_strips(options.rule)) {
    throw InputError(fmt::format(
        "a search by speed needs an isotropic rule without B0; under {}, search a box with the "
        "option 'move'",
        options.rule.name()));
  }
  if (!options.symmetry.empty()) {
    request.form = entry_named(named_forms, "ship symmetry", options.symmetry).form;
  }
  const Strip widest{most_columns, request.form.value_or(Form::gutter)};
  if (options.width > widest.width()) {
    throw LimitError(fmt::format("a ship's width is at most {}{}", widest.width(),
                                 request.form ? fmt::format(" for {}", widest.symmetry()) : ""));
  }
  if (options.width != 0) {
    request.width = static_cast<int>(options.width);
  }
  return request;
}

std::string speed_name(Speed speed) {
  return (speed.cells == 1 ? "c" : fmt::format("{}c", speed.cells)) +
         (speed.period == 1 ? "" : fmt::format("/{}", speed.period));
}

}  // namespace vivace::detail::search::ships
