#include <gtest/gtest.h>

#include <array>
#include <string>
#include <utility>

#include "vivace/vivace.hpp"

namespace vivace {
namespace {

using Spellings = std::initializer_list<std::pair<const char*, const char*>>;

template <class Parsed>
void expect_errors(Spellings cases) {
  for (const auto& [text, cause] : cases) {
    try {
      ADD_FAILURE() << text << " was read as " << Parsed(text).name();
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
}

TEST(Rule, EverySpellingOfLifeIsLife) {
  const char* const life_as_map =
      "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==";
  for (const char* text :
       {"B3/S23", "b3s23", "S23/B3", "S23B3", "B3/23", "23/B3", "23/3", "23B3", "3S23",
        " B3 / S32 ", "B33/S2233", "Life", "Conway's Life", "B3aceijknqry/S2-3", life_as_map}) {
    EXPECT_TRUE(Rule(text) == Rule()) << text;
  }
}

TEST(Rule, HasACanonicalName) {
  for (const auto& [text, name] : Spellings{{"B2", "B2/S"},
                                            {"/2", "B2/S"},
                                            {"S23", "B/S23"},
                                            {"bs", "B/S"},
                                            {"HighLife", "B36/S23"},
                                            {"Day & Night", "B3678/S34678"},
                                            {"34/2h", "B2/S34H"},
                                            {"b31s0v", "B13/S0V"},
                                            {"B2cekin_S4aceikny", "B2-a/S4aceikny"},
                                            {"B22a/S1-c7e", "B2/S1e7e"},
                                            {"w030", "W30"},
                                            {"mapE30Am/", "MAPE30Amw"}}) {
    EXPECT_EQ(Rule(text).name(), name);
    EXPECT_TRUE(Rule(name) == Rule(text)) << text;
  }
}

TEST(Rule, RefusalsNameTheCause) {
  expect_errors<Rule>({{"", "expected a rule"},
                       {"23", "birth and for survival"},
                       {"B3/B3", "birth and for survival"},
                       {"B9/S", "from 0 to 8"},
                       {"B5/SV", "from 0 to 4"},
                       {"B2a/SV", "no letters"},
                       {"B2a/SH", "no arrangement 2a"},
                       {"B2z/S", "no arrangement 2z"},
                       {"B0c/S", "no arrangement 0c"},
                       {"B2a2-c/S", "minus"},
                       {"W111", "even"},
                       {"MAPabc", "base64"},
                       {"MAPab!def", "base64"},
                       {"B3/S23:T5,5", "grid suffix"},
                       {"B3\x1b[2J", "\\x1b"},
                       {"345/02/4", "cannot have B0"},
                       {"B2/S/C300", "from 2 to 256"},
                       {"B456/S34L", "triangles"},
                       {"b2/s1x3le", "triangles"},
                       {"34/456/5L", "triangles"},
                       {"B456/S34L/C5", "triangles"},
                       {"WiredWorld", "no file WiredWorld.rule"}});
}

TEST(Topology, HasACanonicalName) {
  for (const auto& [text, name] : Spellings{{":t30", ":T30,30"},
                                            {"p 10, 7", ":P10,7"},
                                            {":K10*-2,20", ":K10*+1,20"},
                                            {":K11*+1,20", ":K11*,20"},
                                            {":K10,20", ":K10,20*"},
                                            {":T10-13,7", ":T10-3,7"},
                                            {":T10+10,7", ":T10,7"},
                                            {":T0,68", ":T0,68"},
                                            {":s9", ":S9"},
                                            {":C4,5", ":C4,5"},
                                            {":T0,0", ""},
                                            {":T", ""},
                                            {":", ""}}) {
    EXPECT_EQ(Topology(text).name(), name);
    EXPECT_TRUE(Topology(name) == Topology(text)) << text;
  }
}

// The oracle relies on `resolve`, so its values are spelled out here.
TEST(Topology, JoinsItsEdgesAsGollyDoes) {
  // On a 6 x 6 grid from (-3, -3): what is seen above, to the right, and off the top-left corner.
  const std::array<Cell, 3> places{{{-2, -4}, {3, -2}, {-4, -4}}};
  for (const auto& [grid, seen] :
       std::initializer_list<std::pair<const char*, std::array<Cell, 3>>>{
           {"T6,6", {{{-2, 2}, {-3, -2}, {2, 2}}}},
           {"T6+2,6", {{{2, 2}, {-3, -2}, {0, 2}}}},
           {"T6,6+2", {{{-2, 2}, {-3, 0}, {2, 0}}}},
           {"K6*,6", {{{1, 2}, {-3, -2}, {-3, 2}}}},
           {"K6*+1,6", {{{0, 2}, {-3, -2}, {2, 2}}}},
           {"K6,6*+1", {{{-2, 2}, {-3, 0}, {2, 2}}}},
           {"C6,6", {{{1, 2}, {-3, 1}, {-3, -3}}}},
           {"S6", {{{-3, -2}, {-2, 2}, {-3, -3}}}}}) {
    for (std::size_t index = 0; index < places.size(); ++index) {
      EXPECT_TRUE(Topology(grid).resolve(places[index]) == seen[index]) << grid << " " << index;
      EXPECT_FALSE(Topology("P6,6").resolve(places[index]));
    }
  }
}

TEST(Topology, RefusalsNameTheCause) {
  expect_errors<Topology>({{":X5", "P, T, K, C or S"},
                           {":T5,5,5", "expected sizes"},
                           {":T-5", "expected a size"},
                           {":T2000000001", "2000000000"},
                           {":K0,5", "infinite side"},
                           {":T0,5+1", "no shift"},
                           {":S4,5", "one size"},
                           {":P4+1,5", "only T and K"},
                           {":T4+1,5+1", "one side"},
                           {":K4*,5*", "one side"},
                           {":K4*,5+1", "with the *"},
                           {":T4*,5", "only K"}});
}

}  // namespace
}  // namespace vivace
