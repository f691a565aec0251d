#include <semaphore>

#include "support/oracle.hpp"
#include "vivace/detail/editor.hpp"

namespace vivace::testing {
namespace {

class EditorWithFrames : public ::testing::Test {
 protected:
  Editor editor_of(const Pattern& pattern, const UniverseOptions& options = {}) {
    return {pattern, options, [this] { frames_.release(); }};
  }

  // A frame that was given up may have been announced too.
  void show_next_frame(Editor& editor) {
    editor.tick(Editor::Clock::now());
    while (!editor.receive()) {
      frames_.acquire();
    }
  }

  // These do the same to the editor, and to a list of each generation up to the present.
  static void flip(Editor& editor, Cell cell, std::vector<Pattern>& way) {
    editor.flip(cell);
    way.back() = way.back() ^ Pattern(std::vector{cell});
  }

  void go_to(Editor& editor, int generation, std::vector<Pattern>& way) {
    editor.go_to(generation);
    show_next_frame(editor);
    while (std::ssize(way) <= generation) {
      way.emplace_back(oracle(way.back(), 1));
    }
    way.resize(generation + 1);
  }

 private:
  std::counting_semaphore<> frames_{0};
};

TEST_F(EditorWithFrames, AbandonsWithdrawnFramesAndStaysExact) {
  Editor editor = editor_of(Pattern(Soup{64, 64}).with_edges(Edges::wrap), {Engine::dense});
  for (int round = 0; round < 6; ++round) {
    editor.step(Integer(1) << 60);
    editor.tick(Editor::Clock::now());
    round % 2 == 0 ? editor.pause() : editor.draw_line({0, round}, {9, round}, true);
    const Pattern before = editor.pattern();
    const std::uint64_t revision = editor.revision();
    editor.step(round + 1);
    show_next_frame(editor);
    EXPECT_EQ(editor.pattern().cells(), oracle(before, round + 1));
    EXPECT_NE(editor.revision(), revision);
  }
}

TEST_F(EditorWithFrames, AFailedFramePausesAndKeepsThePattern) {
  Editor editor = editor_of(builtin("glider"));
  editor.change_speed(INT_MAX);
  editor.step(editor.stride() + 1);
  EXPECT_THROW(show_next_frame(editor), LimitError);
  EXPECT_FALSE(editor.tick(Editor::Clock::now()));
  EXPECT_TRUE(editor.pattern() == builtin("glider"));
  EXPECT_THROW(editor.step(-1), InputError);
}

TEST_F(EditorWithFrames, TheSpeedIsTheLogarithmOfThePace) {
  Editor editor = editor_of(Pattern());
  editor.change_speed(INT_MIN);
  for (int speed = 0; speed < 12; ++speed, editor.change_speed(1)) {
    EXPECT_EQ(editor.speed(), speed);
    EXPECT_EQ(editor.stride() * editor.frames_per_second(), 1 << speed);
    EXPECT_LE(editor.frames_per_second(), 32);
  }
}

TEST(MatchBounds, FollowThePhaseAndTheOrientation) {
  const Pattern needle =
      builtin("beacon").with_cells(std::vector<Cell>{{9, 0}, {9, 1}, {9, 2}}, true);
  const Pattern other = evolve(needle).transformed(Transform::rotate_90).translated(0, 50);
  const std::vector<Bounds> expected{*needle.bounds(), *other.bounds()};
  EXPECT_TRUE(match_bounds(needle, (needle | other).find(needle)) == expected);
}

TEST_F(EditorWithFrames, EditsOfTheFirstGenerationSurviveARewind) {
  Editor editor = editor_of(Pattern().with_rule("B3/S23:P9,9"));
  editor.draw_line({-1, 0}, {1, 0}, true);
  EXPECT_THROW(editor.draw_line({0, 2}, {9, 2}, true), InputError);
  EXPECT_FALSE(editor.rewind_drops_edits());
  editor.step(1);
  show_next_frame(editor);
  EXPECT_FALSE(editor.flip({0, 1}));
  EXPECT_TRUE(editor.rewind_drops_edits());
  editor.rewind();
  EXPECT_EQ(editor.pattern().cells(), (std::vector<Cell>{{-1, 0}, {0, 0}, {1, 0}}));
  EXPECT_TRUE(editor.has_unsaved_edits());
}

// The model keeps every generation on the way here, and a copy of them all for each change.
TEST_F(EditorWithFrames, StepsBackAndUndoesAsAPlainModelDoes) {
  Dice dice(19);
  std::vector<Pattern> way{dice.soup(12, 12)};
  std::vector<std::vector<Pattern>> earlier;
  std::vector<std::vector<Pattern>> later;
  Editor editor = editor_of(way.front());
  bool is_running = false;
  for (int turn = 0; turn < 400; ++turn) {
    const int choice = dice.roll(0, 9);
    const int target = std::max<int>(0, static_cast<int>(way.size()) + dice.roll(-6, 5));
    if (choice < 2) {
      auto& from = choice == 0 ? earlier : later;
      choice == 0 ? editor.undo() : editor.redo();
      if (!from.empty()) {
        (choice == 0 ? later : earlier).push_back(std::exchange(way, from.back()));
        from.pop_back();
        is_running = false;
      }
    } else if (choice < 4 || target + 1 != std::ssize(way)) {
      if (!std::exchange(is_running, choice >= 4) || choice < 4) {
        earlier.push_back(way);
        later.clear();
      }
      choice < 4 ? flip(editor, {dice.roll(0, 11), dice.roll(0, 11)}, way)
                 : go_to(editor, target, way);
    }
    ASSERT_TRUE(editor.pattern() == way.back()) << turn;
    ASSERT_TRUE(editor.can_undo() == !earlier.empty() && editor.can_redo() == !later.empty())
        << turn;
  }
}

TEST_F(EditorWithFrames, AStepBackThatIsGivenUpKeepsTheEdit) {
  Editor editor = editor_of(builtin("blinker"));
  editor.step(4);
  show_next_frame(editor);
  editor.flip({1, 1});
  const Pattern edited = editor.pattern();
  editor.step_back(3);
  editor.pause();
  editor.step(2);
  show_next_frame(editor);
  EXPECT_EQ(editor.pattern().cells(), oracle(edited, 2));
  EXPECT_THROW(editor.go_to(-1), InputError);
}

TEST(Editor, AStrokeIsOneChange) {
  Editor editor(Pattern(), {}, {});
  editor.flip({0, 0});
  editor.draw_line({0, 0}, {4, 0}, 1);
  editor.draw_line({4, 0}, {4, 4}, 1);
  editor.flip({4, 4});
  editor.undo();
  EXPECT_EQ(editor.pattern().population(), 9);
  editor.undo();
  EXPECT_TRUE(editor.pattern().empty() && !editor.can_undo() && !editor.has_unsaved_edits());
}

TEST(Editor, ASelectionFloatsOverWhatItPasses) {
  const Pattern start = builtin("lwss") | builtin("block").translated(11, 1);
  Editor editor(start, {}, {});
  EXPECT_THROW(editor.erase_selection(), InputError);
  editor.select(builtin("lwss").bounds());
  editor.move_selection(10, 0);
  for (int turn = 0; turn < 4; ++turn) {
    editor.transform_selection(Transform::rotate_90);
  }
  EXPECT_TRUE(editor.selected() == builtin("lwss"));
  editor.move_selection(-10, 0);
  EXPECT_TRUE(editor.pattern() == start);
}

TEST(Editor, PastesStatesAndKeepsToTheGrid) {
  Editor editor(parse("x = 3, y = 1, rule = WireWorld:T8,8\n3C!"), {}, {});
  const Pattern before = editor.pattern();
  EXPECT_THROW(editor.paste(builtin("gosper-gun"), 0, 0), InputError);
  EXPECT_TRUE(editor.pattern() == before && !editor.can_undo());
  editor.paste(parse("x = 1, y = 1, rule = WireWorld\nB!"), 0, 0);
  EXPECT_EQ(editor.pattern().board({0, 0, 1, 1}).cells[0][0], 2);
  EXPECT_THROW(editor.set_rule(Rule(), Topology()), InputError);
  editor.select(Bounds{-99, -99, 200, 200});
  editor.fill_selection(1, 0);
  EXPECT_EQ(editor.pattern().population(), 64);
}

TEST(Editor, HistoryKeepsToTheMemoryLimit) {
  Editor editor(Pattern(), {.memory_bytes = 16U << 20U}, {});
  editor.select(Bounds{0, 0, 2048, 2048});
  for (int seed = 0; seed < 12; ++seed) {
    editor.fill_selection(0.5, seed);
  }
  int undone = 0;
  for (; editor.can_undo(); ++undone) {
    editor.undo();
  }
  // Each has over half a MiB of cells, and they may have 4 MiB.
  EXPECT_TRUE(undone >= 1 && undone <= 8) << undone;
  EXPECT_TRUE(editor.pattern() == Pattern(Soup{2048, 2048, static_cast<unsigned>(11 - undone)}));
}

TEST(Forecast, AgreesWithTheOracleUpToTheEdges) {
  using enum Forecast::Fate;
  Dice dice(4);
  for (const char* rule :
       {"B3/S23", "B3/S23:T9,8", "B36/S125:P9,8", "B2/S34H:K9*,8", "B2-a/S12:T0,8"}) {
    const Pattern pattern = dice.soup(9, 8).with_rule(rule);
    const Matrix<Forecast> cells = forecast(pattern, {-12, -12, 24, 24});
    std::vector<Cell> next;
    for (int index = 0; index < 24 * 24; ++index) {
      if (const Forecast::Fate fate = cells.data()[index].fate; fate == survives || fate == born) {
        next.push_back({index % 24 - 12, index / 24 - 12});
      }
    }
    EXPECT_EQ(next, oracle(pattern, 1)) << rule;
  }
  const Matrix<Forecast> plus = forecast(parse("bo$3o$bo2$o!"), {0, 0, 3, 5});
  EXPECT_TRUE(plus[1][1].fate == overpopulated && plus[1][1].neighbors == 4);
  EXPECT_TRUE(plus[4][0].fate == underpopulated && plus[3][0].neighbors == 2);
  EXPECT_THROW((void)forecast(Pattern().with_rule("B0/S8"), {0, 0, 1, 1}), InputError);
}

TEST(Forecast, ItsLegendSaysOnlyWhatTheRuleDoes) {
  using Lines = std::vector<std::string>;
  EXPECT_EQ(forecast_legend(Rule()),
            (Lines{"Each number counts live neighbours.", "Dies: too few neighbours (0 or 1)",
                   "Survives (2 or 3)", "Dies: too many neighbours (4 to 8)", "Is born (3)", ""}));
  EXPECT_EQ(forecast_legend(Rule("B2/SV")),
            (Lines{"Each number counts live neighbours, of the 4 that this rule sees.", "", "", "",
                   "Is born (2)", "Dies (0 to 4)"}));
  EXPECT_EQ(forecast_legend(Rule("B3/S02-a468"))[5], "Dies (1, 3, 5 or 7; some arrangements of 2)");
}

TEST_F(EditorWithFrames, OpensAtALaterGenerationAndCanGoBackFromIt) {
  const Pattern acorn = builtin("acorn");
  Editor editor = editor_of({});
  EXPECT_THROW(editor.open(acorn, acorn), InputError);
  EXPECT_THROW(editor.open(acorn, evolve(acorn.with_rule("B36/S23"), 9)), InputError);
  editor.open(acorn, evolve(acorn, 9));
  EXPECT_TRUE(editor.pattern().generation() == 9 && editor.last_edit() == acorn);
  editor.flip({30, 30});
  const std::uint64_t edited = editor.last_edit_revision();
  editor.step(1);
  show_next_frame(editor);
  EXPECT_TRUE(editor.last_edit_revision() == edited && editor.last_edit().generation() == 9);
  editor.go_to(5);
  show_next_frame(editor);
  EXPECT_EQ(editor.pattern().cells(), oracle(acorn, 5));
  EXPECT_TRUE(editor.last_edit_revision() != edited && editor.last_edit() == acorn);
}

TEST(Editor, ALineKeepsToTheMemoryLimit) {
  Editor editor(Pattern(), {.memory_bytes = 16U << 20U}, [] {});
  EXPECT_THROW(editor.draw_line({0, 0}, {5'000'000, 0}, true), LimitError);
  EXPECT_TRUE(editor.pattern().empty());
}

}  // namespace
}  // namespace vivace::testing
