// The stream engine's proof, aimed at where it could fail. Runs are judged by a bare TilePlane,
// which engine_test.cpp judges by the oracle.
#include "engine/streams/streams_engine.hpp"
#include "engine/tiles/plane.hpp"
#include "pattern/pattern_data.hpp"
#include "support/engines.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using detail::engine::streams::StreamsEngine;

// A ship, and how far it flies in four generations.
struct Flier {
  Pattern cells;
  Cell way;

  [[nodiscard]] Flier turned(Transform transform) const {
    const Cell turned_way = Pattern(std::vector{way}).transformed(transform).cells().front();
    return {cells.transformed(transform), turned_way};
  }
};

Flier diagonal_flier() { return {builtin("glider"), {1, 1}}; }
Flier level_flier() { return {parse("o2bo$4bo$o3bo$b4o!"), {2, 0}}; }

// Ships in any phases, of which the first is `lead` periods short of `goal`.
Pattern stream(Dice& dice, const Flier& flier, Cell goal, int lead, int count, int least_gap = 12) {
  Pattern all;
  for (int ship = 0; ship < count; ++ship, lead += dice.roll(least_gap, 40)) {
    all = all | moved(evolve(flier.cells, dice.roll(0, 3), {Engine::tiles}),
                      goal.x - lead * flier.way.x, goal.y - lead * flier.way.y);
  }
  return all;
}

Pattern plain_run(const Pattern& start, std::int64_t generations) {
  detail::engine::tiles::Plane plane(detail::kernel::CompiledRule(start.rule()),
                                     {.lifts_ships = false});
  plane.add_cells(start.cells());
  for (; generations > 0; generations -= 8) {
    plane.step(static_cast<int>(std::min<std::int64_t>(generations, 8)));
  }
  return placed_like(start, plane.cells());
}

// Checks the cells at a few moments, and returns the most ships that were lifted at one of them.
std::size_t check_lifted_run(Dice& dice, const Pattern& start, int generations,
                             std::size_t bytes = 1U << 30U) {
  StreamsEngine engine(detail::cells_of(start), 0,
                       {detail::kernel::CompiledRule(start.rule()), {}, 1, bytes},
                       8 << dice.roll(0, 4));
  Pattern expected = start;
  std::size_t most_lifted = 0;
  for (int leg = dice.roll(1, 40); engine.generation() < generations;
       leg = dice.roll(1, generations)) {
    const Integer before = engine.generation();
    run_engine(engine, before + leg, [&] { return dice.roll(0, 300) == 0; });
    expected = plain_run(expected, to_int64(engine.generation() - before));
    EXPECT_TRUE(engine.cells() == detail::cells_of(expected)) << to_string(start);
    EXPECT_EQ(engine.population(), expected.population());
    most_lifted = std::max(most_lifted, engine.lifted_ships());
  }
  return most_lifted;
}

Pattern anyhow(Dice& dice, const Pattern& pattern) {
  return pattern.transformed(static_cast<Transform>(dice.roll(0, 7)))
      .translated(dice.roll(-99, 99), dice.roll(-99, 99));
}

TEST(Streams, PassOrCollideAtEveryDistanceBetweenLanes) {
  Dice dice(40);
  for (const Flier& flier : {diagonal_flier(), level_flier()}) {
    int collisions = 0;
    for (int offset = -14; offset <= 14; ++offset) {
      const Pattern start = stream(dice, flier, {}, 60, 4) |
                            stream(dice, flier.turned(Transform::rotate_180), {0, offset}, 60, 4);
      EXPECT_GT(check_lifted_run(dice, anyhow(dice, start), 900), 0U);
      collisions += plain_run(start, 900).components().size() != start.components().size() ? 1 : 0;
    }
    EXPECT_GT(collisions, 5);
    EXPECT_LT(collisions, 25);
  }
}

TEST(Streams, FlyAbreastAndInCloseFile) {
  Dice dice(41);
  std::size_t lifted = 0;
  for (int round = 0; round < 60; ++round) {
    const Flier flier = round % 2 == 0 ? diagonal_flier() : level_flier();
    const Pattern start = stream(dice, flier, {}, 0, 6, 3) |
                          stream(dice, flier, {dice.roll(-3, 3), dice.roll(4, 11)}, 0, 6, 3);
    lifted += check_lifted_run(dice, anyhow(dice, start), 200);
  }
  EXPECT_GT(lifted, 200U);
}

