// The algebra on grids with joined edges, against trying every place with cells wrapped one by one.
#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "support/cell_sets.hpp"

namespace vivace::testing::sets::seams {
namespace {

// Counts from the top-left cell, and brings a place one lap nearer across the edge that it is past.
using Lap = std::function<Cell(Cell place, std::int64_t sign)>;

struct JoinedGrid {
  Topology topology;
  Lap sideways;
  Lap vertical;

  [[nodiscard]] Cell first() const { return {-(topology.width() / 2), -(topology.height() / 2)}; }

  [[nodiscard]] Cell wrapped(Cell place) const {
    const auto past = [](std::int64_t at, std::int64_t side) -> std::int64_t {
      return side == 0 ? 0 : (at >= side ? 1 : 0) - (at < 0 ? 1 : 0);
    };
    for (place = {place.x - first().x, place.y - first().y};;) {
      if (const std::int64_t down = past(place.y, topology.height())) {
        place = vertical(place, down);
      } else if (const std::int64_t across = past(place.x, topology.width())) {
        place = sideways(place, across);
      } else {
        return {place.x + first().x, place.y + first().y};
      }
    }
  }

  [[nodiscard]] Set wrapped(const Set& cells) const {
    Set result;
    for (const auto& [y, x] : cells) {
      const Cell cell = wrapped(Cell{x, y});
      result.emplace(cell.y, cell.x);
    }
    return result;
  }

  [[nodiscard]] bool has_corners() const {
    return topology.kind() == Topology::Kind::sphere ||
           topology.kind() == Topology::Kind::cross_surface;
  }

