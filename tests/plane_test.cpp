// The bitboard, the blocks and the lifted ships behind the tile engine. Long runs are judged by a
// bare TilePlane, which engine_test.cpp judges by the oracle.
#include "engine/tiles/plane.hpp"

#include <array>
#include <filesystem>
#include <numeric>

#include "objects/cells.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using detail::engine::tiles::Plane;

Plane plane_of(const Pattern& pattern, const Plane::Options& options) {
  Plane plane(detail::kernel::CompiledRule(pattern.rule()), options);
  plane.clear(static_cast<int>(to_int64(pattern.generation()) % 2));
  plane.add_cells(pattern.cells());
  return plane;
}

std::vector<Cell> cells_in(const Plane& plane) {
  std::vector<Cell> cells = plane.cells();
  detail::sort_cells(cells);
  EXPECT_EQ(plane.population(), cells.size());
  return cells;
}

void advance(Plane& plane, std::int64_t generations) {
  for (; generations > 0; generations -= 8) {
    plane.step(static_cast<int>(std::min<std::int64_t>(generations, 8)));
  }
}

TEST(Blocks, MatchTheOracleOnEveryTarget) {
  Dice dice(31);
  for (const char* rule : {"B3/S23", "B3/S23", "B36/S23", "B2-a/S12", "B1/S", "B03/S23", "W110",
                           "B02a3/S2-i34", "MAP7v+ZARZofugAAVVqqpbAAQ", "B/S"}) {
    const Pattern start =
        moved(dice.soup(dice.roll(1, 40), dice.roll(1, 40)), dice.roll(-40, 9), dice.roll(-40, 9))
            .with_rule(rule)
            .with_generation(dice.roll(0, 1));
    for (const int generations : {1, 2, 3, 35}) {
      const std::vector<Cell> expected = oracle(start, generations);
      on_every_target([&] {
        Plane plane = plane_of(start, {.most_awake_blocks = SIZE_MAX});
        advance(plane, generations);
        ASSERT_TRUE(plane.is_in_blocks());
        ASSERT_EQ(cells_in(plane), expected) << rule;
      });
    }
  }
}

TEST(Bitboard, MatchesTheOracleOnEveryTargetInRoundsOfAnyLength) {
  Dice dice(35);
  for (const char* rule : {"B3/S23", "B3/S23", "B3/S23", "B36/S23", "B2-a/S12", "B1/S", "B03/S23",
                           "W110", "B02a3/S2-i34", "MAP7v+ZARZofugAAVVqqpbAAQ", "B/S"}) {
    const Pattern start =
        moved(dice.soup(dice.roll(1, 70), dice.roll(1, 70)), dice.roll(-999, 9), dice.roll(-999, 9))
            .with_rule(rule)
            .with_generation(dice.roll(0, 1));
    const std::array rounds{1, 1, 2, 8, 3, 3, 6, dice.roll(1, 8), 8, 8};
    const std::vector<Cell> expected = oracle(start, std::reduce(rounds.begin(), rounds.end()));
    on_every_target([&] {
      Plane plane = plane_of(start, {.starts_on_bitboard = true});
      for (const int round : rounds) {
        plane.step(round);
      }
      ASSERT_TRUE(plane.is_on_bitboard());
      ASSERT_EQ(cells_in(plane), expected) << rule;
    });
  }
}

TEST(Bitboard, RunsSoupsToTheirEndAndLiftsTheirShips) {
  on_every_target([] {
    Dice dice(36);
    std::size_t lifted = 0;
    for (int soup = 0; soup < 24; ++soup) {
      const Pattern start = dice.soup(16, 16).with_rule(soup % 4 == 0 ? "B3/S2-i34q" : "B3/S23");
      Plane board = plane_of(start, {.starts_on_bitboard = true});
      Plane plain = plane_of(start, {.lifts_ships = false});
      advance(board, 1203);
      advance(plain, 1203);
      ASSERT_EQ(cells_in(board), cells_in(plain)) << soup;
      lifted += board.bitboard().lifted_ships();
    }
    EXPECT_GT(lifted, 10U);
  });
}

