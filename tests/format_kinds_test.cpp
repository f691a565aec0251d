// The formats other than RLE and JSON.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "pattern/apgcode.hpp"
#include "vivace/io.hpp"

namespace vivace {
namespace {

using namespace std::string_literals;
using Cases = std::vector<std::pair<std::string, std::string>>;

Pattern pattern_of(const std::vector<Cell>& cells) { return Pattern(std::span<const Cell>(cells)); }

template <class Fault>
std::string error_of(const std::string& text, const LoadOptions& options = {}) {
  try {
    std::ignore = parse(text, options);
  } catch (const Fault& error) {
    return error.what();
  }
  return "no error";
}

std::vector<Cell> random_cells(std::int64_t reach) {
  const auto coordinate = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(-reach, reach));
  return *rc::gen::container<std::vector<Cell>>(rc::gen::construct<Cell>(coordinate, coordinate));
}

/// A macrocell file of a full square.
std::string full_square(int level) {
  std::string text = "[M2]\n1 1 1 1 1\n";
  for (int child = 1; child < level; ++child) {
    text += std::to_string(child + 1);
    for (int quarter = 0; quarter < 4; ++quarter) {
      text.append(" ").append(std::to_string(child));
    }
    text += '\n';
  }
  return text;
}

TEST(Formats, ReadTheSameGlider) {
  const std::vector<Cell> glider = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
  for (const std::string& text : std::vector<std::string>{
           "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n\n..*$***$\n4 0 1 0 2\n",
           "[M2]\r\n$$$.....*$......*$....***$\r\n",
           "Try this:\n[M2]\n$$$.....*$......*$....***$",
           "#Life 1.05\n#D Andr\xe9\n#N\n#P 1 0\n*\n\n.*\n#P 0 2\n***\n",
           "#P 0 0\n.*\n..*\n***\n",
           "#life 1.06\n2 2\n 1\t0\n+2 1\n0 2\n1 2\n1 2",
           "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.\n#L B$3A\n",
           "!Name: Andr\xe9\n.O.\n! between\n..O\nOOO\n\n",
           "\xef\xbb\xbf  .*\r\n  ..*  \r\n  ***",
           ".O\r\r\n..O\r\r\nOOO\r\r\n",
           " X\n  X\nXXX\n",
           "! board = [[a comment\n.O\n..O\nOOO\n",
           "! dblife\n.O\n2.O\n3O\n",
           "Look:\n```text\n.o.\n..o\nooo\n```\nNice.",
           "Code: Select all\n\n.O\n..O\nOOO\n",
           "0,1,0\n0,0,1\n1,1,1\n,,\n\n",
           "sep=;\n\"0\";\"1,0\";0;\nFALSE;false;True;\n1;1;1;",
           "My board\n\na\tb\tc\n0\t1\t0\n0\t0\t1\n1\t1\t1\n",
           "# from NumPy\n0.0e+00 1.000e+00 0.0\n0  0  1\n 1 1 1\n",
           ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
           "0,1,2\n0,1,0\n0,0,1\n1,1,1\n",
           ",,,\n,0,1,0\n,0,0,1\n,1,1,1\n",
           "// a glider\n[[0,1,0],\n[0,0,1],[1,1,1]]",
           "2024-01-05\n0,1,0\n0,0,1\n1,1,1\n",
           ".#.\n..#\n###\n",
           "Generation 1\n010\n001\n111",
           "P1\n# plain\n3 3\n010\r\n0 0 1\n111\n",
           "P2\r\n5 3\r\n15\r\n0 15 0 0 0\r\n0 0 15 0 0\r\n15 15 15 0 0\r\n",
           "P5 5 3 65535\nzzaazzzzzzzzzzaazzzzaaaaaazzzz",
           "P5 5 3 255\nzazzzzzazzaaazz\n",
           "[M1]\n$$$.....*$......*$....***$\n\x1a",
           "#R\n1 0\n2 1\n0 2\n1 2\n2 2\n",
           "!\n1k1h@!\n.O\n2.O\n3O\x1a\r\n",
           "P4\n# Rule of thumb\n# Position unknown\n3 3\n\x40\x20\xe0",
           "P4\n# from a paint program\n3 3\n\x40\x20\xff",
       }) {
    EXPECT_EQ(parse(text, {.edges = Edges::infinite}).cells(), glider) << text;
  }
}

TEST(Formats, NameTheFaultInEachKind) {
  for (const auto& [text, part] : Cases{
           {"[M2]\n*$\n4 1 0 0 2\n", "text:3: node 2 refers to node 2"},
           {"[M2]\n*$\n5 1 0 0 0\n", "text:3: node 2 has level 5, but its child, node 1"},
           {"[M2]\n*$\n4 1 0 0 0\n**$\n", "truncated"},
           {"[M2]\n*$\n4 1 0", "text:3: '4 1 0' is not a node"},
           {"[M2]\n*........$\n", "larger than 8 x 8"},
           {"[M2]\n$$$$$$$$*\n", "larger than 8 x 8"},
           {"[M2]\n1 0 2 0 0\n", "state 2"},
           {"[M2]\n#G -1\n", "text:2: the generation"},
           {"#Life 1.06\n1 2\n3\n", "text:3: '3'"},
           {"#Life 1.06\n1-2\n", "'1-2'"},
           {"#Life 1.05\n#P 0 0\n.*?\n", "text:3: unexpected '?'"},
           {"#MCell\n#L 2o\n", "text:2: unexpected 'o'"},
           {"#MCell\n#L A2\n", "truncated"},
           {"#MCell\n#BOARD 2x2\n#L 3A\n", "do not fit"},
           {"!\n.O\n.0.\n", "text:3: unexpected '0.'"},
           {".O.\n  O\n", "text:2: a blank"},
           {"!\n.O3\n", "the count 3"},
           {"xs4_3", "has 2 cells"},
           {"xp2_7y", "truncated"},
           {"xq4_15-3", "unexpected '-3'"},
           {"xp2_7\nxs4_33", "text:2: unexpected"},
           {"ov_s23", "no cells"},
           {"0,1\n1\n", "text:2: row 1, column 1"},
           {"1,x,0\n0,1,0\n", "text:1: row 0, column 1"},
           {"#N/A,1,0\n0,1,0\n", "not '#N/A'"},
           {"a,b,c\n0,1,\n", "column 2: a cell must be 0 or 1, not empty"},
           {"10\n```\n.O\n```\n", "text:2: row 1"},
           {"q,1\n0,1\n", "text:1: row 0, column 0"},
           {"01x0\n0110\n", "text:1: row 0, column 2"},
           {"0,2\n2,0\n", "not '2'"},
           {"1,,0\n0,1,0\n", "not empty"},
           {"\t1\t0\n1\t0\t\n", "text:2: the first row begins with an empty cell"},
           {"1,0\n,\n0,1\n", "text:3: the row above"},
           {"1,0\ntotal,1\n", "text:2: row 1"},
           {"P4\n8 2\na", "1 of 2 rows"},
           {"P4\r\n8 1\r\n\n", "more bytes"},
           {"P4\n8", "truncated"},
           {"P6\n1 1\n1\n000", "PBM and PGM"},
           {"P2\n3 1\n9\n0 9 4", "column 2 is #727272, beside black and white"},
           {"P2\n2 1\n9\n0 9", "the option 'alive"},
           {"XXO\r\nOXX\r\n",
            "either 'X' or 'O' could be alive; say which with the option 'alive'"},
           {"#####\n# * #\n#####\n", "text:2: row 1, column 1"},
           {"1 1\n 1 1\n1  1\n", "blanks may be dead cells"},
           {"P5\n2 2\n255\nabb", "truncated"},
           {"P5\r\n3 1\r\n255\r\n\na\n", "more bytes"},
           {"P4 1 1\n\x80\nP4 1 1\n\x80", "several pictures"},
           {"P2 3 1 1\n1 0 1\nP2 3 1 1\n1 0 1\n", "several pictures"},
           {"#P 0 0\n***\n#B spare\n#P 9 0\n**\n#E\n", "text:3: '#B spare' is for Xlife's"},
           {"#I :bar 10 0\n", "Xlife's named parts"},
           {"#Life 1.05\n*\n#I gun.life 1 -2 3\n", "Xlife's named parts"},
           {"-- a gun\nlocal g = golly()\ng.putcells(g.parse([[\nx = 1, y = 1\no!]]))", "Lua"},
           {"import golly as g\ng.new('')", "Python script"},
           {"BMZ\0\0\0\0\0\0\0>"s, "BMP"},
       }) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, error_of<InputError>(text)) << text;
  }
}

