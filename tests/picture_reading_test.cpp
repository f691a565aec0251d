// Pictures as input: our own, and those of other programs.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <tuple>
#include <vector>

#include "vivace/io.hpp"
#include "vivace/render.hpp"
#include "vivace/universe.hpp"

namespace vivace {
namespace {

std::string complaint_about(const std::string& picture, const LoadOptions& options = {}) try {
  std::ignore = parse(picture, options);
  return "no error";
} catch (const InputError& error) {
  return error.what();
}

/// A Netpbm picture in text, from rows in which `#` is black. Each is `scale` pixels a side.
std::string netpbm_of(int kind, const std::vector<std::string>& rows, std::size_t scale = 1) {
  std::string text = fmt::format("P{}\n{} {}\n{}", kind, rows[0].size() * scale,
                                 rows.size() * scale, kind == 1 ? "" : "1\n");
  for (std::size_t y = 0; y < rows.size() * scale; ++y) {
    for (std::size_t x = 0; x < rows[0].size() * scale; ++x) {
      text += (rows[y / scale][x / scale] == '#') == (kind == 1) ? "1 " : "0 ";
    }
  }
  return text;
}

std::string without_our_chunk(std::string png) {
  png.at(png.find("viVC")) = 'w';  // Then it is somebody else's, and damaged.
  return png;
}

TEST(OwnPicture, ReadsBackHoweverItWasDrawn) {
  std::vector<Pattern> patterns{
      Pattern(),
      builtin("glider").translated(Integer(1) << 80, -7).with_rule("B36/S23"),
      evolve(builtin("glider").with_rule("B03/S23"), 1),
      parse("x = 3, y = 1, rule = /2/256\nAyNyO!"),
      parse("x = 4, y = 1, rule = LifeHistory\nABCD!"),
      builtin("glider").with_rule("B3/S23:T9000,9000")};
  for (const double density : {0.0, 0.5, 0.8, 1.0}) {
    patterns.push_back(Pattern(Soup{13, 7, 1, density}).with_edges(Edges::dead));
    patterns.push_back(Pattern(Soup{1, 9, 2, density}).with_edges(Edges::wrap));
  }
  for (const Pattern& pattern : patterns) {
    for (const PictureOptions& options : std::vector<PictureOptions>{
             {},
             {.cell_pixels = 1},
             {.cell_pixels = 2, .theme = Theme::light, .caption = "{population} cells"},
             {.size = PictureSize{101, 77}, .grid_lines = false, .changes = true}}) {
      const Notice fail = [](std::string_view message) { ADD_FAILURE() << message; };
      const Pattern copy = parse(to_png(pattern, options), {.notice = fail});
      EXPECT_EQ(copy, pattern) << to_string(pattern);
      EXPECT_EQ(copy.generation(), pattern.generation());
    }
  }
}

TEST(OwnPicture, HoldsOnlyWhatItShows) {
  const Pattern soup = Pattern(Soup{2'000'000, 2'000'000}).with_metadata({.name = "private"});
  const Bounds region{-3, 50, 20, 10};
  const Pattern copy = parse(to_png(soup, {.region = region}));
  EXPECT_EQ(copy.board().cells, soup.board(region).cells);
  EXPECT_EQ(copy.metadata(), Metadata());
  const Pattern block = builtin("block");
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "several cells to a pixel",
                      complaint_about(to_png(block | block.translated(5000, 0))));
}

TEST(OwnPicture, IsKnownByItsColoursOnceEdited) {
  for (const Theme theme : {Theme::dark, Theme::light}) {
    for (const double density : {0.1, 0.5, 0.9, 1.0}) {
      const Pattern board = Pattern(Soup{13, 7, 1, density}).with_edges(Edges::dead);
      EXPECT_EQ(parse(without_our_chunk(to_png(board, {.cell_pixels = 1, .theme = theme}))), board);
    }
  }
}

TEST(OtherPicture, NeedsAPlainGround) {
  const std::vector<std::string> sparse{"#....", ".#..#", "..#.."};
  const std::vector<std::string> rimmed{"......", ".####.", ".#.##.", ".####.", "......"};
  const std::vector<std::string> inverse{".####", "#.##.", "##.##"};
  const std::vector<std::string> even{"#.#.#", ".#..#", "#.#.."};
  for (const int kind : {1, 2}) {
    EXPECT_EQ(parse(netpbm_of(kind, sparse)).population(), 4);
    EXPECT_EQ(parse(netpbm_of(kind, rimmed)).population(), 11);
    EXPECT_EQ(parse(netpbm_of(kind, inverse), {.alive = "dark"}).population(), 11);
    EXPECT_EQ(parse(netpbm_of(kind, inverse), {.alive = "light"}).population(), 4);
    EXPECT_EQ(parse(netpbm_of(kind, {"##"}), {.alive = "dark"}).population(), 2);
    EXPECT_EQ(parse(netpbm_of(kind, {"##"}), {.alive = "light"}).population(), 0);
  }
  // In PBM black is alive by custom, unless it looks like the ground.
  EXPECT_EQ(parse(netpbm_of(1, even)).population(), 7);
  EXPECT_EQ(parse(netpbm_of(1, {".."})).population(), 0);
  EXPECT_EQ(parse(netpbm_of(2, inverse)).population(), 4);
  for (const std::string& picture :
       {netpbm_of(1, inverse), netpbm_of(2, even), netpbm_of(1, {"##"}), netpbm_of(2, {".."}),
        std::string("P4 8 1\n\xfe")}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring,
                        "the option 'alive=dark' or the option 'alive=light'",
                        complaint_about(picture));
  }
  EXPECT_EQ(parse("P4 8 1\n\xfe", {.alive = "white"}).population(), 1);
  EXPECT_EQ(parse("P4\n# rule B3/S23\n8 1\n\xfe").population(), 7);
}

TEST(OtherPicture, IsNotTakenForCellsIfEnlarged) {
  const std::vector<std::string> glider{".....", "..#..", "...#.", ".###.", "....."};
  for (const std::size_t scale : {2, 3, 12}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "solid squares",
                        complaint_about(netpbm_of(2, glider, scale), {.alive = "dark"}));
  }
  EXPECT_EQ(parse(netpbm_of(2, {".....", ".#.#.", "....."}, 2)).population(), 8);
  EXPECT_EQ(parse(netpbm_of(2, {"...", ".#.", "..."}, 4)).population(), 16);
}

}  // namespace
}  // namespace vivace
