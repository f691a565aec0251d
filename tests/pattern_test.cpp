#include <algorithm>
#include <limits>

#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

TEST(Pattern, KeepsCellsAnywhere) {
  Dice dice(8);
  for (int round = 0; round < 60; ++round) {
    const std::int64_t scale = std::int64_t{1} << dice.roll(0, 50);
    std::vector<Cell> cells(dice.roll(1, 30));
    for (Cell& cell : cells) {
      cell = {dice.roll(-70, 70) * scale + dice.roll(0, 3), dice.roll(-70, 70) * scale};
    }
    const Pattern pattern(cells);
    std::ranges::sort(cells, {}, [](const Cell& cell) { return std::pair(cell.y, cell.x); });
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    ASSERT_TRUE(holds(Universe(pattern), cells));
    ASSERT_EQ(pattern.cells(), cells);
    ASSERT_TRUE(pattern == Pattern(cells));
    cells.back().x += 1;
    ASSERT_FALSE(pattern == Pattern(cells));
  }
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  const std::vector<Cell> corner{{most, -most - 1}};
  EXPECT_EQ(Pattern(corner).cells(), corner);
  EXPECT_FALSE(Pattern().bounds());
}

TEST(Pattern, CutsTheSameRegionFromASoupAndItsTree) {
  Dice dice(9);
  const Pattern soup = dice.soup(150, 90);
  const Pattern tree(soup.cells());
  const Matrix<std::uint8_t> whole = soup.board().cells;
  EXPECT_TRUE(soup == tree);
  for (int round = 0; round < 60; ++round) {
    const Cell corner{dice.roll(-70, 160), dice.roll(-70, 100)};
    const Bounds region{corner.x, corner.y, dice.roll(0, 130), dice.roll(0, 70)};
    const Matrix<std::uint8_t> cut = soup.board(region).cells;
    ASSERT_TRUE(cut == tree.board(region).cells);
    for (std::size_t row = 0; row < cut.rows(); ++row) {
      for (std::size_t column = 0; column < cut.columns(); ++column) {
        const std::size_t y = corner.y + row;
        const std::size_t x = corner.x + column;
        ASSERT_EQ(cut[row][column], y < whole.rows() && x < whole.columns() ? whole[y][x] : 0);
      }
    }
  }
}

TEST(Pattern, IsCentredInAGridOrRefused) {
  const Pattern glider = builtin("glider");
  EXPECT_EQ(glider.with_rule("B3/S23:T64,64").bounds(), (Bounds{-1, -1, 3, 3}));
  EXPECT_EQ(glider.with_edges(Edges::dead).topology(), Topology::plane(3, 3));
  EXPECT_EQ(glider.with_edges(Edges::wrap).with_rule("B36/S23").topology(), Topology::torus(3, 3));
  EXPECT_THROW((void)glider.with_topology(Topology::torus(2, 9)), InputError);
  EXPECT_THROW((void)Pattern().with_edges(Edges::wrap), InputError);
}

TEST(Pattern, TheGenerationMattersOnlyWhereTheBackgroundFlashes) {
  const Pattern block = builtin("block");
  EXPECT_TRUE(block == block.with_generation(1));
  const Pattern flashing = block.with_rule("B0/S");
  EXPECT_FALSE(flashing == flashing.with_generation(1));
  EXPECT_TRUE(flashing == flashing.with_generation(2));
}

TEST(Soup, HasItsDensity) {
  for (const double density : {0.0, 0.001, 0.3, 0.5, 0.97, 1.0}) {
    const double population = Pattern(Soup{1001, 999, 3, density}).population().get_d();
    EXPECT_NEAR(population / (1001 * 999), density, density * (1 - density) / 8 + 1e-12);
  }
  EXPECT_THROW(Pattern(Soup{0, 5}), InputError);
  EXPECT_THROW(Pattern(Soup{5, 5, 0, 1.5}), InputError);
}

TEST(Builtin, NamesLoadInAnyCase) {
  for (const std::string& name : builtin_names()) {
    EXPECT_GT(builtin(name).population(), 2) << name;
  }
  EXPECT_TRUE(builtin("R_Pentomino") == builtin("r-pentomino"));
  EXPECT_THROW((void)builtin("unicorn"), InputError);
}

TEST(Pattern, EditsCellsAnywhere) {
  Dice dice(21);
  Pattern pattern = dice.soup(40, 40);
  std::vector<Cell> expected = pattern.cells();
  for (int round = 0; round < 80; ++round) {
    const std::int64_t scale = std::int64_t{1} << (round / 2);
    const bool alive = round % 2 == 0;
    std::vector<Cell> cells{expected.front(), expected.back(), expected.back()};
    for (int count = 0; count < 8; ++count) {
      cells.push_back(
          {dice.roll(-2, 2) * scale - dice.roll(0, 1), dice.roll(-2, 2) * scale + dice.roll(0, 1)});
    }
    for (const Cell& cell : cells) {
      std::erase(expected, cell);
      if (alive) {
        expected.push_back(cell);
      }
    }
    pattern = pattern.with_cells(cells, alive);
    ASSERT_TRUE(pattern == Pattern(expected));
    ASSERT_EQ(pattern.population(), expected.size());
  }
  EXPECT_TRUE(parse(to_string(pattern, {.form = Format::macrocell})) == pattern);
  EXPECT_TRUE(pattern.with_cells(expected, false) == Pattern());

  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  for (const Cell& corner : {Cell{most, -most - 1}, Cell{-most - 1, most}}) {
    const std::vector cells{corner};
    EXPECT_EQ(Pattern().with_cells(cells, true).cells(), cells);
  }
}

