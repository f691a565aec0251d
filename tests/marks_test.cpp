// History and Super patterns keep their marks, and are counted and judged by their live cells.
#include <fmt/format.h>

#include <utility>

#include "pattern/pattern_data.hpp"
#include "support/overlay_laws.hpp"
#include "vivace/detail/editor.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::testing {
namespace {

Pattern marked(std::string_view body, std::string_view rule = "LifeHistory") {
  return parse(fmt::format("x = 0, y = 0, rule = {}\n{}", rule, body));
}

std::vector<Cell> cells_where(const Pattern& pattern, const std::function<bool(int)>& is_wanted) {
  const auto [states, x, y] = pattern.board();
  std::vector<Cell> cells;
  for (std::int64_t row = 0; std::cmp_less(row, states.rows()); ++row) {
    for (std::int64_t column = 0; std::cmp_less(column, states.columns()); ++column) {
      if (is_wanted(states[row][column])) {
        cells.push_back({to_int64(x) + column, to_int64(y) + row});
      }
    }
  }
  return cells;
}

std::vector<Cell> odd_cells(const Pattern& pattern) {
  return cells_where(pattern, [](int state) { return state % 2 != 0; });
}

Pattern soup_without_walls(Dice& dice, const std::string& rule) {
  const Pattern soup = state_soup(dice, 24, 17, rule);
  return soup.with_state(cells_where(soup, [](int state) { return state == 6; }), 2);
}

void expect_counted_by_odd_states(const Pattern& pattern, const std::vector<Cell>& live) {
  EXPECT_EQ(pattern.population(), live.size());
  EXPECT_EQ(pattern.empty(), live.empty());
  EXPECT_TRUE(pattern.bounds() == Pattern(live).bounds() && pattern.cells() == live);
}

TEST(Marks, RunsMatchTheOracleWithWallsAndWithout) {
  Dice dice(271);
  for (const std::string base : {"B3/S23", "B2/S34H", "B2-a3/S12i"}) {
    for (const bool is_history : {true, false}) {
      for (const char* grid : {"", ":T30,20", ":P24,17", ":K30*,20"}) {
        const std::string rule = base + (is_history ? "History" : "Super") + grid;
        SCOPED_TRACE(rule);
        for (const Pattern& start :
             {soup_without_walls(dice, rule), state_soup(dice, 24, 17, rule)}) {
          const Pattern expected = state_oracle(start, super_law(base, is_history), 7);
          Universe later(start);
          Universe at_once(start);
          at_once.advance(2);
          at_once.run_marks();
          at_once.advance(5);
          later.advance(7);
          for (const Universe* universe : {&later, &at_once}) {
            EXPECT_EQ(universe->population(), odd_cells(expected).size());
            expect_counted_by_odd_states(universe->pattern(), odd_cells(expected));
            EXPECT_TRUE(universe->pattern() == expected);
          }
        }
      }
    }
  }
}

TEST(Marks, AreRightWhicheverEngineRanTheLiveCells) {
  Dice dice(272);
  const Law law = super_law("B3/S23", false);
  check_law(soup_without_walls(dice, "LifeSuper:T30,20"), law, {Engine::dense, Engine::hashlife},
            {0, 1, 6});
  check_law(soup_without_walls(dice, "LifeSuper"), law, {Engine::tiles, Engine::streams}, {3, 4});
}

TEST(Marks, OfSnapshotsCanBeReadInAnyOrder) {
  Dice dice(273);
  const Law law = super_law("B3/S23", true);
  std::vector<Pattern> expected{soup_without_walls(dice, "LifeHistory")};
  std::vector<Pattern> snapshots = expected;
  for (int step = 0; step < 6; ++step) {
    expected.push_back(state_oracle(expected.back(), law, 2));
    snapshots.push_back(evolve(snapshots.back().with_generation(step), 2));
  }
  for (const int index : {3, 1, 6, 2, 4, 0, 5}) {
    EXPECT_TRUE(snapshots[index] == expected[index]) << index;
  }
}

TEST(Marks, FollowAChangeOfRuleInMidRun) {
  Dice dice(274);
  const Pattern start = soup_without_walls(dice, "LifeHistory");
  const Pattern middle = state_oracle(start, super_law("B3/S23", true), 4);
  EXPECT_TRUE(evolve(evolve(start, 4).with_rule("B36/S23Super"), 5) ==
              state_oracle(middle.with_rule("B36/S23Super"), super_law("B36/S23", false), 5));
}

// The marks would need more memory than this, so whatever succeeds has not worked them out.
TEST(Marks, CostNothingUntilTheyAreRead) {
  const Pattern soup = Pattern(Soup{2048, 2048}).with_edges(Edges::wrap);
  const UniverseOptions tight{.threads = 1, .memory_bytes = 3U << 20U};
  const Pattern plain = evolve(soup, 9, tight);
  const Pattern later = evolve(evolve(soup.with_rule("LifeHistory"), 4, tight), 5, tight);
  EXPECT_TRUE(later.population() == plain.population() && later.bounds() == plain.bounds());
  EXPECT_TRUE(later.with_rule("Life") == plain);
  EXPECT_EQ(analyze(later, {.generations = 2}).population, evolve(plain, 2).population());
  EXPECT_THROW(later.compute_marks(), LimitError);
}

TEST(Marks, CanBeStoppedAndThenFinished) {
  const Pattern start = builtin("r-pentomino").with_rule("LifeHistory");
  const Pattern later = evolve(start, 30);
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(later.compute_marks({.stop = source.get_token()}), StopError);
  EXPECT_TRUE(later == state_oracle(start, super_law("B3/S23", true), 30));
}

TEST(Marks, AreRunAlongWhenCheckpointsAreSaved) {
  Universe universe(builtin("glider").with_rule("LifeHistory"));
  const RunResult result =
      run(universe, 8, {.save_every = Seconds(100), .save = [](const Pattern& /*pattern*/) {}});
  EXPECT_EQ(detail::cells_of(result.pattern).deferred(), nullptr);
}

TEST(Marks, SurviveFilesAndGridsBeyondTheLiveCells) {
  const Pattern pattern = marked("D$3.C$3.A$3.E$8.B!");
  expect_counted_by_odd_states(pattern, odd_cells(pattern));
  EXPECT_TRUE(pattern.frame().width == 9 && pattern.bounds()->width == 1);
  for (const Pattern& each : {pattern, marked("BDF!"), marked("H.pA$P!", "LifeSuper")}) {
    for (const Format format : {Format::rle, Format::macrocell}) {
      EXPECT_TRUE(parse(to_string(each, {.form = format})) == each);
    }
  }
  expect_counted_by_odd_states(marked("BDF!"), {});
  EXPECT_TRUE(pattern.with_rule("LifeHistory:T9,5").board().cells == pattern.board().cells);
  EXPECT_THROW((void)pattern.with_rule("LifeHistory:T5,5"), InputError);
  EXPECT_THROW((void)to_string(pattern, {.form = Format::plaintext}), InputError);
}

TEST(Marks, GoWhenTheRuleHasTwoStates) {
  const char* text = "x = 7, y = 1, rule = LifeHistory\nABCDEFA!";
  for (const char* rule : {"B3/S23", "B36/S23"}) {
    const Pattern expected = parse("obobobo!", {.rule = rule});
    EXPECT_TRUE(parse(text).with_rule(rule) == expected && parse(text, {.rule = rule}) == expected);
  }
}

TEST(Marks, BareNamesMeanLife) {
  EXPECT_EQ(Rule("History").name(), "LifeHistory");
  EXPECT_EQ(marked("pA!", "sUPER").rule().name(), "LifeSuper");
}

TEST(Marks, HaveDistinctNames) {
  std::vector<std::string> names = Rule("LifeSuper").state_names();
  std::ranges::sort(names);
  EXPECT_TRUE(!names.front().empty() && std::ranges::adjacent_find(names) == names.end());
  EXPECT_EQ(Rule("LifeHistory").state_names()[2], "history");
}

TEST(Marks, AreNotCountedOnBoards) {
  const std::vector<std::vector<int>> board{{0, 0, 4}, {1, 3, 1}, {2, 0, 0}};
  const Matrix<std::int64_t> counts =
      populations(board, {.generations = 1, .rule = Rule("LifeHistory")});
  EXPECT_TRUE(counts[0][0] == 3 && counts[1][0] == 3);
}

TEST(MarksAnalysis, GoesByTheLiveCells) {
  const Pattern gun = evolve(builtin("gosper-gun").with_rule("LifeHistory"), 90);
  const Identity identity = identify(gun);
  EXPECT_TRUE(identity.kind == Identity::Kind::gun && identity.period == 30 && identity.proved);
  const Pattern glider = marked("D$2.A$3.C$.3A!");
  EXPECT_EQ(analyze(glider).apgcode, "xq4_153");
  EXPECT_EQ(to_string(glider, {.form = Format::apgcode}), "xq4_153\n");
  EXPECT_TRUE(analyze(marked("BD!")).kind == Analysis::Kind::dies);
}

TEST(MarksAnalysis, HeedsWalls) {
  using enum Analysis::Kind;
  const Pattern doomed = marked("2A$2AF!");
  const Pattern gone = state_oracle(doomed, super_law("B3/S23", true), 2);
  ASSERT_TRUE(odd_cells(gone).empty());
  EXPECT_TRUE(analyze(doomed).kind == dies && analyze(doomed).settles_at == 2);
  EXPECT_TRUE(identify(doomed).kind == Identity::Kind::dies);
  EXPECT_THROW((void)to_string(doomed, {.form = Format::apgcode}), InputError);
  // Its history is not yet all drawn, but that does not make it any less periodic.
  const Analysis blinker = analyze(marked("3A5.F!"));
  EXPECT_TRUE(blinker.kind == oscillator && blinker.period == 2 && blinker.max_population == 3);
}

TEST(MarksAnalysis, WithWallsMatchesTheOracle) {
  Dice dice(275);
  const Law law = super_law("B3/S23", false);
  for (int trial = 0; trial < 60; ++trial) {
    const Pattern start = state_soup(dice, 7, 6, "LifeSuper:P7,6")
                              .with_state(std::array{Cell{dice.roll(-3, 3), dice.roll(-3, 2)}}, 6);
    const Analysis analysis = analyze(start);
    ASSERT_TRUE(analysis.kind != Analysis::Kind::unresolved);
    const auto live_at = [&](const Integer& time) {
      return odd_cells(state_oracle(start, law, static_cast<int>(to_int64(time))));
    };
    const Integer& time = analysis.settles_at;
    const Integer period = std::max<Integer>(analysis.period, 1);
    EXPECT_EQ(live_at(time).size(), analysis.population) << to_string(start);
    EXPECT_TRUE(live_at(time) == live_at(time + period)) << to_string(start);
    EXPECT_TRUE(time == 0 || live_at(time - 1) != live_at(time - 1 + period)) << to_string(start);
  }
}

TEST(MarksAnalysis, ReversesTheLiveCellsAndRefusesWalls) {
  const Pattern blinker = marked("D$B$.ACA!");
  const Reversal reversal = reverse(blinker);
  ASSERT_TRUE(reversal.pattern);
  EXPECT_TRUE(odd_cells(state_oracle(*reversal.pattern, super_law("B3/S23", true), 1)) ==
              odd_cells(blinker));
  EXPECT_THROW((void)reverse(marked("F$3A!")), InputError);
}

TEST(MarksEditor, CopiesPastesAndGoesBackToLife) {
  const Pattern pattern = marked("D$2.A$4.B!");
  Editor editor(pattern, {}, {});
  const Pattern copy = editor.selected();
  EXPECT_TRUE(copy.board().cells == pattern.board().cells);
  editor.paste(marked("D!"), 20, 0);
  EXPECT_EQ(editor.pattern().board({20, 0, 1, 1}).cells[0][0], 4);
  editor.erase_selection();
  editor.select(pattern.frame());
  editor.move_selection(3, 1);
  EXPECT_TRUE(editor.pattern() == pattern.translated(3, 1));
  editor.set_rule(Rule(), Topology());
  EXPECT_TRUE(editor.pattern() == Pattern(odd_cells(pattern.translated(3, 1))));
  editor.undo();
  EXPECT_TRUE(editor.pattern() == pattern.translated(3, 1));
}

TEST(MarksEditor, PastesMarksOnLifeButNotOnAnotherRule) {
  Editor editor(builtin("block"), {}, {});
  editor.paste(marked("CD!"), 10, 0);
  EXPECT_TRUE(editor.pattern() == marked("2A7.CD$2A!").translated(editor.pattern().frame().x, 0));
  EXPECT_EQ(editor.pattern().metadata(), builtin("block").metadata());
  EXPECT_THROW(editor.paste(marked("CD!", "B36/S23History"), 20, 0), InputError);
}

TEST(MarksAlgebra, NeverTakesAMarkForLife) {
  const Pattern a = marked("BCD.A!");
  const Pattern b = marked("AB.DA!");
  EXPECT_TRUE((a | b) == marked("ACDDA!"));
  EXPECT_TRUE((a ^ b) == marked("ACDD!"));
  EXPECT_TRUE((a & b) == marked("4.A!"));
  EXPECT_TRUE((a - b) == marked("BCD!"));
}

TEST(MarksAlgebra, FindsAndReplacesLiveCellsAmidMarks) {
  const Pattern trail = evolve(builtin("glider").with_rule("LifeHistory"), 41);
  EXPECT_TRUE(trail.find(builtin("glider")) == trail.with_rule("Life").find(builtin("glider")));
  EXPECT_EQ(trail.find(builtin("glider")).size(), 1);
  EXPECT_EQ(builtin("glider").find(trail).size(), 1);
  EXPECT_TRUE(trail.replace(builtin("glider"), Pattern()) == trail.with_state(trail.cells(), 0));
  EXPECT_EQ(marked("CBBA!").components().size(), 2);
}

TEST(MarksPictures, ShowMarksButNoChangesOfThem) {
  const Pattern pattern = marked("D$.3A!");
  const auto pixels = [](const std::string& png) { return png.substr(png.find("IDAT")); };
  EXPECT_NE(pixels(to_png(pattern)), pixels(to_png(marked("$.3A!"))));
  const PictureOptions changes{.region = Bounds{-4, -4, 9, 9}, .changes = true};
  EXPECT_EQ(pixels(to_png(pattern, changes)), pixels(to_png(pattern.with_rule("Life"), changes)));
}

}  // namespace
}  // namespace vivace::testing