TEST(Formats, RefuseInputPastTheLimits) {
  for (const auto& [text, part] : Cases{
           {"[M2]\n4097 0 0 0 0\n", "limit of 4096"},
           {full_square(4096), "memory"},
           {"#Life 1.06\n99999999999999999999 0\n", "2^61"},
           {"!\n99999999999O\n", "count"},
           {"P4\n2000000000 2000000000\n", "memory"},
           {"x = 1, y = 1\n" + std::string(std::size_t{33} << 20U, ' '), "white space"},
       }) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, part,
                        error_of<LimitError>(text, {.memory_bytes = 100'000}));
  }
}

TEST(Formats, RefuseAVastSoupBeforeMakingIt) {
  const Pattern soup(Soup{900'000, 900'000});
  for (const Format format : {Format::macrocell, Format::life, Format::plaintext, Format::apgcode,
                              Format::csv, Format::pbm}) {
    EXPECT_THROW(std::ignore = to_string(soup, {.form = format}), LimitError);
  }
}

TEST(Formats, AnUnknownRuleMayBeReplaced) {
  for (const char* text : {"x = 1, y = 1, rule = Odd:T4,4\no!", "[M2]\n#R Odd:T4,4\n1 1 0 0 0\n",
                           "#Life 1.05\n#R Odd:T4,4\n*\n", "#MCell\n#GOLLY Odd:T4,4\n#L A\n"}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "Odd", error_of<InputError>(text));
    const Pattern pattern = parse(text, {.rule = "B2/S"});
    EXPECT_EQ(pattern.rule().name() + pattern.topology().name(), "B2/S:T4,4");
    EXPECT_EQ(pattern.population(), 1);
  }
  for (const char* text : {"x = 2, y = 1, rule = Odd\nAC!", "#MCell\n#GOLLY Odd\n#L AC\n"}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "state 3",
                        error_of<InputError>(text, {.rule = "B2/S"}));
  }
}

