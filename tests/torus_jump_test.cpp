// Jumping ahead on a torus, against engines that run every generation.
#include "objects/flight.hpp"
#include "pattern/pattern_data.hpp"
#include "run/torus_cells.hpp"
#include "support/oracle.hpp"

namespace vivace::testing::torus_jumps {
namespace {

using detail::Box;
using detail::Lattice;

const std::array grids{"T83,71",  "T64,64",    "T90+7,61", "T61,90-11",
                       "K80*,75", "K77,70*+1", "T0,67",    "T71,0"};

/// Some of the built-in ships and oscillators, turned and placed at random, even across an edge.
Pattern fleet(Dice& dice, const Topology& grid, int count) {
  const std::array names{"glider", "glider", "lwss", "hwss", "block", "blinker", "pulsar"};
  const Lattice lattice = Lattice::of(grid, Rule()).value();
  std::vector<Cell> cells;
  for (int index = 0; index < count; ++index) {
    const Cell corner{dice.roll(-50, 50), dice.roll(-50, 50)};
    const Pattern object =
        evolve(builtin(names[dice.roll(0, index == 0 ? 3 : 6)]), dice.roll(0, 3));
    for (const Cell& cell : object.transformed(static_cast<Transform>(dice.roll(0, 7))).cells()) {
      const Cell place = lattice.reduced({corner.x + cell.x, corner.y + cell.y});
      cells.push_back(lattice.is_on_grid(place) ? place : Cell{});
    }
  }
  return placed_like(Pattern().with_topology(grid), cells);
}

TEST(TorusJumps, TheFirstVisitIsThatOfACount) {
  Dice dice(1);
  for (int round = 0; round < 600; ++round) {
    const Lattice lattice = Lattice::of(Topology(grids[round % grids.size()]), Rule()).value();
    const Cell step{dice.roll(-3, 3), dice.roll(-3, 3)};
    const Box box =
        detail::box_at(dice.roll(-99, 99), dice.roll(-99, 99), dice.roll(1, 4), dice.roll(1, 4));
    std::vector<Cell> inside;
    box.for_each([&](Cell cell) { inside.push_back(lattice.reduced(cell)); });
    std::optional<Integer> expected;
    for (std::int64_t count = 0; count < 13'000 && !expected; ++count) {
      if (std::ranges::count(inside, lattice.reduced({count * step.x, count * step.y})) != 0) {
        expected = count;
      }
    }
    EXPECT_EQ(lattice.first_visit(step, box), expected) << round;
  }
}

TEST(TorusJumps, AFlightMatchesTheOracleToItsEnd) {
  Dice dice(2);
  int flights = 0;
  for (int round = 0; round < 64; ++round) {
    const Topology grid(grids[round % grids.size()]);
    const Lattice lattice = Lattice::of(grid, Rule()).value();
    const Pattern start = fleet(dice, grid, dice.roll(1, 3));
    detail::Task task;
    detail::Separator separator(detail::World(Pattern(), task), SIZE_MAX);
    const auto cells = detail::run::list_cells(detail::cells_of(start), grid, lattice).value();
    if (const auto flight = detail::flight_of(cells.cells, lattice, separator, task)) {
      ++flights;
      const int time =
          static_cast<int>(to_int64(std::min<Integer>(flight->duration.value_or(401), 401)));
      const auto end = detail::run::flown(cells, *flight, time, lattice).value();
      EXPECT_TRUE(detail::run::cell_set_of(end, lattice, 2) ==
                  detail::cells_of(placed_like(start, oracle(start, time))))
          << round;
    }
  }
  EXPECT_GT(flights, 32);
}

// These runs would never end without jumps. A glider is back after going round in both directions.
TEST(TorusJumps, ALoneShipGoesAnyDistance) {
  const Integer far = Integer(1) << 200U;
  for (const auto& [grid, period] :
       {std::pair<const char*, std::int64_t>{"T100003,100019", 4LL * 100'003 * 100'019},
        {"T1000+1,1000", 4'000'000},
        {"K2000003*,1000", 8LL * 2'000'003 * 1000}}) {
    const Pattern start = builtin("glider").with_topology(Topology(grid));
    EXPECT_EQ(evolve(start, far * period + 4001).cells(),
              evolve(start, 4001, {.engine = Engine::tiles}).cells());
  }
  const Pattern start = builtin("glider").with_topology(Topology("T0,1000003"));
  EXPECT_EQ(evolve(start, 4 * far * 1'000'003).bounds()->x, start.bounds()->x + far * 1'000'003);
}

TEST(TorusJumps, AnyRulesPatternThatComesBackMovedGoesAnyDistance) {
  // Under Brian's Brain these ships move a cell in each generation.
  for (const char* cells : {"AB$AB!", "AB9.AB$AB9.AB5$4.AB$4.AB!"}) {
    const Pattern plane = parse(std::string("x = 13, y = 8, rule = /2/3\n") + cells);
    const Pattern start = plane.with_topology(Topology("T100003,100019"));
    const Pattern end = evolve(start, (Integer(100'003) * 100'019 << 90U) + 10);
    EXPECT_TRUE(detail::cells_of(end) == detail::cells_of(evolve(start, 10)));
  }
}

TEST(TorusJumps, EncountersAgreeWithHashLife) {
  Dice dice(4);
  for (int round = 0; round < 18; ++round) {
    const Pattern start = fleet(dice, Topology(grids[round % 6]), dice.roll(2, 4));
    const Integer generations = 300'000 + dice.roll(0, 99);
    EXPECT_EQ(evolve(start, generations), evolve(start, generations, {.engine = Engine::hashlife}))
        << round;
  }
}

}  // namespace
}  // namespace vivace::testing::torus_jumps
