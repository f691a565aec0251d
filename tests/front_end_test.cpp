// What the library does for its front ends: INPUT, JSON, reports and the spelling of options.
#include "vivace/detail/front_end.hpp"

#include <gtest/gtest.h>

#include "vivace/vivace.hpp"

namespace vivace::testing {
namespace {

std::string input_error_of(const PatternSource& source) {
  try {
    static_cast<void>(read_input(source));
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(ReadInput, TakesEveryKindOfSource) {
  const Pattern glider = builtin("glider");
  EXPECT_EQ(read_input("Glider").pattern, glider);
  EXPECT_EQ(read_input("bo$2bo$3o!").pattern, glider);
  EXPECT_EQ(read_input("xq4_153").pattern, parse("xq4_153"));
  const Document board = read_input("[[0,1,0],[0,0,1],[1,1,1]]", {.edges = Edges::infinite});
  EXPECT_EQ(board.pattern, glider);
  EXPECT_EQ(board.form.format(), Format::json);
  const Soup soup{.width = 9, .height = 7, .seed = 3};
  EXPECT_EQ(read_input(soup, {.edges = Edges::wrap}).pattern,
            Pattern(soup).with_edges(Edges::wrap));
  EXPECT_EQ(read_input(Hashsoup{"k_test1", "D2_+1"}, {.rule = "B2/S34H"}).pattern,
            hashsoup("k_test1", "D2_+1", Rule("B2/S34H")));
}

TEST(ReadInput, SaysWhatIsMissing) {
  EXPECT_THROW((void)read_input("no/such.rle"), IoError);
  EXPECT_EQ(input_error_of("bo$2bo$3o"),
            "'bo$2bo$3o' is neither a file nor a built-in pattern, and RLE ends with '!'");
}

TEST(ReadInput, GivesAnOperandTheRuleOfItsHaystack) {
  const Rule high_life("B36/S23");
  EXPECT_EQ(read_operand("x = 3, y = 1, rule = Unheard\n3o!", high_life),
            parse("3o!").with_rule(high_life));
}

TEST(ReadInput, PutsAGridRoundACombinationAndNotRoundItsParts) {
  const std::vector<std::string> inputs{"o!", "4bo!"};
  const Pattern both = read_combined(inputs, Operation::bit_or, {.rule = "B3/S23:T9,9"}).pattern;
  EXPECT_EQ(both, parse("o3bo!").with_rule("B3/S23:T9,9"));
  EXPECT_THROW((void)read_combined({}, Operation::bit_or), InputError);
}

TEST(Messages, NameOptionsAsEachFrontEndSpellsThem) {
  const std::string message =
      "try the option 'read_as=board', the option 'alive=O*' or the option 'rule'";
  EXPECT_EQ(spell_options(message, OptionStyle::flag),
            "try --read-as board, --alive 'O*' or --rule");
  EXPECT_EQ(spell_options(message, OptionStyle::keyword),
            R"(try read_as="board", alive="O*" or rule=)");
  EXPECT_EQ(spell_options("'alive', the option 'cut", OptionStyle::flag),
            "'alive', the option 'cut");
}

TEST(Json, ListsMatchesAndComponents) {
  const Pattern pattern = parse("2o3bo$2o!");
  EXPECT_EQ(to_json(pattern.find(builtin("glider"))), "{\"count\":0,\"matches\":[]}\n");
  EXPECT_EQ(to_json(pattern.find(parse("o!"))),
            R"({"count":1,"matches":[{"x":"5","y":"0","transform":"identity","phase":0}]})"
            "\n");
  const std::string components = to_json(pattern.components());
  EXPECT_TRUE(components.starts_with(
      R"({"count":2,"components":[{"x":"0","y":"0","width":"2","height":"2","population":"4","rle":")"))
      << components;
}

TEST(Json, HasPlacesOnlyIfTheyWereAskedFor) {
  const Analysis dying = analyze(parse("o!"));
  EXPECT_EQ(to_json(dying), R"({"kind":"dies","settles_at":"1","population":"0","objects":[]})"
                            "\n");
  EXPECT_EQ(
      to_json(dying, {.places = true}, "\xc3\xa9.rle"),
      R"({"file":"\u00e9.rle","kind":"dies","settles_at":"1","population":"0","objects":[],"places":[]})"
      "\n");
}

TEST(Reports, AlignTheirLinesAndTables) {
  EXPECT_EQ(to_text(report_of(analyze(builtin("block"), {.places = true}))),
            "kind        still-life\nname        block\npopulation  4\napgcode     xs4_33\n\n"
            "x  y  size  name   apgcode\n0  0  2x2   block  xs4_33\n");
}

}  // namespace
}  // namespace vivace::testing