// Gliders and spaceships that fly every way, among soups that may catch up with them.
TEST(Bitboard, DropsAShipBeforeAnythingMeetsIt) {
  Dice dice(37);
  int drops = 0;
  for (int trial = 0; trial < 150; ++trial) {
    Pattern start = moved(dice.soup(8, 8), dice.roll(-40, 40), dice.roll(-40, 40));
    for (int ship = 0; ship < 5; ++ship) {
      const Pattern one = builtin(ship < 2 ? "lwss" : "glider")
                              .transformed(static_cast<Transform>(dice.roll(0, 7)));
      start = start | moved(one, dice.roll(-60, 60), dice.roll(-60, 60));
    }
    Plane board = plane_of(start, {.starts_on_bitboard = true});
    Plane plain = plane_of(start, {.lifts_ships = false});
    for (int round = 0; round < 100; ++round) {
      const std::size_t before = board.bitboard().lifted_ships();
      const int generations = dice.roll(0, 9) == 0 ? dice.roll(1, 7) : 8;
      board.step(generations);
      plain.step(generations);
      drops += board.is_on_bitboard() && board.bitboard().lifted_ships() < before ? 1 : 0;
    }
    ASSERT_EQ(cells_in(board), cells_in(plain)) << trial;
  }
  EXPECT_GT(drops, 5);
}

TEST(Bitboard, GivesWayToBlocksOrTilesWithItsShips) {
  for (const std::size_t most_blocks : {0, 256}) {
    for (const Pattern& start : {builtin("gosper-gun"), Dice(38).soup(5, 5).with_rule("B12/S1"),
                                 builtin("glider") | moved(builtin("block"), 700, 0)}) {
      Plane board = plane_of(start, {.starts_on_bitboard = true, .most_awake_blocks = most_blocks});
      Plane plain = plane_of(start, {.lifts_ships = false});
      const int generations = start.rule() == Rule() ? 3600 : 301;
      advance(board, generations);
      advance(plain, generations);
      EXPECT_FALSE(board.is_on_bitboard());
      EXPECT_TRUE(cells_in(board) == cells_in(plain));
    }
  }
}

// Ships that share a window are not lifted, and the windows depend on the target. The two gliders
// of the B-heptomino leave far apart.
TEST(Bitboard, AshCostsNothing) {
  on_every_target([] {
    Plane plane = plane_of(parse("ob2o$3o$bo!"), {.starts_on_bitboard = true});
    advance(plane, 400);
    EXPECT_TRUE(plane.is_on_bitboard());
    EXPECT_EQ(plane.bitboard().lifted_ships(), 2U);
    EXPECT_EQ(plane.work(), 0U);
    EXPECT_EQ(plane.population(), 28U);
  });
}

TEST(Bitboard, ServesAShortEvolve) {
  Dice dice(39);
  for (int trial = 0; trial < 40; ++trial) {
    const Pattern soup = dice.soup(dice.roll(1, 12), dice.roll(1, 12));
    const Pattern start =
        (trial % 2 == 0 ? soup : moved(soup, dice.roll(-140, 140), dice.roll(-140, 140)))
            .with_rule(trial % 5 == 0 ? "B03/S23" : "B3/S23")
            .with_generation(dice.roll(0, 3));
    const int generations = dice.roll(1, 40);
    const Pattern end = evolve(start, generations);
    EXPECT_EQ(end.cells(), oracle(start, generations));
    const Pattern on_tiles = evolve(start, generations, {.engine = Engine::tiles});
    for (const Format format : {Format::rle, Format::macrocell}) {
      EXPECT_EQ(to_string(end, {.form = Form(format)}),
                to_string(on_tiles, {.form = Form(format)}));
    }
  }
}

TEST(Blocks, GiveWayToTilesAtAnyGeneration) {
  Dice dice(32);
  for (std::size_t most = 1; most < 30; ++most) {
    const Pattern start = dice.soup(9, 9).with_rule(most % 2 == 0 ? "B12/S1" : "B0234/S1");
    Plane plane = plane_of(start, {.most_awake_blocks = most});
    for (int round = 0; round < 12; ++round) {
      plane.step(3);
    }
    EXPECT_TRUE(most % 2 != 0 || !plane.is_in_blocks());
    EXPECT_EQ(cells_in(plane), oracle(start, 36));
  }
}

