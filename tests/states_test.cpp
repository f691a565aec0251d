// States pass through formats, the algebra, analysis and pictures.
#include <fmt/format.h>

#include "support/state_oracle.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::testing {
namespace {

using States = std::vector<std::vector<int>>;

Pattern drawn_under(const char* rule, const States& states) { return {states, Rule(rule)}; }

TEST(StateFormats, KeepEveryState) {
  Dice dice(201);
  for (const std::string rule : {"23/3/2", "/2/3", "23/3/25", "23/3/256:T80,50", "WireWorld",
                                 "LifeSuper", "R2,C9,S3-5,B4,NC", "B2o/S2mH/C4"}) {
    const Pattern pattern = state_soup(dice, 80, 50, rule).with_generation(7);
    for (const Format format : {Format::rle, Format::macrocell}) {
      const Pattern copy = parse(to_string(pattern, {.form = format}));
      EXPECT_TRUE(copy == pattern && copy.generation() == 7) << rule << format_name(format);
    }
    for (const Format format : {Format::json, Format::csv, Format::tsv, Format::npy}) {
      const Pattern copy =
          parse(to_string(pattern, {.form = format}), {.rule = pattern.rule().name()});
      EXPECT_TRUE(copy.board().cells == pattern.board().cells) << rule << format_name(format);
    }
  }
}

TEST(StateFormats, SpellStatesAsGollyDoes) {
  const Pattern pattern = drawn_under("23/3/256", {{1, 0, 24, 25, 25, 49, 255}});
  EXPECT_TRUE(to_string(pattern).ends_with("rule = 23/3/256\nA.X2pAqAyO!\n")) << to_string(pattern);
  EXPECT_TRUE(parse("x = 7, y = 1, rule = 23/3/256\nobX2pAqAyO!") == pattern);
  EXPECT_EQ(parse("#MCell 4.20\n#GAME Generations\n#RULE 23/3/256\n#L A.X2aAbAjO\n").digest(),
            pattern.digest());
  EXPECT_THROW((void)parse("x = 1, y = 1, rule = /2/3\nC!"), InputError);
  EXPECT_THROW((void)parse("[M2]\n#R /2/3\n1 0 1 2 3\n"), InputError);
}

TEST(StateFormats, ThatHoldBitsRefuseStates) {
  const Pattern pattern = drawn_under("/2/3", {{1, 1}, {2, 2}});
  for (const Format format : {Format::pbm, Format::plaintext, Format::life, Format::apgcode}) {
    EXPECT_THROW((void)to_string(pattern, {.form = format}), InputError) << format_name(format);
  }
  EXPECT_THROW((void)pattern.with_rule("B3/S23"), InputError);
}

TEST(StateFormats, MCellsWeightsMatchTheOracle) {
  const Law law{1, [](const Sight& at, bool /*is_odd*/) {
                  const std::array weights{1, 2, 3, -1, 1, 2, 0, 4, 1};
                  int sum = 0;
                  for (int cell = 0; cell < 9; ++cell) {
                    sum += at(cell % 3 - 1, cell / 3 - 1) == 1 ? weights[cell] : 0;
                  }
                  const int own = at(0, 0);
                  const bool lives = own == 0 ? sum == 3 || sum == 5 : sum == 4 || sum == 6;
                  return own == 0 || (own == 1 && lives) ? int{lives} : (own + 1) % 4;
                }};
  const Pattern start = parse(
      "#MCell 4.20\n#GAME Weighted Life\n#RULE NW1,NN2,NE3,WW-1,ME1,EE2,SW0,SS4,SE1,HI4,\n"
      "#RULE RS4,RS6,RB3,RB5\n#L 3A.BA$A.2AC$.3A.A\n");
  check_law(start, law, {Engine::automatic}, {1, 9});
}

TEST(StateFormats, MCellsTablesMatchTheOracle) {
  // Von Neumann's neighbours and the cell itself, in any odd state.
  const Law law{
      1, [](const Sight& at, bool /*is_odd*/) {
        const States table{
            {0, 1, 3, 0, 0, 0}, {0, 2, 1, 3, 0, 2}, {1, 0, 0, 3, 0, 0}, {0, 2, 3, 0, 0, 0}};
        return table[at(0, 0)]
                    [at(0, 0) % 2 + at(1, 0) % 2 + at(-1, 0) % 2 + at(0, 1) % 2 + at(0, -1) % 2];
      }};
  const Pattern start = parse(
      "#MCell 4.20\n#GAME Rules table\n#RULE 2,1,1,0,1,3,0,0,0,0,0,0,0,0,2,1,3,0,2,0,0,0,0,"
      "1,0,0,3,0,0,0,0,0,0,0,2,3\n#L 3A.BA$A.2AC$.3A.A\n");
  check_law(start, law, {Engine::tiles, Engine::hashlife}, {1, 9});
  EXPECT_TRUE(parse(to_string(start)) == start);
}

TEST(StateAlgebra, MovesAndTurnsStates) {
  Dice dice(202);
  const Pattern pattern = state_soup(dice, 45, 37, "23/3/200");
  const auto [cells, x, y] = pattern.board(*pattern.bounds());
  const Pattern turned = pattern.transformed(Transform::transpose).translated(Integer(1) << 80, -3);
  const Matrix<std::uint8_t> seen = turned.board({y + (Integer(1) << 80), x - 3, 37, 45}).cells;
  for (int cell = 0; cell < 45 * 37; ++cell) {
    ASSERT_EQ(seen[cell % 45][cell / 45], cells[cell / 45][cell % 45]);
  }
  const Bounds part{x + 3, y + 5, 33, 9};
  EXPECT_TRUE(pattern.cropped(part).board(part).cells == pattern.board(part).cells);
  Pattern rejoined = pattern.cropped({});
  for (const Pattern& component : pattern.components()) {
    rejoined = rejoined | component;
  }
  EXPECT_TRUE(rejoined == pattern);
}

TEST(StateAlgebra, CombinesWithTheFirstOperandsStates) {
  const Pattern a = drawn_under("23/3/9", {{2, 3, 0, 0}});
  const Pattern b = drawn_under("23/3/9", {{0, 4, 8, 0}});
  EXPECT_TRUE((a | b) == drawn_under("23/3/9", {{2, 3, 8}}));
  EXPECT_TRUE((a & b) == drawn_under("23/3/9", {{0, 3}}));
  EXPECT_TRUE((a ^ b) == drawn_under("23/3/9", {{2, 0, 8}}));
  EXPECT_TRUE((a - b) == drawn_under("23/3/9", {{2}}));
  EXPECT_TRUE(a.with_state(std::array{Cell{0, 0}, Cell{3, 0}}, 5) ==
              drawn_under("23/3/9", {{5, 3, 0, 5}}));
  EXPECT_THROW((void)(drawn_under("/2/3", {{1}}) | b), InputError);
  EXPECT_THROW((void)a.with_state(std::array{Cell{0, 0}}, 9), InputError);
}

TEST(StateAlgebra, FindsAndDigestsTellStatesApart) {
  const Pattern ship = drawn_under("/2/3", {{1, 1}, {2, 2}});
  const Pattern decoy = drawn_under("/2/3", {{1, 2}, {2, 1}});
  const Pattern field = ship.transformed(Transform::rotate_90).translated(40, 7) | decoy;
  const std::vector<Match> matches = field.find(ship);
  ASSERT_EQ(matches.size(), 1);
  EXPECT_TRUE(matches[0].x == 39 && matches[0].y == 7);
  EXPECT_TRUE(field.replace(ship, ship - ship) == decoy);
  EXPECT_EQ(ship.digest(), ship.translated(-33, 5).digest());
  EXPECT_NE(ship.digest(), decoy.digest());
}

TEST(StateAnalysis, FindsPeriodsThatOnlyStatesShow) {
  const Analysis ship = analyze(drawn_under("/2/3", {{1, 1}, {2, 2}}));
  EXPECT_TRUE(ship.kind == Analysis::Kind::spaceship && ship.period == 1 && ship.dy == -1);
  const Analysis loop =
      analyze(drawn_under("WireWorld", {{0, 2, 1, 0}, {3, 0, 0, 3}, {0, 3, 3, 0}}));
  EXPECT_TRUE(loop.kind == Analysis::Kind::oscillator && loop.period == 6);
  EXPECT_EQ(analyze(drawn_under("/2/9", {{1}})).settles_at, 8);
}

TEST(StatePictures, ShowTheCommonestStateInTheRulesColours) {
  const Pattern pattern = drawn_under("/2/4", {{1, 3, 2, 0}, {3, 0, 0, 1}}).translated(0, 1);
  const Matrix<std::uint8_t> states =
      commonest_states(pattern, {.y = 1, .columns = 3, .rows = 1, .zoom_out = 1});
  EXPECT_TRUE(states[0][0] == 3 && states[0][1] == 1 && states[0][2] == 0);
  EXPECT_EQ(pattern.rule().colors(),
            (std::vector<std::uint32_t>{0x303030, 0xff0000, 0xff8000, 0xffff00}));
}

}  // namespace
}  // namespace vivace::testing
