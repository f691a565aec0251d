// Under a B0 rule, empty space comes alive. The state of empty space is called the background. As
// in Golly, a pattern stores the cells that differ from the background, so the stored cells stay
// finite. A pattern that was read from a board is the exception: it stores the true cells, and its
// rule has the flag `is_literal`.
#pragma once

#include <cstdint>

#include "rule/family.hpp"

namespace vivace::detail::inline rule {

enum class Background : std::uint8_t {
  dead,
  alive,
  flashing,  ///< Alive at odd generations.
};

constexpr unsigned all_alive = neighborhood_count - 1;

inline Background background_of(const Rule& rule) {
  if (data_of(rule).is_literal) {
    return Background::dead;
  }
  const auto given = [](bool next_amid_dead, bool next_amid_live) {
    using enum Background;
    return !next_amid_dead ? dead : next_amid_live ? alive : flashing;
  };
  return std::visit(Overloaded{[&](const TwoStateRule& own) {
                                 return given(look_up(own.table, 0), look_up(own.table, all_alive));
                               },
                               [](const GenerationsRule& /*rule*/) { return Background::dead; },
                               [](const RuleTree& /*rule*/) { return Background::dead; },
                               [&](const RangeRule& wide) {
                                 return wide.next_amid(false) ? given(true, wide.next_amid(true))
                                                              : Background::dead;
                               }},
                    data_of(rule).family);
}

constexpr bool is_alive(Background background, int parity) {
  return background == Background::alive || (background == Background::flashing && parity != 0);
}

/// The period of the background. The period of every pattern is a multiple of it.
inline int background_period(const Rule& rule) {
  return background_of(rule) == Background::flashing ? 2 : 1;
}

/// The table that takes the stored cells one step on from a generation of this parity.
inline RuleTable stored_transition(const Rule& rule, int parity) {
  const RuleTable& table = table_of(rule);
  const Background background = background_of(rule);
  if (background == Background::dead) {
    return table;
  }
  const unsigned inversion = is_alive(background, parity) ? all_alive : 0;
  return tabulate([&](unsigned cells) {
    return look_up(table, cells ^ inversion) != look_up(table, inversion);
  });
}

}  // namespace vivace::detail::inline rule
