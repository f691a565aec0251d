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
