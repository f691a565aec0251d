// MCell's games: each runs as itself, or is refused by its name.
#include <fmt/format.h>

#include <bit>
#include <string>
#include <tuple>

#include "support/state_oracle.hpp"

namespace vivace::testing {
namespace {

std::string mcell_file(std::string_view game, std::string_view rule,
                       std::string_view cells = "3A.A$A.2A$.3A.A") {
  return fmt::format("#MCell 4.20\n#GAME {}\n#RULE {}\n#L {}\n", game, rule, cells);
}

void expect_mcell_refusal(const std::string& text, const char* cause) {
  try {
    std::ignore = parse(text);
    ADD_FAILURE() << text;
  } catch (const InputError& error) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, cause, error.what()) << text;
  }
}

// The bits of General binary, for the arrangements with that many neighbours.
std::string arrangements_of(int count, unsigned all) {
  std::string bits;
  for (unsigned cells = 0; cells < all; ++cells) {
    bits += std::popcount(cells) == count ? 'b' : 'a';
  }
  return bits;
}

TEST(MCell, NeverTakesOneGameForAnother) {
  for (const auto& [game, rule] : {std::pair{"1D totalistic", "R1,C0,M1,S1,B1"},
                                   {"1D binary", "R1,W6E"},
                                   {"Cyclic CA", "R1/T3/C3/NM"},
                                   {"Margolus", "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15"},
                                   {"User DLL", "Maze"},
                                   {"Special rules", ""},
                                   {"Generations", ""}}) {
    expect_mcell_refusal(mcell_file(game, rule), game);
    EXPECT_EQ(parse(mcell_file(game, rule), {.rule = "B2/S"}).population(), 11) << game;
  }
  expect_mcell_refusal("#MCell\n#RULE 23/3\n#L A\n#GAME Margolus\n", "before the cells");
  expect_mcell_refusal("#MCell\n#RULE 23/3\n#GAME Margolus\n#L A\n", "Margolus");
  EXPECT_EQ(parse("#MCell\n#GAME User DLL\n#GOLLY B2/S\n#RULE Some\n#L A\n").rule(), Rule("B2/S"));
}

TEST(MCell, VotesCountTheCellItself) {
  const Law law{1, [](const Sight& at, bool /*is_odd*/) {
                  int total = 0;
                  for (int cell = 0; cell < 9; ++cell) {
                    total += at(cell % 3 - 1, cell / 3 - 1);
                  }
                  return int{total == 1 || total == 4 || total == 9};
                }};
  check_law(parse(mcell_file("Vote for Life", "149", "4A$3A$3A.A")), law, {Engine::automatic},
            {1, 5});
  expect_mcell_refusal(mcell_file("Vote for Life", "23/3"), "unexpected '23/3'");
  expect_mcell_refusal(mcell_file("Vote for Life", "048"), "B0");
}

TEST(MCell, GeneralBinaryHasABitForEachArrangement) {
  const auto rule_for = [](const std::string& text) {
    return parse(mcell_file("General binary", text)).rule();
  };
  const std::string twos = arrangements_of(2, 256);
  EXPECT_EQ(rule_for("C0,NM,S" + twos + ",B" + arrangements_of(3, 256)), Rule("B3/S2"));
  EXPECT_EQ(rule_for("C5,NM,S25\n#RULE 5ab,B" + twos), Rule("8/2/5"));
  EXPECT_EQ(rule_for("C0,NN,Sb,B" + arrangements_of(1, 16)), Rule("B1/S0V"));
  // Arrangements 1, 4, 16 and 64 are the four nearest neighbours.
  EXPECT_EQ(rule_for("C0,NM,S,Bab2ab11ab47ab"), Rule("B1e/S"));
  for (const auto& [text, cause] : {std::pair{"C0,NM,S,Bab", "turned or mirrored"},
                                    {"C0,NM,S,B256b", "B0"},
                                    {"C0,NM,S256ab,B", "unexpected"},
                                    {"C0,NM,S3,B", "unexpected"},
                                    {"C0,NM,Scb,B", "unexpected"},
                                    {"C0,NM,S", "is written as"}}) {
    expect_mcell_refusal(mcell_file("General binary", text), cause);
  }
}

TEST(MCell, HasAgesUnderTwoStatesAndNoOtherStatesThatTheRuleLacks) {
  EXPECT_TRUE(parse(mcell_file("Life", "23/3", "ABaC")) == parse(mcell_file("Life", "23/3", "3A")));
  expect_mcell_refusal(mcell_file("Generations", "/2/3", "ABC"), "state 3");
}

}  // namespace
}  // namespace vivace::testing
