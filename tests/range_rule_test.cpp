// Larger than Life and HROT, against the definitions of their neighbourhoods.
#include <fmt/format.h>

#include <map>

#include "support/state_oracle.hpp"

namespace vivace::testing {
namespace {

// What a cell at (dx, dy) counts for, where x + y is even.
using Weigh = std::function<int(int dx, int dy, int range)>;

const std::map<char, Weigh> plain_shapes{
    {'M', [](int /*dx*/, int /*dy*/, int /*range*/) { return true; }},
    {'N', [](int dx, int dy, int range) { return std::abs(dx) + std::abs(dy) <= range; }},
    {'C', [](int dx, int dy, int range) { return dx * dx + dy * dy <= range * range + range; }},
    {'2', [](int dx, int dy, int range) { return dx * dx + dy * dy <= range * range; }},
    {'+', [](int dx, int dy, int /*range*/) { return dx * dy == 0; }},
    {'X', [](int dx, int dy, int /*range*/) { return dx * dx == dy * dy; }},
    {'*', [](int dx, int dy, int /*range*/) { return dx * dy == 0 || dx * dx == dy * dy; }},
    {'#', [](int dx, int dy, int /*range*/) { return dx * dx == 1 || dy * dy == 1; }},
    {'B', [](int dx, int dy, int /*range*/) { return (dx + dy) % 2 != 0; }},
    {'D', [](int dx, int dy, int /*range*/) { return (dx + dy) % 2 == 0; }},
    {'H', [](int dx, int dy, int range) { return std::abs(dx - dy) <= range; }},
    {'A', [](int dx, int dy, int /*range*/) { return dx * dy == 0 || dx == dy; }},
    {'3', [](int dx, int dy, int /*range*/) { return dx == dy ? dx > 0 : std::max(dx, dy) == 0; }},
    {'F', [](int dx, int dy, int range) { return dx % range == 0 && dy % range == 0; }},
};

struct WideRule {
  int range;
  int states;
  std::string shape;
  Weigh weigh;
  bool weighs_itself = false;
  bool is_triangular = false;
  std::vector<int> state_weights{};
  std::array<int, 2> birth{};
  std::array<int, 2> survival{};

  [[nodiscard]] int reach() const { return shape == "L" ? 2 * range : range; }

  [[nodiscard]] int count(const Sight& at, bool is_odd) const {
    int sum = 0;
    for (int dy = -range; dy <= range; ++dy) {
      for (int dx = -reach(); dx <= reach(); ++dx) {
        const int state = dx != 0 || dy != 0 || weighs_itself ? at(dx, dy) : 0;
        const int weight = state_weights.empty() ? int{state == 1} : state_weights[state];
        sum += weight == 0 ? 0 : weight * weigh(dx, is_triangular && is_odd ? -dy : dy, range);
      }
    }
    return sum;
  }

  // Limits around the usual count in a soup, so that it neither dies nor fills at once.
  void pick_limits(Dice& dice) {
    const int most = std::max(count([](int /*dx*/, int /*dy*/) { return 1; }, false), 2);
    birth = {std::max(1, most / 4), dice.roll(std::max(1, most * 2 / 5), most / 2)};
    survival = {dice.roll(0, most * 2 / 5), most / 2};
  }

  [[nodiscard]] std::string name() const {
    return fmt::format("R{},C{},S{}-{},B{}-{},N{}", range, states, survival[0], survival[1],
                       birth[0], birth[1], shape);
  }

