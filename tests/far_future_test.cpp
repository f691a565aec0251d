// HashLife, the automatic choice of engine, memory limits and stops.
#include <cmath>
#include <stdexcept>

#include "engine/hashlife/hashlife_engine.hpp"
#include "engine/policy.hpp"
#include "pattern/pattern_data.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using detail::Policy;

Pattern after(const Pattern& start, const Integer& generations, const UniverseOptions& options) {
  Universe universe(start, options);
  EXPECT_TRUE(universe.advance(generations));
  return universe.pattern();
}

TEST(HashLife, FliesAGliderForTwoToTheHundred) {
  const Integer distance = Integer(1) << 98;
  for (const Engine engine : {Engine::hashlife, Engine::automatic}) {
    const Pattern far = after(builtin("glider"), 4 * distance, {.engine = engine});
    EXPECT_EQ(far.bounds(), (Bounds{distance, distance, 3, 3}));
    EXPECT_EQ(far.board(*far.bounds()).cells, builtin("glider").board().cells);
    EXPECT_EQ(after(far, 400, {.engine = Engine::tiles}).bounds()->x, distance + 100);
  }
}

TEST(HashLife, CountsAGunsGlidersExactly) {
  const Integer periods("1000000000000000000000000000007");
  EXPECT_EQ(after(builtin("gosper-gun"), 30 * periods, {}).population(), 36 + 5 * periods);
  EXPECT_THROW(Universe(builtin("block")).advance(Integer(1) << 4001), LimitError);
  EXPECT_EQ(after(builtin("glider"), Integer(1) << 4000, {}).bounds()->x, Integer(1) << 3998);
}

TEST(HashLife, TwoAdvancesEqualTheirSum) {
  Dice dice(10);
  for (int round = 0; round < 6; ++round) {
    const Pattern soup = dice.soup(20, 20);
    const Integer first = Integer(dice.roll(0, 1 << 30)) << dice.roll(0, 50);
    const Integer second = dice.roll(0, 1 << 20);
    Universe universe(soup, {.engine = Engine::hashlife});
    universe.advance(first);
    universe.advance(second);
    EXPECT_TRUE(universe.pattern() == after(soup, first + second, {}));
  }
}

TEST(HashLife, StaysExactThroughCollections) {
  const Pattern soup = Dice(11).soup(200, 200);
  const Pattern expected = after(soup, 1500, {.engine = Engine::tiles});
  for (const std::size_t kibibytes : {96, 150, 220}) {
    detail::HashLifeEngine engine(detail::cells_of(soup), 0,
                                  {detail::CompiledRule(Rule()), {}, 1, kibibytes << 10U});
    for (const int target : {700, 1500}) {
      engine.advance_to(target, [] { return false; });
      ASSERT_TRUE(detail::same_cells(
          *engine.cells(), detail::cells_of(after(soup, target, {.engine = Engine::tiles}))));
    }
    EXPECT_GT(engine.collections(), 3);
    EXPECT_TRUE(after(soup, 1500, {.memory_bytes = kibibytes << 10U}) == expected);
  }
}

// Stops land in the middle of collections, and of the growth of tables.
TEST(HashLife, StaysExactThroughStopsAtAnyMoment) {
  Dice dice(18);
  const Pattern soup = dice.soup(200, 200);
  const Pattern expected = after(soup, 1500, {.engine = Engine::tiles});
  for (std::size_t kibibytes = 200; kibibytes < 2000; kibibytes += 90) {
    detail::HashLifeEngine engine(detail::cells_of(soup), 0,
                                  {detail::CompiledRule(Rule()), {}, 1, kibibytes << 10U});
    int stops = 0;
    for (; engine.generation() < 1500; ++stops) {
      int patience = dice.roll(1, 2 + stops / 20);
      engine.advance_to(1500, [&] { return patience-- == 0; });
      std::ignore = engine.cells();
    }
    EXPECT_GT(stops, 0);
    EXPECT_TRUE(detail::same_cells(*engine.cells(), detail::cells_of(expected)));
  }
}