std::string notices_while(const auto& work) {
  std::string notices;
  work([&](std::string_view message) { notices += message; });
  return notices;
}

TEST(Formats, FindTheRuleHoweverItIsTagged) {
  for (const char* text :
       {"#r23/36\nx = 1, y = 1\no!", "#Life 1.05\n#R23/36\n*", "#Life 1.06\n#rB36/S23\n0 0",
        "#Life 1.05\n#Rule B36/S23\n*", "#Life 1.05\n#RULE: HighLife\n*", "[M2]\n#RB36/S23\n*$",
        "!Rule: B36/S23\nO", "! Rule: B36/S23\nO", "! Rule: B2/S\n!Rule: B36/S23\nO",
        "!Rule: B36/S23 (HighLife)\nO", "!Rule: B36/S23, by me\nO", "#r23/36 HighLife\no!",
        "!Name: a\r\n!rule = 23/36\r\nO", "#C [[ ZOOM 4 ]]x = 1, y = 1, rule = B36/S23\no!",
        "x = 1, y = 1, h = -2, rule = B36/S23, v = 1\n[[ ZOOM 4\nGPS 5 ]]\no!"}) {
    const Pattern pattern = parse(text);
    EXPECT_TRUE(pattern.rule() == Rule("B36/S23") && pattern.population() == 1) << text;
  }
  EXPECT_EQ(parse("[M2]\n#G100\n#Glider\n*$").generation(), 100);
  EXPECT_EQ(parse("#P-2 -1\n#Rake\n*").cells(), (std::vector<Cell>{{-2, -1}}));
  EXPECT_EQ(parse("!Rules of thumb: none\n!Rule 30 is another\nO").rule(), Rule());
  EXPECT_EQ(parse("!Rule: B3/S23:T5,5\nO").topology(), Topology::torus(5, 5));
  for (const char* text :
       {"!Rule: B3/S23.\nO", "!Rules super simple\nO", "!Rule 3/4\nO",
        "#Life 1.05\n#P30 gun\n#P46\n#Rule of thumb\n*", "[M2]\n#G4 glider\n1 0 1 0 0",
        "x = 1, y = 1, author = big bob, color = 1,2,3\no!"}) {
    const Pattern pattern = parse(text);
    EXPECT_TRUE(pattern.rule() == Rule() && pattern.generation() == 0) << text;
    EXPECT_EQ(pattern.cells(), (std::vector<Cell>{{0, 0}})) << text;
  }
}

