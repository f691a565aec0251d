#include "format/mcell_rules.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "rule/file/lines.hpp"
#include "rule/rule_table.hpp"
#include "rule/spellings.hpp"
#include "support/integer.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

// A "Rules table" has three settings, and then ten numbers for each state: its next state for each
// count of neighbours.
constexpr std::size_t table_settings = 3;
constexpr std::size_t counts_per_state = 10;

int number_of(std::string_view digits, std::string_view word, int least, int most) {
  int value = 0;
  if (!absl::SimpleAtoi(std::string(digits), &value) || value < least || value > most) {
    throw InputError(fmt::format("unexpected {} in the rule", quote(word)));
  }
  return value;
}

std::string as_written(std::string_view text) { return std::string(text); }

// Translates a "Weighted Life" rule, such as `NW1,NN2,...,HI0,RS3,RB5`, to a MAP rule.
std::string from_weighted_life(std::string_view text) {
  constexpr std::array<std::string_view, 9> cells{"SE", "SS", "SW", "EE", "ME",
                                                  "WW", "NE", "NN", "NW"};
  constexpr int largest = 1 << 20;
  std::array<int, 9> weights{};
  std::set<int> birth;
  std::set<int> survival;
  int states = 2;
  for (const std::string_view word : rule::file::words_of(text)) {
    const std::string key = absl::AsciiStrToUpper(std::string(word.substr(0, 2)));
    const int value = number_of(word.substr(key.size()), word, -largest, largest);
    if (const auto cell = std::ranges::find(cells, key); cell != cells.end()) {
      weights[cell - cells.begin()] = value;
    } else if (key == "RS" || key == "RB") {
      (key == "RS" ? survival : birth).insert(value);
    } else {
      states = number_of(key == "HI" ? word.substr(2) : "", word, 0, max_states);
    }
  }
  birth.erase(0);
  const RuleTable table = tabulate([&](unsigned live) {
    int sum = 0;
    for (unsigned cell = 0; cell < cells.size(); ++cell) {
      sum += (live >> cell & 1U) != 0 ? weights[cell] : 0;
    }
    return ((live & center_bit) != 0 ? survival : birth).contains(std::max(sum, 0));
  });
  return map_name(table, moore_neighbors) + (states > 2 ? fmt::format("/{}", states) : "");
}

// Translates a "Rules table" to the text of a rule file.
std::string from_rules_table(std::string_view text) {
  std::vector<int> numbers;
  std::uint64_t digest = 0;
  for (const std::string_view word : rule::file::words_of(text)) {
    digest = mix_bits(digest + numbers.emplace_back(number_of(word, word, 0, max_states - 1)) + 1);
  }
  if (numbers.size() <= table_settings ||
      numbers.size() > table_settings + counts_per_state * max_states || numbers[0] < 1 ||
      numbers[0] > 2 || numbers[1] > 1 || numbers[2] > 1) {
    throw InputError("a rules table is 1 or 2, two of 0 or 1, and then ten numbers for each state");
  }
  const int neighbors = numbers[0] == 1 ? 8 : 4;
  const auto counts = [&](int state) { return numbers[2] == 1 ? state % 2 : int{state == 1}; };
  const int states = std::max(
      {2, 1 + std::ranges::max(std::span(numbers).subspan(table_settings)),
       static_cast<int>(ceil_divide(std::ssize(numbers) - table_settings, counts_per_state))});
  numbers.resize(table_settings + counts_per_state * states);
  std::array<std::string, 2> sets;
  for (int state = 0; state < states; ++state) {
    sets[counts(state)] += fmt::format("{},", state);
  }
  std::string file =
      fmt::format("@RULE MCell-{:012x}\n@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:permute\n",
                  digest >> 16U, states, neighbors == 8 ? "Moore" : "vonNeumann");
  for (int place = 0; place < 2 * neighbors; ++place) {
    const std::string& set = sets[place / neighbors];
    file += fmt::format("var {}{}={{{}}}\n", place < neighbors ? "dead" : "live", place % neighbors,
                        set.substr(0, set.size() - 1));
  }
  for (int state = 0; state < states; ++state) {
    for (int live = 0; live <= neighbors; ++live) {
      file += std::to_string(state);
      for (int place = 0; place < neighbors; ++place) {
        file += fmt::format(",{}{}", place < live ? "live" : "dead", place);
      }
      file += fmt::format(",{}\n", numbers[table_settings + counts_per_state * state + live +
                                           std::size_t{1} * numbers[1] * counts(state)]);
    }
  }
  return file;
}

