#include "vivace/render.hpp"
#include "vivace/history.hpp"

#include <gif_lib.h>
#include <gtest/gtest.h>
#include <png.h>

#include <cmath>
#include <fstream>
#include <sstream>

#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using Image = Matrix<std::uint32_t>;  // Of 0xRRGGBB.

constexpr std::uint32_t dead = 0x0d1420;
constexpr std::uint32_t alive = 0x5eead4;
constexpr std::uint32_t dying = 0xf59e4b;
constexpr std::uint32_t born = 0x27477a;
constexpr std::uint32_t grid_line = 0x19232f;
constexpr std::uint32_t border = 0x05080d;

Image still(const Pattern& pattern, const PictureOptions& options = {}) {
  const std::string bytes = to_png(pattern, options);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  EXPECT_TRUE(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  png.format = PNG_FORMAT_RGB;
  std::vector<std::uint8_t> rgb(PNG_IMAGE_SIZE(png));
  EXPECT_TRUE(png_image_finish_read(&png, nullptr, rgb.data(), 0, nullptr));
  Image image(png.height, png.width);
  for (std::size_t pixel = 0; pixel < rgb.size() / 3; ++pixel) {
    image.data()[pixel] = rgb[3 * pixel] << 16 | rgb[3 * pixel + 1] << 8 | rgb[3 * pixel + 2];
  }
  return image;
}

void overlay(const SavedImage& part, const ColorMapObject& palette, int clear, Image& screen) {
  const GifImageDesc& place = part.ImageDesc;
  for (int pixel = 0; pixel < place.Width * place.Height; ++pixel) {
    if (part.RasterBits[pixel] != clear) {
      const auto [red, green, blue] = palette.Colors[part.RasterBits[pixel]];
      screen[place.Top + pixel / place.Width][place.Left + pixel % place.Width] =
          red << 16 | green << 8 | blue;
    }
  }
}

/// What a viewer shows in each tenth of a second, however the encoder merged equal frames.
std::vector<Image> film(const auto& pattern, const AnimationOptions& options = {}) {
  std::stringstream stream;
  EXPECT_TRUE(write_gif(pattern, stream, options));
  const auto read = [](GifFileType* file, GifByteType* bytes, int size) {
    auto& source = *static_cast<std::stringstream*>(file->UserData);
    return static_cast<int>(source.read(reinterpret_cast<char*>(bytes), size).gcount());
  };
  GifFileType* gif = DGifOpen(&stream, read, nullptr);
  EXPECT_EQ(DGifSlurp(gif), GIF_OK);
  Image screen(gif->SHeight, gif->SWidth);
  std::vector<Image> frames;
  for (int index = 0; index < gif->ImageCount; ++index) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, index, &control);
    overlay(gif->SavedImages[index], *gif->SColorMap, control.TransparentColor, screen);
    frames.insert(frames.end(), control.DelayTime / 10, screen);
  }
  DGifCloseFile(gif, nullptr);
  return frames;
}

Pattern after(const Pattern& pattern, const Integer& generations) {
  Universe universe(pattern);
  universe.advance(generations);
  return universe.pattern();
}

std::ptrdiff_t count(const Image& image, std::uint32_t color) {
  return std::count(image.data(), image.data() + image.rows() * image.columns(), color);
}

Matrix<float> counted_densities(const Pattern& pattern, const Viewport& view) {
  Matrix<float> expected(view.rows, view.columns);
  const auto shift = static_cast<unsigned>(view.zoom_out);
  for (const auto [x, y] : pattern.cells()) {
    const Integer column = (Integer(x) >> shift) - (view.x >> shift);
    const Integer row = (Integer(y - 1) >> shift) - (Integer(view.y - 1) >> shift);
    if (column >= 0 && column < view.columns && row >= 0 && row < view.rows) {
      expected[to_uint64(row)][to_uint64(column)] += std::ldexp(1.0F, -2 * view.zoom_out);
    }
  }
  return expected;
}

TEST(Densities, AreTheShareOfLiveCells) {
  Dice dice(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Pattern soup = dice.soup(dice.roll(1, 100), dice.roll(1, 100));
    const int zoom_out = trial % 10 == 9 ? 50 : trial % 10;
    const int reach = 2 << std::min(zoom_out, 20);
    const Viewport view{dice.roll(-reach - 40, 20), dice.roll(-reach - 40, 20),
                        static_cast<std::size_t>(dice.roll(0, 70)),
                        static_cast<std::size_t>(dice.roll(0, 70)), zoom_out};
    for (const Pattern& pattern : {soup, soup.with_edges(Edges::wrap),
                                   moved(soup, dice.roll(-90, 30), dice.roll(-90, 30))}) {
      ASSERT_EQ(densities(pattern, view), counted_densities(pattern, view)) << trial;
    }
  }
}

