#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "support/oracle.hpp"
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
      expected.longest_lived.push_back({seed, to_int64(analysis.settles_at)});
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
TEST(Census, IsTheSameOnEveryTarget) {
  for (const char* rule : {"B3/S23", "B3/S2-i34q"}) {
    const Search search{.soups = 60, .rule = Rule(rule), .root = "k_test", .symmetry = "C2_4"};
    const Census expected = census(search, {.threads = 1});
    testing::on_every_target([&] { EXPECT_EQ(census(search, {.threads = 1}), expected); });
  }
}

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
  std::stop_source source;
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

// The figures are apgsearch's. No soup among these grows, so no rule for trails bears on them.
TEST(Census, HasApgsearchsTally) {
  auto counts = counts_of({.soups = 20'000, .root = "k_test"});
  std::uint64_t total = 0;
  for (const auto& [name, count] : counts) {
    total += count;
  }
  EXPECT_EQ((std::array{total, counts["block"], counts["blinker"], counts["beehive"]}),
            (std::array<std::uint64_t, 4>{437'713, 135'426, 125'456, 71'519}));
}

TEST(Census, LeavesAGrowersRegularTrailToItsCode) {
  const auto counts_within = [](std::int64_t generations) {
    return counts_of({.soups = 1, .seed = 95'146, .generations = generations, .root = "k_test"});
  };
  auto counts = counts_within(100'000);
  EXPECT_EQ(counts, counts_within(20'000));
  // The engine alone has laid over 500 blocks by generation 20,000.
  EXPECT_LT(counts["block"], 100U);
}

TEST(Census, MirrorsTheSoupsOfARootWhereThatMatters) {
  const Rule hexagonal("B2/S34H");
  std::map<std::string, std::uint64_t> expected;
  std::map<std::string, std::uint64_t> unmirrored;
  for (int seed = 0; seed < 40; ++seed) {
    const std::string name = "k_test" + std::to_string(seed);
    const Pattern soup = hashsoup(name).with_rule(hexagonal);
    const Pattern image = soup.transformed(Transform::flip_x).translated(15, 0);
    EXPECT_TRUE(hashsoup(name, "C1", hexagonal) == image);
    for (const auto& [counts, start] : {std::pair(&expected, image), {&unmirrored, soup}}) {
      for (const ObjectCount& object : analyze(start).objects) {
        (*counts)[object.name.empty() ? object.apgcode : object.name] += object.count;
      }
    }
  }
  EXPECT_NE(expected, unmirrored);
  EXPECT_EQ(counts_of({.soups = 40, .rule = hexagonal, .root = "k_test"}), expected);
  for (const char* rule : {"HighLife", "LifeHistory", "B3/S2-i34q", "345/2/4"}) {
    EXPECT_TRUE(hashsoup("k", "C1", Rule(rule)) == hashsoup("k").with_rule(rule)) << rule;
  }
  for (const char* rule : {"B2/S34/C3H", "R2,C2,S6-9,B7-8,NH"}) {
    EXPECT_FALSE(hashsoup("k", "C1", Rule(rule)) == hashsoup("k").with_rule(rule)) << rule;
  }
}

TEST(Census, OpensButDoesNotGoOnFromOtherSoups) {
  const Search search{.soups = 3, .rule = Rule("B2/S34H"), .root = "k"};
  std::string text = to_json(census(search));
  ASSERT_TRUE(text.starts_with(R"({"version":3,)"));
  EXPECT_TRUE(parse_census(text) == census(search));
  text.replace(text.find('3'), 1, "2");
  const Census old = parse_census(text);
  EXPECT_TRUE(old.mirrored && old.objects == census(search).objects);
  EXPECT_EQ(to_json(census(search, {.resume = old})), text);
  EXPECT_THROW((void)census({.soups = 4, .rule = search.rule, .root = "k"}, {.resume = old}),
               InputError);
  EXPECT_THROW((void)haul(old), InputError);
}

TEST(Census, ResumesFromEachCheckpoint) {
  const Search search{.soups = 150, .seed = 3, .generations = 900, .root = "k"};
  std::vector<std::string> saved;
  const Census whole =
      census(search, {.threads = 1, .save_every = Seconds(0), .save = [&](const Census& so_far) {
                        saved.push_back(to_json(so_far));
                      }});
  EXPECT_GT(saved.size(), 1U);
  for (const std::string& text : saved) {
    EXPECT_TRUE(census(search, {.resume = parse_census(text)}) == whole);
  }
  EXPECT_THROW((void)census({.soups = 150, .seed = 3, .root = "k"}, {.resume = whole}), InputError);
  EXPECT_THROW((void)census(search, {}, {.time_limit = Seconds(-1)}), InputError);
  EXPECT_LT(census({.soups = UINT64_MAX}, {}, {.time_limit = Seconds(0)}).search.soups, UINT64_MAX);
}

TEST(Haul, IsOnlyOfWhatApgsearchCouldHaveSearched) {
  for (const char* rule : {"W110", "B13/S012V"}) {
    EXPECT_THROW((void)haul(census({.soups = 0, .rule = Rule(rule), .root = "k"})), InputError);
  }
  EXPECT_THROW((void)haul(census({.soups = 1, .seed = 1, .root = "k"})), InputError);
  EXPECT_THROW((void)haul(census({.soups = 1, .generations = 5, .root = "k"})), InputError);
  EXPECT_NE(haul(census({.soups = 1, .rule = Rule("B2/S34H"), .root = "k"})).find("@RULE b2s34h\n"),
            std::string::npos);
}

TEST(Haul, SpellsOutNoOversizedObject) {
  // Two cells in opposite corners of a box that is 198 wide, and 198 or 199 high.
  const std::string gap = std::string(39, 'z') + "yzyzyzyzyzw";
  Census found{.search = {.soups = 9, .root = "k"}};
  std::string rows = "xp2_" + std::string(100, '1');
  for (int band = 0; band < 12; ++band) {
    rows += "z" + std::string(97, '1');
  }
  ASSERT_EQ(rows.size(), 1280U);
  for (const std::string& code :
       {"xs2_1" + gap + "4", "xs2_1" + gap + "8", rows, rows + "1", rows + "2"}) {
    found.samples[code] = {8 - found.objects.size()};
    found.objects.push_back({code, "", 1, found.samples[code].front()});
  }
  EXPECT_TRUE(haul(found).ends_with("@CENSUS TABLE\nov_p2 2\nov_s2 1\n" + rows + " 1\nxs2_1" + gap +
                                    "4 1\n\n@SAMPLE_SOUPIDS\nov_p2 4 5\nov_s2 7\n" + rows +
                                    " 6\nxs2_1" + gap + "4 8\n"));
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
