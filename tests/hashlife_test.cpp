// HashLife's threads, collections, steps and grids. Long runs are judged by the tile and dense
// engines, which engine_test.cpp judges by the oracle.
#include "engine/hashlife/hashlife_engine.hpp"
#include "pattern/pattern_data.hpp"
#include "support/engines.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using detail::engine::hashlife::HashLifeEngine;

detail::engine::EngineSetup setup_for(const Pattern& pattern, unsigned threads, std::size_t bytes) {
  return {detail::kernel::CompiledRule(pattern.rule()), pattern.topology(), threads, bytes};
}

bool holds_cells_of(HashLifeEngine& engine, const Pattern& start, Engine judge = Engine::tiles) {
  const Pattern expected = evolve(start, engine.generation(), {.engine = judge, .threads = 1});
  return engine.cells() == detail::cells_of(expected) &&
         engine.population() == expected.population();
}

TEST(HashLife, StaysExactThroughCollections) {
  const Pattern soup = Dice(11).soup(200, 200);
  const Pattern expected = evolve(soup, 1500, {.engine = Engine::tiles});
  for (const std::size_t kibibytes : {96, 150, 220}) {
    HashLifeEngine engine(detail::cells_of(soup), 0, setup_for(soup, 1, kibibytes << 10U));
    for (const int target : {700, 1500}) {
      run_engine(engine, target);
      ASSERT_TRUE(holds_cells_of(engine, soup));
    }
    EXPECT_GT(engine.statistics().collections, 3);
    EXPECT_TRUE(evolve(soup, 1500, {.memory_bytes = kibibytes << 10U}) == expected);
  }
}

// The cells are read at each stop, and so in every phase of a collection.
TEST(HashLife, StaysExactThroughStopsAtAnyMoment) {
  Dice dice(18);
  const Pattern soup = dice.soup(100, 100);
  for (const std::size_t kibibytes : {120, 200, 330}) {
    HashLifeEngine engine(detail::cells_of(soup), 0, setup_for(soup, 1, kibibytes << 10U));
    Pattern expected = soup;
    while (engine.generation() < 1200) {
      int patience = dice.roll(1, 9);
      run_engine(engine, std::min<Integer>(engine.generation() + dice.roll(1, 999), 1200),
                 [&] { return patience-- == 0; });
      expected = evolve(expected, engine.generation() - expected.generation(), {Engine::tiles});
      ASSERT_TRUE(engine.cells() == detail::cells_of(expected));
    }
    EXPECT_GT(engine.statistics().stopped_collections, 10);
  }
}

TEST(HashLife, PassesOnAStopErrorThatIsNotItsOwn) {
  const Pattern soup = Dice(17).soup(300, 300).with_rule("B34/S34");
  HashLifeEngine engine(detail::cells_of(soup), 0, setup_for(soup, 1, 1U << 30U));
  for (int polls = 0; polls < 9; ++polls) {
    int left = polls;
    EXPECT_THROW(
        run_engine(engine, INT_MAX, [&] { return left-- == 0 ? throw StopError() : false; }),
        StopError);
  }
  EXPECT_TRUE(holds_cells_of(engine, soup));
}

TEST(HashLife, AStopLosesNoWork) {
  const Pattern soup = Dice(19).soup(300, 300);
  const auto tasks_with = [&](int patience) {
    HashLifeEngine engine(detail::cells_of(soup), 0, setup_for(soup, 1, 1U << 30U),
                          [] { return 0; });
    while (engine.generation() < 2048) {
      int left = patience;
      run_engine(engine, 2048, [&] { return left-- == 0; });
    }
    return engine.statistics().work.tasks;
  };
  EXPECT_EQ(tasks_with(3), tasks_with(INT_MAX));
}

// On this clock a burst takes a twentieth of a second.
TEST(HashLife, CellsAreNeverMoreThanAFewSecondsBehindTheWork) {
  const Pattern soup = Dice(20).soup(300, 300).with_rule("B34/S34");
  double now = 0;
  HashLifeEngine engine(detail::cells_of(soup), 0, setup_for(soup, 1, 1U << 30U),
                        [&, readings = 0]() mutable { return now += 0.05 * (readings++ % 2); });
  Integer reached = 0;
  double reached_at = 0;
  double longest_wait = 0;
  double most_under_way = 0;
  run_engine(engine, 4096, [&] {
    longest_wait = std::max(longest_wait, now - reached_at);
    most_under_way = std::max(most_under_way, engine.generations_under_way());
    reached_at = std::exchange(reached, engine.generation()) == reached ? reached_at : now;
    return false;
  });
  EXPECT_GT(now, 8);
  EXPECT_LT(longest_wait, 3.5);
  EXPECT_GT(most_under_way, 32);
  EXPECT_TRUE(holds_cells_of(engine, soup));
}

