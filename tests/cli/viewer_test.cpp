// The state of `vivace play`, without a terminal.
#include "play/viewer.hpp"

#include <unistd.h>

#include <filesystem>
#include <semaphore>

#include "play/frame.hpp"
#include "support/oracle.hpp"

namespace vivace::cli::play {
namespace {

using Action = Mouse::Action;
using Clock = Editor::Clock;
using Cells = std::vector<Cell>;

std::counting_semaphore<> frames(0);

Viewer viewer_of(const Pattern& pattern, TerminalSize screen = {80, 24}) {
  return {Editor(pattern, {}, [] { frames.release(); }), screen, "", {}};
}

void type(Viewer& viewer, std::string_view keys) {
  for (const unsigned char key : keys) {
    viewer.handle(Key{key});
  }
}

/// Shows the frame that is due.
void advance(Viewer& viewer, Clock::time_point now = Clock::now()) {
  const std::uint64_t revision = viewer.editor().revision();
  viewer.tick(now);
  while (viewer.editor().revision() == revision && !viewer.message().is_error) {
    frames.acquire();
    viewer.receive();
  }
}

std::string text_of(const Frame& frame) {
  std::string text;
  for (const TextRun& run : frame) {
    text += (run.place.column == 0 && !text.empty() ? "\n" : "") + run.text;
  }
  return text;
}

bool says(const Viewer& viewer, std::string_view words) {
  return text_of(draw_controls(viewer)).find(words) != std::string::npos;
}

TEST(Viewer, DrawsCellsAtEveryScale) {
  const Pattern glider(Cells{{1, 1}, {2, 2}, {0, 3}, {1, 3}, {2, 3}});
  const std::vector<std::tuple<int, TerminalSize, std::string>> cases{
      {scale::blocks, {6, 3}, "· ██· \n· · ██\n██████"},
      {scale::half_blocks, {3, 3}, "   \n ▀▄\n▀▀▀"},
      {scale::braille, {3, 2}, "   \n ⠬⠆"},
      {scale::braille + 1, {2, 2}, "  \n ⠛"},
      {scale::braille + 100, {2, 2}, "  \n ⠁"}};
  for (const auto& [scale, size, picture] : cases) {
    Camera camera;
    camera.resize(size);
    camera.fit({0, 1, 3, 3}, scale);
    EXPECT_EQ(camera.scale(), scale);
    EXPECT_EQ(text_of(draw_board(glider, camera, {})), picture) << scale;
  }
}

TEST(Viewer, ShadesWhatLiesBeyondTheGrid) {
  const Viewer viewer = viewer_of(Pattern().with_rule("B3/S23:T2,1"), {8, 5});
  EXPECT_EQ(text_of(draw_board(viewer.pattern(), viewer.camera(), {})),
            "░░░░░░░░\n░░· · ░░\n░░░░░░░░");
}

TEST(Viewer, FitsAndDrawsOnAnyScreen) {
  Universe gun(builtin("gosper-gun"));
  gun.advance(Integer(1) << 100);
  for (const TerminalSize screen : {TerminalSize{1, 1}, {5, 6}, {81, 25}}) {
    Viewer viewer = viewer_of(gun.pattern(), screen);
    EXPECT_EQ(viewer.camera().shows(*gun.pattern().bounds()), screen.rows > 1);
    for (const char* keys : {"", "d", "+", "?", "?s"}) {
      type(viewer, keys);
      EXPECT_EQ(Painter().draw(viewer).front().place, Place{});
    }
  }
  Viewer viewer = viewer_of(gun.pattern());
  EXPECT_TRUE(says(viewer, "Gen 1.267e30"));
  type(viewer, "d\n");
  EXPECT_TRUE(says(viewer, "cannot draw"));
}

TEST(Viewer, ZoomsAboutThePointerAndPans) {
  Viewer viewer = viewer_of(Pattern());
  const Camera first = viewer.camera();
  viewer.handle(Mouse{Action::wheel_up, {8, 3}});
  EXPECT_EQ(viewer.camera().scale(), scale::big);
  EXPECT_EQ(viewer.camera().cell_at({8, 3}), first.cell_at({8, 3}));
  type(viewer, "fLk");
  EXPECT_EQ(viewer.camera().cell_at({40, 11}), (Point{16, -2}));
  viewer.handle(Mouse{Action::other_press, {40, 11}});
  viewer.handle(Mouse{Action::drag, {10, 4}});
  EXPECT_EQ(viewer.camera().cell_at({10, 4}), (Point{16, -2}));
  EXPECT_FALSE(viewer.has_unsaved_edits());
}

TEST(Viewer, PacesFramesAndSleepsWhenPaused) {
  Viewer viewer = viewer_of(builtin("glider"));
  const Clock::time_point now = Clock::now();
  EXPECT_FALSE(viewer.tick(now));
  type(viewer, "[[[[[[ ");
  advance(viewer, now);
  EXPECT_EQ(viewer.tick(now), now + std::chrono::seconds(1));

  type(viewer, "}}}}}F");
  advance(viewer, now + std::chrono::seconds(1));
  EXPECT_TRUE(says(viewer, "Playing  Gen 34,359,738,369  Pop 5  2^35 gen/frame  B3/S23"));
  EXPECT_TRUE(viewer.camera().shows(*viewer.pattern().bounds()));

  viewer.tick(now + std::chrono::seconds(2));
  viewer.tick(now + std::chrono::seconds(3));
  EXPECT_TRUE(says(viewer, "Working"));
  type(viewer, " ");
  EXPECT_FALSE(viewer.tick(now + std::chrono::seconds(4)));
  viewer.receive();
  EXPECT_TRUE(says(viewer, "Paused   Gen 34,359,738,369"));
}

TEST(Viewer, TakesEveryStepAndRewinds) {
  Viewer viewer = viewer_of(builtin("acorn"));
  type(viewer, "n");
  viewer.tick(Clock::now());
  type(viewer, "nn]]]\t");
  advance(viewer);
  advance(viewer);
  EXPECT_EQ(viewer.pattern().cells(), testing::oracle(builtin("acorn"), 7));
  type(viewer, "r");
  EXPECT_TRUE(viewer.pattern() == builtin("acorn"));
  type(viewer, std::string(501, '}') + "\t\t");
  advance(viewer);
  EXPECT_TRUE(says(viewer, "Paused") && says(viewer, "at most 2^4000"));
}

TEST(Viewer, DrawsWithMouseAndKeys) {
  Viewer viewer = viewer_of(Pattern().with_rule("B3/S23:P20,20"));
  viewer.handle(Mouse{Action::press, {40, 11}});
  viewer.handle(Mouse{Action::drag, {47, 8}});
  viewer.handle(Mouse{Action::release, {47, 8}});
  viewer.handle(Mouse{Action::drag, {50, 8}});
  EXPECT_EQ(viewer.pattern().cells(), (Cells{{3, -3}, {2, -2}, {1, -1}, {0, 0}}));
  viewer.handle(Mouse{Action::press, {42, 10}});
  viewer.handle(Mouse{Action::drag, {44, 9}});
  type(viewer, "d\nHj\nH\n");
  EXPECT_EQ(viewer.pattern().cells(), (Cells{{3, -3}, {-8, 1}}));
  EXPECT_TRUE(says(viewer, "(-16, 1) is outside the grid"));
}

TEST(Viewer, AsksBeforeDroppingEdits) {
  Viewer viewer = viewer_of(builtin("glider"));
  type(viewer, "dK\nn");
  const Pattern drawn = viewer.pattern();
  advance(viewer);
  type(viewer, "\nrn");
  EXPECT_EQ(viewer.pattern().generation(), 1);
  type(viewer, "ry");
  EXPECT_TRUE(viewer.pattern() == drawn);
  type(viewer, "qq\x03");
  EXPECT_FALSE(viewer.exit_status());
  type(viewer, "y");
  EXPECT_EQ(viewer.exit_status(), 130);
}

TEST(Viewer, SavesAndAsksBeforeReplacing) {
  const std::string stem = ::testing::TempDir() + "viewer-" + std::to_string(getpid());
  save(builtin("acorn"), stem + ".rle");
  Viewer viewer = viewer_of(Pattern());
  type(viewer, "d\ns" + stem + "\n");
  EXPECT_TRUE(says(viewer, "names no format") && viewer.has_unsaved_edits());
  type(viewer, "sé\x7f.rle\nn");
  EXPECT_EQ(load(stem + ".rle").population(), 7);
  type(viewer, "\nyq");
  EXPECT_TRUE(load(stem + ".rle") == viewer.pattern());
  EXPECT_EQ(viewer.exit_status(), 0);
  std::filesystem::remove(stem + ".rle");
}

TEST(Viewer, PastedTextIsNoKeys) {
  Viewer viewer = viewer_of(builtin("glider"));
  viewer.handle(Paste{"x = 3, y = 3 d q"});
  EXPECT_TRUE(says(viewer, "the pasted text") && !viewer.editor().is_playing());
  type(viewer, "s");
  viewer.handle(Paste{"-pasted"});
  EXPECT_TRUE(says(viewer, "-pasted"));
}

TEST(Viewer, PastesStepsBackAndUndoes) {
  Viewer viewer = viewer_of(Pattern());
  viewer.handle(Paste{"x = 3, y = 3\rbo$2bo$3o!\r"});
  const Pattern pasted = viewer.pattern();
  EXPECT_EQ(pasted.digest(), builtin("glider").digest());
  type(viewer, "nnn");
  advance(viewer);
  type(viewer, "b");
  advance(viewer);
  EXPECT_TRUE(viewer.pattern() == evolve(pasted, 2));
  type(viewer, "uu");
  EXPECT_TRUE(viewer.pattern().empty());
  type(viewer, "U");
  EXPECT_TRUE(viewer.pattern() == pasted);
}

}  // namespace
}  // namespace vivace::cli::play
