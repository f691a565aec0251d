#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "support/atomic_file.hpp"
#include "support/files.hpp"
#include "vivace/io.hpp"

namespace vivace {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

constexpr const char* glider_rle = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

Pattern glider() {
  const std::vector<Cell> cells = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
  return Pattern(std::span<const Cell>(cells));
}

/// Whether `action` throws a `Fault` whose message has `part` in it.
template <class Fault>
::testing::AssertionResult fails(const std::string& part, auto action) {
  try {
    action();
  } catch (const Fault& error) {
    const std::string message = error.what();
    return ::testing::AssertionResult(message.find(part) != std::string::npos) << message;
  }
  return ::testing::AssertionFailure() << "nothing was thrown";
}

std::string notices_of(const std::string& text) {
  std::string notices;
  std::ignore = parse(text, {.notice = [&](std::string_view message) { notices += message; }});
  return notices;
}

TEST(Rle, ReadsAGliderHoweverItWasSaved) {
  for (const char* text : {
           glider_rle,
           "\xef\xbb\xbfx = 3, y = 3\r\nbo$2bo$3o!\r\n",
           "#C old Mac\rx=3,y=3\rbo$2bo\r$3o!",
           "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
           "\n  \n  #C indented\n  x = 3, y = 3\n  bo$\n  # between\n  2bo$ 3o !",
           "bo$2bo$3o!",
           "bz$2bo$xyz!",
           "[[ ZOOM 8 ]]\nbo$2bo$3o!",
           "#C a\n[[\nZOOM 8\n]]\n[[ GPS 5 ]] bo$2bo$3o!",
           "x = 3, y = 3\n[[ GPS 5 ]] bo$2bo$3o!\nx = 5 is where it ends up",
           "x = 1, y = 1\nbo$2bo$3o!",
           "x = 3, y = 3, rule = B3 / S23 bo$2bo$3o!",
           "x = 3, y = 3 bo$2bo$3o",
           "x\u00a0=\u00a03, y = 3, rule = b3/s23,\n\u00a0bo$2\nbo$3o!",
           "Bob!\nCode: Select all\n\nx = 3, y = 3\nbo$2bo$3o![[ ZOOM 8 ]]\nnice one",
           "[code]x = 3, y = 3\nbo$2bo$3o![/code]",
           "```rle\nbo$2bo$3o!\n```\n",
           "#C Andr\xe9\nx = 3, y = 3\n.A$2bx$3y!",
       }) {
    EXPECT_EQ(parse(text), glider()) << text;
  }
}

TEST(Rle, JoinsLineEndsAndCountsAcrossBuffers) {
  for (const std::size_t padding : {65'520, 65'521, 65'522, 65'523, 5'000'000}) {
    const std::string text = "x=12,y=1\r\n" + std::string(padding, ' ') + "  1\r\n2o\r\n";
    EXPECT_EQ(parse(text + "!").population(), 12);
    EXPECT_TRUE(fails<InputError>("text:4:", [&] { return parse(text + "?"); }));
  }
}

TEST(Rle, PlacesCellsAsGollyDoes) {
  const std::vector<std::pair<std::string, Cell>> cases = {
      {"x = 3, y = 2\n$2bo!", {2, 1}},
      {"#CXRLE Pos=-5,7\nx = 1, y = 1\no!", {-5, 7}},
      {"#C first\n#CXRLE Pos=-5,7\nx = 1, y = 1\no!", {0, 0}},
      {"x = 5, y = 3, rule = B3/S23:T10,7\no!", {-2, -1}},
      {"x = 0, y = 3, rule = B3/S23:T10,7\no!", {-5, -3}},
      {"x = 11, y = 3, rule = B3/S23:P10,7\no!", {-5, -3}},
      {"x = 50, y = 3, rule = B3/S23:T0,7\no!", {-25, -1}},
      {"#r B3/S23:T10,7\no!", {0, 0}},
      {"x = 5000000001, y = 1\n5000000000bo!", {5'000'000'000, 0}},
  };
  for (const auto& [text, cell] : cases) {
    EXPECT_EQ(parse(text).cells(), std::vector{cell}) << text;
  }
}

TEST(Rle, WritesWhatItRead) {
  for (const char* text : {
           glider_rle,
           "x = 0, y = 0, rule = B3/S23\n!\n",
           "#CXRLE Pos=0,0\nx = 1, y = 1, rule = B36/S23:T8,6\no!\n",
           "#CXRLE Pos=-1267650600228229401496703205376,7 Gen=99999999999999999999999\n"
           "#N Name\n#O Zo\xc3\xab\n#C one\n#C\n#C   two\n"
           "x = 300, y = 41, rule = B3/S23\n100o100b100o40$bo!\n",
       }) {
    EXPECT_EQ(to_string(parse(text)), text);
  }
}

TEST(Rle, KeepsCommentsAsText) {
  const Pattern pattern = glider().with_metadata({.name = "a\x1b[2J\r", .comments = {"b\n3o!"}});
  EXPECT_EQ(to_string(pattern), "#N a\\x1b[2J\\x0d\n#C b\n#C 3o!\n"s + glider_rle);
}

TEST(Rle, SaysWhatItDropped) {
  EXPECT_EQ(notices_of(glider_rle), "");
  EXPECT_EQ(notices_of("x = 2, y = 1\nbo"), "");
  for (const auto& [text, part] : std::vector<std::pair<std::string, std::string>>{
           {"x = 2, y = 1\no\n", "'!' is missing"},
           {"#P 5 5\nx = 1, y = 1\no!", "#P"},
           {glider_rle + std::string(glider_rle), "first of several"}}) {
    EXPECT_NE(notices_of(text).find(part), std::string::npos) << text;
  }
}

TEST(Rle, RoundTrips) {
  EXPECT_TRUE(rc::check([] {
    const std::int64_t reach = *rc::gen::element<std::int64_t>(4, 70, 1000, 1'000'000'000'000);
    const auto coordinate = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(-reach, reach));
    const auto cells =
        *rc::gen::container<std::vector<Cell>>(rc::gen::construct<Cell>(coordinate, coordinate));
    const Pattern pattern{std::span<const Cell>(cells)};
    RC_ASSERT(parse(to_string(pattern)) == pattern);
  }));
}

TEST(Formats, SoupsRoundTrip) {
  for (const std::int64_t width : {1, 31, 64, 65, 200}) {
    for (const double density : {0.0, 0.05, 0.5, 0.99, 1.0}) {
      const Pattern soup = Pattern(Soup{width, 70, 1, density}).with_edges(Edges::dead);
      EXPECT_EQ(parse(to_string(soup, {.form = Format::json})), soup);
      std::istringstream lines(to_string(soup));
      EXPECT_EQ(parse(lines.str()), soup);
      for (std::string line; std::getline(lines, line);) {
        EXPECT_LE(line.size(), 70U);
      }
    }
  }
}

TEST(Formats, ReadMatricesPastedFromPrograms) {
  for (const char* text :
       {"[[0 1 1]\n [1 0\n  0]]", "[[0. 1. 1.]\n [1. 0. 0.]]", "[[0., 1.e+00, 1.], [1., 0., 0.]]",
        "[[False  True  True]\n [ True False False]]", "[\n  [0, 1, 1,],\n  [1, 0, 0],\n]\n",
        "Input: board = [[0,1,1],[1,0,0]]", "let board = [\n[0,1,1],\n[1,0,0]\n];\n",
        "x = [[0,1,1],[1,0,0]]", "x = np.array([[0,1,1],[1,0,0]])",
        "array([[0, 1, 1], [1, 0, 0]],\n      dtype=uint8)",
        "import numpy as np\n# A board.\nb: list[list[int]] = [[0,1,1],[1,0,0]]  # Done.\n",
        ">>> b\narray([[0,1,1],[1,0,0]])", "Out[3]:\n[[0,1,1],[1,0,0]]",
        "[[0,1,1], # top\n[1,0,0] // bottom\n]",
        "array([[0, 1, 1],\n       [1, 0, 0]], dtype=uint8)\n"}) {
    EXPECT_EQ(parse(text), parse("[[0,1,1],[1,0,0]]")) << text;
  }
}

TEST(Formats, ErrorsNameTheLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "text:1: the input is empty"},
      {"\xff\xfex\0"s, "UTF-8"},
      {"x\0 \0=\0"s, "UTF-8"},
      {"\x89PNG\r\n", "text: cannot read the PNG image"},
      {"\n<!DOCTYPE html>\nx = 1, y = 1\no!", "web page"},
      {"\nhello \x1b", "text:2: 'hello \\x1b'"},
      {"x = 3, y = 3\nb2o$\n2?$bo!", "text:3: unexpected '?'"},
      {"x = 3, y = 3\nb2o$2o$#bo!", "unexpected '#bo!'"},
      {"x = 3, y = 3\nb2o$2o\n", "text:2: the pattern is truncated"},
      {"x = 3, y = 1\no2", "truncated"},
      {"x = 3, y = 2\n3o$2o", "may be truncated within its last row"},
      {"x = 3, y = 3\n4294967297o!", "4294967297"},
      {"x = 3, y = 1\n0o!", "cannot be 0"},
      {"x = -3, y = 1\no!", "text:1: the header"},
      {"#CXRLE Gen=1e3\no!", "#CXRLE"},
      {"x = 2, y = 2, rule = WiredWorld\nAB$2C!", "WiredWorld"},
      {"x = 2, y = 1\nAB!", "two-state"},
      {"x = 2, y = 1\nAC!", "state 3"},
      {"x = 10, y = 1, rule = B3/S23:T5,5\n10o!", "10"},
      {"[[0,1],\n[1]]", "text:2: row 1, column 1"},
      {"[[0,1],[1,0,1]]", "row 1, column 2"},
      {"[[0,2\n]]", "text:1: row 0, column 1: a cell must be 0 or 1, not '2'"},
      {"[[0.5]]", "'0.5'"},
      {"[[[1]]]", "an array"},
      {"[0,1]", "must be an array"},
      {"[[0,1],[1", "truncated"},
      {"[[0,,1]]", "column 1: a cell must be 0 or 1, not empty"},
      {"[[,0,1]]", "not empty"},
      {"[[0 1 ... 1 0]]", "left out"},
      {"[[0 1]\n ...\n [1 0]]", "text:2: row 1: cells were left out"},
      {"a = [[1]] + [[0]]", "unexpected"},
      {"a = [[0,1,0]]*3", "unexpected '*3'"},
      {"a = np.array([[0,1]]).T", "unexpected '.T'"},
      {"a = np.array([[0,1]], order=2)", "unexpected"},
      {"a = [[0,1]]\na[0][0] = 1", "text:2: unexpected"},
      {"a = 1 - np.array([[0,1]])", "does not begin a pattern"},
      {"a = ~np.array([[True]])", "does not begin a pattern"},
      {"a = np.pad([[1]], 1)", "does not begin a pattern"},
      {"a += [[1]]", "does not begin a pattern"},
      {"[[1//2,\n1]]", "not '1//2'"},
      {"[[NaN,1]]", "not 'NaN'"},
      {"[[1]]\n[[0]]", "text:2: unexpected"},
  };
  for (const auto& entry : cases) {
    EXPECT_TRUE(fails<InputError>(entry.second, [&] { return parse(entry.first); })) << entry.first;
  }
}

