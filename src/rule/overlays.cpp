// Builds decision trees for the rules that lay more states over a two-state rule: History, Super
// and Investigator. Generations gets a tree too, because HashLife needs one.
#include <bit>
#include <map>
#include <tuple>

#include "rule/background.hpp"
#include "rule/spellings.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline rule {
namespace {

/// A bit for each of the first 32 states.
using StateBits = std::uint32_t;

constexpr StateBits state_bits(std::initializer_list<int> states) {
  StateBits bits = 0;
  for (const int state : states) {
    bits |= 1U << state;
  }
  return bits;
}

constexpr bool has(StateBits bits, int state) { return (bits >> state & 1U) != 0; }

struct Overlay {
  int states;
  /// Whether the two-state rule takes `state` for alive, in or around a cell in state `center`.
  bool (*is_alive)(int center, int state);
  /// Reduces the set of states among a cell's neighbours to a standard set that has the same effect
  /// on the cell, whatever neighbours are added later. This keeps the tree quick to build.
  StateBits (*summarize)(int center, StateBits near);
  int (*next)(int center, bool lives, StateBits near, int states);
};

constexpr StateBits odd_states = 0x2aaaaaa;
constexpr StateBits leaving_no_trail = odd_states & ~state_bits({1, 3, 5, 9, 11});

bool is_odd(int /*center*/, int state) { return state % 2 != 0; }

int newborn_state(StateBits near) {
  const StateBits parents = near & odd_states;
  const int highest = std::bit_width(parents) - 1;
  const StateBits others = parents ^ std::bit_floor(parents);
  if (highest >= 9 && (others == 0 || others == state_bits({highest >= 13 ? 3 : 7}))) {
    return highest;
  }
  return parents != 0 && (parents & ~leaving_no_trail) == 0 ? 13 : 1;
}

StateBits summarize_for_super(int center, StateBits near) {
  if (center % 2 != 0 || center == 4 || center == wall_state || center == 8) {
    return near & state_bits({wall_state});
  }
  // With more kinds of parent than this, all that matters is whether they all leave no trail.
  StateBits parents = near & odd_states;
  if (std::popcount(parents & ~state_bits({3, 7})) > 1 || std::popcount(parents) > 2) {
    parents = (parents & ~leaving_no_trail) == 0 ? state_bits({13, 15}) : state_bits({1, 5});
  }
  return parents | (center < 14 ? 0 : near & state_bits({wall_state, 14, 18, 20, 22}));
}

// The next state of a label on which no cell is born. A label is an even state from 14 up.
int next_label(int center, StateBits near) {
  switch (center) {
    case 16:
      return (near & (odd_states | state_bits({14}))) != 0 ? 14 : center;
    case 18:
      return has(near, 22) ? 22 : center;
    case 20:
    case 22:
      return has(near, center - 2) ? center - 2 : center;
    case 24:
      return (near & (odd_states | state_bits({14, 18}))) != 0 ? 18 : center;
    default:
      return 0;
  }
}

int next_in_super(int center, bool lives, StateBits near, int states) {
  const bool is_walled = has(near, wall_state);
  if (center == wall_state) {
    return center;
  }
  if (center % 2 != 0) {
    constexpr std::array trails{2, 4, 4, 8, 10, 12};
    const int trail = center > 11 || (center == 7 && is_walled) ? 0 : trails[center / 2];
    return lives && !is_walled ? center : trail;
  }
  if (is_walled && (center == 8 || center >= 14)) {
    return 0;
  }
  if (!lives) {
    return center >= 14 ? next_label(center, near) : center;
  }
  if (center == 4 || center == 8) {
    return center - 1;
  }
  return states > wall_state + 1 ? newborn_state(near) : 1;
}

int next_amid_walls(int center, bool lives, StateBits near, int /*states*/) {
  if (center == wall_state || center == barren_state) {
    return center == wall_state ? center : 0;
  }
  return int{lives && (center % 2 == 0 || !has(near, wall_state))};
}

constexpr StateBits killers = state_bits({2, 3, 6, 7, 14, 16});
constexpr StateBits forcers = state_bits({8, 9, 12, 13, 14});
constexpr StateBits inhibitors = state_bits({15, 16});

bool is_alive_to_investigator(int center, int state) {
  return has(state_bits({1, 2, 4, 6, 8, 10, 12, 15, 16}) | state_bits({17, 19})
                                                               << (center == 0 ? 0 : 1),
             state);
}

StateBits summarize_for_investigator(int center, StateBits near) {
  const auto one_of = [near](StateBits kind, int state) {
    return (near & kind) != 0 ? state_bits({state}) : 0;
  };
  if (center > 0) {
    return center == 1 ? one_of(killers, 2) : 0;
  }
  return one_of(forcers, 8) | one_of(inhibitors, 15) | (near & state_bits({1}));
}

int next_in_investigator(int center, bool lives, StateBits near, int /*states*/) {
  if (center > 1) {
    const StateBits firsts = state_bits({6, 10, 12, 19});
    return center + int{has(firsts, center)} - int{has(firsts, center - 1)};
  }
  if (center == 1) {
    return int{lives && (near & killers) == 0};
  }
  return int{(near & forcers) != 0 || (lives && ((near & inhibitors) == 0 || has(near, 1)))};
}

class OverlayAutomaton {
 public:
  /// The state of the centre, the live cells as for `Rule::next`, and the states of the neighbours.
  using Summary = std::tuple<int, unsigned, StateBits>;