TEST(Pattern, EditsVastPatternsAndKeepsToTheGrid) {
  Universe gun(builtin("gosper-gun"));
  gun.advance(Integer(1) << 200);
  const std::vector<Cell> cells{{-500, 300}};
  const Pattern edited = gun.pattern().with_cells(cells, true);
  EXPECT_EQ(edited.population(), gun.population() + 1);
  EXPECT_EQ(edited.generation(), gun.generation());
  EXPECT_EQ(edited.board({-500, 300, 1, 1}).cells[0][0], 1);
  EXPECT_TRUE(edited.with_cells(cells, false) == gun.pattern());

  const Pattern torus = Pattern().with_rule("B3/S23:T5,4");
  EXPECT_EQ(torus.with_cells(std::vector<Cell>{{-2, -2}, {2, 1}}, true).population(), 2);
  for (const Cell& cell : {Cell{-3, 0}, Cell{3, 0}, Cell{0, -3}, Cell{0, 2}}) {
    EXPECT_THROW(static_cast<void>(torus.with_cells(std::vector{cell}, false)), InputError);
  }
}

TEST(Pattern, ReadsOneCell) {
  const Integer far = Integer(1) << 200;
  const Pattern soup(Soup{70, 40, 3});
  const Pattern states = evolve(soup.with_rule("345/2/6"), 3);
  const Pattern marked = evolve(soup.with_rule("LifeHistory"), 3);
  for (const Pattern& pattern :
       {soup, soup.with_edges(Edges::wrap), states, marked, states.translated(far, -far)}) {
    const Bounds frame = pattern.frame();
    const auto [cells, x, y] =
        pattern.board({frame.x - 2, frame.y - 2, frame.width + 4, frame.height + 4});
    for (std::size_t row = 0; row < cells.rows(); ++row) {
      for (std::size_t column = 0; column < cells.columns(); ++column) {
        const int state = cells[row][column];
        ASSERT_EQ(pattern.state_at(x + column, y + row), state);
        ASSERT_EQ(pattern.contains(x + column, y + row),
                  pattern.rule() == marked.rule() ? state % 2 == 1 : state != 0);
      }
    }
  }
  // These coordinates are those of a live cell, modulo 2^64.
  const Cell live = soup.cells().front();
  EXPECT_FALSE(soup.contains(live.x + far, live.y));
  EXPECT_FALSE(Pattern(soup.cells()).contains(live.x, live.y - far));
}

TEST(Pattern, HasAnApgcodeOnlyIfItRecurs) {
  const Pattern blinker = builtin("blinker");
  EXPECT_EQ(evolve(builtin("glider"), Integer(1) << 80).apgcode(), "xq4_153");
  EXPECT_EQ(evolve(blinker.with_rule("LifeHistory")).apgcode(), "xp2_7");
  EXPECT_EQ(blinker.with_rule("B3/S23:T9,9").apgcode(), "xp2_7");
  EXPECT_EQ(Pattern().apgcode(), "xs0_0");
  // The stripes are still on their torus, and the blinker is not a blinker on its own.
  const Pattern stripes = parse("4o2$4o!", {.rule = "B3/S23:T4,4"});
  for (const Pattern& pattern : {builtin("r-pentomino"), parse("2o$o!"), parse("o!"), stripes,
                                 blinker.with_rule("B3/S23:T3,3"), blinker.with_rule("345/2/4"),
                                 parse("[[0,0],[0,0]]", {.rule = "B0/S8"})}) {
    EXPECT_THROW(std::ignore = pattern.apgcode(), InputError) << to_string(pattern);
  }
}

TEST(Pattern, ListsItsPopulations) {
  const Pattern acorn = builtin("acorn");
  std::vector<Integer> expected;
  for (int generation = 0; generation <= 50; generation += 7) {
    expected.emplace_back(oracle(acorn, generation).size());
  }
  EXPECT_EQ(populations(acorn, 50, 7), expected);
  EXPECT_THROW(std::ignore = populations(acorn, 50, 0), InputError);
  EXPECT_THROW(std::ignore = populations(acorn, INT64_MAX), LimitError);
  EXPECT_THROW(std::ignore = populations(acorn, 1'000'000, 1, {}, {.time_limit = Seconds(0)}),
               StopError);
}

}  // namespace
}  // namespace vivace::testing
