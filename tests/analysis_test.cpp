#include <map>
#include <string>

#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using Counts = std::map<std::string, std::uint64_t>;

Counts counts_of(const Analysis& analysis) {
  Counts counts;
  for (const ObjectCount& object : analysis.objects) {
    counts[object.name.empty() ? object.apgcode : object.name] = object.count;
  }
  return counts;
}

Pattern together(const Pattern& first, const Pattern& second, Cell offset) {
  std::vector<Cell> cells = moved(second, offset.x, offset.y).cells();
  std::ranges::copy(first.cells(), std::back_inserter(cells));
  return Pattern(cells);
}

TEST(Analysis, NamesPeriodicPatterns) {
  for (const auto& [name, kind, period, code, speed] :
       {std::tuple{"block", Analysis::Kind::still_life, 1, "xs4_33", ""},
        std::tuple{"beehive", Analysis::Kind::still_life, 1, "xs6_696", ""},
        std::tuple{"blinker", Analysis::Kind::oscillator, 2, "xp2_7", ""},
        std::tuple{"pentadecathlon", Analysis::Kind::oscillator, 15, "xp15_4r4z4r4", ""},
        std::tuple{"queen-bee-shuttle", Analysis::Kind::oscillator, 30, "xp30_w33z8kqrqk8zzzx33",
                   ""},
        std::tuple{"glider", Analysis::Kind::spaceship, 4, "xq4_153", "c/4 diagonal"},
        std::tuple{"lwss", Analysis::Kind::spaceship, 4, "xq4_6frc", "c/2 orthogonal"}}) {
    const Analysis analysis = analyze(builtin(name));
    EXPECT_EQ(analysis.kind, kind) << name;
    EXPECT_EQ(analysis.period, period) << name;
    EXPECT_EQ(analysis.apgcode, code);
    EXPECT_EQ(analysis.speed, speed);
    EXPECT_EQ(analysis.objects, (std::vector<ObjectCount>{{code, analysis.name, 1}}));
  }
  const Analysis ship = analyze(builtin("lwss"));
  EXPECT_TRUE(ship.dx == -2 && ship.dy == 0 && ship.min_population == 9 &&
              ship.max_population == 12);
  EXPECT_EQ(analyze(builtin("copperhead")).speed, "c/10 orthogonal");
  for (const char* name : {"loaf", "boat", "eater", "toad", "beacon", "pulsar", "mwss", "hwss"}) {
    EXPECT_NE(analyze(builtin(name)).name, "") << name;
  }
}

TEST(Analysis, FindsPublishedLifespans) {
  for (const auto& [name, lifespan, population] :
       {std::tuple{"r-pentomino", 1103, 116}, std::tuple{"acorn", 5206, 633},
        std::tuple{"rabbits", 17331, 1744}, std::tuple{"pi-heptomino", 173, 55},
        std::tuple{"diehard", 130, 0}}) {
    const Analysis analysis = analyze(builtin(name));
    EXPECT_EQ(analysis.kind, population == 0 ? Analysis::Kind::dies : Analysis::Kind::settles);
    EXPECT_EQ(analysis.settles_at, lifespan);
    EXPECT_EQ(analysis.population, population);
  }
  EXPECT_EQ(counts_of(analyze(builtin("acorn")))["glider"], 13U);
  EXPECT_EQ(counts_of(analyze(builtin("r-pentomino"))), (Counts{{"block", 8},
                                                                {"glider", 6},
                                                                {"beehive", 4},
                                                                {"blinker", 4},
                                                                {"boat", 1},
                                                                {"loaf", 1},
                                                                {"ship", 1}}));
}

TEST(Analysis, SeparatesObjectsAsCatagolueDoes) {
  for (const auto& [cells, counts] :
       std::map<std::string, Counts>{{"2b3o2$o5bo$o5bo$o5bo2$2b3o!", {{"blinker", 4}}},
                                     {"2ob2o$2ob2o!", {{"block", 2}}},
                                     {"2o$2o2$4o$o2bo!", {{"block on table", 1}}},
                                     {"2o$obo$b2o$3b2o$3bobo$4b2o!", {{"ship-tie", 1}}}}) {
    EXPECT_EQ(counts_of(analyze(parse(cells))), counts);
  }
  EXPECT_EQ(counts_of(analyze(together(builtin("glider"), builtin("glider"), {5, 0}))),
            (Counts{{"glider", 2}}));
  const Pattern shuttle = together(builtin("queen-bee-shuttle"), builtin("glider"), {40, 40});
  EXPECT_EQ(counts_of(analyze(shuttle)), (Counts{{"trans-queen bee shuttle", 1}, {"glider", 1}}));
}

TEST(Analysis, WaitsForADistantCollision) {
  const Pattern doomed = together(builtin("glider"), builtin("block"), {2000, 2001});
  EXPECT_EQ(analyze(doomed, {.generations = 5000}).kind, Analysis::Kind::unresolved);
  EXPECT_GT(analyze(doomed).settles_at, 7980);
  const Analysis miss = analyze(together(builtin("glider"), builtin("block"), {2000, 2030}));
  EXPECT_TRUE(miss.kind == Analysis::Kind::settles && miss.settles_at == 0);
}

// Whatever is reported as settled must add up, however much later it is looked at.
TEST(Analysis, TheObjectsAccountForTheFarFuture) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Pattern soup = Pattern(Soup{16, 16, seed}).with_rule(seed % 4 == 0 ? "B36/S125" : "Life");
    const Analysis analysis = analyze(soup);
    ASSERT_NE(analysis.kind, Analysis::Kind::unresolved) << seed;
    Universe universe(soup);
    universe.advance(analysis.settles_at);
    EXPECT_EQ(universe.population(), analysis.population);
    universe.advance(Integer(720720) << 20);
    EXPECT_EQ(universe.population(), analysis.population) << seed;
    EXPECT_EQ(analyze(universe.pattern()).objects, analysis.objects) << seed;
  }
}