TEST(Blocks, AGliderLeavesNoTrailAndAshSleeps) {
  detail::engine::tiles::BlockPlane plane{detail::kernel::CompiledRule(Rule())};
  for (const Cell& cell : (builtin("glider") | moved(builtin("blinker"), -500, 0)).cells()) {
    plane.add_cells(cell, 1);
  }
  for (int generation = 0; generation < 40'000; generation += plane.step(0, 8)) {
    ASSERT_LE(plane.work(), generation < 32 ? 12U : 7U);
  }
  EXPECT_LE(plane.block_count(), 160U);
  EXPECT_EQ(plane.population(), 8U);
}

struct Voyage {
  std::size_t most_lifted = 0;
  bool has_dropped = false;
};

// Runs the pattern with and without lifting, in steps of any length.
Voyage check_lifting(const Pattern& start, std::int64_t generations) {
  Dice dice(33);
  Plane lifting = plane_of(start, {.lifts_at_any_cost = true});
  Plane in_blocks = plane_of(start, {.most_awake_blocks = 200});
  Plane plain = plane_of(start, {.lifts_ships = false});
  Voyage voyage;
  while (plain.time() < generations && !::testing::Test::HasFailure()) {
    const int step = dice.roll(0, 3) == 0 ? dice.roll(1, 9) : 8 * dice.roll(1, 12);
    advance(lifting, step);
    advance(in_blocks, step);
    advance(plain, step);
    const std::vector<Cell> expected = cells_in(plain);
    EXPECT_TRUE(cells_in(lifting) == expected) << "in tiles, at " << plain.time();
    EXPECT_TRUE(cells_in(in_blocks) == expected) << "in blocks, at " << plain.time();
    voyage.has_dropped = voyage.has_dropped || lifting.lifted_ships().size() < voyage.most_lifted;
    voyage.most_lifted = std::max(voyage.most_lifted, lifting.lifted_ships().size());
  }
  return voyage;
}

void check_lift_and_drop(const Pattern& start, std::int64_t generations) {
  const Voyage voyage = check_lifting(start, generations);
  EXPECT_GT(voyage.most_lifted, 0U);
  EXPECT_TRUE(voyage.has_dropped);
}

Pattern drawn(const std::string& rle, const char* rule = "B3/S23") {
  return parse(rle).with_rule(rule);
}

// Towards the south-east, and the east.
Pattern glider() { return drawn("bo$2bo$3o!"); }
Pattern lightweight() { return drawn("o2bo$4bo$o3bo$b4o!"); }

TEST(Lifting, ShipsThatCrossLaterCollide) {
  for (int offset = -8; offset <= 8; ++offset) {
    const Pattern other =
        glider().transformed(offset % 2 == 0 ? Transform::flip_x : Transform::rotate_180);
    check_lift_and_drop(glider() | moved(other, 900 + offset, offset % 2 == 0 ? 0 : 900), 2200);
  }
}

TEST(Lifting, AShipIsOvertakenByAFasterOne) {
  for (int offset = -4; offset <= 4; offset += 2) {
    check_lift_and_drop(glider() | moved(lightweight(), -600, 600 + offset), 2800);
  }
}

TEST(Lifting, AShipMeetsWhatSleeps) {
  for (int offset = -7; offset <= 7; ++offset) {
    check_lift_and_drop(glider() | moved(builtin("block"), 300 + offset, 300), 1500);
  }
}

TEST(Lifting, AShipIsOvertakenByWhatFillsSpace) {
  // Under this rule the one flies west, and the other fills space, both at the speed of light.
  const Pattern moon = drawn("bo$o$o$bo!", "B2/S");
  const Pattern seed = drawn("3o$obo$2o$2bo$b2o!", "B2/S");
  for (int offset = 0; offset < 64; offset += 21) {
    check_lift_and_drop(seed | moved(moon, 900 + offset, 0), 520);
  }
  const char* const file = "/usr/share/golly/Patterns/Life/Breeders/spacefiller.rle";
  if (!std::filesystem::exists(file)) {
    GTEST_SKIP() << "the golly package is not installed";
  }
  // It grows east at twice the glider's speed.
  check_lift_and_drop(load(file) | moved(glider(), 400, -350), 1400);
}