  [[nodiscard]] Pattern holding(const Set& cells) const {
    return Pattern().with_topology(topology).with_cells(pattern_of(cells).cells(), true);
  }
};

std::vector<JoinedGrid> joined_grids() {
  const auto side = [](std::int64_t width, std::int64_t shift = 0) -> Lap {
    return
        [=](Cell at, std::int64_t sign) { return Cell{at.x - sign * width, at.y + sign * shift}; };
  };
  const auto end = [](std::int64_t height, std::int64_t shift = 0) -> Lap {
    return
        [=](Cell at, std::int64_t sign) { return Cell{at.x + sign * shift, at.y - sign * height}; };
  };
  const auto twisted_side = [](std::int64_t width, std::int64_t last) -> Lap {
    return [=](Cell at, std::int64_t sign) { return Cell{at.x - sign * width, last - at.y}; };
  };
  const auto twisted_end = [](std::int64_t height, std::int64_t last) -> Lap {
    return [=](Cell at, std::int64_t sign) { return Cell{last - at.x, at.y - sign * height}; };
  };
  return {{Topology("T14,11"), side(14), end(11)},
          {Topology("T33,6"), side(33), end(6)},
          {Topology("T14+5,11"), side(14), end(11, 5)},
          {Topology("T13,12-11"), side(13, -11), end(12)},
          {Topology("T0,9"), {}, end(9)},
          {Topology("T10,0"), side(10), {}},
          {Topology("K14*,11"), side(14), twisted_end(11, 13)},
          {Topology("K14*+1,12"), side(14), twisted_end(12, 12)},
          {Topology("K13,12*"), twisted_side(13, 11), end(12)},
          {Topology("K13,12*+1"), twisted_side(13, 10), end(12)},
          {Topology("C16,13"), twisted_side(16, 12), twisted_end(13, 15)},
          {Topology("S16"),
           [](Cell at, std::int64_t sign) { return Cell{at.y, (sign > 0 ? 31 : -1) - at.x}; },
           [](Cell at, std::int64_t sign) { return Cell{(sign > 0 ? 31 : -1) - at.y, at.x}; }}};
}

// Moved to have the top-left cell of its bounds at `corner`.
Set placed_at(const Set& cells, Cell corner) {
  return shifted(cells, {corner.x - corner_of(cells).x, corner.y - corner_of(cells).y});
}

Set shape_in(const Pattern& needle, std::int64_t phase, Transform transform) {
  return image(set_of(oracle(needle, static_cast<int>(phase))), transform);
}

Set scattered_copies(const JoinedGrid& grid, const Pattern& needle, int period, Dice& dice) {
  Set cells;
  for (int copy = 0; copy < 3; ++copy) {
    // Compilers differ in the order of a call's arguments, so each roll has a statement.
    const Cell place{dice.roll(-10, 10), dice.roll(-10, 10)};
    const Transform transform = any_transform(dice);
    cells.merge(placed_at(shape_in(needle, dice.roll(0, period - 1), transform), place));
  }
  const Cell stray{dice.roll(-10, 10), dice.roll(-10, 10)};
  cells.emplace(stray.y, stray.x);
  return grid.wrapped(cells);
}

struct Occurrences {
  std::set<Set> cells;
  bool has_any_across = false;
  bool has_any_round_a_corner = false;
};

Occurrences occurrences(const JoinedGrid& grid, const Set& haystack, const Pattern& needle,
                        int period) {
  Occurrences found;
  const auto is_alive = [&](const auto& place) {
    const Cell cell = grid.wrapped(Cell{place.second, place.first});
    return haystack.contains({cell.y, cell.x});
  };
  for (int variant = 0; variant < 8 * period; ++variant) {
    const Set shape = placed_at(shape_in(needle, variant / 8, Transform(variant % 8)), {});
    const Set area = surroundings(shape);
    const Bounds size = pattern_of(shape).bounds().value_or(Bounds{});
    for (int y = -14; y < 14; ++y) {
      for (int x = -21; x < 21; ++x) {
        if (!std::ranges::all_of(area, [&](const auto& cell) {
              return is_alive(std::pair(cell.first + y, cell.second + x)) == shape.contains(cell);
            })) {
          continue;
        }
        const Set cells = shifted(shape, {x, y});
        found.cells.insert(grid.wrapped(cells));
        if (grid.has_corners()) {
          const auto crosses = [](std::int64_t at, const Integer& length, std::int64_t first,
                                  std::int64_t side) {
            return (at - first + side) / side != (at + to_int64(length) - 1 - first + side) / side;
          };
          found.has_any_round_a_corner |=
              crosses(x, size.width, grid.first().x, grid.topology.width()) &&
              crosses(y, size.height, grid.first().y, grid.topology.height());
        }
      }
    }
  }
  found.has_any_across = std::ranges::any_of(found.cells, [](const Set& cells) {
    const Bounds size = pattern_of(cells).bounds().value_or(Bounds{});
    return size.width > 5 || size.height > 5;
  });
  return found;
}

TEST(Seams, TheOracleWrapsAsTheGridDoes) {
  for (const JoinedGrid& grid : joined_grids()) {
    for (std::int64_t y = -1; y <= grid.topology.height(); ++y) {
      for (std::int64_t x = -1; x <= grid.topology.width(); ++x) {
        const Cell place{grid.first().x + x, grid.first().y + y};
        ASSERT_TRUE(grid.topology.resolve(place) == grid.wrapped(place)) << grid.topology.name();
      }
    }
  }
}

void check_matches(const JoinedGrid& grid, const Set& haystack, const Pattern& needle,
                   const Occurrences& expected) {
  const Pattern pattern = grid.holding(haystack);
  // It never repeats, and lies within the bounds of each needle.
  const Pattern other = parse("2o!");
  std::multiset<Set> found;
  Set rest = haystack;
  Set added;
  for (const auto& [x, y, transform, phase] : pattern.find(needle)) {
    const Set shape = shape_in(needle, phase, transform);
    const Cell move{to_int64(x) - corner_of(shape).x, to_int64(y) - corner_of(shape).y};
    const Set cells = grid.wrapped(shifted(shape, move));
    found.insert(cells);
    std::erase_if(rest, [&](const auto& cell) { return cells.contains(cell); });
    added.merge(grid.wrapped(image(set_of(other), transform, move)));
  }
  EXPECT_TRUE(std::ranges::equal(found, expected.cells)) << to_string(pattern);
  rest.merge(added);
  EXPECT_EQ(set_of(pattern.replace(needle, other)), rest) << to_string(pattern);
  EXPECT_TRUE(pattern.replace(needle, needle) == pattern) << to_string(pattern);
}

TEST(Seams, FindAndReplaceSeeWhatTryingEveryPlaceDoes) {
  const std::array<std::pair<const char*, int>, 4> needles{
      {{"glider", 4}, {"block", 1}, {"beacon", 2}, {"r-pentomino", 1}}};
  Dice dice(50);
  int refusals = 0;
  for (const JoinedGrid& grid : joined_grids()) {
    int across = 0;
    for (int round = 0; round < 24; ++round) {
      const auto& [name, period] = needles[round % needles.size()];
      const Pattern needle = builtin(name);
      const Set haystack = scattered_copies(grid, needle, period, dice);
      const Occurrences expected = occurrences(grid, haystack, needle, period);
      if (expected.has_any_round_a_corner) {
        ++refusals;
        EXPECT_THROW((void)grid.holding(haystack).find(needle), InputError);
      } else {
        across += expected.has_any_across ? 1 : 0;
        check_matches(grid, haystack, needle, expected);
      }
    }
    EXPECT_GT(across, 0) << grid.topology.name();
  }
  EXPECT_GT(refusals, 0);
}

TEST(Seams, NoCellIsMatchedTwice) {
  const Pattern block = builtin("block");
  const Pattern torus = block.with_rule("B3/S23:T8,8");
  EXPECT_TRUE(torus.find(block | block.translated(8, 0)).empty());
  EXPECT_TRUE(block.with_edges(Edges::wrap).find(block).empty());
}

TEST(Seams, ANeedleInPiecesIsRefused) {
  const Pattern torus = builtin("block").with_rule("B3/S23:T8,8");
  const Pattern halves = parse("x = 8, y = 8, rule = B3/S23:T8,8\n3$o6bo$o6bo!");
  EXPECT_EQ(halves.find(torus).size(), 1U);
  EXPECT_THROW((void)halves.find(halves), InputError);
  EXPECT_THROW((void)torus.replace(torus, halves), InputError);
  EXPECT_THROW((void)torus.replace(torus, builtin("block").translated(99, 0)), InputError);
}

TEST(Seams, KeepStatesAndReachFarAlongATube) {
  const Pattern needle = parse("x = 2, y = 1, rule = /2/3\nAB!");
  const Pattern torus = parse("x = 6, y = 5, rule = /2/3:T6,5\nB4.A2$A4.A!");
  EXPECT_TRUE(torus.find(needle, {.exact = true}) == (std::vector<Match>{{2, -2}}));
  EXPECT_TRUE(torus.replace(needle, parse("x = 2, y = 1, rule = /2/3\nBA!"), {.exact = true}) ==
              parse("x = 6, y = 5, rule = /2/3:T6,5\nA4.B2$A4.A!"));

  const Integer far = Integer(1) << 100U;
  const Pattern tube = parse("x = 8, y = 2, rule = B3/S23:T8,0\no6bo$o6bo!").translated(0, far);
  EXPECT_TRUE(tube.find(builtin("block")) == (std::vector<Match>{{3, far - 1}}));
  EXPECT_TRUE(tube.replace(builtin("block"), Pattern()).empty());
  EXPECT_EQ(tube.components().size(), 1U);
}

TEST(Seams, ComponentsAreThoseOfAFloodFill) {
  Dice dice(51);
  for (const JoinedGrid& grid : joined_grids()) {
    for (int round = 0; round < 6; ++round) {
      Set rest;
      for (int cell = 0; cell < 40; ++cell) {
        rest.merge(grid.wrapped(Set{{dice.roll(-9, 9), dice.roll(-17, 17)}}));
      }
      std::vector<Set> found;
      for (const Pattern& component : grid.holding(rest).components()) {
        found.push_back(set_of(component));
      }
      const std::vector<Set> expected =
          components_of(rest, [&](const Set& cells) { return grid.wrapped(surroundings(cells)); });
      EXPECT_EQ(found, expected) << grid.topology.name();
    }
  }
}

TEST(Seams, AGridTurnsWithItsCells) {
  Dice dice(52);
  std::vector<Topology> grids{Topology("P12,7"), Topology("P0,8"), Topology("P6,0")};
  for (const JoinedGrid& grid : joined_grids()) {
    grids.push_back(grid.topology);
  }
  std::vector<std::string> refused;
  for (const Topology& grid : grids) {
    const Pattern soup = dice.soup(grid.width() == 0 ? 9 : static_cast<int>(grid.width()),
                                   grid.height() == 0 ? 9 : static_cast<int>(grid.height()))
                             .with_topology(grid);
    for (int index = 0; index < 8; ++index) {
      const auto transform = static_cast<Transform>(index);
      try {
        const Pattern turned = soup.transformed(transform);
        EXPECT_EQ(placed_at(set_of(turned), {}), placed_at(image(set_of(soup), transform), {}));
        EXPECT_EQ(set_of(oracle(turned, 5)),
                  set_of(placed_like(soup, oracle(soup, 5)).transformed(transform)))
            << grid.name() << ' ' << index;
      } catch (const InputError&) {
        refused.push_back(grid.name());
      }
    }
  }
  for (const char* name : {":K14*+1,12", ":K13,12*+1", ":S16"}) {
    EXPECT_EQ(std::erase(refused, name), 4U) << name;
  }
  EXPECT_TRUE(refused.empty());
}

}  // namespace
}  // namespace vivace::testing::sets::seams