TEST(Formats, SayWhatTheyDoNotHeed) {
  for (const auto& [text, part] : Cases{
           {"#C [[\n#C PASTE 2o! 5 5 ]]\nx = 1, y = 1\no!", "PASTE is not run"},
           {"#C [[ PASTE 2o! 5 5 ]]\nx = 0, y = 0\n!", "PASTE is not run"},
           {"o!\n[[ RANDOMIZE ]]", "RANDOMIZE"},
           {"0,1\n1,1\n", "if it only numbers the columns"},
           {"My board\n1,1\n1,1\n", "'My board' is a heading"},
           {"1,1\n1,1\n", ""},
           {"#CXRLE Zoom=8 Gen=3\no!", "'Zoom'"},
           {"P2 3 1 1\n1 0 1", "black, the rarer colour"},
           {"#C Rule: B3/S23\n#C PASTE it [[ ZOOM 2 ]]\nx = 1, y = 1\no!", ""},
       }) {
    const std::string notices = notices_while(
        [&input = text](const Notice& notice) { std::ignore = parse(input, {.notice = notice}); });
    EXPECT_TRUE(notices.find(part) != std::string::npos && notices.empty() == part.empty())
        << text << notices;
  }
}

TEST(Formats, AreToldWhichSymbolIsAlive) {
  EXPECT_EQ(parse("XOX\nXXO\nOOO\n", {.edges = Edges::infinite, .alive = "O"}), builtin("glider"));
  EXPECT_EQ(parse("#####\n# * #\n#####\n", {.alive = "*"}).cells(), (std::vector<Cell>{{2, 1}}));
  for (const char* text : {"o!", "0,1\n", ".O\n"}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "the option 'alive",
                        error_of<InputError>(text, {.alive = "dark"}));
  }
}

TEST(Formats, SayWhenOtherProgramsCannotOpenThem) {
  const Pattern block = builtin("block");
  const auto said = [](const Pattern& pattern, Format format) {
    return notices_while([&](const Notice& notice) {
      std::ignore = to_string(pattern, {.form = format, .notice = notice});
    });
  };
  for (const auto& [pattern, format] :
       {std::pair{block.with_rule(Rule("B03/S23")), Format::macrocell},
        {block.translated(std::int64_t{1} << 31, 0), Format::life},
        {block | block.translated(20'000, 0), Format::plaintext},
        {Pattern(), Format::pbm}}) {
    EXPECT_NE(said(pattern, format), "");
    EXPECT_EQ(said(block, format), "");
  }
  try {
    std::ignore = to_string(block | block.translated(Integer(1) << 900, 0), {.form = Format::csv});
    FAIL();
  } catch (const LimitError& error) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "over 2^900 x 2 cells", error.what());
  }
}

TEST(Formats, PlacedCellsRoundTrip) {
  EXPECT_TRUE(rc::check([] {
    const Format format = *rc::gen::element(Format::macrocell, Format::life, Format::pbm);
    const std::int64_t far = format == Format::pbm ? 300 : 1'000'000'000'000;
    const Pattern pattern = pattern_of(random_cells(*rc::gen::element<std::int64_t>(4, 70, far)))
                                .with_rule(Rule("B36/S23"));
    RC_ASSERT(parse(to_string(pattern, {.form = format})) == pattern);
  }));
}

TEST(Formats, BoardsRoundTrip) {
  EXPECT_TRUE(rc::check([] {
    const Soup soup{*rc::gen::inRange(1, 140), *rc::gen::inRange(1, 70),
                    *rc::gen::arbitrary<std::uint64_t>(), *rc::gen::element(0.0, 0.1, 0.5, 1.0)};
    const Pattern board = Pattern(soup).with_edges(Edges::dead);
    for (const Format format : {Format::csv, Format::tsv, Format::digits, Format::json, Format::pbm,
                                Format::macrocell, Format::life, Format::npy}) {
      RC_ASSERT(parse(to_string(board, {.form = format})) == board);
    }
    RC_ASSERT(parse(to_string(board, {.form = Format::plaintext})) == Pattern(soup));
  }));
}