TEST(Densities, NeverRoundALiveCellAway) {
  const Integer far = Integer(1) << 1000;
  const Pattern glider = after(builtin("glider"), 4 * far + 40);
  for (const int zoom_out : {7, 500, 1000, 1001, 1002, 3000}) {
    const Matrix<float> samples = densities(glider, {far + 10, far + 10, 2, 1, zoom_out});
    EXPECT_GT(samples[0][0], 0) << zoom_out;
    EXPECT_EQ(samples[0][1], 0) << zoom_out;
  }
}

TEST(Png, ShowsEachCellAndItsChange) {
  const Pattern soup = Dice(2).soup(20, 14);
  const Bounds region{-3, 2, 17, 15};
  const auto now = soup.board(region).cells;
  const auto next = placed_like(soup, oracle(soup, 1)).board(region).cells;
  for (const bool changes : {false, true}) {
    const Image image = still(soup, {.region = region, .cell_pixels = 6, .changes = changes});
    Image expected(15 * 6, 17 * 6);
    for (std::size_t y = 0; y < expected.rows(); ++y) {
      for (std::size_t x = 0; x < expected.columns(); ++x) {
        const std::array inks{dead, dying, born, alive};
        const int change = now[y / 6][x / 6] + 2 * (changes ? next : now)[y / 6][x / 6];
        expected[y][x] = x % 6 == 0 || y % 6 == 0 ? grid_line : inks[change];
      }
    }
    EXPECT_EQ(image, expected);
  }
}

TEST(Png, HasTheSizeAskedForAndEveryCell) {
  const Pattern pulsar = builtin("pulsar");  // 48 cells, 17 across with the margin.
  const Image wide = still(pulsar, {.size = {{301, 70}}});
  EXPECT_EQ(std::pair(wide.columns(), wide.rows()), std::pair(std::size_t{301}, std::size_t{70}));
  EXPECT_EQ(count(wide, alive), 48 * 4 * 4);
  EXPECT_EQ(count(wide, border), 0);

  const Image grid = still(pulsar.with_rule("B3/S23:T20,30"), {.size = {{100, 60}}});
  EXPECT_EQ(count(grid, alive), 48 * 2 * 2);
  EXPECT_EQ(count(grid, border), 100 * 60 - 40 * 60);

  EXPECT_EQ(still(pulsar, {.size = {{1, 1}}}).rows(), 1);
  EXPECT_EQ(count(still(Pattern()), alive), 0);
  EXPECT_EQ(still(pulsar, {.theme = Theme::light, .grid_lines = false})[0][0], 0xffffff);
}

TEST(Png, ShadesAVastPatternByDensity) {
  const Image image = still(after(builtin("gosper-gun"), Integer(1) << 200));
  EXPECT_LE(image.columns(), 800);
  // The stream of gliders is a diagonal that spans all but the margin.
  std::size_t lit_rows = 0;
  for (std::size_t y = 0; y < image.rows(); ++y) {
    const auto lit = std::ranges::find_if(image[y], [](auto color) { return color != dead; });
    if (lit != image[y].end()) {
      ++lit_rows;
      EXPECT_NEAR(lit - image[y].begin(), y, 2);
    }
  }
  EXPECT_GT(lit_rows, image.rows() * 9 / 10);

  const std::vector<Cell> cells{{0, 1}, {2, 1}, {3, 2}, {4, 1}, {5, 1}, {4, 2}, {5, 2}};
  const Image ramp = still(Pattern(cells), {.region = {{0, 1, 8, 2}}, .size = {{4, 1}}});
  const auto green = [&](int x) { return ramp[0][x] >> 8U & 0xFFU; };
  EXPECT_TRUE(ramp[0][3] == dead && green(3) < green(0) && green(0) < green(1) &&
              green(1) < green(2));
}

TEST(Gif, FramesAreTheGenerations) {
  const Pattern soup = Dice(3).soup(12, 12);
  const PictureOptions picture{.region = {{-8, -8, 28, 28}}, .cell_pixels = 5, .changes = true};
  std::vector<Image> expected;
  for (const int generation : {0, 3, 6, 9, 10}) {
    expected.push_back(still(placed_like(soup, oracle(soup, generation)), picture));
  }
  EXPECT_EQ(film(soup, {.picture = picture, .generations = 10, .every = 3}), expected);
}

TEST(Gif, HoldsEveryCellOfEveryFrame) {
  const Pattern start = builtin("r-pentomino");
  const auto frames = film(start, {.picture = {.cell_pixels = 1}, .generations = 150, .every = 10});
  ASSERT_EQ(frames.size(), 16);
  for (int index = 0; index < 16; ++index) {
    EXPECT_EQ(count(frames[index], alive), oracle(start, 10 * index).size());
  }
}

