#pragma once

#include <array>
#include <bit>
#include <cstdint>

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

}  // namespace vivace::detail::inline rule