TEST(Formats, RefuseWhatIsTooLarge) {
  EXPECT_THROW(std::ignore = parse("2000000000o!", {.memory_bytes = 1 << 20}), LimitError);
  EXPECT_THROW(std::ignore = parse("99999999999999999999o!"), LimitError);
  const Pattern wide = parse("o1000000$1000000bo!");
  EXPECT_TRUE(fails<LimitError>(".mc", [&] { return to_string(wide, {.form = Format::json}); }));
  const Pattern vast(Soup{.width = 2'000'000'000, .height = 2'000'000'000});
  EXPECT_TRUE(fails<LimitError>(".mc", [&] { return to_string(vast); }));
}

TEST(Formats, HaveNames) {
  EXPECT_EQ(format_named("JSON"), Format::json);
  EXPECT_EQ(format_named("Macrocell"), Format::macrocell);
  EXPECT_EQ(format_named("lif"), Format::life);
  EXPECT_THROW(static_cast<void>(format_named("")), InputError);
  EXPECT_EQ(format_name(Format::rle), "rle");
  EXPECT_EQ(format_of("a.b/c.RLE.GZ"), Format::rle);
  EXPECT_EQ(format_of("c.gz"), std::nullopt);
  EXPECT_TRUE(fails<InputError>("rle", [] { return format_named("gif"); }));
}