TEST(Limits, APatternThatOutgrowsMemoryEndsAtAValidGeneration) {
  const Pattern start = Dice(12).soup(30, 30).with_rule("B2/S");
  for (const Engine engine : {Engine::tiles, Engine::hashlife, Engine::automatic}) {
    Universe universe(start, {.engine = engine, .memory_bytes = 200 << 10});
    EXPECT_THROW(universe.advance(100'000), LimitError);
    EXPECT_GT(universe.generation(), 100);
    EXPECT_TRUE(universe.pattern() ==
                after(start, universe.generation(), {.engine = Engine::tiles}));
  }
}

TEST(Control, AStopOrAThrowLeavesAValidGeneration) {
  const Pattern soup = Dice(13).soup(700, 700).with_rule("B34/S34");
  for (const Engine engine : {Engine::dense, Engine::tiles, Engine::hashlife, Engine::automatic}) {
    const Pattern start = engine == Engine::dense ? soup.with_edges(Edges::wrap) : soup;
    Universe universe(start, {.engine = engine});
    const std::stop_source source;
    const auto stop = [&](double done) {
      EXPECT_TRUE(done >= 0 && done < 1);
      source.request_stop();
    };
    EXPECT_FALSE(universe.advance(1'000'000'000, {source.get_token(), stop}));
    EXPECT_THROW(universe.advance(1'000'000'000,
                                  {.progress = [](double) { throw std::domain_error("enough"); }}),
                 std::domain_error);
    universe.advance(21);
    const Engine judge = engine == Engine::dense ? Engine::dense : Engine::tiles;
    EXPECT_TRUE(universe.pattern() == after(start, universe.generation(), {.engine = judge}));
  }
}

TEST(Automatic, SkipsTheRepeatsOfABoundedGrid) {
  // A glider is back after 4 * 63 * 10 generations.
  const Pattern glider = builtin("glider").with_topology(Topology::torus(63, 70));
  const Integer many = Integer(2520) << 200;
  EXPECT_TRUE(after(glider, many + 11, {}) == after(glider, 11, {.engine = Engine::dense}));
  const Pattern soup = Dice(14).soup(50, 41).with_edges(Edges::dead);
  EXPECT_TRUE(after(soup, 30'001, {}) == after(soup, 30'001, {.engine = Engine::dense}));
  std::vector<std::vector<int>> blinker = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
  step(blinker, {.generations = 1'000'000'000'001});
  EXPECT_EQ(blinker[1], (std::vector<int>{1, 1, 1}));
}

// The generations a second that an engine makes, by generation and by the age of its stint.
using Speed = std::function<double(double generation, double age)>;

// The seconds that a run takes under the policy.
double simulate(double generations, const Speed& tiles, const Speed& hashlife) {
  constexpr double tick = 0.001;
  constexpr double leaves = 1000;
  Policy policy;
  bool hashing = false;
  double total = 0;
  double age = 0;
  double first = 0;
  for (double now = 0; now < generations && total < 1000; total += tick) {
    now += tick * (hashing ? hashlife : tiles)(now, age += tick);
    const Policy::Advice advice = policy.advise(age, now - first, generations - now, leaves);
    const double trial = advice == Policy::Advice::try_tiles ? policy.trial_seconds(leaves) : 0;
    total += trial;
    if (advice == Policy::Advice::switch_to_hashlife ||
        (trial > 0 && policy.tiles_win(tiles(now, 0)))) {
      policy.begin_stint(hashing = !hashing);
      age = 0;
      first = now;
    }
  }
  return total;
}

TEST(Policy, StaysNearTheBetterEngine) {
  const auto steady = [](double rate) { return [rate](double, double) { return rate; }; };
  for (const double seconds : {0.05, 1.0, 100.0}) {
    EXPECT_LT(simulate(1e4 * seconds, steady(1e4), steady(300)), 1.3 * seconds + 0.01);
    EXPECT_LT(simulate(1e4 * seconds, steady(300), steady(1e4)), 1.3 * seconds + 0.01);
  }
  // HashLife is slow until its cache is warm, and then doubles its speed again and again.
  const Speed warming = [](double, double age) { return 10 * std::exp2(age / 0.03); };
  EXPECT_LT(simulate(1e12, steady(1e4), warming), 1.5);
}

TEST(Policy, FollowsAPatternThatChanges) {
  const auto changing = [](double early, double late) {
    return [=](double generation, double) { return generation < 1e5 ? early : late; };
  };
  // A soup that settles: 10 s of tiles, then an instant of HashLife.
  EXPECT_LT(simulate(1e12, changing(1e4, 1e5), changing(300, 1e14)), 40);
  // A machine that explodes: 0.1 s of HashLife, then 10 s of tiles.
  EXPECT_LT(simulate(2e5, changing(1e4, 1e4), changing(1e6, 300)), 14);
}

}  // namespace
}  // namespace vivace::testing