  [[nodiscard]] Law law() const {
    return {reach(), [*this](const Sight& at, bool is_odd) {
              const int own = at(0, 0);
              const int sum = count(at, is_odd);
              const auto [least, most] = own == 0 ? birth : survival;
              const bool lives = sum >= least && sum <= most;
              return own == 0 || (own == 1 && lives) ? int{lives} : (own + 1) % states;
            }};
  }
};

void check_wide_rule(Dice& dice, WideRule rule) {
  rule.pick_limits(dice);
  for (const char* grid : {"", ":T38,22", ":P37,21"}) {
    const Pattern start = state_soup(dice, 37, 21, rule.name() + grid);
    ASSERT_FALSE(state_oracle(start, rule.law(), 1).empty()) << rule.name();
    check_law(start, rule.law(), {Engine::automatic}, {1, 2});
  }
}

TEST(RangeRules, MatchTheOracleInEveryPlainNeighborhood) {
  Dice dice(181);
  for (const auto& [letter, weigh] : plain_shapes) {
    check_wide_rule(dice, {dice.roll(1, 2), 2, {letter}, weigh});
    check_wide_rule(dice, {dice.roll(3, 5), dice.roll(2, 5), {letter}, weigh});
  }
}

TEST(RangeRules, MatchTheOracleOnTrianglesAndUnderAGaussian) {
  Dice dice(182);
  const Weigh triangle = [](int dx, int dy, int range) {
    return std::abs(dx) <= 2 * range - std::abs(dy) + (dy < 0 ? 1 : 0);
  };
  const Weigh gaussian = [](int dx, int dy, int range) {
    return (range + 1 - std::abs(dx)) * (range + 1 - std::abs(dy));
  };
  for (const int range : {1, 2, 4}) {
    check_wide_rule(dice, {range, 2 + range / 2, "L", triangle, false, true});
    check_wide_rule(dice, {range, 2 + range / 2, "G", gaussian, true});
  }
  // Its counts need more than 16 bits.
  WideRule wide{16, 2, "G", gaussian, true};
  wide.pick_limits(dice);
  check_law(state_soup(dice, 34, 34, wide.name() + ":T34,34"), wide.law(), {Engine::tiles}, {1});
}

Weigh listed_weights(const std::vector<int>& weights) {
  return [=](int dx, int dy, int range) {
    return weights[(dy + range) * (2 * range + 1) + dx + range];
  };
}

TEST(RangeRules, MatchTheOracleWithCustomCells) {
  Dice dice(183);
  for (const int range : {1, 2, 3}) {
    std::string shape = "@";
    std::vector<int> weights;
    for (int digit = 0; digit < range * (range + 1); ++digit) {
      const int bits = dice.roll(1, 15);
      shape += fmt::format("{:x}", bits);
      weights.insert(weights.end(), {bits / 8, bits / 4 % 2, bits / 2 % 2, bits % 2});
    }
    weights.insert(weights.begin() + std::ssize(weights) / 2, 0);
    check_wide_rule(dice, {range, 3, shape, listed_weights(weights)});
    check_wide_rule(dice, {range, 2, shape + "L", listed_weights(weights), false, true});
  }
}

TEST(RangeRules, MatchTheOracleWithWeights) {
  Dice dice(184);
  for (const auto& [range, digits] : {std::pair{1, 1}, {2, 1}, {1, 2}, {3, 2}}) {
    const int sign = digits == 1 ? 8 : 128;
    std::string shape = "W";
    std::vector<int> weights;
    for (int cell = 0; cell < (2 * range + 1) * (2 * range + 1); ++cell) {
      weights.push_back(dice.roll(-sign / 3, sign - 1));
      shape += fmt::format("{:0{}x}", weights.back() < 0 ? sign - weights.back() : weights.back(),
                           digits);
    }
    check_wide_rule(dice, {range, 2, shape, listed_weights(weights), true});
    check_wide_rule(
        dice, {range, 4, shape + ",0f31", listed_weights(weights), true, false, {0, 15, 3, 1}});
  }
}

TEST(RangeRules, MatchTheOracleAcrossTilesAndOnTheNarrowestTorus) {
  Dice dice(185);
  for (const auto& [range, width, height] : {std::array{3, 270, 140}, {5, 10, 10}, {20, 45, 41}}) {
    WideRule rule{range, 3, "N", plain_shapes.at('N')};
    rule.pick_limits(dice);
    check_law(state_soup(dice, width, height, fmt::format("{}:T{},{}", rule.name(), width, height)),
              rule.law(), {Engine::tiles}, {2});
  }
}

// A square has its own kernel, whose sums are built differently for each length of a side.
TEST(RangeRules, MatchTheOracleOnLargeSquares) {
  Dice dice(187);
  for (const auto& [range, width, height] :
       {std::array{6, 300, 30}, {7, 14, 14}, {10, 30, 150}, {13, 70, 27}, {31, 64, 62}}) {
    WideRule rule{range, dice.roll(2, 3), "M", plain_shapes.at('M')};
    rule.pick_limits(dice);
    for (const char grid : {'T', 'P'}) {
      const std::string name = fmt::format("{}:{}{},{}", rule.name(), grid, width, height);
      check_law(state_soup(dice, width, height, name), rule.law(), {Engine::tiles}, {2});
    }
  }
}

// The engine skips cells that are too far from the live ones to reach the least count for birth.
TEST(RangeRules, MatchTheOracleAtTheRimOfASolidBlock) {
  for (const char shape : {'M', 'N', 'C'}) {
    for (const int least : {1, 9, 10, 18, 19, 28}) {
      WideRule rule{4, 2, {shape}, plain_shapes.at(shape)};
      rule.birth = {least, 40};
      rule.survival = {10, 35};
      const Pattern block =
          parse("11o$11o$11o$11o$11o$11o$11o$11o$11o$11o!").with_rule(rule.name());
      check_law(block, rule.law(), {Engine::tiles}, {1, 2});
    }
  }
}

// The two-state oracle has judged these rules' backgrounds.
TEST(RangeRules, KeepTheBackgroundOfB0AsOtherRulesDo) {
  Dice dice(186);
  for (const auto& [wide, narrow] : {std::pair{"R1,C0,S2-3,B0,3", "B03/S23"},
                                     {"R1,C0,S0-4,6-8,B0-4,7-8", "B0123478/S01234678"},
                                     {"R1,C0,M1,S3..9,B0..2,NM", "B012/S2345678"}}) {
    for (const std::string grid : {"", ":T20,20", ":P20,20"}) {
      const Pattern start = dice.soup(20, 20).with_rule(narrow + grid);
      Universe universe(start.with_rule(Rule(wide)));
      universe.advance(7);
      EXPECT_TRUE(holds(universe, oracle(start, 7)));
    }
  }
}

TEST(RangeRules, ACellThatCountsItselfNeverCountsZero) {
  EXPECT_EQ(Rule("R2,C0,M1,S0..5,B3..4,NM"), Rule("R2,C0,S0-4,B3-4"));
  EXPECT_EQ(Rule("R2,C0,M1,S0..0,B3..4,NN"), Rule("R2,C0,S,B3-4,NN"));
  EXPECT_EQ(Rule("2,3,4,0,5").name(), "R2,C0,M1,S0..5,B3..4,NM");
}

TEST(RangeRules, RaiseBothSidesOfZero) {
  const auto grid = [](const std::string& rule) { return Pattern().with_rule(rule).topology(); };
  EXPECT_EQ(grid("R3,C0,S1,B2:T0,0"), Topology::torus(6, 6));
  EXPECT_EQ(grid("R3,C0,S1,B2:t0"), Topology::torus(6, 6));
  EXPECT_EQ(grid("R3,C0,S1,B2:P0,0"), Topology::plane(6, 6));
  EXPECT_EQ(grid("R3,C0,S1,B2"), Topology());
  EXPECT_EQ(grid("B3/S23:T0,0"), Topology());
}

TEST(RangeRules, HaveGollysNames) {
  const char* bosco = "R5,C0,M1,S34..58,B34..45,NM";
  for (const char* text : {"r5,c2,m1,s34..58,b34..45,nm", "5,34,45,34,58", "r5b34t45s34t58"}) {
    EXPECT_EQ(Rule(text).name(), bosco) << text;
  }
  EXPECT_EQ(Rule("R5,C0,S33-57,B34-45"), Rule(bosco));
  EXPECT_EQ(Rule("R2,C2,S3,2,B5,3,4,NM").name(), "R2,C0,S2-3,B3-5");
  EXPECT_EQ(Rule("g3r2b00000cs000006z"), Rule("R2,C3,S0,2-3,B3-4"));
  EXPECT_EQ(Rule("R1,C0,S1,B2,N@5A"), Rule("R1,C0,S1,B2,NN"));
  for (const char* text : {"R0,C0,S1,B1", "R501,C0,S1,B1", "R1,C257,S1,B1", "R1,C0,S9,B1",
                           "R1,C0,S3-2,B1", "R1,C0,M1,S0..10,B1..2,NM", "R1,C3,S1,B0",
                           "R1,C0,S1,B1,NQ", "R1,C0,S1,B1,N@5", "R51,C0,S1,B1,NG"}) {
    EXPECT_THROW(Rule{text}, InputError) << text;
  }
}

}  // namespace
}  // namespace vivace::testing