TEST(Json, KeepsTheBoard) {
  for (const auto& [text, compact] : std::vector<std::pair<std::string, std::string>>{
           {"[]", "[]\n"},
           {"[[]]", "[[]]\n"},
           {"[[],[]]", "[[],[]]\n"},
           {"[[0,0],[0,0]]", "[[0,0],[0,0]]\n"},
           {"```json\n[\r\n [0.0, 0],\r\n [1e0, false]\n]\n```", "[[0,0],[1,0]]\n"}}) {
    EXPECT_EQ(to_string(parse(text), {.form = Format::json}), compact);
  }
}

TEST(Json, HasDeadEdgesUnlessTold) {
  const std::string board = "[[0,1,0],[0,0,1]]";
  EXPECT_EQ(parse(board).topology(), Topology::plane(3, 2));
  EXPECT_EQ(parse(board, {.rule = "B36/S23"}).topology(), Topology::plane(3, 2));
  EXPECT_EQ(parse(board, {.rule = "B3/S23:T8,8"}).topology(), Topology::torus(8, 8));
  EXPECT_EQ(parse(board, {.edges = Edges::wrap}).topology(), Topology::torus(3, 2));
  EXPECT_EQ(parse(board, {.edges = Edges::infinite}).cells(), (std::vector<Cell>{{1, 0}, {2, 1}}));
}