// An MCell file holds the true cells, but under B0 a Pattern holds those that differ from the
// background. So B0 is refused.
void require_no_birth_from_nothing(bool has_b0) {
  if (has_b0) {
    throw InputError("cells are born in empty space (B0), which Vivace does not run in this game");
  }
}

// A "Vote for Life" rule lists the totals, counting the cell itself, that give a live cell.
std::string from_vote(std::string_view totals) {
  std::string birth;
  std::string survival;
  for (const char& digit : totals) {
    const int total = number_of({&digit, 1}, totals, 0, 9);
    require_no_birth_from_nothing(total == 0);
    birth += total < 9 ? std::to_string(total) : "";
    survival += std::to_string(total - 1);
  }
  return fmt::format("B{}/S{}", birth, survival);
}

// Decodes runs such as `3ab`, in which `a` is 0 and `b` is 1. Any bits left out at the end are 0.
std::vector<bool> bits_in_runs(std::string_view word, int size) {
  std::vector<bool> bits;
  for (std::string_view runs = word.substr(1); !runs.empty();) {
    const std::size_t letter = runs.find_first_of("ab");
    const std::string_view count = letter == 0 ? "1" : runs.substr(0, letter);
    bits.insert(
        bits.end(),
        number_of(letter == npos ? "" : count, word, 1, size - static_cast<int>(bits.size())),
        letter != npos && runs[letter] == 'b');
    runs.remove_prefix(letter + 1);
  }
  bits.resize(size);
  return bits;
}

// A "General binary" rule is `C0,NM,S...,B...`: the states, the neighbourhood, and a bit for each
// arrangement of neighbours. An arrangement's number has a bit for each neighbour around the ring.
std::string from_general_binary(std::string_view text) {
  const std::vector<std::string_view> words = rule::file::words_of(text);
  if (words.size() != 4 || words[0][0] != 'C' || (words[1] != "NM" && words[1] != "NN") ||
      words[2][0] != 'S' || words[3][0] != 'B') {
    throw InputError("a rule is written as C0,NM,S3ab252a,B5ab250a");
  }
  const int states = number_of(words[0].substr(1), words[0], 0, max_states);
  using enum compass::Point;
  const CellOrder ring =
      words[1] == "NM" ? CellOrder{n, ne, e, se, s, sw, w, nw} : CellOrder{n, e, s, w};
  const std::vector<bool> survival = bits_in_runs(words[2], 1 << ring.size());
  const std::vector<bool> birth = bits_in_runs(words[3], 1 << ring.size());
  require_no_birth_from_nothing(birth[0]);
  const RuleTable table = tabulate([&](unsigned live) -> bool {
    unsigned number = 0;
    for (std::size_t place = 0; place < ring.size(); ++place) {
      number |= (live >> (se - ring[place]) & 1U) << place;
    }
    return ((live & center_bit) != 0 ? survival : birth)[number];
  });
  // The ring's direction and starting point are assumed here. They do not matter to an isotropic
  // rule, so only isotropic rules are accepted.
  const std::string name = isotropic_name(table);
  if (table_of(Rule(name)) != table) {
    throw InputError(
        "Vivace runs only the rules that are the same when turned or mirrored, and this is not "
        "one");
  }
  return states > 2 ? fmt::format("{}/{}", name, states) : name;
}

constexpr auto games = std::to_array<McellGame>({
    {"Life", as_written},
    {"Generations", as_written},
    {"Larger than Life", as_written},
    {"Weighted Life", from_weighted_life},
    {"Rules table", from_rules_table},
    {"Vote for Life", from_vote},
    {"General binary", from_general_binary, false},
});

}  // namespace

const McellGame* find_mcell_game(std::string_view name) {
  const auto found = std::ranges::find_if(
      games, [&](const McellGame& game) { return equals_any_case(game.name, name); });
  return found != games.end() ? &*found : nullptr;
}

std::string mcell_game_names() {
  std::string names;
  for (const McellGame& game : games) {
    names.append(names.empty() ? "" : &game == &games.back() ? " and " : ", ").append(game.name);
  }
  return names;
}

}  // namespace vivace::detail::format