TEST(Streams, CrossAndOvertake) {
  Dice dice(42);
  for (int round = 0; round < 80; ++round) {
    Pattern start;
    for (int streams = dice.roll(2, 4); streams > 0; --streams) {
      const Flier flier = (dice.roll(0, 2) == 0 ? level_flier() : diagonal_flier())
                              .turned(static_cast<Transform>(dice.roll(0, 7)));
      start = start | stream(dice, flier, {dice.roll(-30, 30), dice.roll(-30, 30)},
                             dice.roll(100, 130), dice.roll(1, 4));
    }
    EXPECT_GT(check_lifted_run(dice, start, 900), 0U);
  }
}

// More lanes than a ship looks across at once.
TEST(Streams, CollideLateAfterCrossingManyLanes) {
  Dice dice(43);
  int collisions = 0;
  for (int round = 0; round < 16; ++round) {
    const Flier crossing =
        diagonal_flier().turned(round % 2 == 0 ? Transform::flip_x : Transform::flip_y);
    Pattern start = stream(dice, diagonal_flier(), {}, 2000, 1) |
                    stream(dice, crossing, {dice.roll(-8, 8), 0}, 2000, 1);
    for (int lane = 1; lane < 30; ++lane) {
      start = start | stream(dice, crossing, {-40 * lane, -40 * lane}, 2100 - 40 * lane, 1);
    }
    EXPECT_EQ(check_lifted_run(dice, start, 8400), 31U);
    collisions += plain_run(start, 8400).population() != start.population() ? 1 : 0;
  }
  EXPECT_GT(collisions, 4);
}

TEST(Streams, AreCaughtByMatterThatGrows) {
  Dice dice(44);
  for (const char* rule : {"B3/S23", "B36/S23", "B2i3/S23", "B37/S23"}) {
    for (int round = 0; round < 8; ++round) {
      const Pattern start =
          stream(dice, diagonal_flier(), {}, -100, 12) |
          stream(dice, diagonal_flier().turned(Transform::rotate_180), {20, 0}, -100, 12) |
          moved(dice.soup(12, 12), dice.roll(-60, 60), dice.roll(-60, 60));
      check_lifted_run(dice, anyhow(dice, start).with_rule(rule), 500, 4U << 20U);
    }
  }
}

// Under this rule a domino's front moves at the speed of light, and a moon flies at it.
TEST(Streams, ShipsAtTheSpeedOfLightMeetFrontsAtTheSpeedOfLight) {
  Dice dice(45);
  const Pattern moon = parse("bo$o$o$bo!");
  for (int round = 0; round < 24; ++round) {
    const Pattern start = moved(moon, dice.roll(150, 280), dice.roll(-4, 4)) | parse("o$o!");
    EXPECT_GT(check_lifted_run(dice, anyhow(dice, start).with_rule("B2/S"), 160), 0U);
  }
}

TEST(Streams, GoBackIntoTheTreeWhenMemoryIsShort) {
  Dice dice(46);
  const Pattern gun = builtin("gosper-gun");
  StreamsEngine engine(detail::cells_of(gun), 0,
                       {detail::kernel::CompiledRule(Rule()), {}, 1, 256 << 10}, 64);
  run_engine(engine, 3000);
  EXPECT_GT(engine.lifted_ships(), 50U);
  run_engine(engine, 30'000);
  EXPECT_EQ(engine.lifted_ships(), 0U);
  EXPECT_TRUE(engine.cells() == detail::cells_of(evolve(gun, 30'000, {Engine::hashlife})));
}

TEST(Streams, AutoTakesThemForOncomingTrafficAlone) {
  Dice dice(47);
  const Pattern one_way = stream(dice, diagonal_flier(), {}, -6000, 500);
  const Pattern two_way =
      one_way | stream(dice, diagonal_flier().turned(Transform::rotate_180), {40, 0}, -6000, 500);
  EXPECT_NE(Universe(one_way | moved(one_way, 40, 0)).engine(), Engine::streams);
  Universe universe(two_way);
  EXPECT_EQ(universe.engine(), Engine::streams);
  universe.advance(1001);
  EXPECT_TRUE(universe.pattern() == plain_run(two_way, 1001));
  const Integer far = Integer(1) << 70;
  EXPECT_TRUE(evolve(two_way, far, {Engine::streams}) == evolve(two_way, far, {Engine::hashlife}));
}

}  // namespace
}  // namespace vivace::testing
