#include <semaphore>

#include "support/oracle.hpp"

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

TEST(Editor, ALineKeepsToTheMemoryLimit) {
  Editor editor(Pattern(), {.memory_bytes = 16U << 20U}, [] {});
  EXPECT_THROW(editor.draw_line({0, 0}, {5'000'000, 0}, true), LimitError);
  EXPECT_TRUE(editor.pattern().empty());
}

}  // namespace
}  // namespace vivace::testing
