#include <array>
#include <string>

#include "engine/dense/bands.hpp"
#include "engine/dense/column_bands.hpp"
#include "engine/engine_table.hpp"
#include "engine/tiles/tile_plane.hpp"
#include "pattern/pattern_data.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

// Advances in the given steps, on every target, and checks the cells after each.
void check_run(const Pattern& start, const UniverseOptions& options,
               const std::vector<int>& steps) {
  std::vector<std::vector<Cell>> expected;
  Pattern reached = start;
  for (const int step : steps) {
    expected.push_back(oracle(reached, step));
    reached = placed_like(start, expected.back()).with_generation(reached.generation() + step);
  }
  on_every_target([&] {
    Universe universe(start, options);
    for (std::size_t index = 0; index < steps.size(); ++index) {
      ASSERT_TRUE(universe.advance(steps[index]));
      ASSERT_TRUE(holds(universe, expected[index]));
    }
  });
}

std::string random_totalistic_rule(Dice& dice) {
  std::string rule = "B";
  for (int count = 2; count <= 17; ++count) {
    rule += count == 9 ? "/S" : "";
    rule += dice.roll(0, 2) == 0 ? std::to_string(count % 9) : "";
  }
  return rule;
}

TEST(Dense, MatchesTheOracleOnSmallGrids) {
  Dice dice(2);
  for (int round = 0; round < 80; ++round) {
    const Pattern soup = dice.soup(dice.roll(1, round < 30 ? 5 : 135), dice.roll(1, 9 + round / 4));
    check_run(soup.with_edges(round % 2 == 0 ? Edges::dead : Edges::wrap)
                  .with_rule(round % 3 == 0 ? random_totalistic_rule(dice) : "B3/S23"),
              {.engine = Engine::dense}, {0, 1, dice.roll(2, 12)});
  }
}

// Parts begin at any bit only in a long pass, during which the cells also go back to their home.
TEST(Dense, MatchesTheOracleInLongPasses) {
  Dice dice(17);
  for (const Cell size : {Cell{3, 130}, Cell{67, 65}, Cell{531, 63}, Cell{1100, 301}}) {
    for (const auto grid : {Topology::plane, Topology::torus}) {
      std::vector<Cell> cells;
      for (const Cell& cell : dice.soup(std::min<int>(size.x, 30), 12).cells()) {
        cells.push_back({(cell.x + size.x - 2) % size.x - size.x / 2,
                         (cell.y + size.y - 5) % size.y - size.y / 2});
      }
      const Pattern start = placed_like(Pattern().with_topology(grid(size.x, size.y)), cells);
      check_run(start.with_rule(size.x == 67 ? "B2-a/S12" : "B3/S23"), {.engine = Engine::dense},
                {301});
    }
  }
}

// Soups along the edges, and across the seams between blocks and between bands.
std::vector<Cell> soups_on_seams(Dice& dice, Cell size) {
  std::vector<Cell> cells;
  const auto add_soup = [&](std::int64_t x, std::int64_t y, int width, int height) {
    for (const Cell& cell : dice.soup(width, height).cells()) {
      cells.push_back({(x + cell.x + size.x) % size.x - size.x / 2,
                       (y + cell.y + size.y) % size.y - size.y / 2});
    }
  };
  for (std::int64_t x = 0; x < size.x; x += 64) {
    add_soup(x - 3, x / 64 * 37 % size.y, 6, 6);
    add_soup(x - 3, -2, 6, 4);
  }
  add_soup(-2, 0, 4, static_cast<int>(size.y));
  return cells;
}