TEST(Lifting, ShipsSideBySideAreLiftedOnlyIfTheyNeverTouch) {
  for (int x = 0; x <= 9; ++x) {
    for (int y = 4; y <= 9; ++y) {
      const Pattern second = evolve(lightweight(), x).with_generation(0);
      check_lifting(lightweight() | moved(second, x - 4, y), 400);
      check_lifting(glider() | moved(evolve(glider(), y).with_generation(0), x - 5, y), 400);
    }
  }
}

TEST(Lifting, AGunsStreamIsLiftedAndThenHit) {
  const Pattern gun = builtin("gosper-gun");
  EXPECT_GT(check_lifting(gun, 3000).most_lifted, 70U);
  check_lift_and_drop(gun | moved(lightweight(), -800, 300), 3200);
}

TEST(Lifting, SwarmsMatchUnderOtherRules) {
  Dice dice(34);
  for (const char* rule : {"B3/S23", "B36/S23", "B38/S238", "B3/S2-i34q"}) {
    Pattern swarm = Pattern().with_rule(rule);
    for (int ship = 0; ship < 40; ++ship) {
      const Pattern one = (ship % 4 == 0 ? lightweight() : glider())
                              .transformed(static_cast<Transform>(dice.roll(0, 7)));
      swarm = swarm | moved(one, dice.roll(-1500, 1500), dice.roll(-1500, 1500)).with_rule(rule);
    }
    check_lift_and_drop(swarm, 3000);
  }
}

TEST(Lifting, IsKeptOnlyIfATrialWithoutItIsSlower) {
  constexpr int round = 8;
  constexpr std::size_t ships = 1000;
  for (const double cost_without : {1.0, 9.0}) {
    detail::engine::tiles::LiftingPayoff payoff;
    std::int64_t lifting = 0;
    std::int64_t time = 0;
    while (time < 100'000) {
      const bool lifts = payoff.should_lift(time);
      const bool is_measured = payoff.is_measuring(time, lifts ? ships : 0);
      time += round;
      lifting += lifts ? round : 0;
      if (is_measured) {
        payoff.add_round(time, round, lifts ? 3 : cost_without, lifts ? 2 : 0);
      }
    }
    EXPECT_NEAR(static_cast<double>(lifting) / time, cost_without < 3 ? 0 : 1, 0.1);
  }
}

TEST(Lifting, CostsARunNoMemory) {
  const Pattern gun = builtin("gosper-gun");
  Plane lifting = plane_of(gun, {.memory_bytes = 512 << 10, .lifts_at_any_cost = true});
  Plane plain = plane_of(gun, {.memory_bytes = 512 << 10, .lifts_ships = false});
  advance(lifting, 2000);
  EXPECT_GT(lifting.lifted_ships().size(), 0U);
  EXPECT_THROW(advance(lifting, 100'000), LimitError);
  EXPECT_THROW(advance(plain, 100'000), LimitError);
  EXPECT_GE(lifting.time(), plain.time());
  EXPECT_TRUE(Pattern(cells_in(lifting)) == evolve(gun, lifting.time()));
}

TEST(Lifting, SurvivesASaveAndResume) {
  const Pattern start =
      glider() | moved(builtin("block"), 500, 500) | moved(lightweight(), 0, -900);
  const std::vector<Cell> expected = oracle(start, 2300);
  Universe first(start, {.engine = Engine::tiles});
  first.advance(1003);
  Universe second(parse(to_string(first.pattern(), {.form = Form(Format::rle)})),
                  {.engine = Engine::tiles});
  first.advance(1297);
  second.advance(1297);
  EXPECT_TRUE(holds(first, expected));
  EXPECT_TRUE(holds(second, expected));
}

TEST(Lifting, NoShipIsLostOverTheEdgeOfATorus) {
  const Pattern start = placed_like(Pattern().with_topology(Topology::torus(400, 400)),
                                    (glider() | moved(builtin("block"), -100, -100)).cells());
  Universe universe(start, {.engine = Engine::tiles});
  universe.advance(1300);
  EXPECT_TRUE(holds(universe, oracle(start, 1300)));
  EXPECT_NE(universe.population(), start.population());
}

}  // namespace
}  // namespace vivace::testing
