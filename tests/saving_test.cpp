// Loading and saving keeps what a file's author wrote, and takes no rule on a guess.
#include <gtest/gtest.h>

#include <string>
#include <tuple>
#include <vector>

#include "vivace/io.hpp"
#include "vivace/universe.hpp"

namespace vivace {
namespace {

using Lines = std::vector<std::string>;

constexpr const char* roomy_glider = "x = 20, y = 9, rule = B3/S23\n2$4bo$5bo$3b3o!\n";

std::string saved_as(const Pattern& pattern, Format format = Format::rle) {
  return to_string(pattern, {.form = format});
}

std::string refusal_of(const std::string& text) try {
  std::ignore = parse(text);
  return "no error";
} catch (const InputError& error) {
  return error.what();
}

TEST(Saving, KeepsCommentsWhereverTheyStand) {
  const Pattern pattern = parse(
      "A post.\n```\n#C above\n#P 1 2\nx = 3, y = 3, h = 4\n#C below\nbo$\n#C between\n"
      "2bo$3o! beside\n\n  indented\n#O Zo\xc3\xab\n```\n\n");
  const Metadata expected{.author = "Zo\xc3\xab",
                          .comments = {"A post.", "above", "#P 1 2", "h = 4", "below", "between",
                                       "beside", "", "  indented"}};
  EXPECT_EQ(pattern.metadata(), expected);
  for (const Format format : {Format::rle, Format::macrocell, Format::life, Format::pbm}) {
    const std::string text = saved_as(pattern, format);
    EXPECT_EQ(parse(text).metadata(), expected) << text;
    EXPECT_EQ(saved_as(parse(text), format), text);
  }
}

TEST(Saving, KeepsTheCommentsOfEachFormat) {
  EXPECT_EQ(
      saved_as(parse("#Life 1.05\n#D one\n#R 23/36\n#P 1 2\n*\n#Life is good\n"), Format::life),
      "#Life 1.06\n#D one\n#D Life is good\n#R B36/S23\n1 2\n");
  EXPECT_EQ(parse("[M2]\n#C one\n*$\n#C two\n4 1 0 0 0\n#D three\n").metadata().comments,
            (Lines{"one", "two", "three"}));
  EXPECT_EQ(parse("x = 1, y = 1\no!\n#N Second\nx = 2, y = 1\n2o!").metadata(),
            (Metadata{.comments = {"#N Second", "x = 2, y = 1", "2o!"}}));
  EXPECT_EQ(parse("P1\n# one\n3 1\n# two\n010\n# three\n").metadata().comments,
            (Lines{"one", "two", "three"}));
}

TEST(Saving, KeepsEverySectionOfAnEmbeddedRule) {
  const std::string rule =
      "@RULE Still\nBy me.\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
      "@ICONS\nXPM\n\"7 7 2 1\"\n@NOTES\nmine\n";
  const Pattern pattern = parse("x = 2, y = 1, rule = Still\nAB!\nafter\n" + rule);
  const std::string text = "#C after\nx = 2, y = 1, rule = Still\nAB!\n\n" + rule;
  EXPECT_EQ(saved_as(pattern), text);
  EXPECT_EQ(saved_as(parse(saved_as(pattern, Format::macrocell))), text);
}

TEST(Saving, KeepsAnEmbeddedFileThatIsNotTheRule) {
  for (const char* text : {"x = 1, y = 1, rule = B3/S23\no!\n@RULE Other\n@COLORS\n1 2 3 4\n",
                           "[M2]\n#R B3/S23\n#@ @RULE Other\n#@ @COLORS\n#@ 1 2 3 4\n*$\n"}) {
    EXPECT_EQ(parse(text).metadata().comments, (Lines{"@RULE Other", "@COLORS", "1 2 3 4"}));
  }
}

TEST(Saving, KeepsMargins) {
  for (const std::string text : {roomy_glider, "x = 7, y = 5, rule = B3/S23\n!\n",
                                 "#CXRLE Pos=-40,3\nx = 90, y = 70, rule = /2/3\n40$50.AB!\n",
                                 "#CXRLE Pos=-5,-2\nx = 9, y = 4, rule = B3/S23:T0,8\n$2bo!\n"}) {
    const Pattern pattern = parse(text);
    EXPECT_EQ(saved_as(pattern), text);
    for (const Format format : {Format::macrocell, Format::life, Format::pbm}) {
      if (format == Format::macrocell || pattern.rule().states() == 2) {
        const Pattern copy = parse(saved_as(pattern, format));
        EXPECT_EQ(copy.with_edges(Edges::wrap), pattern.with_edges(Edges::wrap)) << text;
        EXPECT_EQ(copy.metadata(), Metadata());
      }
    }
  }
  EXPECT_EQ(saved_as(parse("x = 9, y = 1\no2$o!")), "x = 9, y = 3, rule = B3/S23\no2$o!\n");
}

TEST(Saving, KeepsMarginsOnlyWhileTheyHoldTheCells) {
  const Pattern glider = parse(roomy_glider);
  const auto saved_frame = [](const Pattern& pattern) { return parse(saved_as(pattern)).frame(); };
  EXPECT_EQ(saved_frame(evolve(glider, 16)), (Bounds{0, 0, 20, 9}));
  EXPECT_EQ(saved_frame(evolve(glider, 400)), (Bounds{103, 102, 3, 3}));
  EXPECT_EQ(saved_frame(evolve(glider, 400).translated(1, 0)), (Bounds{104, 102, 3, 3}));
  EXPECT_EQ(saved_frame(glider.translated(5, -1)), (Bounds{5, -1, 20, 9}));
  EXPECT_EQ(saved_frame(glider.cropped({1, 1, 8, 50})), (Bounds{1, 1, 8, 8}));
  // A header that fitted its cells had no margins, so none appear as the cells shrink.
  EXPECT_EQ(saved_frame(evolve(parse("x = 9, y = 2\n2o6bo$2o!"), 1)), (Bounds{0, 0, 2, 2}));
}

TEST(RuleInComment, IsRefusedWhereTheFileStatesNone) {
  for (const std::string text :
       {"#C Rule B36/S23\nx = 1, y = 1\no!", "#C rule: HighLife\no!", "#C B36/S23\no!",
        "#C Rule\u00a0B456/S34L\no!", "#R B36/S23\nx = 1, y = 1\no!",
        "x = 1, y = 1\no!\nRule: B36/S23", "x = 1, y = 1, rules = B36/S23\no!",
        "x = 1, y = 2\no$\n#r 23/36\n!", "#C Rule: WiredWorld\no!", "[M2]\n#C Rule B36/S23\n*$",
        "#Life 1.05\n#D Rule B36/S23\n*", "P4\n#C Rule B36/S23\n3 1\n\x40",
        "P1\n# rule B36/S23\n3 1\n010"}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "is in B3/S23; say which with the option 'rule'",
                        refusal_of(text));
    // Once it is settled, what we save opens under either choice.
    for (const char* rule : {"B3/S23", "B36/S23"}) {
      const Pattern pattern = parse(text, {.rule = rule});
      for (const Format format : {Format::rle, Format::macrocell, Format::life, Format::pbm}) {
        EXPECT_EQ(parse(saved_as(pattern, format)), pattern) << text;
      }
    }
  }
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "embeds the rule 'Own'",
                      refusal_of("x = 1, y = 1\no!\n@RULE Own\n@TABLE\n"));
}

