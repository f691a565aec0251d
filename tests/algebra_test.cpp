// Moving, cutting, turning and combining, against sets of cells and against their laws.
#include <algorithm>
#include <iterator>

#include "pattern/pattern_data.hpp"
#include "support/cell_sets.hpp"

namespace vivace::testing::sets {
namespace {

// A few soups around `place`, now and then with one far away, or none at all.
Set any_set(Dice& dice, Cell place) {
  Set set;
  for (int count = dice.roll(0, 4); count > 0; --count) {
    const Cell near{place.x + dice.roll(-60, 60), place.y + dice.roll(-60, 60)};
    set.merge(shifted(set_of(dice.soup(dice.roll(1, 40), dice.roll(1, 40))),
                      dice.roll(0, 5) == 0 ? any_place(dice) : near));
  }
  return set;
}

// Also as a tree of the one right shape, on which equality stands.
::testing::AssertionResult is(const Pattern& pattern, const Set& expected) {
  if (set_of(pattern) == expected && pattern == pattern_of(expected) &&
      pattern.population() == expected.size() && pattern.empty() == expected.empty()) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << pattern.population() << " against " << expected.size();
}

Pattern vast_gun() { return evolve(builtin("gosper-gun"), Integer(1) << 100); }

TEST(Algebra, MovesAndTurnsAsSetsDo) {
  Dice dice(30);
  for (int round = 0; round < 150; ++round) {
    const Set set = any_set(dice, any_place(dice));
    const Cell move = any_place(dice);
    const auto transform = static_cast<Transform>(round % 8);
    ASSERT_TRUE(is(pattern_of(set).translated(move.x, move.y), shifted(set, move))) << round;
    ASSERT_TRUE(is(pattern_of(set).transformed(transform), image(set, transform))) << round;
  }
}

TEST(Algebra, CropsAsSetsDo) {
  Dice dice(31);
  for (int round = 0; round < 150; ++round) {
    const Cell place = any_place(dice);
    Set set = any_set(dice, place);
    const Pattern pattern = pattern_of(set);
    const Cell first{place.x + dice.roll(-70, 40), place.y + dice.roll(-70, 40)};
    const Cell size{round % 5 == 0 ? std::int64_t{1} << 52 : dice.roll(0, 130), dice.roll(0, 130)};
    std::erase_if(set, [&](const auto& cell) {
      return cell.second < first.x || cell.second >= first.x + size.x || cell.first < first.y ||
             cell.first >= first.y + size.y;
    });
    ASSERT_TRUE(is(pattern.cropped({first.x, first.y, size.x, size.y}), set)) << round;
  }
  EXPECT_THROW((void)builtin("block").cropped({0, 0, -1, 1}), InputError);
}

void check_combinations(const Pattern& a, const Pattern& b) {
  const Set first = set_of(a);
  const Set second = set_of(b);
  const auto expected = [&](auto operation) {
    Set set;
    operation(first, second, std::inserter(set, set.end()));
    return set;
  };
  ASSERT_TRUE(is(a | b, expected(std::ranges::set_union)));
  ASSERT_TRUE(is(a & b, expected(std::ranges::set_intersection)));
  ASSERT_TRUE(is(a ^ b, expected(std::ranges::set_symmetric_difference)));
  ASSERT_TRUE(is(a - b, expected(std::ranges::set_difference)));
}

TEST(Algebra, CombinesAsSetsDo) {
  Dice dice(32);
  for (int round = 0; round < 60; ++round) {
    const Cell place = round % 3 == 0 ? Cell{} : any_place(dice);
    const Pattern first = pattern_of(any_set(dice, place));
    check_combinations(first, round % 10 == 0 ? first : pattern_of(any_set(dice, place)));
  }
}

detail::Quadtree tree_in(const Pattern& pattern) {
  detail::Task task;
  return detail::cells_of(pattern).tree(task);
}

TEST(Algebra, SmallChangesShareAStoreUntilItIsFullAndHarmNoEarlierPattern) {
  Dice dice(33);
  Set set = set_of(Pattern(Soup{500, 500, 1, 0.004}));
  std::vector<std::pair<Pattern, Set>> history{{pattern_of(set), set}};
  int shared = 0;
  for (int round = 0; round < 120; ++round) {
    const Pattern last = history.back().first;
    const Cell cell{dice.roll(-600, 600) * (round % 20 == 0 ? 50 : 1), dice.roll(0, 500)};
    if (set.erase({cell.y, cell.x}) == 0) {
      set.emplace(cell.y, cell.x);
    }
    const Pattern dot(std::vector{cell});
    history.emplace_back(round % 2 == 0 ? last ^ dot : dot ^ last, set);
    shared += tree_in(history.back().first).shares_store_with(tree_in(last)) ? 1 : 0;
  }
  EXPECT_GT(shared, 90);
  EXPECT_LT(shared, 120);
  for (std::size_t index = 1; index < history.size(); index += 3) {
    ASSERT_TRUE(is(history[index].first, history[index].second)) << index;
    check_combinations(history[index].first, history[index - 1].first);
  }
}

TEST(Algebra, TakesSoupsAndGridsAsTheyAreStored) {
  const Pattern soup = Dice(34).soup(70, 45);
  for (const Pattern& raster : {soup, Pattern(soup.board().cells.view())}) {
    const Set set = set_of(raster);
    EXPECT_TRUE(is(raster.translated(-3, 1 << 30), shifted(set, {-3, 1 << 30})));
    EXPECT_TRUE(is(raster.transformed(Transform::rotate_90), image(set, Transform::rotate_90)));
    EXPECT_TRUE(raster.cropped({33, -5, 30, 40}) == pattern_of(set).cropped({33, -5, 30, 40}));
    EXPECT_EQ(raster.digest(), pattern_of(set).digest());
    check_combinations(raster, raster.translated(1, 1));
  }
  const Pattern vast(Soup{2'000'000'000, 2'000'000'000, 5});
  EXPECT_FALSE(vast.empty());
  EXPECT_TRUE(Pattern(Soup{40, 40, 5, 0}).empty());
  EXPECT_TRUE(vast.cropped({-9, -9, 49, 39}) == Pattern(Soup{40, 30, 5}));
  EXPECT_THROW((void)vast.transformed(Transform::flip_x), LimitError);
}

TEST(Algebra, EvolveCommutesWithMovesAndTurns) {
  Dice dice(35);
  for (int round = 0; round < 24; ++round) {
    const Pattern soup = dice.soup(20, 20).with_rule(round % 3 == 0 ? "B3/S2-i34q" : "B3/S23");
    const Integer east = Integer(dice.roll(-99, 99)) << dice.roll(0, 200);
    const Integer south = (Integer(dice.roll(-99, 99)) << dice.roll(0, 200)) + dice.roll(0, 40);
    const auto placed = [&](const Pattern& pattern) {
      return pattern.transformed(static_cast<Transform>(round % 8)).translated(east, south);
    };
    const int generations = dice.roll(0, 60);
    const Pattern later = evolve(soup, generations);
    ASSERT_EQ(later.cells(), oracle(soup, generations));
    ASSERT_EQ(later.generation(), generations);
    ASSERT_TRUE(evolve(placed(soup), generations) == placed(later)) << round;
  }
}

TEST(Algebra, ATurnThatIsNoSymmetryOfTheRuleMovesTheCellsAlone) {
  const Pattern hexagonal = Dice(36).soup(12, 12).with_rule("B2/S34H");
  const Pattern turned = hexagonal.transformed(Transform::flip_x);
  EXPECT_EQ(set_of(turned), image(set_of(hexagonal), Transform::flip_x));
  EXPECT_EQ(turned.rule(), hexagonal.rule());
  EXPECT_FALSE(evolve(turned, 3) == evolve(hexagonal, 3).transformed(Transform::flip_x));
}

TEST(Algebra, KeepsItsLawsOnAVastPattern) {
  using enum Transform;
  const Pattern gun = vast_gun();
  const Integer far = (Integer(1) << 130) + 12345;
  const Pattern moved = gun.translated(1, 1);
  EXPECT_TRUE(moved.translated(far, -far).translated(-far - 1, far - 1) == gun);
  EXPECT_TRUE(gun.transformed(rotate_90).transformed(rotate_90) == gun.transformed(rotate_180));
  EXPECT_TRUE(gun.transformed(transpose).transformed(flip_x) == gun.transformed(rotate_90));
  EXPECT_TRUE((gun ^ moved) == ((gun | moved) - (gun & moved)));
  EXPECT_EQ((gun | moved).population() + (gun & moved).population(), 2 * gun.population());
  EXPECT_EQ(gun.translated(far, -far).digest(), gun.digest());
  const Bounds all = *gun.bounds();
  const Integer half = all.width / 2;
  const Pattern west = gun.cropped({all.x, all.y, half, all.height});
  EXPECT_TRUE(gun - west == gun.cropped({all.x + half, all.y, far, far}));
  EXPECT_LE(abs(2 * west.population() - gun.population()), 200);
}

TEST(Algebra, KeepsTheRuleGridAndGenerationOfTheFirst) {
  const Pattern first = builtin("glider").with_rule("B36/S23:T12,8").with_generation(7);
  const Pattern both = first | builtin("block").with_rule("HighLife").translated(3, 2);
  EXPECT_EQ(both.population(), 9);
  for (const Pattern& result : {both, first.translated(1, 1), first.cropped({0, 0, 1, 1}),
                                first.transformed(Transform::rotate_180)}) {
    EXPECT_EQ(result.rule(), first.rule());
    EXPECT_EQ(result.topology(), first.topology());
    EXPECT_EQ(result.generation(), 7);
    EXPECT_EQ(result.metadata(), result == both ? Metadata() : first.metadata());
  }
}

TEST(Algebra, DropsNoRuleAndNoGrid) {
  const Pattern life = builtin("block");
  const Pattern high = life.with_rule("HighLife");
  const Pattern torus = life.with_rule("B3/S23:T8,8");
  using enum Operation;
  for (const Operation operation : {bit_or, bit_and, bit_xor, minus}) {
    EXPECT_THROW((void)combine(life, high, operation), InputError);
    EXPECT_THROW((void)combine(high, life, operation), InputError);
    EXPECT_THROW((void)combine(life, torus, operation), InputError);
  }
  EXPECT_THROW((void)(Pattern().with_rule("HighLife") | life), InputError);
  EXPECT_THROW((void)high.replace(high, life), InputError);
  EXPECT_TRUE((Pattern() | high) == high && (high | Pattern()) == high);
  EXPECT_TRUE(high.replace(life, Pattern()) == Pattern().with_rule("HighLife"));
  const Pattern history = life.with_rule("LifeHistory");
  EXPECT_TRUE((life | history) == history && (history | life) == history);
}

TEST(Algebra, NoCellLeavesTheGrid) {
  const Pattern torus = builtin("glider").with_rule("B3/S23:T12,8");
  const Pattern outside = builtin("block").translated(5, 0);
  EXPECT_THROW((void)(torus | outside), InputError);
  EXPECT_THROW((void)(torus ^ outside), InputError);
  EXPECT_TRUE(torus - outside == torus);
  EXPECT_THROW((void)torus.translated(0, 3), InputError);
}

TEST(Algebra, TheFrameGoesWithTheCells) {
  const Pattern board(std::vector<std::vector<int>>{{0, 1, 0, 0}, {0, 0, 0, 0}});
  EXPECT_EQ(board.translated(5, -6).frame(), (Bounds{5, -6, 4, 2}));
  EXPECT_EQ(board.transformed(Transform::rotate_90).frame(), (Bounds{-1, 0, 2, 4}));
  EXPECT_EQ(board.cropped({1, -9, 2, 99}).frame(), (Bounds{1, 0, 2, 2}));
}

TEST(Algebra, RefusesWhatPassesALimitAndStopsWhenAsked) {
  const Pattern soup(Dice(37).soup(300, 300).cells());
  EXPECT_THROW((void)soup.translated(1, 1, {.memory_bytes = 20'000}), LimitError);
  EXPECT_THROW((void)soup.translated(Integer(1) << 4095, 0), LimitError);
  EXPECT_THROW((void)soup.translated(Integer(1) << 1'000'000, 0), LimitError);
  EXPECT_EQ(soup.translated(Integer(1) << 4094, 0).population(), soup.population());
  std::stop_source source;
  source.request_stop();
  const Control stopped{.stop = source.get_token()};
  EXPECT_THROW((void)soup.transformed(Transform::flip_x, {}, stopped), StopError);
  EXPECT_THROW((void)soup.find(builtin("block"), {}, stopped), StopError);
  EXPECT_THROW((void)evolve(soup, 100, {}, stopped), StopError);
}

TEST(Algebra, NamesItsTransformsAndOperations) {
  for (int index = 0; index < 8; ++index) {
    const auto transform = static_cast<Transform>(index);
    EXPECT_EQ(transform_named(transform_name(transform)), transform);
  }
  EXPECT_EQ(transform_named("Anti_Transpose"), Transform::anti_transpose);
  EXPECT_EQ(operation_named("XOR"), Operation::bit_xor);
  EXPECT_THROW((void)transform_named("rotate-45"), InputError);
  EXPECT_THROW((void)operation_named("plus"), InputError);
}

TEST(Digest, IsTheSumThatTheManualGives) {
  const Integer prime("6283185307179587063");
  const auto power = [&](const char* base, std::int64_t exponent) {
    Integer result;
    mpz_powm(result.get_mpz_t(), Integer(base).get_mpz_t(), Integer(exponent).get_mpz_t(),
             prime.get_mpz_t());
    return result;
  };
  Dice dice(38);
  for (int round = 0; round < 20; ++round) {
    const Set set = any_set(dice, any_place(dice));
    const Cell corner = set.empty() ? Cell{} : corner_of(set);
    Integer sum;
    for (const auto& [y, x] : set) {
      sum +=
          power("2718281828459045236", x - corner.x) * power("1618033988749894848", y - corner.y);
    }
    ASSERT_EQ(pattern_of(set).digest(), sum % prime) << round;
  }
}

TEST(Components, AreTheGroupsThatTouchInReadingOrder) {
  Dice dice(39);
  for (int round = 0; round < 30; ++round) {
    const Soup soup{dice.roll(1, 100), dice.roll(1, 100), std::uint64_t(round), round / 60.0};
    Set set = shifted(set_of(Pattern(soup)), any_place(dice));
    set.merge(any_set(dice, {}));
    std::vector<Set> found;
    for (const Pattern& component : pattern_of(set).components()) {
      found.push_back(set_of(component));
    }
    ASSERT_EQ(found, components_of(set, surroundings)) << round;
  }
}

TEST(Components, JoinAcrossTheCornersOfLeaves) {
  for (const std::vector<Cell>& pair : {std::vector<Cell>{{-1, 0}, {0, 1}}, {{0, 0}, {-1, 1}}}) {
    EXPECT_EQ(Pattern(pair).components().size(), 1U);
    EXPECT_EQ(Pattern(std::vector{pair[0], {pair[1].x, 2}}).components().size(), 2U);
  }
}

TEST(Components, MayBeFarApartButNotCountless) {
  const Pattern block = builtin("block").with_rule("B36/S23");
  const Pattern far = block.translated(Integer(1) << 200, -(Integer(1) << 90));
  EXPECT_TRUE((block | far).components() == (std::vector{far, block}));
  EXPECT_THROW((void)vast_gun().components(), LimitError);
}

}  // namespace
}  // namespace vivace::testing::sets
