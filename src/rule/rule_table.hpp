#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>

namespace vivace::detail::inline rule {

/// Bit n is the next state for neighbourhood n, numbered as for `Rule::next`.
using RuleTable = std::array<std::uint64_t, 8>;

constexpr unsigned neighborhood_count = 512;
constexpr unsigned center_bit = 0b000'010'000;
constexpr unsigned moore_neighbors = 0b111'101'111;
constexpr unsigned hexagonal_neighbors = 0b110'101'011;
constexpr unsigned von_neumann_neighbors = 0b010'101'010;

/// The table of a function from neighbourhood to next state.
constexpr RuleTable tabulate(auto&& next) {
  RuleTable table{};
  for (unsigned cells = 0; cells < neighborhood_count; ++cells) {
    table[cells / 64] |= std::uint64_t{next(cells) ? 1U : 0U} << (cells % 64);
  }
  return table;
}

constexpr bool look_up(const RuleTable& table, unsigned cells) {
  return ((table[cells / 64] >> (cells % 64)) & 1U) != 0;
}

constexpr RuleTable life_table = tabulate([](unsigned cells) {
  const int neighbors = std::popcount(cells & moore_neighbors);
  return neighbors == 3 || (neighbors == 2 && (cells & center_bit) != 0);
});

/// A rule that depends only on the number of live neighbours. Bit n is for a dead cell with n of
/// them, and bit `survival_shift + n` for a live cell.
using CountRule = std::uint32_t;

constexpr int survival_shift = 16;

constexpr CountRule count_bit(bool is_alive, int neighbors) {
  return CountRule{1} << ((is_alive ? survival_shift : 0) + neighbors);
}

constexpr CountRule count_bit_of(unsigned cells) {
  return count_bit((cells & center_bit) != 0, std::popcount(cells & moore_neighbors));
}

/// As in `B36/S23`.
inline std::string count_rule_name(CountRule rule) {
  std::string text = "B";
  for (const bool is_alive : {false, true}) {
    text += is_alive ? "/S" : "";
    for (int count = 0; count <= 8; ++count) {
      text += (rule & count_bit(is_alive, count)) != 0 ? std::to_string(count) : "";
    }
  }
  return text;
}

/// Nothing if the rule also depends on where the neighbours are.
constexpr std::optional<CountRule> count_rule_of(const RuleTable& table) {
  // For each count, the neighbourhoods that have it.
  constexpr auto kinds = [] {
    std::array<RuleTable, 18> all{};
    for (int kind = 0; kind < 18; ++kind) {
      all[kind] = tabulate(
          [&](unsigned cells) { return count_bit_of(cells) == count_bit(kind >= 9, kind % 9); });
    }
    return all;
  }();
  CountRule rule = 0;
  for (int kind = 0; kind < 18; ++kind) {
    std::uint64_t alive = 0;
    std::uint64_t dead = 0;
    for (std::size_t word = 0; word < table.size(); ++word) {
      alive |= kinds[kind][word] & table[word];
      dead |= kinds[kind][word] & ~table[word];
    }
    if (alive != 0 && dead != 0) {
      return std::nullopt;
    }
    rule |= alive != 0 ? count_bit(kind >= 9, kind % 9) : 0;
  }
  return rule;
}

}  // namespace vivace::detail::inline rule
