// Which rule a name means: a usual name, one of von Neumann's, or a file beside the pattern.
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <string>

#include "support/state_oracle.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::testing {
namespace {

class RuleNames : public ::testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream(folder_ / name) << text;
  }

  [[nodiscard]] Rule named(const std::string& name) const { return {name, std::vector{folder_}}; }

  [[nodiscard]] std::string refusal_of(const std::string& name) const try {
    return "no error, but " + named(name).name();
  } catch (const InputError& error) {
    return error.what();
  }

  static std::string table_with(std::string_view variable) {
    return fmt::format("n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n{}\n0,a,0,0,0,a\n",
                       variable);
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / fmt::format("vivace-names-{}", getpid());
};

TEST_F(RuleNames, AreKnownAsPeopleWriteThem) {
  for (const auto& [name, rule] : {std::pair{"Day & Night", "B3678/S34678"},
                                   {"day-and-night", "B3678/S34678"},
                                   {"Life_without_Death", "B3/S012345678"},
                                   {"3-4 Life", "B34/S34"},
                                   {"Conway's Game of Life", "B3/S23"},
                                   {"H-trees", "B1/S012345678"},
                                   {"Conway--", "B3/S2-ei3"},
                                   {"leaplife", "B2n3/S23-q"},
                                   {"LeapLifeHistory", "B2n3/S23-qHistory"},
                                   {"Brian's Brain", "/2/3"},
                                   {"Ebb&Flow", "012478/36/18"},
                                   {"FADERS", "2/2/25"},
                                   {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"}}) {
    EXPECT_EQ(named(name).name(), rule) << name;
  }
}

TEST_F(RuleNames, WithOtherMarksAreOtherNames) {
  for (const char* name : {"Conway-", "Conway++", "Life-", "Life_", "Life'", "High--Life", "Ma-ze",
                           "Seeds--", "StarWars-", "Life-History", "JvN-29", "MapleLeaf"}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "cannot run the rule", refusal_of(name));
  }
}

TEST_F(RuleNames, ThatProgramsDisputeAreRefusedWithBothRules) {
  for (const char* name : {"Bugs", "bugsHistory"}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "B3567/S15678", refusal_of(name));
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "R5,C0,M1,S34..58,B34..45,NM", refusal_of(name));
  }
}

TEST_F(RuleNames, YieldToTheUsersFiles) {
  for (const std::string name : {"Bugs", "Faders", "LeapLife", "JvN29", "MapleLeaf"}) {
    write(name + ".rule", "@RULE " + name + "\n@TABLE\n" + table_with("var a={1,2}"));
    EXPECT_EQ(named(name).states(), 3) << name;
  }
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "a rule file", refusal_of("LeapLifeHistory"));
}

TEST_F(RuleNames, FindBareTablesAndTrees) {
  const std::string table = table_with("var a={1,2}");
  write("Old.table", "\ufeff" + table);
  write("Old.rule", "@RULE Old\n@COLORS\n1 1 2 3\n");
  EXPECT_EQ(named("old"), Rule("@RULE New\n@TABLE\n" + table));
  EXPECT_EQ(named("Old").colors()[1], 0x010203);
  const std::string tree =
      "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 0\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";
  write("Oak.tree", tree);
  EXPECT_EQ(named("Oak"), Rule("@RULE New\n@TREE\n" + tree));
  const Pattern pattern = parse("o!").with_rule(named("Oak"));
  EXPECT_TRUE(parse(to_string(pattern)) == pattern);
  write("Bad.table", table_with("var a={1,7}"));
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "Bad.table:4:", refusal_of("Bad"));
}

TEST_F(RuleNames, AVariableMayCloseWithAnyBracket) {
  const auto rule_with = [](const char* variable) {
    return Rule("@RULE Some\n@TABLE\n" + table_with(variable));
  };
  for (const char* variable : {"var a={1,2)", "var a = {1, 2 ]", "var a={1,2) # both"}) {
    EXPECT_EQ(rule_with(variable), rule_with("var a={1,2}")) << variable;
  }
  for (const char* variable : {"var a={1,2", "var a={)", "var )", "var a=1)"}) {
    EXPECT_THROW(rule_with(variable), InputError) << variable;
  }
}

TEST_F(RuleNames, VonNeumannsHaveTheirOwnStates) {
  for (const auto& [name, states] : {std::pair{"JvN29", 29}, {"Nobili32", 32}, {"Hutton32", 32}}) {
    const Rule rule(name);
    const std::vector<std::string> names = rule.state_names();
    const std::vector<std::uint32_t> colors = rule.colors();
    EXPECT_EQ(std::set(names.begin(), names.end()).size(), states);
    EXPECT_EQ(std::set(colors.begin(), colors.end()).size(), states);
    EXPECT_EQ(names[13], "ordinary east, excited");
    EXPECT_FALSE(is_from_file(rule));
  }
  EXPECT_EQ(named("jvn29").name(), "JvN29");
}

// A line of five arrows that carries 10000 builds one more arrow.
TEST_F(RuleNames, VonNeumannsLinesExtendThemselves) {
  Universe universe(parse("x = 5, y = 1, rule = JvN29\n4IM!"));
  universe.advance(5);
  EXPECT_TRUE(to_string(universe.pattern()).ends_with("rule = JvN29\n6I!\n"));
}

}  // namespace
}  // namespace vivace::testing
