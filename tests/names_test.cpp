#include "objects/names.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <string>

#include "search/census/growers.hpp"
#include "vivace/vivace.hpp"

namespace vivace::testing {
namespace {

TEST(Names, EachHasItsKnownPeriodAndLeastPopulation) {
  const std::map<std::pair<int, int>, std::set<std::string_view>> known{
      {{1, 4}, {"block", "tub"}},
      {{1, 5}, {"boat"}},
      {{1, 6}, {"aircraft carrier", "barge", "beehive", "ship", "snake"}},
      {{1, 7}, {"eater 1", "loaf", "long boat", "long snake"}},
      {{1, 8},
       {"canoe", "hook with tail", "long barge", "long ship", "mango", "pond", "shillelagh",
        "tub with tail", "very long snake"}},
      {{1, 9},
       {"cis-boat with tail", "hat", "integral sign", "long canoe", "long hook with tail",
        "long shillelagh", "trans-boat with tail", "tub with long tail", "very long boat"}},
      {{1, 10},
       {"beehive with tail", "block on table", "boat-tie", "broken snake", "cis-barge with tail",
        "claw with tail", "loaf siamese barge", "long integral", "loop", "prodigal",
        "trans-barge with tail", "very long barge", "very long ship"}},
      {{1, 11},
       {"boat tie ship", "cis-loaf with tail", "eleven loop", "elevener", "loaf siamese loaf",
        "trans-loaf with tail"}},
      {{1, 12},
       {"beehive at beehive", "beehive on table", "block on cap", "honeycomb", "ship-tie",
        "table on table"}},
      {{1, 13}, {"beehive at loaf", "sesquihat"}},
      {{1, 14},
       {"beehive on cap", "big S", "block on dock", "bookends", "cis-mirrored R-bee", "fourteener",
        "half-bakery", "paperclip", "sidewalk"}},
      {{1, 15}, {"moose antlers"}},
      {{1, 16}, {"beehive on dock", "bipond", "scorpion"}},
      {{1, 17}, {"twin hat"}},
      {{1, 18}, {"dead spark coil"}},
      {{1, 20}, {"mirrored dock", "small lake", "spiral"}},
      {{2, 3}, {"blinker"}},
      {{2, 6}, {"beacon", "clock", "toad"}},
      {{2, 8}, {"bipole"}},
      {{2, 9}, {"tripole"}},
      {{2, 10}, {"quadpole"}},
      {{2, 12}, {"cis-beacon on table", "trans-beacon on table"}},
      {{2, 14}, {"test tube baby"}},
      {{2, 18}, {"great on-off", "spark coil"}},
      {{3, 12}, {"caterer"}},
      {{3, 13}, {"jam"}},
      {{3, 34}, {"dart"}},
      {{3, 48}, {"pulsar"}},
      {{4, 5}, {"glider"}},
      {{4, 9}, {"lightweight spaceship"}},
      {{4, 11}, {"middleweight spaceship"}},
      {{4, 12}, {"mazing", "mold"}},
      {{4, 13}, {"heavyweight spaceship"}},
      {{4, 24}, {"sidecar"}},
      {{4, 36}, {"Canada goose"}},
      {{5, 16}, {"octagon 2"}},
      {{5, 18}, {"fumarole"}},
      {{5, 58}, {"spider"}},
      {{6, 16}, {"unix"}},
      {{7, 20}, {"loafer"}},
      {{7, 36}, {"weekender"}},
      {{8, 12}, {"figure eight"}},
      {{8, 15}, {"blocker"}},
      {{8, 17}, {"Coe's p8"}},
      {{8, 28}, {"Kok's galaxy"}},
      {{10, 28}, {"copperhead"}},
      {{12, 39}, {"Schick engine"}},
      {{14, 16}, {"tumbler"}},
      {{15, 12}, {"pentadecathlon"}},
      {{46, 28}, {"twin bees shuttle"}},
      {{16, 28}, {"Coe ship"}},
      {{30, 20}, {"cis-queen bee shuttle", "trans-queen bee shuttle"}},
  };
  std::size_t checked = 0;
  for (const auto& [code, name] : detail::object_names()) {
    if (code.starts_with('x')) {
      const Identity found = identify(parse(code));
      EXPECT_EQ(found.apgcode, code);
      EXPECT_TRUE(known.at({to_int64(found.period), to_int64(found.min_population)}).contains(name))
          << name;
      ++checked;
    }
  }
  EXPECT_GT(checked, 100U);
}

TEST(Names, EachBuiltInPatternIsWhatItIsCalled) {
  // The period, or else the lifespan; and the least population, or else the first.
  const std::map<std::string, std::pair<int, int>> known{
      {"block", {1, 4}},
      {"beehive", {1, 6}},
      {"loaf", {1, 7}},
      {"boat", {1, 5}},
      {"tub", {1, 4}},
      {"ship", {1, 6}},
      {"pond", {1, 8}},
      {"eater", {1, 7}},
      {"blinker", {2, 3}},
      {"toad", {2, 6}},
      {"beacon", {2, 6}},
      {"clock", {2, 6}},
      {"caterer", {3, 12}},
      {"pulsar", {3, 48}},
      {"mold", {4, 12}},
      {"octagon-2", {5, 16}},
      {"fumarole", {5, 18}},
      {"unix", {6, 16}},
      {"figure-eight", {8, 12}},
      {"koks-galaxy", {8, 28}},
      {"tumbler", {14, 16}},
      {"pentadecathlon", {15, 12}},
      {"queen-bee-shuttle", {30, 20}},
      {"twin-bees-shuttle", {46, 28}},
      {"glider", {4, 5}},
      {"lwss", {4, 9}},
      {"mwss", {4, 11}},
      {"hwss", {4, 13}},
      {"schick-engine", {12, 39}},
      {"dart", {3, 34}},
      {"canada-goose", {4, 36}},
      {"spider", {5, 58}},
      {"weekender", {7, 36}},
      {"loafer", {7, 20}},
      {"copperhead", {10, 28}},
      {"r-pentomino", {1103, 5}},
      {"century", {103, 6}},
      {"thunderbird", {243, 6}},
      {"herschel", {128, 7}},
      {"b-heptomino", {148, 7}},
      {"pi-heptomino", {173, 7}},
      {"diehard", {130, 7}},
      {"acorn", {5206, 7}},
      {"rabbits", {17331, 9}},
      {"gosper-gun", {30, 36}},
      {"simkin-gun", {120, 36}},
      {"puffer-train", {140, 22}},
      {"blinker-puffer", {8, 37}},
      {"space-rake", {20, 65}},
      {"noahs-ark", {1344, 16}},
      {"bare-switch-engine", {3911, 8}},
      {"block-laying-switch-engine", {288, 10}},
      {"glider-producing-switch-engine", {384, 11}},
      {"switch-engine", {288, 10}},
  };
  for (const std::string& name : builtin_names()) {
    const Identity found = identify(builtin(name));
    const Integer& number = found.settles_at != 0 ? found.settles_at : found.period;
    EXPECT_EQ(number, known.at(name).first) << name;
    EXPECT_EQ(found.min_population != 0 ? found.min_population : builtin(name).population(),
              known.at(name).second)
        << name;
  }
}

TEST(Names, EveryNameThatIsPrintedIsRead) {
  for (const auto& [apgcode, name] : detail::object_names()) {
    if (apgcode.starts_with('x')) {
      EXPECT_EQ(analyze(builtin(name)).name, name);
    } else if (apgcode.starts_with("yl")) {
      std::vector<std::uint64_t> populations;
      for (Universe universe(builtin(name), {.engine = Engine::tiles, .threads = 1});
           populations.size() < 9000; universe.advance(1)) {
        populations.push_back(to_uint64(universe.population()));
      }
      EXPECT_EQ(detail::search::census::linear_code(populations), apgcode);
    }
  }
  EXPECT_TRUE(builtin("coes_P8") == builtin("Coe's p8"));
}

}  // namespace
}  // namespace vivace::testing
