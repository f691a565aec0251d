#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>

#include "vivace/vivace.hpp"

namespace vivace {
namespace {

TEST(Census, AgreesWithAnalysingEachSoup) {
  const Search search{.soups = 120, .seed = 40, .generations = 1500};
  std::map<std::string, CensusObject> objects;
  Census expected{search};
  for (std::uint64_t seed = 40; seed < 160; ++seed) {
    const Analysis analysis = analyze(Pattern(Soup{.seed = seed}), {.generations = 1500});
    if (analysis.kind == Analysis::Kind::unresolved) {
      expected.unresolved.push_back(seed);
    } else {
      expected.longest_lived.push_back({seed, analysis.settles_at.get_si()});
    }
    for (const auto& [code, name, count] : analysis.objects) {
      objects.try_emplace(code, CensusObject{code, name, 0, seed}).first->second.count += count;
    }
  }
  for (const auto& [code, object] : objects) {
    expected.objects.push_back(object);
  }
  std::ranges::sort(expected.objects, {}, [](const CensusObject& object) {
    return std::pair(~object.count, object.apgcode);
  });
  std::ranges::sort(expected.longest_lived, {}, [](const LongLivedSoup& soup) {
    return std::pair(-soup.settles_at, soup.seed);
  });
  expected.longest_lived.resize(10);
  EXPECT_FALSE(expected.unresolved.empty());
  for (const unsigned threads : {1U, 2U, 5U}) {
    EXPECT_TRUE(census(search, {.threads = threads}) == expected);
  }
}

// The figures are from Catagolue's B3/S23 census, by Adam P. Goucher and contributors.
TEST(Census, MatchesCatagolue) {
  const Census result = census({.soups = 5000, .seed = 1});
  std::map<std::string, double> counts;
  double total = 0;
  for (const CensusObject& object : result.objects) {
    total += counts[object.name] = static_cast<double>(object.count);
  }
  EXPECT_NEAR(total / 5000, 21.85, 1.1);
  for (const auto& [name, per_block] : std::map<std::string, double>{{"blinker", 0.929},
                                                                     {"beehive", 0.530},
                                                                     {"glider", 0.285},
                                                                     {"loaf", 0.156},
                                                                     {"boat", 0.144},
                                                                     {"ship", 0.0996}}) {
    EXPECT_NEAR(counts[name] / counts["block"] / per_block, 1, 0.06) << name;
  }
}

TEST(Census, GoesOnFromAStop) {
  const std::stop_source source;
  const Census part = census({.soups = 1'000'000'000}, {},
                             {source.get_token(), [&](double) { source.request_stop(); }});
  const std::uint64_t done = part.search.soups;
  EXPECT_GT(done, 0U);
  const Census rest = census({.soups = 50, .seed = done});
  EXPECT_TRUE(merge(part, rest) == census({.soups = done + 50}));
  EXPECT_THROW((void)merge(rest, part), InputError);
}

TEST(Hashsoup, HasApgsearchsPopulationAndTheNamedSymmetry) {
  for (const auto& [symmetry, population] : std::map<std::string, int>{{"C1", 131},
                                                                       {"C2_1", 262},
                                                                       {"C2_2", 262},
                                                                       {"C2_4", 262},
                                                                       {"C4_1", 504},
                                                                       {"C4_4", 524},
                                                                       {"D2_+1", 256},
                                                                       {"D2_+2", 262},
                                                                       {"D2_x", 136},
                                                                       {"D4_+1", 492},
                                                                       {"D4_+2", 512},
                                                                       {"D4_+4", 524},
                                                                       {"D4_x1", 504},
                                                                       {"D4_x4", 524},
                                                                       {"D8_1", 520},
                                                                       {"D8_4", 544}}) {
    const Pattern soup = hashsoup("k_test0", symmetry);
    EXPECT_EQ(soup.population(), population) << symmetry;
    // Under this rule anything is a still life.
    EXPECT_EQ(identify(soup.with_rule("B/S012345678")).symmetry, symmetry);
  }
  EXPECT_EQ(hashsoup("k_test0", "4X64").bounds().value_or(Bounds{}).height, 4);
  // The SHA-256 of "abc" begins with ba 78.
  EXPECT_TRUE(hashsoup("abc").cropped({0, 0, 16, 1}) == parse("ob3obo2b4o!"));
  EXPECT_TRUE(hashsoup("l_1", "C2_2").cropped({0, 1, 16, 16}) ==
              hashsoup("l_1").cropped({0, 1, 16, 16}));
  EXPECT_THROW((void)hashsoup("k", "C3"), InputError);
}

std::map<std::string, std::uint64_t> counts_of(const Search& search) {
  std::map<std::string, std::uint64_t> counts;
  for (const CensusObject& object : census(search).objects) {
    counts[object.name.empty() ? object.apgcode : object.name] = object.count;
  }
  return counts;
}

TEST(Census, FindsWhatApgsearchFinds) {
  EXPECT_TRUE(counts_of({.soups = 1, .seed = 10'086'454, .root = "n_GcpqZ62YqD33"})
                  .contains("twin bees shuttle"));
  // The names are tied to Catagolue's codes for these two.
  const Search laying{.soups = 1, .seed = 95'146, .root = "k_test"};
  auto counts = counts_of(laying);
  EXPECT_TRUE(counts["block-laying switch engine"] == 1 && counts["shillelagh"] == 1);
  EXPECT_TRUE(census(laying).unresolved.empty());
  EXPECT_EQ(
      counts_of({.soups = 1, .seed = 468189, .root = "k_names"})["glider-producing switch engine"],
      1U);
  EXPECT_EQ(counts_of({.soups = 1,
                       .seed = 8698,
                       .root = "k_test",
                       .symmetry = "D2_+1"})["block-laying switch engine"],
            2U);
}

TEST(Census, DropsNoSoupOfARoot) {
  EXPECT_EQ(counts_of({.soups = 4, .generations = 5, .root = "k"})["PATHOLOGICAL"], 4U);
  EXPECT_EQ(counts_of({.soups = 4, .rule = Rule("Seeds"), .root = "k"})["zz_QUADRATIC"], 4U);
  auto counts = counts_of({.soups = 1,
                           .seed = 1367,
                           .rule = Rule("HighLife"),
                           .generations = 40'000,
                           .root = "k",
                           .symmetry = "D2_+1"});
  EXPECT_TRUE(counts["zz_REPLICATOR"] == 1 && counts.size() > 1);
}

TEST(Census, KeepsTheFirstTenSoupsOfARootHoweverItIsCut) {
  const Census whole = census({.soups = 90, .root = "k_test", .symmetry = "c2_4"});
  EXPECT_TRUE(whole ==
              merge(census({.soups = 7, .root = "k_test", .symmetry = "C2_4"}),
                    census({.soups = 83, .seed = 7, .root = "k_test", .symmetry = "C2_4"})));
  std::map<std::string, std::vector<std::uint64_t>> samples;
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    for (const ObjectCount& object :
         analyze(hashsoup("k_test" + std::to_string(seed), "C2_4")).objects) {
      if (samples[object.apgcode].size() < 10) {
        samples[object.apgcode].push_back(seed);
      }
    }
  }
  EXPECT_EQ(whole.samples, samples);
  EXPECT_THROW((void)merge(whole, census({.soups = 1, .seed = 90, .root = "k_test"})), InputError);
  EXPECT_THROW((void)haul(census({.soups = 1})), InputError);
  EXPECT_THROW((void)census({.root = "a\n@RULE"}), InputError);
  EXPECT_THROW((void)census({.symmetry = "D8_1"}), InputError);
  EXPECT_THROW((void)census({.width = 8, .root = "k"}), InputError);
}

TEST(Census, ListsExplosionsAndRefusesBadSearches) {
  EXPECT_EQ(census({.soups = 3, .rule = Rule("Seeds")}).unresolved,
            (std::vector<std::uint64_t>{0, 1, 2}));
  EXPECT_THROW((void)census({.width = 0}), InputError);
  EXPECT_THROW((void)census({.generations = -1}), InputError);
  EXPECT_THROW((void)census({.soups = 2, .seed = UINT64_MAX}), InputError);
  EXPECT_THROW((void)merge(census({.soups = 1, .seed = UINT64_MAX}), census({.soups = 1})),
               InputError);
  EXPECT_THROW((void)census({}, {.memory_bytes = 1000}), LimitError);
}

}  // namespace
}  // namespace vivace
