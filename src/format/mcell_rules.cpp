#include "format/mcell_rules.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "rule/file/lines.hpp"
#include "rule/rule_table.hpp"
#include "support/integer.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

// Three settings, and then for each state its next one at each count.
constexpr std::size_t table_settings = 3;
constexpr std::size_t counts_per_state = 10;

int number_of(std::string_view digits, std::string_view word, int least, int most) {
  int value = 0;
  if (!absl::SimpleAtoi(std::string(digits), &value) || value < least || value > most) {
    throw InputError(fmt::format("unexpected {} in the rule", quote(word)));
  }
  return value;
}

}  // namespace

std::string from_weighted_life(std::string_view text) {
  constexpr std::array<std::string_view, 9> cells{"SE", "SS", "SW", "EE", "ME",
                                                  "WW", "NE", "NN", "NW"};
  constexpr int largest = 1 << 20;
  std::array<int, 9> weights{};
  std::set<int> birth;
  std::set<int> survival;
  int states = 2;
  for (const std::string_view word : words_of(text)) {
    const std::string key = absl::AsciiStrToUpper(std::string(word.substr(0, 2)));
    const int value = number_of(word.substr(key.size()), word, -largest, largest);
    if (const auto* cell = std::ranges::find(cells, key); cell != cells.end()) {
      weights[cell - cells.begin()] = value;
    } else if (key == "RS" || key == "RB") {
      (key == "RS" ? survival : birth).insert(value);
    } else {
      states = number_of(key == "HI" ? word.substr(2) : "", word, 0, max_states);
    }
  }
  birth.erase(0);
  std::string bytes(neighborhood_count / 8, '\0');
  for (unsigned live = 0; live < neighborhood_count; ++live) {
    int sum = 0;
    for (unsigned cell = 0; cell < cells.size(); ++cell) {
      sum += (live >> cell & 1U) != 0 ? weights[cell] : 0;
    }
    const bool lives = ((live & center_bit) != 0 ? survival : birth).contains(std::max(sum, 0));
    bytes[live / 8] = static_cast<char>(2 * bytes[live / 8] + int{lives});
  }
  return "MAP" + absl::Base64Escape(bytes) + (states > 2 ? fmt::format("/{}", states) : "");
}

std::string from_rules_table(std::string_view text) {
  std::vector<int> numbers;
  std::uint64_t digest = 0;
  for (const std::string_view word : words_of(text)) {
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

}  // namespace vivace::detail
