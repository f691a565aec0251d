// The engine `gpu`. These tests run on a GPU if there is one, and on the host as `gpu-on-host`.
#include <set>
#include <thread>

#include "engine/engine_table.hpp"
#include "pattern/pattern_data.hpp"
#include "support/engines.hpp"
#include "support/oracle.hpp"

namespace vivace::testing::gpu {
namespace {

class Gpu : public ::testing::Test {
  void SetUp() override {
    if (const std::string lack = detail::engine::gpu::engine_entry.lacks(); !lack.empty()) {
      GTEST_SKIP() << "This test needs " << lack;
    }
  }
};

constexpr UniverseOptions on_gpu{.engine = Engine::gpu};
constexpr std::array both_edges{Edges::dead, Edges::wrap};

void check_against_oracle(const Pattern& start, std::initializer_list<int> steps) {
  SCOPED_TRACE(start.rule().name() + " on " + start.topology().name());
  Universe universe(start, on_gpu);
  Pattern reached = start;
  for (const int step : steps) {
    const std::vector<Cell> expected = oracle(reached, step);
    reached = placed_like(start, expected).with_generation(reached.generation() + step);
    ASSERT_TRUE(universe.advance(step));
    ASSERT_TRUE(holds(universe, expected));
  }
}

void check_against_dense(const Pattern& start, int generations) {
  EXPECT_TRUE(evolve(start, generations, on_gpu) ==
              evolve(start, generations, {.engine = Engine::dense}))
      << start.rule().name() << " on " << start.topology().name();
}

// By turns: rules by counts, on three neighbourhoods, then isotropic rules and any table at all.
// About half have B0.
std::string random_rule(Dice& dice, int round) {
  const int kind = round % 5;
  if (kind == 4) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string rule = "MAP";
    for (int digit = 0; digit < 85; ++digit) {
      rule += digits[dice.roll(0, 63)];
    }
    return rule + digits[16 * dice.roll(0, 3)];
  }
  const int most = std::array{8, 6, 4, 8}[kind];
  std::string rule;
  for (const char* half : {"B", "/S"}) {
    rule += half;
    for (int count = 0; count <= most; ++count) {
      if (dice.roll(0, 1) == 0) {
        rule += std::to_string(count);
        rule +=
            kind == 3 && count % 8 != 0 ? std::array{"c", "e", "-c", "-e"}[dice.roll(0, 3)] : "";
      }
    }
  }
  return rule + std::array{"", "H", "V", ""}[kind];
}

TEST_F(Gpu, MatchesTheOracleAtOddSizes) {
  Dice dice(1);
  for (const int width : {1, 2, 3, 15, 16, 17, 31, 32, 33, 47, 48, 49, 63, 64, 65, 97, 131}) {
    for (const Edges edges : both_edges) {
      for (const int height : {dice.roll(1, 3), dice.roll(4, 20), dice.roll(21, 70)}) {
        check_against_oracle(dice.soup(width, height).with_edges(edges), {1, dice.roll(0, 12), 29});
      }
    }
  }
}

TEST_F(Gpu, MatchesTheOracleAndTheDenseEngineUnderRandomRules) {
  Dice dice(2);
  for (int round = 0; round < 50; ++round) {
    const std::string rule = random_rule(dice, round);
    for (const Edges edges : both_edges) {
      const auto soup = [&](int most) {
        return dice.soup(dice.roll(1, most), dice.roll(1, most)).with_edges(edges).with_rule(rule);
      };
      check_against_oracle(soup(50), {1, 2, 13});
      check_against_dense(soup(500), dice.roll(1, 40));
    }
  }
}

// Only a grid of over 2^24 cells is stepped in wide windows.
TEST_F(Gpu, MatchesTheDenseEngineOnLargeGrids) {
  Dice dice(3);
  for (const Edges edges : both_edges) {
    for (const auto& [width, height] : {std::pair(4099, 4101), {65, 260'003}, {1'000'003, 17}}) {
      check_against_dense(dice.soup(width, height).with_edges(edges), 15);
    }
    for (int round = 0; round < 5; ++round) {
      Dice rules(round);
      const Pattern soup = dice.soup(dice.roll(4097, 4200), dice.roll(4097, 4200));
      check_against_dense(soup.with_edges(edges).with_rule(random_rule(rules, round)), 3);
    }
  }
}

TEST_F(Gpu, TakesCellsFromATree) {
  const Pattern gliders = builtin("glider") | moved(builtin("glider"), 45, 30);
  check_against_oracle(gliders.with_topology(Topology::torus(101, 71)), {40, 200});
}

TEST_F(Gpu, StepsTheTrueCellsOfABoardUnderB0) {
  const Pattern soup = Dice(4).soup(70, 30).with_edges(Edges::dead);
  const auto cells_by = [&](const detail::engine::EngineEntry& entry) {
    const auto engine = entry.make(
        detail::cells_of(soup), 0,
        {detail::kernel::CompiledRule::literal(Rule("B0123/S2")), soup.topology(), 1, SIZE_MAX});
    run_engine(*engine, 25);
    return engine->cells();
  };
  EXPECT_TRUE(cells_by(detail::engine::gpu::engine_entry) ==
              cells_by(detail::engine::dense::engine_entry));
}

TEST_F(Gpu, GoesOnExactlyAfterAStopAndOnAnotherThread) {
  const Pattern start = Dice(5).soup(90, 90).with_edges(Edges::wrap);
  Universe universe(start, on_gpu);
  Control control;
  control.time_limit = Seconds(0.01);
  EXPECT_FALSE(universe.advance(Integer(1e15), control));
  std::thread([&] { universe.advance(7); }).join();
  EXPECT_TRUE(universe.pattern() ==
              evolve(start, universe.generation(), {.engine = Engine::dense}));
}

TEST_F(Gpu, HasADigestThatFollowsTheCells) {
  const Topology grid = Topology::torus(37, 9);
  const auto engine = detail::engine::gpu::engine_entry.make(
      detail::cells_of(builtin("glider").with_topology(grid)), 0,
      {detail::kernel::CompiledRule(Rule()), grid, 1, SIZE_MAX});
  std::set<std::uint64_t> digests;
  const int period = 4 * 37 * 9;
  for (int generation = 0; generation < period + 50; ++generation) {
    run_engine(*engine, generation);
    digests.insert(engine->digest());
  }
  EXPECT_EQ(digests.size(), period);
}

TEST_F(Gpu, LosesNothingIfItsMemoryIsTooSmall) {
  const Pattern start = builtin("glider").with_topology(Topology::torus(1 << 22, 1 << 22));
  Universe universe(start, {.engine = Engine::gpu, .memory_bytes = SIZE_MAX});
  try {
    universe.advance(4);
    FAIL() << "4 TiB were found";
  } catch (const LimitError& error) {
    EXPECT_TRUE(std::string_view(error.what())
                    .starts_with("the 4194304 x 4194304 grid needs 4 TiB on the GPU, but only"))
        << error.what();
  }
  EXPECT_TRUE(universe.pattern() == start);
  check_against_oracle(Dice(6).soup(9, 9).with_edges(Edges::dead), {3});
}

TEST(GpuEngine, RefusesWhatItCannotRunOnAnyMachine) {
  const Pattern torus = builtin("glider").with_topology(Topology::torus(9, 9));
  for (const auto& [pattern, needs] :
       {std::pair(builtin("glider"), "a finite grid"),
        {builtin("glider").with_rule("B3/S23:K9*,9"), "dead edges, or a torus with no shift"},
        {torus.with_rule("B2/S/C3"), "a two-state rule"}}) {
    try {
      const Universe universe(pattern, on_gpu);
      ADD_FAILURE() << needs;
    } catch (const InputError& error) {
      EXPECT_TRUE(
          std::string(error.what()).starts_with(std::string("the gpu engine needs ") + needs))
          << error.what();
    }
  }
}

}  // namespace
}  // namespace vivace::testing::gpu
