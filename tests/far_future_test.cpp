// HashLife, the automatic choice of engine, memory limits and stops.
#include <stdexcept>

#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

TEST(HashLife, FliesAGliderForTwoToTheHundred) {
  const Integer distance = Integer(1) << 98;
  for (const Engine engine : {Engine::hashlife, Engine::streams, Engine::automatic}) {
    const Pattern far = evolve(builtin("glider"), 4 * distance, {.engine = engine});
    EXPECT_EQ(far.bounds(), (Bounds{distance, distance, 3, 3}));
    EXPECT_EQ(far.board(*far.bounds()).cells, builtin("glider").board().cells);
    EXPECT_EQ(evolve(far, 400, {.engine = Engine::tiles}).bounds()->x, distance + 100);
  }
}

TEST(HashLife, CountsAGunsGlidersExactly) {
  const Integer periods("1000000000000000000000000000007");
  EXPECT_EQ(evolve(builtin("gosper-gun"), 30 * periods, {}).population(), 36 + 5 * periods);
  EXPECT_THROW(Universe(builtin("block")).advance(Integer(1) << 4001), LimitError);
  EXPECT_EQ(evolve(builtin("glider"), Integer(1) << 4000, {}).bounds()->x, Integer(1) << 3998);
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
    EXPECT_TRUE(universe.pattern() == evolve(soup, first + second, {}));
  }
}

TEST(Limits, APatternThatOutgrowsMemoryEndsAtAValidGeneration) {
  const Pattern start = Dice(12).soup(30, 30).with_rule("B2/S");
  for (const Engine engine :
       {Engine::tiles, Engine::hashlife, Engine::streams, Engine::automatic}) {
    Universe universe(start, {.engine = engine, .memory_bytes = 200 << 10});
    EXPECT_THROW(universe.advance(100'000), LimitError);
    EXPECT_GT(universe.generation(), 100);
    EXPECT_TRUE(universe.pattern() ==
                evolve(start, universe.generation(), {.engine = Engine::tiles}));
  }
}

TEST(Control, AStopOrAThrowLeavesAValidGeneration) {
  const Pattern soup = Dice(13).soup(700, 700).with_rule("B34/S34");
  for (const Engine engine :
       {Engine::dense, Engine::tiles, Engine::hashlife, Engine::streams, Engine::automatic}) {
    const Pattern start = engine == Engine::dense ? soup.with_edges(Edges::wrap) : soup;
    Universe universe(start, {.engine = engine});
    std::stop_source source;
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
    EXPECT_TRUE(universe.pattern() == evolve(start, universe.generation(), {.engine = judge}));
  }
}

TEST(Automatic, SkipsTheRepeatsOfABoundedGrid) {
  // A glider is back after 4 * 63 * 10 generations.
  const Pattern glider = builtin("glider").with_topology(Topology::torus(63, 70));
  const Integer many = Integer(2520) << 200;
  EXPECT_TRUE(evolve(glider, many + 11, {}) == evolve(glider, 11, {.engine = Engine::dense}));
  const Pattern soup = Dice(14).soup(50, 41).with_edges(Edges::dead);
  EXPECT_TRUE(evolve(soup, 30'001, {}) == evolve(soup, 30'001, {.engine = Engine::dense}));
  std::vector<std::vector<int>> blinker = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
  step(blinker, {.generations = 1'000'000'000'001});
  EXPECT_EQ(blinker[1], (std::vector<int>{1, 1, 1}));
}

}  // namespace
}  // namespace vivace::testing