TEST(Formats, LargeSoupsRoundTrip) {
  for (const Soup& soup : {Soup{1100, 1300}, Soup{70'001, 3}}) {
    const Pattern torus = Pattern(soup).with_edges(Edges::wrap);
    const Pattern tree = parse(to_string(torus, {.form = Format::macrocell}));
    EXPECT_EQ(tree, torus);
    EXPECT_EQ(to_string(tree, {.form = Format::pbm}), to_string(torus, {.form = Format::pbm}));
    EXPECT_EQ(parse(to_string(tree, {.form = Format::pbm})), torus);
  }
}

TEST(Formats, KeepWhatTheyCanHold) {
  const Metadata metadata{"Name", "Zo\xc3\xab", {"one", "", "  Name: rule"}};
  const Pattern pattern = builtin("glider").with_metadata(metadata).with_generation(77);
  for (const Format format : {Format::macrocell, Format::pbm, Format::plaintext}) {
    const Pattern copy = parse(to_string(pattern, {.form = format}));
    EXPECT_EQ(copy.metadata(), metadata);
    EXPECT_EQ(copy.generation(), format == Format::plaintext ? 0 : 77);
  }
}

TEST(Macrocell, NeverExpandsTheTree) {
  for (const int level : {1, 2, 3, 4, 5, 6, 7, 100, 4096}) {
    const Pattern square = parse(full_square(level));
    const Integer half = Integer(1) << (level - 1);
    EXPECT_EQ(square.bounds(), (Bounds{-half, 1 - half, 2 * half, 2 * half}));
    EXPECT_EQ(square.population(), 4 * half * half);
    EXPECT_EQ(parse(to_string(square, {.form = Format::macrocell})), square);
  }
}

TEST(Macrocell, WritesEachSquareOnce) {
  EXPECT_EQ(to_string(parse("#CXRLE Pos=0,1 Gen=3\no7bo!"), {.form = Format::macrocell}),
            "[M2] (vivace)\n#R B3/S23\n#G 3\n*$\n4 1 1 0 0\n5 2 0 0 0\n6 0 0 0 3\n");
}

TEST(Pbm, PutsTheWesternCellInTheHighBit) {
  const std::string text = "P4\n# rule B3/S23:T10,2\n# generation 5\n10 2\n\r\x80\n\x40";
  EXPECT_EQ(parse(text).cells(),
            (std::vector<Cell>{{-1, -1}, {0, -1}, {2, -1}, {3, -1}, {-1, 0}, {1, 0}, {4, 0}}));
  EXPECT_EQ(to_string(parse(text), {.form = Format::pbm}), text);
  EXPECT_EQ(parse("P4 10 1 \0\0"s).topology(), Topology::plane(10, 1));
}

TEST(Apgcode, NamesEveryOrientationAlike) {
  EXPECT_TRUE(rc::check([] {
    std::vector<Cell> cells = random_cells(*rc::gen::element<std::int64_t>(3, 12, 200));
    const auto all = detail::symmetries_of(Rule());
    const std::string code = detail::apgcode_cells(cells, all);
    const Pattern decoded = parse("xp1_" + code);
    RC_ASSERT(decoded.population() == pattern_of(cells).population());
    RC_ASSERT(detail::apgcode_cells(decoded.cells(), all) == code);
    for (Cell& cell : cells) {
      cell = {7 - cell.y, cell.x};
    }
    RC_ASSERT(detail::apgcode_cells(cells, all) == code);
  }));
}

TEST(Apgcode, IsCanonical) {
  for (const std::string code : {"xs0_0", "xs4_33", "xs6_696", "xp2_7", "xq4_153", "xq4_6frc",
                                 "xp15_4r4z4r4", "xp30_w33z8kqrqk8zzzx33"}) {
    EXPECT_EQ(to_string(parse(code), {.form = Format::apgcode}), code + "\n");
  }
  EXPECT_EQ(to_string(builtin("glider"), {.form = Format::apgcode}), "xq4_153\n");
  EXPECT_EQ(parse("XP1_1yzy01").cells(), (std::vector<Cell>{{0, 0}, {44, 0}}));
  EXPECT_THROW(std::ignore = to_string(builtin("acorn"), {.form = Format::apgcode}), InputError);
}

}  // namespace
}  // namespace vivace