  static RuleTree tree_of(const Overlay& overlay, const RuleTable& table, unsigned neighbors) {
    CellOrder order{compass::c};
    for (int cell = compass::nw; cell <= compass::se; ++cell) {
      if ((neighbors & bit_of_cell(cell)) != 0) {
        order.push_back(static_cast<compass::Point>(cell));
      }
    }
    OverlayAutomaton automaton(overlay, table, order);
    return RuleTreeBuilder<OverlayAutomaton>::build(overlay.states, order, automaton, {});
  }

  [[nodiscard]] Summary read(const Summary& before, int depth, int state) const {
    auto [center, live, near] = before;
    center = depth == 0 ? state : center;
    live |= overlay_.is_alive(center, state) ? bit_of_cell(order_[depth]) : 0;
    near |= depth > 0 && state < 32 ? state_bits({state}) : 0;
    return {center, stand_ins_[depth][live], overlay_.summarize(center, near)};
  }

  [[nodiscard]] int conclude(const Summary& all) const {
    const auto [center, live, near] = all;
    return overlay_.next(center, look_up(table_, live), near, overlay_.states);
  }

 private:
  static unsigned bit_of_cell(int cell) { return 1U << (compass::se - cell); }

  // Two sets of live cells are equivalent at a depth if they give the same result for every value
  // of the cells that are still unread. `stand_ins_` maps each set to the first equivalent one.
  OverlayAutomaton(const Overlay& overlay, const RuleTable& table, const CellOrder& order)
      : overlay_(overlay), table_(table), order_(order), stand_ins_(order.size()) {
    unsigned unread = 0;
    for (std::size_t depth = order.size(); depth-- > 0; unread |= bit_of_cell(order[depth])) {
      std::map<RuleTable, unsigned> firsts;
      for (unsigned live = 0; live < neighborhood_count; ++live) {
        if ((live & unread) == 0) {
          const RuleTable rest =
              tabulate([&](unsigned cells) { return look_up(table, live | (cells & unread)); });
          stand_ins_[depth][live] = firsts.try_emplace(rest, live).first->second;
        }
      }
    }
  }

  Overlay overlay_;
  RuleTable table_;
  CellOrder order_;
  std::vector<std::array<unsigned, neighborhood_count>> stand_ins_;
};

constexpr std::array<std::uint32_t, 26> overlay_colors{
    0,        0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080,
    0x00bfff, 0x004080, 0x40e0d0, 0x008060, 0xffffff, 0xff6347, 0xfa8072, 0xffa500, 0xffd700,
    0xb8860b, 0xadff2f, 0x6b8e23, 0x87cefa, 0x4169e1, 0xdda0dd, 0x8b4513, 0xc0c0c0};

// From state 13 up, Super's states differ only by their numbers.
std::string name_of_mark(int state) {
  constexpr std::array names{"dead",
                             "alive",
                             "history",
                             "marked alive",
                             "marked dead",
                             "start",
                             "boundary",
                             "marked alive 2",
                             "marked dead 2",
                             "alive, colour 1",
                             "history, colour 1",
                             "alive, colour 2",
                             "history, colour 2"};
  if (state < std::ssize(names)) {
    return names[state];
  }
  const std::string number = std::to_string((state - std::ssize(names)) / 2 + 1);
  return (state % 2 != 0 ? "alive without history " : "label ") + number;
}

}  // namespace

RuleTree tree_of(const GenerationsRule& rule) {
  const Overlay decay{rule.states, [](int /*center*/, int state) { return state == 1; },
                      [](int /*center*/, StateBits /*near*/) { return StateBits{0}; },
                      [](int center, bool lives, StateBits /*near*/, int states) {
                        return center <= 1 && lives ? 1 : (center + int{center > 0}) % states;
                      }};
  return OverlayAutomaton::tree_of(decay, rule.table, moore_neighbors);
}

RuleData parse_overlay(const Rule& base, std::string_view suffix) {
  if (!is_two_state(base) || background_of(base) == Background::flashing) {
    throw InputError(std::string(suffix) +
                     " follows a two-state 3 x 3 rule, which with B0 needs S8");
  }
  const Overlay overlay =
      suffix == "Investigator"
          ? Overlay{21, is_alive_to_investigator, summarize_for_investigator, next_in_investigator}
          : Overlay{suffix == "Super" ? 26 : 7, is_odd, summarize_for_super, next_in_super};
  RuleData data{
      OverlayAutomaton::tree_of(overlay, stored_transition(base, 0), data_of(base).neighbors),
      (base.name() == Rule().name() ? "Life" : name_in_files(base)) + std::string(suffix)};
  for (int state = 1; state < overlay.states; ++state) {
    data.legend.colors[state] = overlay_colors[state];
  }
  if (suffix != "Investigator") {
    data.base = base;
    for (int state = 0; state < overlay.states; ++state) {
      data.legend.names[state] = name_of_mark(state);
    }
  }
  return data;
}

Rule walled_rule(const Rule& rule) {
  const Rule& base = data_of(rule).base.value();
  const Overlay walled{
      wall_state + 1, is_odd,
      [](int /*center*/, StateBits near) { return near & state_bits({wall_state}); },
      next_amid_walls};
  return rule_of({.family = OverlayAutomaton::tree_of(walled, stored_transition(base, 0),
                                                      data_of(base).neighbors),
                  .name = rule.name(),
                  .base = base});
}

}  // namespace vivace::detail::inline rule