TEST(Analysis, AGunIsUnresolvedWithItsGrowth) {
  const Analysis gun = analyze(builtin("gosper-gun").with_generation(7), {.generations = 2970});
  EXPECT_EQ(gun.kind, Analysis::Kind::unresolved);
  EXPECT_EQ(gun.reason, "budget");
  EXPECT_EQ(gun.growth.front().population, 36);
  EXPECT_EQ(gun.growth.back().generation, 2977);
  EXPECT_EQ(gun.growth.back().population, 36 + 495);
  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_EQ(analyze(builtin("acorn"), {}, {stopped.get_token()}).reason, "interrupted");
  EXPECT_EQ(analyze(builtin("gosper-gun"), {.memory_bytes = 200'000}).reason, "memory");
  EXPECT_EQ(analyze(builtin("acorn").with_rule("B1/S012345678")).reason, "growth");
}

TEST(Analysis, AStopWhileNamingGivesNoHalfAnswer) {
  std::stop_source stopped;
  stopped.request_stop();
  for (const Pattern& pattern : {builtin("pulsar"), Pattern(Soup{1200, 1200})}) {
    const Analysis analysis = analyze(pattern, {}, {stopped.get_token()});
    EXPECT_TRUE(analysis.reason == "interrupted" && analysis.apgcode.empty());
  }
}

TEST(Analysis, WorksOnGridsAndUnderB0) {
  const Pattern glider = builtin("glider");
  for (const char* grid : {"T30,31", "T0,9"}) {
    const Analysis round_trip = analyze(glider.with_topology(Topology(grid)));
    EXPECT_TRUE(round_trip.speed == "c/4 diagonal" && round_trip.name == "glider") << grid;
  }
  const Analysis cornered = analyze(glider.with_topology(Topology::plane(9, 9)));
  EXPECT_EQ(counts_of(cornered), (Counts{{"block", 1}}));
  EXPECT_EQ(
      oracle(glider.with_topology(Topology::plane(9, 9)), to_int64(cornered.settles_at) - 1).size(),
      3U);
  const Analysis mixed =
      analyze(together(glider, builtin("blinker"), {0, 9}).with_topology(Topology::torus(20, 20)));
  EXPECT_TRUE(mixed.kind == Analysis::Kind::oscillator && mixed.period == 80);
  EXPECT_EQ(counts_of(mixed), (Counts{{"glider", 1}, {"blinker", 1}}));
  EXPECT_EQ(analyze(builtin("diehard").with_topology(Topology::plane(99, 99))).settles_at, 130);
  EXPECT_EQ(analyze(glider.with_rule("AntiLife")).apgcode, "xq4_153");
  const Analysis flashing = analyze(parse("o!", {.rule = "B0/S"}));
  EXPECT_TRUE(flashing.kind == Analysis::Kind::oscillator && flashing.period == 2);
}

TEST(Analysis, OnAGridOnlyObjectsOfThePlaneGetACode) {
  EXPECT_EQ(analyze(parse("x = 6, y = 1, rule = B3/S23:T6,2\n6o!")).apgcode, "zz_GRID_s6");
  int coded = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const Soup soup{5 + static_cast<int>(seed % 6), 7, seed};
    const Edges edges = seed % 3 == 0 ? Edges::dead : Edges::wrap;
    for (const ObjectCount& object : analyze(Pattern(soup).with_edges(edges)).objects) {
      if (!object.apgcode.starts_with("zz_GRID_")) {
        EXPECT_EQ(analyze(parse(object.apgcode)).apgcode, object.apgcode) << seed;
        ++coded;
      }
    }
  }
  EXPECT_GT(coded, 40);
}

// A code that turned its object in a way that the rule tells apart would name something else.
TEST(Analysis, ACodeNamesItsObjectUnderEveryRule) {
  Dice dice(61);
  // Life, but with no birth from the three cells to the north.
  const char* lopsided =
      "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDo"
      "gIAAgAAAAIAAAAAAAA";
  for (const char* rule : {"B2/S34H", "B24/S35H", "B2/S013V", "W4", lopsided}) {
    int objects = 0;
    for (int trial = 0; trial < 60; ++trial) {
      const Pattern soup = dice.soup(dice.roll(2, 7), dice.roll(2, 7)).with_rule(rule);
      for (const ObjectCount& object : analyze(soup, {.generations = 300}).objects) {
        const Pattern named = parse(object.apgcode, {.rule = rule});
        const int period = object.apgcode[1] == 's' ? 1 : std::stoi(object.apgcode.substr(2));
        EXPECT_EQ(Pattern(oracle(named, period)).digest(), named.digest())
            << object.apgcode << " under " << rule;
        ++objects;
      }
    }
    EXPECT_GT(objects, 0) << rule;
  }
}

TEST(Analysis, AHexagonalObjectHasOneCodeInAllTwelveOrientations) {
  std::vector<Cell> cells = parse("2bo$bo$o!").cells();
  const auto code = [&] { return analyze(Pattern(cells).with_rule("B2/S34H")).apgcode; };
  const std::string first = code();
  EXPECT_TRUE(first.starts_with("xp4_") && first != "xp4_124") << first;
  for (int step = 1; step <= 12; ++step) {
    for (Cell& cell : cells) {
      cell = step == 6 ? Cell{cell.y, cell.x} : Cell{cell.x - cell.y, cell.x};
    }
    EXPECT_EQ(code(), first) << step;
  }
}

}  // namespace
}  // namespace vivace::testing
