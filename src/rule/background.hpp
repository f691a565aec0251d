// Under a B0 rule, empty space comes alive. So a pattern stores the cells that differ from that
// background, as Golly does, and in what is stored empty space stays empty. The exception is a
// board, which holds the true cells: its rule `is_literal`, and fills empty space.
#pragma once

#include <cstdint>

#include "rule/family.hpp"

namespace vivace::detail {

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

/// Every period is a multiple of this, the background's own.
inline int background_period(const Rule& rule) {
  return background_of(rule) == Background::flashing ? 2 : 1;
}

/// The transition of stored cells from a generation of this parity.
inline RuleTable stored_transition(const Rule& rule, int parity) {
  const unsigned inversion = is_alive(background_of(rule), parity) ? all_alive : 0;
  const RuleTable& table = table_of(rule);
  if (data_of(rule).is_literal) {
    return table;
  }
  return tabulate([&](unsigned cells) {
    return look_up(table, cells ^ inversion) != look_up(table, inversion);
  });
}

}  // namespace vivace::detail
