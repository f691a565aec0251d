// `find` and `replace`, against trying every place.
#include <algorithm>
#include <tuple>

#include "support/cell_sets.hpp"

namespace vivace::testing::sets {
namespace {

struct Sighting {
  Match match;
  Set cells;
  Cell move;
};

std::vector<Sighting> sightings(const Set& haystack, const Pattern& needle, int phases,
                                int transforms) {
  std::vector<Sighting> found;
  for (int phase = 0; phase < phases; ++phase) {
    for (int index = 0; index < transforms; ++index) {
      const auto transform = static_cast<Transform>(index);
      const Set shape = image(set_of(oracle(needle, phase)), transform);
      const Set area = surroundings(shape);
      for (const auto& [y, x] : haystack) {
        const Cell move{x - shape.begin()->second, y - shape.begin()->first};
        const auto agrees = [&](const auto& cell) {
          return haystack.contains({cell.first + move.y, cell.second + move.x}) ==
                 shape.contains(cell);
        };
        if (!std::ranges::all_of(area, agrees)) {
          continue;
        }
        const Set cells = shifted(shape, move);
        if (std::ranges::count(found, cells, &Sighting::cells) == 0) {
          found.push_back(
              {{corner_of(cells).x, corner_of(cells).y, transform, phase}, cells, move});
        }
      }
    }
  }
  std::ranges::sort(found, {}, [](const Sighting& sighting) {
    return std::tie(sighting.match.y, sighting.match.x, sighting.match.phase,
                    sighting.match.transform);
  });
  return found;
}

std::vector<Match> matches_of(const std::vector<Sighting>& found) {
  std::vector<Match> matches(found.size());
  std::ranges::transform(found, matches.begin(), &Sighting::match);
  return matches;
}

// Copies of the needle, some of which touch each other or a stray cell, or lack a cell.
Set haystack_of(const Pattern& needle, int period, Dice& dice) {
  const Cell place = any_place(dice);
  Set haystack =
      shifted(set_of(Pattern(Soup{150, 150, std::uint64_t(dice.roll(0, 999)), 0.003})), place);
  for (int copy = 0; copy < 14; ++copy) {
    Set cells = image(set_of(oracle(needle, dice.roll(0, period - 1))),
                      copy < 3 ? Transform::identity : any_transform(dice));
    const Cell corner = corner_of(cells);
    if (copy % 5 == 4) {
      cells.erase(std::next(cells.begin(), dice.roll(0, static_cast<int>(cells.size()) - 1)));
    }
    haystack.merge(shifted(
        cells, {place.x - corner.x + dice.roll(0, 150), place.y - corner.y + dice.roll(0, 150)}));
  }
  return haystack;
}

// With their periods; 1 for those that never repeat.
std::vector<std::pair<Pattern, int>> needles() {
  const Pattern glider = builtin("glider");
  return {{glider, 4},
          {builtin("block"), 1},
          {builtin("beacon").translated(-40, 1000), 2},
          {builtin("lwss"), 4},
          {builtin("pentadecathlon"), 15},
          {builtin("r-pentomino"), 1},
          {parse("o!"), 1},
          {glider | glider.translated(70, -33), 4},
          {builtin("block") | builtin("blinker").translated(3, Integer(1) << 40), 2}};
}

TEST(Find, SeesWhatTryingEveryPlaceDoes) {
  Dice dice(40);
  for (const auto& [needle, period] : needles()) {
    for (int round = 0; round < 3; ++round) {
      const Set haystack = haystack_of(needle, period, dice);
      const std::vector<Match> expected = matches_of(sightings(haystack, needle, period, 8));
      EXPECT_FALSE(expected.empty());
      EXPECT_TRUE(pattern_of(haystack).find(needle) == expected) << to_string(needle);
      EXPECT_TRUE(pattern_of(haystack).find(needle, {.exact = true}) ==
                  matches_of(sightings(haystack, needle, 1, 1)));
    }
  }
}

TEST(Replace, PutsTheOtherWhereTheNeedleWas) {
  Dice dice(41);
  for (const auto& [needle, period] : needles()) {
    const Set haystack = haystack_of(needle, period, dice);
    const std::vector<Sighting> found = sightings(haystack, needle, period, 8);
    // One that never repeats stays as it is, and one that does keeps in step.
    for (const auto& [other, repeats] : {std::pair(builtin("acorn").translated(-35, 2), false),
                                         {builtin("mwss"), true},
                                         {Pattern(), false}}) {
      Set expected = haystack;
      Set added;
      for (const auto& [match, cells, move] : found) {
        std::erase_if(expected, [&](const auto& cell) { return cells.contains(cell); });
        added.merge(image(set_of(oracle(other, repeats ? static_cast<int>(match.phase) : 0)),
                          match.transform, move));
      }
      expected.merge(added);
      EXPECT_EQ(set_of(pattern_of(haystack).replace(needle, other)), expected);
    }
    EXPECT_EQ(set_of(pattern_of(haystack).replace(needle, needle)), haystack);
  }
}

TEST(Find, TakesPhasesUnderTheHaystacksRule) {
  const Pattern ship = parse("2bo$bo$o!").with_rule("B2/S34H");
  const Pattern later = evolve(ship, 1).translated(9, 9);
  EXPECT_EQ(later.find(ship.with_rule("B3/S23")).size(), 1U);
  EXPECT_TRUE(later.with_rule("B3/S23").find(ship).empty());
}

// Under this rule a lone cell is an oscillator, whose odd phase is a ring.
TEST(Find, TakesOnlyThePhasesOfTheHaystacksBackground) {
  const Pattern dot = parse("o!").with_rule("B0/S0");
  const Pattern odd = evolve(dot, 1);
  ASSERT_TRUE(evolve(dot, 2) == dot && !(odd.with_generation(0) == dot));
  const Pattern both = odd | dot.translated(50, 0).with_generation(1);
  EXPECT_TRUE(both.find(dot) == (std::vector<Match>{{-1, -1, Transform::identity, 1}}));
  EXPECT_TRUE(both.with_generation(0).find(dot) == (std::vector<Match>{{50, 0}}));
  EXPECT_THROW((void)(odd | dot), InputError);
  EXPECT_THROW((void)dot.replace(dot, odd), InputError);
  EXPECT_TRUE((Pattern() | odd) == odd && odd.replace(dot, dot) == odd);
}

TEST(Find, CostsOnlyTheDistinctSquares) {
  const Pattern start = builtin("gosper-gun");
  const Integer periods = Integer(1) << 90;
  const Pattern gun = evolve(start, 30 * periods);
  EXPECT_THROW((void)gun.find(builtin("glider")), LimitError);
  EXPECT_TRUE(gun.find(builtin("block")) == (std::vector<Match>{{34, 2}, {0, 4}}));
  EXPECT_TRUE(gun.replace(builtin("glider"), Pattern()) == start);
  EXPECT_EQ(gun.replace(builtin("glider"), builtin("block")).population(), 36 + 4 * periods);
  EXPECT_TRUE(builtin("block").replace(builtin("block"), gun) == gun);
  EXPECT_TRUE(builtin("glider").find(gun).empty());

  const Integer far = -(Integer(1) << 300);
  EXPECT_TRUE((gun | builtin("loaf").translated(far, 5)).find(builtin("loaf")) ==
              (std::vector<Match>{{far, 5}}));
}

TEST(Find, RefusesAnEmptyNeedleAndAReplacementOffTheGrid) {
  const Pattern torus = builtin("block").with_rule("B3/S23:T8,8");
  EXPECT_THROW((void)torus.find(Pattern()), InputError);
  EXPECT_THROW((void)torus.replace(builtin("block"), builtin("pulsar")), InputError);
  EXPECT_TRUE(Pattern().find(builtin("glider")).empty());
}

}  // namespace
}  // namespace vivace::testing::sets