TEST(RuleInComment, YieldsToAStatedRule) {
  for (const char* text :
       {"#C Rule B36/S23\nx = 1, y = 1, rule = B3/S23\no!",
        "#r 23/36\nx = 1, y = 1, rule = Life\no!", "#Life 1.05\n#D Rule B36/S23\n#N\n*",
        "#C Rule 23/3\n#C Rule: Life\n#C Rule of thumb\no!"}) {
    const Notice fail = [](std::string_view message) { ADD_FAILURE() << message; };
    EXPECT_EQ(parse(text, {.notice = fail}).rule(), Rule()) << text;
  }
}

TEST(Tags, MayHaveTheSpacesOfAWebPage) {
  EXPECT_EQ(parse("#N\u00a0A\u00a0name\no!").metadata().name, "A\u00a0name");
  for (const char* text :
       {"#CXRLE Pos=0,1\n#r\u00a023/36\no!", "#Life 1.05\n#R\u00a023/36\n#P\u00a00\u00a01\n*",
        "[M2]\n#R\u00a0B36/S23\n1 0 0 0 1"}) {
    EXPECT_EQ(parse(text), parse("x = 1, y = 2, rule = B36/S23\n$o!")) << text;
  }
}

TEST(TwoRules, AreRefusedUnlessTheyAgree) {
  for (const char* text :
       {"#r 23/36\n#r B2/S\no!", "[M2]\n#R B36/S23\n#R B2/S\n*$", "#Life 1.05\n#R 23/36\n#N\n*",
        "P4\n# rule B2/S\n# rule 23/3\n1 1\n\x80"}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "two rules", refusal_of(text));
  }
  for (const char* text : {"#r 23/36\n#r HighLife\no!", "#Life 1.05\n#N\n#R 23/36\n*"}) {
    EXPECT_EQ(parse(text).rule(), Rule("B36/S23"));
  }
}

}  // namespace
}  // namespace vivace