// A shallow pass has small blocks, so these grids have several in each direction.
TEST(Dense, MatchesTheOracleAcrossBlocksAndBands) {
  namespace dense = detail::engine::dense;
  Dice dice(3);
  for (const Cell size : {Cell{4097, 531}, Cell{6208, 300}, Cell{449, 2900}, Cell{30'011, 9}}) {
    const std::vector<Cell> cells = soups_on_seams(dice, size);
    for (const bool wraps : {false, true}) {
      const Topology grid = (wraps ? Topology::torus : Topology::plane)(size.x, size.y);
      const Pattern start = placed_like(Pattern().with_topology(grid), cells);
      const Pattern expected = placed_like(start, oracle(start, 9));
      const Bounds area = detail::grid_bounds(grid);
      on_every_target([&] {
        for (const int count : {1, 2}) {
          auto bits =
              std::make_shared<detail::BitGrid>(detail::grid_of(detail::cells_of(start), area));
          dense::Bands bands(dense::Bands::evenly(0, size.y, count),
                             {size.x, size.y, 4, dense::sides_for(wraps), count == 1}, 0, size.y);
          for (const int generations : {4, 1, 4}) {
            bands.copy_halos(*bits, generations, wraps);
            for (int band = 0; band < count; ++band) {
              bands[band].advance(*bits, detail::kernel::CompiledRule(Rule()), 0, generations);
            }
          }
          EXPECT_TRUE(detail::CellSet(detail::Raster(bits, area.x, area.y)) ==
                      detail::cells_of(expected))
              << grid.name() << " in " << count;
        }
      });
    }
  }
}

detail::CellSet stepped_in_columns(const Pattern& start, int count, const std::vector<int>& steps) {
  const Bounds area = detail::grid_bounds(start.topology());
  auto bits = std::make_shared<detail::BitGrid>(detail::grid_of(detail::cells_of(start), area));
  detail::engine::dense::ColumnBands bands(bits->width(), bits->height(),
                                           start.topology().kind() == Topology::Kind::torus, count);
  detail::Workers workers(count);
  const detail::kernel::CompiledRule rule(start.rule());
  bands.load(*bits, count == 3 ? 1000 : 1, workers);
  int generation = 0;
  for (const int end : steps) {
    while (generation < end) {
      generation += bands.advance(rule, generation % 2, end - generation, workers);
    }
    bands.store(*bits, workers);
  }
  return detail::Raster(bits, area.x, area.y);
}

// The steps end within the margins' life, and just at its end. Under B2 a wrong cell would spread
// at the speed of light, and the rule with B0 has another circuit in odd generations.
TEST(Dense, MatchesTheOracleInColumnBands) {
  Dice dice(19);
  for (const auto& [size, rule] :
       {std::pair(Cell{320, 5}, "B2/S13"), std::pair(Cell{357, 67}, "B013/S23"),
        std::pair(Cell{1065, 3}, "B3/S23")}) {
    for (const Edges edges : {Edges::dead, Edges::wrap}) {
      const Pattern start = dice.soup(static_cast<int>(size.x), static_cast<int>(size.y))
                                .with_edges(edges)
                                .with_rule(rule);
      const Pattern expected = placed_like(start, oracle(start, 71));
      on_every_target([&] {
        for (const int count : {2, 3, 5}) {
          EXPECT_TRUE(stepped_in_columns(start, count, {3, 32, 71}) == detail::cells_of(expected))
              << start.topology().name() << " in " << count;
        }
      });
    }
  }
}

// Steps a whole grid in one Slices, whose strips are as narrow as they can be.
detail::CellSet stepped_in_strips(const Pattern& start, int generations) {
  const Topology& grid = start.topology();
  const Bounds area = detail::grid_bounds(grid);
  const detail::BitGrid before = detail::grid_of(detail::cells_of(start), area);
  const bool wraps = grid.kind() == Topology::Kind::torus;
  detail::engine::dense::Slices slices(1);
  slices.arrange({grid.width(), grid.height(), wraps, wraps, generations}, 1);
  std::vector<std::uint64_t> padded(slices.row_words());
  const std::int64_t words = (grid.width() + 63) / 64;
  slices.load(1, [&](std::int64_t /*board*/, std::int64_t y) {
    std::copy_n(before.row(y), words, padded.begin());
    return padded.data();
  });
  const detail::kernel::CompiledRule rule(start.rule());
  slices.advance({.circuit = &rule.circuit(0)}, {.circuit = &rule.circuit(1)}, generations);
  auto after = std::make_shared<detail::BitGrid>(grid.width(), grid.height());
  slices.store(0, 1, [&](std::int64_t /*board*/, std::int64_t y, const std::uint64_t* row) {
    std::copy_n(row, words, after->row(y));
  });
  return detail::Raster(after, area.x, area.y);
}

// The rounds are of 2 to 16 generations. The longest run takes the cells back to their home, and
// the rule with B0 has another circuit in odd generations.
TEST(Dense, MatchesTheOracleInStrips) {
  Dice dice(18);
  for (const auto& [size, generations] :
       {std::pair(Cell{531, 4}, 301), std::pair(Cell{801, 67}, 7), std::pair(Cell{4103, 3}, 37)}) {
    for (const Edges edges : {Edges::dead, Edges::wrap}) {
      const Pattern start = dice.soup(static_cast<int>(size.x), static_cast<int>(size.y))
                                .with_edges(edges)
                                .with_rule(size.y == 67 ? "B013/S23" : "B34/S234");
      const Pattern expected = placed_like(start, oracle(start, generations));
      on_every_target([&, count = generations] {
        EXPECT_TRUE(stepped_in_strips(start, count) == detail::cells_of(expected))
            << start.topology().name();
      });
    }
  }
}

// The grid stays sliced from step to step, and a long step cuts it in another way.
TEST(Dense, MatchesTheOracleInPassesOfMixedLengths) {
  for (const Edges edges : {Edges::dead, Edges::wrap}) {
    const Pattern start = Dice(21).soup(603, 11).with_edges(edges);
    on_every_target([&] {
      Universe universe(start, {.engine = Engine::dense});
      for (const int generations : {1, 2, 300, 1, 65, 3}) {
        const Pattern before = universe.pattern();
        universe.advance(generations);
        EXPECT_TRUE(detail::cells_of(universe.pattern()) ==
                    detail::cells_of(placed_like(before, oracle(before, generations))));
      }
    });
  }
}

// The step of one generation shares only Life's circuit with the engine's deep passes.
// The tall grid has several deep blocks.
TEST(Dense, AgreesWithTheBoardStepOnAFullGrid) {
  for (const auto& [soup, edges] : {std::pair(Dice(4).soup(9003, 701), Edges::dead),
                                    std::pair(Dice(5).soup(9003, 701), Edges::wrap),
                                    std::pair(Dice(6).soup(1501, 9001), Edges::wrap)}) {
    Matrix<std::uint8_t> board = soup.board().cells;
    for (int generation = 0; generation < 70; ++generation) {
      step(board.view(), {.edges = edges});
    }
    for (const unsigned threads : {1U, 2U, 7U}) {
      Universe universe(soup.with_edges(edges), {.engine = Engine::dense, .threads = threads});
      universe.advance(70);
      EXPECT_TRUE(universe.pattern().board().cells == board);
    }
  }
}

// `auto`, and each engine of the table that says it can run the pattern on this machine.
std::vector<Engine> engines_for(const Pattern& pattern) {
  std::vector engines{Engine::automatic};
  for (const detail::engine::EngineEntry* entry : detail::engine::engine_table()) {
    if (entry->needs({detail::kernel::CompiledRule(pattern.rule()), pattern.topology(), 1, 0})
            .empty() &&
        (entry->lacks == nullptr || entry->lacks().empty())) {
      engines.push_back(entry->engine);
    }
  }
  return engines;
}

TEST(Plane, EnginesMatchTheOracleAnywhereAndInAnySteps) {
  Dice dice(5);
  const std::vector<Engine> engines = engines_for(Pattern());
  for (std::size_t round = 0; round < 21 * engines.size(); ++round) {
    const std::int64_t far = round % 4 == 0 ? std::int64_t{1} << 40 : 0;
    const Pattern soup = dice.soup(dice.roll(1, 60), dice.roll(1, 60));
    const bool life = round % 7 > 1;
    check_run(moved(soup, dice.roll(-99, 99) - far, dice.roll(-99, 99) + far)
                  .with_rule(life ? "B3/S23" : random_totalistic_rule(dice)),
              {.engine = engines[round % engines.size()]},
              {dice.roll(0, 9), 1, 1, 2, dice.roll(9, life ? 120 : 20), 3});
  }
}

TEST(Tiles, SleepersWakeForEveryStepSize) {
  for (const char* name : {"blinker", "pulsar", "block", "pentadecathlon"}) {
    check_run(moved(builtin(name), 46, 47), {.engine = Engine::tiles},
              {64, 1, 64, 3, 3, 6, 2, 2, 4, 5, 1, 1, 1, 33});
  }
}

// A thin pattern is stepped in half a window, which must leave room for the speed of light.
TEST(Tiles, ThinPatternsSpreadFromEveryRow) {
  const Pattern anchor = moved(builtin("block"), -500, -500);
  for (int y = 0; y < detail::kernel::tile_side; ++y) {
    const std::vector<Cell> cells{{0, y}, {1, y}, {0, y + y % 17}};
    check_run(anchor.with_cells(cells, true).with_rule(y % 2 == 0 ? "B1/S" : "B12/S3"),
              {.engine = Engine::tiles}, {8, y % 8});
  }
}

TEST(Tiles, GiveTheSameCellsOnAnyNumberOfThreads) {
  const Pattern soup = Dice(6).soup(900, 900);
  Universe dense(soup.with_topology(Topology::plane(1400, 1400)), {.engine = Engine::dense});
  dense.advance(203);
  const std::vector<Cell> expected = moved(dense.pattern(), 450, 450).cells();
  for (const unsigned threads : {1U, 2U, 4U}) {
    Universe universe(soup, {.engine = Engine::tiles, .threads = threads});
    universe.advance(203);
    EXPECT_TRUE(holds(universe, expected));
  }
}

TEST(Tiles, AGliderLeavesNoTrailAndAshSleeps) {
  detail::engine::tiles::TilePlane plane(detail::kernel::CompiledRule(Rule{}), 1, SIZE_MAX);
  plane.add_leaf(0, 0, {{0b010, 0b100, 0b111}});
  plane.add_leaf(-500, 0, {{0b111}});
  for (int round = 0; round < 20'000; ++round) {
    plane.step(0, detail::kernel::tile_margin);
    ASSERT_LE(plane.tile_count(), 40U);
    ASSERT_LE(plane.work(), round == 0 ? 8U : 4U);
  }
}

constexpr std::array rule_families{"B3/S23",   "B36/S23",
                                   "B2-a/S12", "B2ek3-ajny4z/S02-c3i5",
                                   "B2/S34H",  "B13/S012V",
                                   "W110",     "B0123478/S01234678",
                                   "B03/S23",  "B02a3/S2-i34",
                                   "B01/S2V",  "MAPE30Amw",
                                   "B/S",      "MAP7v+ZARZofugAAVVqqpbAAQ"};

TEST(Rules, EveryFamilyMatchesTheOracleOnEveryEngine) {
  Dice dice(15);
  for (const char* rule : rule_families) {
    const Pattern start = dice.soup(40, 33).with_rule(rule).with_generation(dice.roll(0, 1));
    for (const Engine engine : engines_for(start)) {
      check_run(start, {.engine = engine}, {1, 1, 2, 35});
    }
  }
}

TEST(Grids, EveryKindMatchesTheOracleOnEveryEngine) {
  Dice dice(16);
  for (const char* grid :
       {"P21,17",    "T21,17", "T21+5,17", "T21,17-3", "K21*,17", "K22*+1,17", "K21,17*",
        "K21,18*+1", "C21,17", "S19",      "T1,1",     "K2*+1,1", "C1,2",      "S1",
        "S2",        "T3+1,2", "T0,17",    "T21,0",    "P0,3",    "P17,0",     "T0,1"}) {
    const Topology topology(grid);
    for (int round = 0; round < 4; ++round) {
      const Pattern start =
          dice.soup(topology.width() == 0 ? 30 : topology.width(),
                    topology.height() == 0 ? 30 : topology.height())
              .with_topology(topology)
              .with_rule(rule_families[round == 0 ? 0 : dice.roll(1, rule_families.size() - 1)]);
      for (const Engine engine : engines_for(start)) {
        check_run(start, {.engine = engine}, {1, 20});
      }
    }
  }
}

TEST(Grids, AGliderCrossesTheEdgesOfAVastOne) {
  for (const char* grid : {"T2000000000,2000000000", "K2000000000*,2000000000", "S2000000000",
                           "P2000000000,2000000000", "C2000000000,2000000000"}) {
    const Pattern glider = moved(builtin("glider"), 999'999'975, 999'999'950);
    check_run(placed_like(Pattern().with_topology(Topology(grid)), glider.cells()), {}, {150, 150});
  }
}

TEST(Universe, ReachesPublishedPopulations) {
  for (const auto& [name, generations, population] :
       {std::tuple{"r-pentomino", 1103, 116}, std::tuple{"diehard", 129, 2},
        std::tuple{"diehard", 130, 0}, std::tuple{"acorn", 5206, 633},
        std::tuple{"rabbits", 17331, 1744}}) {
    Universe universe(builtin(name));
    universe.advance(generations);
    EXPECT_EQ(universe.population(), population) << name;
  }
}

TEST(Universe, ASnapshotOutlivesLaterSteps) {
  for (const Edges edges : {Edges::wrap, Edges::infinite}) {
    const Pattern start = Pattern(Dice(7).soup(40, 40).board().cells.view()).with_edges(edges);
    const std::vector<Cell> first = start.cells();
    Universe universe(start);
    universe.advance(5);
    const Pattern snapshot = universe.pattern();
    universe.advance(5);
    EXPECT_EQ(start.cells(), first);
    EXPECT_EQ(snapshot.cells(), oracle(start, 5));
    EXPECT_TRUE(holds(universe, oracle(start, 10)));
  }
}

// No engine could finish these runs.
TEST(Universe, ATimeLimitEndsARunOnEveryEngine) {
  const Pattern chaos = Dice(9).soup(300, 300).with_rule("B34/S34");
  const Control briefly{.time_limit = Seconds(0.01)};
  for (const Engine engine :
       {Engine::automatic, Engine::dense, Engine::tiles, Engine::hashlife, Engine::streams}) {
    const Pattern start = engine == Engine::dense ? chaos.with_edges(Edges::wrap) : chaos;
    Universe universe(start, {.engine = engine});
    EXPECT_FALSE(universe.advance(INT64_MAX, briefly));
    EXPECT_TRUE(universe.pattern() == evolve(start, universe.generation(), {Engine::tiles}));
  }
  try {
    std::ignore = evolve(chaos, INT64_MAX, {}, briefly);
    FAIL();
  } catch (const StopError& error) {
    EXPECT_EQ(error.reason(), Reason::time_limit);
  }
}

TEST(Universe, RefusesWhatItCannotDo) {
  EXPECT_THROW(Universe(builtin("glider"), {.engine = Engine::dense}), InputError);
  const Pattern twisted = builtin("glider").with_topology(Topology("K20*,20"));
  EXPECT_THROW(Universe(twisted.with_rule("B2/S34H"), {.engine = Engine::hashlife}), InputError);
  EXPECT_THROW(Universe(builtin("glider")).advance(-1), InputError);
  const Pattern vast(Soup{2'000'000'000, 2'000'000'000});
  EXPECT_THROW(Universe{vast}, LimitError);
  EXPECT_THROW(Universe{vast.with_edges(Edges::wrap)}, LimitError);
}

}  // namespace
}  // namespace vivace::testing
