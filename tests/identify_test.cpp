#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <string>

#include "identify/wick.hpp"
#include "rule/family.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using Kind = Identity::Kind;

// Such as `gun 30: 1 glider`, `rake 20 c/2 orthogonal: 1 glider` or `grows linear?`, which has
// a question mark because it is not proved.
std::string told(const Pattern& pattern, const IdentifyOptions& options = {}) {
  const Identity identity = identify(pattern, options);
  std::string text(kind_name(identity.kind));
  for (const std::string& word : {identity.period == 0 ? "" : identity.period.get_str(),
                                  identity.speed, identity.order, identity.reason}) {
    text += word.empty() ? "" : " " + word;
  }
  for (const ObjectCount& object : identity.emits) {
    text += ": " + std::to_string(object.count) + " " + object.name;
  }
  return identity.proved ? text : text + "?";
}

Pattern placed(std::string_view name, int x, int y, Transform transform = Transform::identity) {
  return builtin(name).transformed(transform).translated(x, y);
}

TEST(Identify, KnowsTheClassicEngines) {
  EXPECT_EQ(told(builtin("gosper-gun")), "gun 30: 1 glider");
  EXPECT_EQ(told(builtin("simkin-gun")), "gun 120: 1 glider");
  EXPECT_EQ(told(builtin("space-rake")), "rake 20 c/2 orthogonal: 1 glider");
  EXPECT_EQ(told(builtin("blinker-puffer")), "puffer 8 c/2 orthogonal: 1 blinker");
  EXPECT_EQ(told(builtin("switch-engine")), "puffer 288 c/12 diagonal: 8 block");
  EXPECT_TRUE(told(builtin("puffer-train")).starts_with("puffer 140 c/2 orthogonal"));
  EXPECT_TRUE(told(builtin("noahs-ark")).starts_with("puffer 1344 c/12 diagonal"));
  const Integer far = Integer(1) << 100U;
  const Identity rake =
      identify(placed("space-rake", 0, 0, Transform::rotate_90).translated(far, 7));
  EXPECT_TRUE(rake.dx == 0 && rake.dy == 10);
}

TEST(Identify, TellsTheWholePeriodFromThatOfTheOutput) {
  const Identity gun = identify(builtin("gosper-gun") | placed("figure-eight", -30, -30));
  EXPECT_TRUE(gun.kind == Kind::gun && gun.period == 120 && gun.output_period == 30);
  EXPECT_EQ(gun.emits, (std::vector<ObjectCount>{{"xq4_153", "glider", 4}}));
}

// The stream passes the loafer, which is slower, and neither is the other's output.
TEST(Identify, AStreamMayPassSomething) {
  EXPECT_EQ(told(builtin("blinker-puffer") | placed("loafer", -300, 60, Transform::identity)),
            "puffer 8 c/2 orthogonal: 1 blinker");
  EXPECT_EQ(told(builtin("gosper-gun") | placed("block", 3060, 3000)), "gun 30: 1 glider");
}