TEST(HashLife, AnOverdueStepGivesWayToShorterOnes) {
  const Pattern soup = Dice(21).soup(400, 400);
  double now = 0;
  double tick = 0;
  HashLifeEngine engine(detail::cells_of(soup), 0, setup_for(soup, 1, 1U << 30U),
                        [&] { return now += tick; });
  run_engine(engine, 1024);
  tick = 2;
  run_engine(engine, 2048);
  EXPECT_GT(engine.statistics().overdue_steps, 0);
  EXPECT_TRUE(holds_cells_of(engine, soup));
}

TEST(HashLifeThreads, GiveTheSameCellsAndRepeatNoWork) {
  const Pattern soup = Dice(22).soup(500, 500);
  std::vector<std::uint64_t> tasks;
  for (const unsigned threads : {1U, 2U, 5U}) {
    HashLifeEngine engine(detail::cells_of(soup), 0, setup_for(soup, threads, 1U << 30U),
                          [] { return 0; });
    run_engine(engine, 1027);
    EXPECT_TRUE(holds_cells_of(engine, soup));
    EXPECT_EQ(engine.statistics().shared_bursts > 0, threads > 1 && detail::has_threads());
    tasks.push_back(engine.statistics().work.tasks);
  }
  EXPECT_EQ(tasks, std::vector(3, tasks[0]));
}

TEST(HashLifeThreads, ShareCollectionsAndStops) {
  Dice dice(23);
  const Pattern soup = dice.soup(700, 700).with_edges(Edges::dead);
  HashLifeEngine engine(detail::cells_of(soup), 0, setup_for(soup, 3, 3U << 20U));
  while (engine.generation() < 1500) {
    run_engine(engine, 1500, [&] { return dice.roll(0, 20) == 0; });
  }
  EXPECT_GT(engine.statistics().collections, 1);
  EXPECT_EQ(engine.statistics().shared_bursts > 1, detail::has_threads());
  EXPECT_EQ(engine.population(), evolve(soup, 1500, {.engine = Engine::dense}).population());
}

// Sizes that are aligned to leaves and not, smaller than a step and larger.
TEST(HashLifeGrids, MatchTheDenseEngineOverLongRuns) {
  Dice dice(24);
  for (const char* grid : {"T64,64", "T96,32", "T128+32,64", "T101,67", "T101+7,67", "T67,101-40",
                           "T3,200", "T300,257", "P64,64", "P62,62", "P101,67", "P1,90", "K64*,64",
                           "K70*+1,45", "K45,70*+1", "C64,96", "C45,71", "S64", "S77"}) {
    const Topology topology(grid);
    for (const char* rule : {"B3/S23", "B34/S34", "B03/S23"}) {
      const Pattern start =
          dice.soup(static_cast<int>(topology.width()), static_cast<int>(topology.height()))
              .with_topology(topology)
              .with_rule(rule);
      const int generations = dice.roll(300, 700);
      EXPECT_TRUE(evolve(start, generations, {.engine = Engine::hashlife}) ==
                  evolve(start, generations, {.engine = Engine::dense}))
          << grid << ' ' << rule;
    }
  }
}

TEST(HashLifeGrids, MatchTheTileEngineOnEndlessStrips) {
  Dice dice(25);
  for (const char* grid : {"T0,64", "T45,0", "P0,45", "P64,0"}) {
    const Pattern start = dice.soup(45, 45).with_topology(Topology(grid)).with_rule("B34/S34");
    EXPECT_TRUE(evolve(start, 1100, {.engine = Engine::hashlife}) ==
                evolve(start, 1100, {.engine = Engine::tiles}))
        << grid;
  }
}

TEST(HashLifeGrids, GoFarAhead) {
  const Integer far = Integer(1) << 40;
  // A glider is back after 4 * lcm(width, height) generations.
  for (const auto& [width, height, period] : std::vector<std::array<std::int64_t, 3>>{
           {256, 256, 1024}, {63, 70, 2520}, {2'000'000'000, 1'000'000'000, 8'000'000'000}}) {
    const Pattern glider = builtin("glider").with_topology(Topology::torus(width, height));
    for (const Engine engine : {Engine::hashlife, Engine::automatic}) {
      EXPECT_TRUE(evolve(glider, far - far % period + 11, {engine}) ==
                  evolve(glider, 11, {Engine::tiles}));
    }
  }
  const Pattern tube = builtin("glider").with_topology(Topology::torus(0, 50));
  const Integer laps = far / 200;
  EXPECT_TRUE(evolve(tube, 200 * laps, {}) == tube.translated(50 * laps, 0));
  const Pattern boxed = Dice(26).soup(70, 50).with_edges(Edges::dead);
  EXPECT_TRUE(evolve(boxed, far + 1, {Engine::hashlife}) == evolve(boxed, far + 1, {}));
}

}  // namespace
}  // namespace vivace::testing