TEST_F(Files, AnswerInTheFormGiven) {
  std::ofstream(at("board.txt")) << "[[true, false]]";
  const Document document = read(at("board.txt"));
  EXPECT_EQ(to_string(document.pattern, {.form = document.form}), "[[true, false]]\n");
}

TEST_F(Files, GzipRoundTripsAndTruncationIsFound) {
  const Pattern soup(Soup{.width = 600, .height = 600});
  const fs::path path = at("soup.rle.gz");
  save(soup, path);
  EXPECT_EQ(std::ifstream(path, std::ios::binary).get(), 0x1f);
  EXPECT_EQ(load(path), soup);
  for (const std::uintmax_t size : {fs::file_size(path) - 1, fs::file_size(path) / 2}) {
    fs::resize_file(path, size);
    EXPECT_TRUE(fails<InputError>("gzip data is truncated", [&] { return load(path); }));
  }
}

TEST_F(Files, AFailureLeavesTheOldFileAlone) {
  save(glider(), at("a.json"));
  EXPECT_THROW(save(parse("o1000000$1000000bo!"), at("a.json")), LimitError);
  EXPECT_THROW(save(glider(), at("a.unknown")), InputError);
  check_writable(at("a.json"));
  check_writable(at("b.json"));
  EXPECT_EQ(load(at("a.json")).population(), 5);
  EXPECT_EQ(count(), 1);
}

TEST_F(Files, AResultThatCannotTakeItsPlaceIsKept) {
  fs::path kept;
  {
    detail::AtomicFile file(at("taken"));
    file.write("result");
    kept = file.temporary();
    fs::create_directory(at("taken"));
    EXPECT_TRUE(fails<IoError>(kept.string(), [&] { file.commit(); }));
  }
  EXPECT_EQ(fs::file_size(kept), 6U);
}

TEST_F(Files, FailedInputAndOutputAreReported) {
  EXPECT_THROW(std::ignore = load(at("missing.rle")), IoError);
  EXPECT_THROW(std::ignore = load(at(".")), IoError);
  EXPECT_THROW(check_writable(at("missing/a.rle")), IoError);
  EXPECT_THROW(check_writable(at(".")), IoError);
  std::ofstream closed;
  EXPECT_THROW(write(glider(), closed), IoError);
}

}  // namespace
}  // namespace vivace