TEST(Identify, SeesThroughLookAlikes) {
  const Pattern gun = builtin("gosper-gun");
  // The stream reaches a pond after 12,000 generations, and what comes back wrecks the gun.
  const Pattern doomed = gun | placed("pond", 3015, 3000);
  EXPECT_EQ(told(doomed), "settles 2");
  EXPECT_EQ(identify(doomed).settles_at, analyze(doomed).settles_at);
  // A glider is on its way from further than the watch would ever last.
  const Pattern shelled = gun | placed("glider", -999'990, -1'000'000);
  const Identity wreck = identify(shelled);
  EXPECT_TRUE(wreck.kind == Kind::settles && wreck.settles_at > 3'999'000 &&
              wreck.settles_at < 4'010'000);
  // Beyond the proof's horizon, a block might be anywhere.
  EXPECT_EQ(told(gun | builtin("block").translated(Integer(1) << 50U, 0), {.generations = 9000}),
            "grows linear?");
  EXPECT_EQ(told(gun | placed("space-rake", 500, -500)), "grows linear?");
}

// Whatever is proved must hold far beyond where the proof looked.
TEST(Identify, WhatIsProvedHoldsMuchLater) {
  const std::array engines{"gosper-gun", "space-rake", "blinker-puffer"};
  const std::array others{"block", "glider", "lwss", "r-pentomino", "eater", "gosper-gun"};
  Dice dice(18);
  std::map<bool, int> outcomes;
  for (int trial = 0; trial < 60; ++trial) {
    const int far = dice.roll(30, 400);
    const Pattern pattern =
        builtin(engines[dice.roll(0, 2)]) |
        placed(others[dice.roll(0, 5)], far * dice.roll(-1, 1) + dice.roll(-20, 20),
               far * dice.roll(0, 1) + dice.roll(-20, 20), static_cast<Transform>(dice.roll(0, 7)));
    const Identity identity = identify(pattern, {.generations = 20'000});
    ++outcomes[identity.emits.empty()];
    if (identity.emits.empty()) {
      continue;
    }
    // A multiple of the period, and of those of common ash.
    const Integer span = lcm(identity.period, 120) * 1024;
    Universe universe(pattern, {.engine = Engine::hashlife});
    universe.advance(1 << 26);
    const Pattern earlier = universe.pattern();
    universe.advance(span);
    const Integer laps = span / identity.period;
    const Bounds near{identity.dx * (1 << 26) / identity.period - 3000,
                      identity.dy * (1 << 26) / identity.period - 3000, 6000, 6000};
    EXPECT_GT(universe.population(), earlier.population()) << trial;
    EXPECT_FALSE(earlier.cropped(near).empty()) << trial;
    EXPECT_TRUE(
        universe.pattern().translated(-identity.dx * laps, -identity.dy * laps).cropped(near) ==
        earlier.cropped(near))
        << trial;
  }
  EXPECT_GT(std::min(outcomes[false], outcomes[true]), 8);
}

TEST(Identify, TracesBackAshOfALongPeriod) {
  const Pattern soup = parse("bbobbb$ooooob$obbbob$bobooo$booobb$obbboo!")
                           .with_rule("B3-ny4t5y6c/S23-cqr4aejkq6ci7c8");
  for (const Pattern& pattern :
       {soup, placed("twin-bees-shuttle", 0, 0) | placed("pentadecathlon", 50, 0) |
                  placed("r-pentomino", 0, 400)}) {
    const Analysis analysis = analyze(pattern);
    const Identity identity = identify(pattern);
    EXPECT_TRUE(identity.settles_at == analysis.settles_at && identity.objects == analysis.objects);
  }
}

TEST(Identify, EstimatesOtherGrowth) {
  EXPECT_EQ(told(hashsoup("a").with_rule("B34/S34"), {.generations = 20'000}), "grows quadratic?");
  EXPECT_EQ(told(builtin("gosper-gun"), {.generations = 16}), "unresolved budget?");
}

TEST(Identify, AgreesWithAnalyzeOnSoups) {
  Dice dice(5);
  for (const char* rule :
       {"B3/S23", "B36/S125", "B2/S34H", "B013/S2", "B3/S23:T12,10", "12/34/3:P9,9"}) {
    for (int trial = 0; trial < 15; ++trial) {
      const Pattern soup = dice.soup(6, 6).with_rule(rule);
      const Analysis analysis = analyze(soup, {.generations = 3000});
      if (analysis.kind != Analysis::Kind::unresolved) {
        const Identity identity = identify(soup);
        EXPECT_EQ(kind_name(identity.kind), kind_name(analysis.kind)) << to_string(soup);
        EXPECT_EQ(identity.settles_at, analysis.settles_at) << to_string(soup);
        EXPECT_TRUE(identity.kind != Kind::settles || identity.objects == analysis.objects)
            << to_string(soup);
      }
    }
  }
}

struct Figures {
  const char* name;
  int mod;
  double heat;
  double volatility;
  double strict_volatility;
  const char* symmetry;
};

TEST(Identify, GivesTheKnownFigures) {
  for (const Figures& known : {Figures{"block", 1, 0, 0, 0, "D8_4"},
                               {"beehive", 1, 0, 0, 0, "D4_+2"},
                               {"boat", 1, 0, 0, 0, "D2_x"},
                               {"ship", 1, 0, 0, 0, "D4_x1"},
                               {"blinker", 1, 4, 0.8, 0.8, "D4_+1"},
                               {"beacon", 2, 2, 0.25, 0.25, "D4_x4"},
                               {"toad", 2, 8, 0.8, 0.8, "C2_4"},
                               {"pulsar", 3, 128.0 / 3, 8.0 / 11, 8.0 / 11, "D8_1"},
                               {"pentadecathlon", 15, 22.4, 1, 1, "D4_+2"},
                               {"glider", 2, 4, 0, 0, "C1"},
                               {"lwss", 2, 11, 0, 0, "C1"}}) {
    const Identity found = identify(builtin(known.name));
    EXPECT_TRUE(found.mod == known.mod && found.symmetry == known.symmetry) << known.name;
    EXPECT_DOUBLE_EQ(found.heat, known.heat) << known.name;
    EXPECT_DOUBLE_EQ(found.volatility, known.volatility) << known.name;
    EXPECT_DOUBLE_EQ(found.strict_volatility, known.strict_volatility) << known.name;
  }
  EXPECT_EQ(identify(builtin("koks-galaxy")).symmetry, "C4_1");
  EXPECT_EQ(identify(builtin("tumbler")).symmetry, "D2_+1");
  EXPECT_EQ(identify(builtin("copperhead")).symmetry, "D2_+2");
  EXPECT_EQ(identify(builtin("glider").with_rule("B3/S23:T9,9")).heat, 4);
  const Identity pair = identify(builtin("blinker") | placed("pulsar", 9, 0));
  EXPECT_TRUE(pair.period == 6 && pair.volatility > 0.7 && pair.strict_volatility == 0);
}

// Such as `B3i` or `S8`, but not `B0`.
std::vector<std::string> isotropic_conditions() {
  const std::array<std::string, 5> letters{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
  std::vector<std::string> conditions{"B8", "S0", "S8"};
  for (int count = 1; count < 8; ++count) {
    for (const char letter : letters[std::min(count, 8 - count)]) {
      conditions.push_back("B" + std::to_string(count) + letter);
      conditions.push_back("S" + std::to_string(count) + letter);
    }
  }
  return conditions;
}

bool has_condition(const Rule& rule, const std::string& condition) {
  const Rule alone(condition[0] == 'S' ? "B/" + condition : condition + "/S");
  unsigned cells = 0;
  while (!alone.next(cells)) {
    ++cells;
  }
  return rule.next(cells);
}

std::string life_but_for(const std::string& switched) {
  std::map<char, std::string> halves;
  for (const std::string& condition : isotropic_conditions()) {
    if (has_condition(Rule(), condition) != (condition == switched)) {
      halves[condition[0]] += condition.substr(1);
    }
  }
  return "B" + halves['B'] + "/S" + halves['S'];
}

// Each condition is switched by itself, and the oracle says whether that changes any phase.
TEST(Identify, TheRulesAreExactlyThoseInWhichItRunsTheSame) {
  for (const char* name : {"glider", "toad", "caterer"}) {
    const Pattern pattern = builtin(name);
    const Identity identity = identify(pattern);
    const auto runs_the_same = [&](const std::string& rule) {
      bool is_same = true;
      for (int time = 1; time <= identity.period; ++time) {
        is_same = is_same && oracle(pattern.with_rule(rule), time) == oracle(pattern, time);
      }
      return is_same;
    };
    const auto& [least, greatest] = identity.rules;
    EXPECT_TRUE(runs_the_same(least) && runs_the_same(greatest));
    for (const std::string& condition : isotropic_conditions()) {
      EXPECT_EQ(runs_the_same(life_but_for(condition)),
                has_condition(Rule(least), condition) != has_condition(Rule(greatest), condition))
          << name << ' ' << condition;
    }
  }
}

TEST(Identify, ChecksAGivenPeriodAndFindsTheTrueOne) {
  EXPECT_EQ(told(builtin("glider"), {.period = Integer(3) << 100U}), "spaceship 4 c/4 diagonal");
  EXPECT_EQ(told(builtin("weekender"), {.period = 7}), "spaceship 7 2c/7 orthogonal");
  EXPECT_EQ(told(builtin("pulsar"), {.period = 3'000'009}), "oscillator 3");
  EXPECT_EQ(told(builtin("glider").with_rule("B3/S23:T8,8"), {.period = 32}),
            "spaceship 4 c/4 diagonal");
  EXPECT_EQ(told(builtin("glider"), {.period = 2}), "unresolved period?");
  EXPECT_EQ(told(builtin("gosper-gun"), {.period = 30}), "unresolved period?");
  EXPECT_EQ(told(builtin("diehard"), {.period = 200}), "unresolved period?");
  EXPECT_EQ(told(Pattern(), {.period = 2}), "dies");
  EXPECT_THROW((void)identify(Pattern(), {.period = -1}), InputError);
  EXPECT_THROW((void)identify(Pattern(), {.generations = -1}), InputError);
}

TEST(Identify, StopsWhenAskedOrOutOfMemory) {
  const Pattern explosive = hashsoup("a").with_rule("B34/S34");
  std::stop_source source;
  const Control control{source.get_token(), [&](double) { source.request_stop(); }};
  EXPECT_EQ(identify(explosive, {}, control).reason, "interrupted");
  EXPECT_EQ(told(explosive, {.memory_bytes = 3 << 20}), "unresolved memory?");
}

// The periods are those that the files state. In one, a part that the output never shows is slower.
TEST(Identify, AgreesWithGollysCollection) {
  const std::filesystem::path folder = "/usr/share/golly/Patterns/Life";
  if (!exists(folder)) {
    GTEST_SKIP() << "the golly package is not installed";
  }
  for (const auto& [file, start] : std::map<std::string, std::string>{
           {"Guns/gun-p165mwss.rle", "gun 165: 1 middleweight"},
           {"Guns/p59-gun-with-Snark-reflectors.rle", "gun 59: 1 glider"},
           {"Guns/p690-PT-Cordership-gun.rle", "settles 690"},
           {"Guns/vacuum-cleaner.rle", "gun 138: 6 glider"},
           {"../Non-Totalistic/JustFriends/p384drifter.rle", "oscillator 384"},
           {"Puffers/pi-fuse-puffer.rle", "puffer 18 c/2 orthogonal: 2 block"},
           {"Puffers/zigzag-wickstretcher.rle", "puffer 60 c/2 orthogonal: 1 wick"},
           {"Rakes/c2-Cordership-rake.rle", "rake 240 c/2 orthogonal: 1 "},
           {"Rakes/forward-LWSS-rake-p90.rle", "rake 90 c/3 orthogonal: 1 middleweight"}}) {
    EXPECT_EQ(told(load(folder / file)).substr(0, start.size()), start);
  }
}

TEST(Identify, CallsOnlyAnEndlessObjectAWick) {
  const auto is_wick = [](std::string_view repeat, Cell step) {
    Pattern line;
    for (int lap = -6; lap < 6; ++lap) {
      line = line | parse(repeat).translated(lap * step.x, lap * step.y);
    }
    return detail::identify::is_wick(line.cells(), step, 3, detail::table_of(Rule()));
  };
  EXPECT_TRUE(is_wick("bo$o!", {1, 1}));  // An endless barge, whose cells touch.
  EXPECT_TRUE(is_wick("o$o!", {2, 1}));   // These dominoes give birth between them.
  EXPECT_FALSE(is_wick("2o$2o!", {3, 0}));
  EXPECT_FALSE(is_wick("bo$2bo$3o!", {4, 4}));
}

void expect_in_their_places(const std::vector<PlacedObject>& places, const Pattern& ash) {
  const Pattern plane = ash.with_edges(Edges::infinite);
  Integer cells = 0;
  for (const auto& [apgcode, name, bounds] : places) {
    const Pattern object = plane.cropped(bounds);
    const Analysis alone = analyze(object);
    EXPECT_TRUE(object.bounds() == bounds && alone.apgcode == apgcode && alone.name == name)
        << name;
    cells += object.population();
  }
  EXPECT_EQ(cells, ash.population());
}

TEST(Places, EachObjectLiesWhereItIsSaidTo) {
  for (const Pattern& pattern :
       {placed("r-pentomino", -7, 90), placed("glider", 40, -3) | placed("glider", 9, 0),
        placed("thunderbird", 500, 11).with_generation(7),
        placed("twin-bees-shuttle", 0, 0) | placed("pentadecathlon", 50, 0) |
            placed("pi-heptomino", 0, 400),
        builtin("gosper-gun") | placed("glider", -2990, -3000),
        builtin("pi-heptomino").with_rule("B3/S23:P90,90")}) {
    const Analysis analysis = analyze(pattern, {.places = true});
    const Pattern ash =
        evolve(pattern, std::max<Integer>(analysis.settles_at - pattern.generation(), 0));
    expect_in_their_places(analysis.places, ash);
    expect_in_their_places(identify(pattern, {.places = true}).places, ash);
    EXPECT_TRUE(analyze(pattern).places.empty() && identify(pattern).places.empty());
  }
  EXPECT_TRUE(identify(builtin("gosper-gun"), {.places = true}).places.empty());
}

TEST(Identify, ListsTheAshOfAFarCollisionAsAnalyzeDoes) {
  const Pattern shelled = builtin("gosper-gun") | placed("glider", -9990, -10'000);
  const Identity identity = identify(shelled);
  const Analysis analysis = analyze(shelled);
  EXPECT_EQ(identity.settles_at, analysis.settles_at);
  EXPECT_EQ(identity.objects, analysis.objects);
  EXPECT_GT(identity.objects.at(0).count, 1000U);
}

}  // namespace
}  // namespace vivace::testing
