// Von Neumann's rule of 29 states, and Renato Nobili's and Tim Hutton's variants with 32. The
// states are numbered and behave as in Golly. A cell sees its four nearest neighbours.
//
//   0       The ground state. An excited arrow that points at it begins a new cell.
//   1-8     Sensitized: a new cell, which the next few bits turn into an arrow or a confluent cell.
//   9-24    Arrows, or transmission states, which pass a bit on. They come in four groups:
//           ordinary, ordinary excited, special and special excited. Each group is east, north,
//           west, south.
//   25-28   Confluent: sends on the AND of the ordinary arrows that point at it, two steps later.
//   29-31   A confluent cell at a crossing, which carries a horizontal 1, a vertical 1, or both.
#include <fmt/format.h>

#include <array>
#include <optional>

#include "rule/spellings.hpp"
#include "support/text.hpp"

namespace vivace::detail::inline rule {
namespace {

enum class Author : std::uint8_t { von_neumann, nobili, hutton };

// Quarter turns from the east, anticlockwise.
enum Heading : std::uint8_t { east, north, west, south };
constexpr std::array headings{east, north, west, south};

constexpr int ground = 0;
constexpr int first_sensitized = 1;
constexpr int first_arrow = 9;
constexpr int first_confluent = 25;
constexpr int first_crossing = 29;

constexpr int ordinary_arrow(int heading, bool excited = false) {
  return first_arrow + heading % 4 + (excited ? 4 : 0);
}
constexpr int special_arrow(int heading, bool excited = false) {
  return ordinary_arrow(heading, excited) + 8;
}
constexpr int confluent(bool sends_now, bool sends_next) {
  return first_confluent + 2 * int{sends_now} + int{sends_next};
}
constexpr int crossing(bool horizontal, bool vertical) {
  return horizontal || vertical ? first_crossing - 1 + int{horizontal} + 2 * int{vertical}
                                : first_confluent;
}

constexpr bool is_sensitized(int state) { return state > ground && state < first_arrow; }
constexpr bool is_arrow(int state) { return state >= first_arrow && state < first_confluent; }
constexpr bool is_special(int state) { return is_arrow(state) && state >= special_arrow(east); }
constexpr bool is_ordinary(int state) { return is_arrow(state) && !is_special(state); }
constexpr bool is_excited(int state) { return is_arrow(state) && (state - first_arrow) % 8 >= 4; }
constexpr int heading_of(int arrow) { return (arrow - first_arrow) % 4; }
constexpr bool is_horizontal(int heading) { return heading == east || heading == west; }

// Whether the neighbour on that side is an arrow that points at the cell.
constexpr bool points_in(int state, int side) {
  return is_arrow(state) && heading_of(state) == (side + 2) % 4;
}

// Whether the neighbour on that side is a confluent cell that sends the cell a 1.
constexpr bool sends_in(int state, int side) {
  return state == confluent(true, false) || state == confluent(true, true) ||
         state == crossing(true, true) ||
         state == crossing(is_horizontal(side), !is_horizontal(side));
}

struct Sensitized {
  /// The bits that the cell has received since the 1 that sensitized it.
  std::string_view bits;
  int after_0;
  int after_1;
};

constexpr std::array<Sensitized, 8> sensitized_states{{
    {"", 2, 3},
    {"0", 4, 5},
    {"1", 6, 7},
    {"00", 8, ordinary_arrow(west)},
    {"01", ordinary_arrow(south), special_arrow(east)},
    {"10", special_arrow(north), special_arrow(west)},
    {"11", special_arrow(south), first_confluent},
    {"000", ordinary_arrow(east), ordinary_arrow(north)},
}};

constexpr int after_bit(int sensitized, bool bit) {
  const Sensitized& cell = sensitized_states[sensitized - first_sensitized];
  return bit ? cell.after_1 : cell.after_0;
}

// What a cell's neighbours send it.
struct Inputs {
  Inputs(int cell, const std::array<int, 4>& neighbors) {
    for (const int side : headings) {
      const int state = neighbors[side];
      const bool is_behind_arrow = is_arrow(cell) && side != heading_of(cell);
      feeds_arrow |= is_behind_arrow && sends_in(state, side);
      if (!points_in(state, side)) {
        arrows_out += int{is_arrow(state)};
        continue;
      }
      ++arrows_in;
      ordinary_in += int{is_ordinary(state)};
      horizontal_in += int{is_horizontal(side)};
      if (is_excited(state)) {
        feeds_arrow |= is_behind_arrow;
        has_special_1 |= is_special(state);
        ordinary_1s += int{is_ordinary(state)};
        (is_horizontal(side) ? has_horizontal_1 : has_vertical_1) |= is_ordinary(state);
        writer = writer && heading_of(*writer) < heading_of(state) ? *writer : state;
      }
    }
  }