TEST(Gif, OfAPeriodicPatternIsOneSeamlessLoop) {
  const std::vector<std::tuple<const char*, int, std::size_t>> cases{{"block", 1, 1},
                                                                     {"pulsar", 1, 3},
                                                                     {"pentadecathlon", 6, 5},
                                                                     {"glider", 1, 4},
                                                                     {"lwss", 3, 4}};
  for (const auto& [name, step, length] : cases) {
    const auto frames = film(builtin(name), {.picture = {.cell_pixels = 4}, .every = step});
    ASSERT_EQ(frames.size(), length) << name;
    for (int index = 0; index < std::ssize(frames); ++index) {
      EXPECT_EQ(count(frames[index], alive), 16 * oracle(builtin(name), step * index).size());
    }
  }
  EXPECT_EQ(film(builtin("glider").with_rule("B3/S23:T8,6")).size(), 4 * 24);
  // A glider moves a cell in four frames, so a view that keeps up moves a quarter in each.
  const auto frames = film(builtin("glider"), {.picture = {.cell_pixels = 8}});
  for (std::size_t index = 0; index < frames.size(); ++index) {
    EXPECT_EQ(frames[index][8 - 2 * index][1], grid_line);
    EXPECT_EQ(frames[index][1][8 - 2 * index], grid_line);
  }
}

TEST(Pictures, RefuseWhatTheyCannotDrawAndKeepTheOldFile) {
  const std::string path = ::testing::TempDir() + "vivace-kept-picture";
  std::ofstream(path) << "old";
  const Pattern glider = builtin("glider");
  EXPECT_THROW(save_png(glider, path, {.size = {{8193, 1}}}), LimitError);
  EXPECT_THROW(save_png(glider, path, {.cell_pixels = 2000}), LimitError);
  EXPECT_THROW(save_png(glider, path, {.region = Bounds{}}), InputError);
  EXPECT_THROW(save_png(Pattern(Soup{1 << 30, 1 << 30}), path), LimitError);
  EXPECT_THROW(save_gif(glider, path, {.generations = 100'000, .every = 1}), LimitError);
  EXPECT_THROW(save_gif(glider, path, {.every = 0}), InputError);
  EXPECT_THROW(save_gif(glider, path, {.frames_per_second = 0}), InputError);
  std::stop_source source;
  EXPECT_FALSE(save_gif(glider, path, {.generations = 99'999, .every = 1},
                        {source.get_token(), [&](double) { source.request_stop(); }}));
  {
    History unfinished(path, History::Kind::csv);
    unfinished.record(glider);
    EXPECT_THROW(unfinished.record(glider), InputError);
  }
  EXPECT_EQ((std::stringstream() << std::ifstream(path).rdbuf()).str(), "old");
  std::filesystem::remove(path);
}

TEST(Render, ShowsABoardWholeAndLarge) {
  std::vector<std::vector<int>> board(4, std::vector<int>(8));
  board[3][6] = 1;
  for (const Pattern& pattern : {Pattern(board), Pattern(board).with_edges(Edges::wrap)}) {
    const Image image = still(pattern, {.grid_lines = false});
    ASSERT_TRUE(image.rows() == 160 && image.columns() == 320);
    EXPECT_TRUE(image[120][240] == alive && image[119][240] == dead && image[120][280] == dead);
  }
  std::vector<std::vector<bool>> vast(1600, std::vector<bool>(1600));
  vast[9][9] = true;
  EXPECT_GE(still(Pattern(vast).with_edges(Edges::dead)).columns(), 400U);
}

TEST(Render, AddsACaptionBelow) {
  const Pattern glider = builtin("glider").with_generation(42);
  const Image plain = still(glider);
  const Image captioned = still(glider, {.caption = "{generation}: {population}"});
  ASSERT_GT(captioned.rows(), plain.rows());
  EXPECT_TRUE(
      std::equal(plain.data(), plain.data() + plain.rows() * plain.columns(), captioned.data()));
  EXPECT_TRUE(captioned == still(glider, {.caption = "42: 5"}));
  EXPECT_FALSE(captioned == still(glider, {.caption = "42: 6"}));
  EXPECT_TRUE(still(glider, {.caption = "caf\xc3\xa9"}) == still(glider, {.caption = "caf\xff"}));
  EXPECT_GT(still(glider, {.caption = "a caption of several lines"}).rows(), captioned.rows());
  EXPECT_GT(still(glider, {.size = PictureSize{1, 1}, .caption = "ab"}).rows(), 1U);
  EXPECT_THROW((void)to_png(glider, {.caption = std::string(501, 'x')}), InputError);
}

TEST(Render, FilmsGivenFrames) {
  const Pattern torus = builtin("glider").with_topology(Topology::torus(9, 7));
  const std::vector frames{torus, evolve(torus, 5), evolve(torus, 6)};
  const PictureOptions options{.caption = "{generation}"};
  const std::vector<Image> images = film(frames, {.picture = options});
  ASSERT_EQ(images.size(), 3U);
  for (std::size_t index = 0; index < 3; ++index) {
    EXPECT_TRUE(images[index] == still(frames[index], options));
  }
  std::stringstream sink;
  EXPECT_THROW(write_gif(std::span<const Pattern>(), sink), InputError);
}

}  // namespace
}  // namespace vivace::testing