  // `_in` counts the arrows that point at the cell, and `_out` counts the other arrows beside it.
  int arrows_in = 0;
  int ordinary_in = 0;
  int horizontal_in = 0;
  int arrows_out = 0;
  // These describe the excited arrows that point at the cell.
  int ordinary_1s = 0;
  bool has_special_1 = false;
  bool has_horizontal_1 = false;
  bool has_vertical_1 = false;
  /// The state of the excited arrow that points at the cell. Of several, the lowest heading wins.
  std::optional<int> writer;
  /// Whether the cell is an arrow, and a 1 comes from anywhere but ahead.
  bool feeds_arrow = false;

  [[nodiscard]] bool has_ordinary_1() const { return ordinary_1s > 0; }
  [[nodiscard]] bool has_only_1s() const { return has_ordinary_1() && ordinary_1s == ordinary_in; }
};

int next_by_von_neumann(int cell, const Inputs& in) {
  if (cell == ground) {
    return in.writer ? first_sensitized : ground;
  }
  if (is_sensitized(cell)) {
    return after_bit(cell, in.writer.has_value());
  }
  if (is_special(cell)) {
    return in.has_ordinary_1() ? ground : special_arrow(heading_of(cell), in.feeds_arrow);
  }
  if (in.has_special_1) {
    return ground;
  }
  if (is_ordinary(cell)) {
    return ordinary_arrow(heading_of(cell), in.feeds_arrow);
  }
  return confluent(cell == confluent(false, true) || cell == confluent(true, true),
                   in.has_only_1s());
}

// In Nobili's rule two lines may cross at a confluent cell. A confluent cell with no arrow leading
// out of it keeps its bits.
int next_by_nobili(int cell, const Inputs& in) {
  if (cell >= first_confluent && !in.has_special_1) {
    if (in.ordinary_in == 2 && in.arrows_out == 2 && in.horizontal_in == 1) {
      return crossing(in.has_horizontal_1, in.has_vertical_1);
    }
    if (cell < first_crossing && in.arrows_out == 0 && !in.has_only_1s()) {
      return cell;
    }
  }
  return next_by_von_neumann(cell, in);
}

// In Hutton's rule only an ordinary arrow writes a 1. A new arrow's heading is relative to the
// heading of the arrow that writes it.
int next_sensitized_by_hutton(int cell, const Inputs& in) {
  const int next = after_bit(cell, in.has_ordinary_1());
  if (!is_arrow(next)) {
    return next;
  }
  // Hutton's description covers neither a cell that has lost its writer nor a cell with two writers
  // of different kinds. In those two cases the result is the same as Golly's.
  if (!in.writer) {
    constexpr std::array from_state_5{7, special_arrow(east), ordinary_arrow(west, true), 8};
    return from_state_5[cell - 5];
  }
  if (next == special_arrow(east) && is_special(*in.writer)) {
    return first_confluent + heading_of(*in.writer);
  }
  const int heading = heading_of(next) + heading_of(*in.writer);
  return is_special(next) ? special_arrow(heading) : ordinary_arrow(heading);
}

// The tip of a line writes a 0 by becoming an excited special arrow. The tip withdraws if another 1
// follows the last bit of a new cell.
int next_ordinary_by_hutton(int cell, int ahead, const Inputs& in) {
  const int written = is_sensitized(ahead) ? after_bit(ahead, is_excited(cell)) : ground;
  if (in.has_special_1) {
    return ground;
  }
  if (written == first_confluent) {
    return in.feeds_arrow ? first_sensitized : ground;
  }
  if (in.feeds_arrow && (is_ordinary(written) || (is_special(ahead) && !is_excited(ahead)))) {
    return ground;
  }
  if (!in.feeds_arrow && is_excited(cell) && (ahead == ground || is_sensitized(written))) {
    return special_arrow(heading_of(cell), true);
  }
  return next_by_von_neumann(cell, in);
}

int next_excited_special_by_hutton(int cell, int ahead, const Inputs& in) {
  const int heading = heading_of(cell);
  if (ahead == ground) {
    return special_arrow(heading, in.has_special_1);
  }
  if (!is_sensitized(ahead) || in.ordinary_in == 0) {
    return next_by_von_neumann(cell, in);
  }
  // The cell is the tip of an ordinary line, and is writing a 0.
  if (is_sensitized(after_bit(ahead, false))) {
    return in.has_ordinary_1() ? ordinary_arrow(heading, true) : cell;
  }
  return in.has_ordinary_1() ? ground : ordinary_arrow(heading);
}

int next_by_hutton(int cell, const std::array<int, 4>& neighbors, const Inputs& in) {
  if (cell == ground && in.writer && !in.has_ordinary_1()) {
    return ordinary_arrow(heading_of(*in.writer));
  }
  if (is_sensitized(cell)) {
    return next_sensitized_by_hutton(cell, in);
  }
  if (is_ordinary(cell)) {
    return next_ordinary_by_hutton(cell, neighbors[heading_of(cell)], in);
  }
  if (is_excited(cell)) {
    return next_excited_special_by_hutton(cell, neighbors[heading_of(cell)], in);
  }
  const bool is_crossing = cell >= first_crossing ||
                           (cell == first_confluent && in.arrows_in == 2 && in.arrows_out == 2);
  return is_crossing && !in.has_special_1 ? crossing(in.has_horizontal_1, in.has_vertical_1)
                                          : next_by_von_neumann(cell, in);
}

class ConstructorAutomaton {
 public:
  /// The cell, and then its neighbours by their side.
  using Summary = std::pair<int, std::array<int, 4>>;

  static RuleTree tree_of(Author author) {
    ConstructorAutomaton automaton(author);
    return RuleTreeBuilder<ConstructorAutomaton>::build(
        author == Author::von_neumann ? first_crossing : first_crossing + 3,
        {compass::c, compass::n, compass::e, compass::s, compass::w}, automaton, {});
  }

  [[nodiscard]] Summary read(Summary cells, int depth, int state) const {
    constexpr std::array sides{north, east, south, west};
    if (depth == 0) {
      cells.first = state;
    } else {
      cells.second[sides[depth - 1]] = stand_in(cells.first, sides[depth - 1], state);
    }
    return cells;
  }

  [[nodiscard]] int conclude(const Summary& cells) const {
    const auto& [cell, neighbors] = cells;
    const Inputs in(cell, neighbors);
    if (author_ == Author::hutton) {
      return next_by_hutton(cell, neighbors, in);
    }
    return author_ == Author::nobili ? next_by_nobili(cell, in) : next_by_von_neumann(cell, in);
  }

 private:
  explicit ConstructorAutomaton(Author author) : author_(author) {}

  // Maps all the states of a neighbour that have the same effect to one state. The tree is then
  // built from under a million neighbourhoods instead of 32^5.
  [[nodiscard]] int stand_in(int cell, int side, int state) const {
    if (points_in(state, side) ||
        (author_ == Author::hutton && is_arrow(cell) && side == heading_of(cell))) {
      return state;
    }
    if (is_arrow(cell) && sends_in(state, side)) {
      return confluent(true, false);
    }
    return cell >= first_confluent && is_arrow(state) ? ordinary_arrow(side) : ground;
  }

  Author author_;
};

// The colours match the comments in Golly's patterns, which speak of blue, green and red arrows.
Legend constructor_legend(int states) {
  constexpr std::array heading_names{"east", "north", "west", "south"};
  constexpr std::array<std::uint32_t, 4> arrow_colors{0x4060ff, 0x20cf20, 0xff3030, 0xcf30cf};
  constexpr std::array confluent_names{
      "confluent 00",        "confluent 01",      "confluent 10",      "confluent 11",
      "crossing horizontal", "crossing vertical", "crossing both ways"};
  constexpr std::array<std::uint32_t, 7> confluent_colors{0xffff80, 0xffc060, 0x60ffc0, 0xffffff,
                                                          0x40e0ff, 0xa0e0ff, 0xe0f8ff};
  Legend legend{.names = {{ground, "ground"}}};
  for (int state = first_sensitized; state < states; ++state) {
    if (is_sensitized(state)) {
      legend.names[state] =
          fmt::format("sensitized S{}", sensitized_states[state - first_sensitized].bits);
      legend.colors[state] = gradient_color(0xff7000, 0xffd000, state, first_arrow);
    } else if (is_arrow(state)) {
      legend.names[state] =
          fmt::format("{} {}{}", is_special(state) ? "special" : "ordinary",
                      heading_names[heading_of(state)], is_excited(state) ? ", excited" : "");
      // Each heading is a little paler than the one before it.
      legend.colors[state] = gradient_color(arrow_colors[(state - first_arrow) / 4], 0xffffff,
                                            1 + heading_of(state), 10);
    } else {
      legend.names[state] = confluent_names[state - first_confluent];
      legend.colors[state] = confluent_colors[state - first_confluent];
    }
  }
  return legend;
}

}  // namespace

std::optional<RuleData> von_neumann_rule(std::string_view name) {
  for (const auto& [known, author] : {std::pair{"JvN29", Author::von_neumann},
                                      {"Nobili32", Author::nobili},
                                      {"Hutton32", Author::hutton}}) {
    if (equals_any_case(name, known)) {
      RuleTree tree = ConstructorAutomaton::tree_of(author);
      Legend legend = constructor_legend(tree.states);
      return RuleData{.family = std::move(tree), .name = known, .legend = std::move(legend)};
    }
  }
  return std::nullopt;
}

}  // namespace vivace::detail::inline rule
