#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "search/parents/annealer.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using detail::search::parents::Annealer;

std::size_t wrong_cells(const Pattern& start, int generations, const Pattern& target) {
  std::vector<Cell> wrong;
  std::ranges::set_symmetric_difference(oracle(start, generations), target.cells(),
                                        std::back_inserter(wrong), {}, detail::reading_order,
                                        detail::reading_order);
  return wrong.size();
}

// Anneals for a few moves, and checks the annealer's count against the oracle.
std::vector<Cell> annealed(const Pattern& start, int generations) {
  const Pattern target = evolve(start, generations);
  const Bounds frame = start.frame();
  const detail::Box free = detail::box_at(to_int64(frame.x), to_int64(frame.y),
                                          to_int64(frame.width), to_int64(frame.height));
  detail::Task task;
  Annealer annealer(detail::World(target, task), free,
                    start.topology().is_finite() ? free : free.grown(generations), generations, {},
                    target.cells());
  const std::size_t at_first = annealer.fewest_errors();
  annealer.cool([](std::int64_t moves) { return static_cast<double>(moves) / 512; });
  std::vector<Cell> best = annealer.best();
  EXPECT_EQ(annealer.fewest_errors(), wrong_cells(placed_like(start, best), generations, target));
  EXPECT_LT(annealer.fewest_errors(), at_first);
  return best;
}

TEST(Nearest, TheAnnealerCountsAsTheOracleDoesAndIsTheSameOnEveryTarget) {
  Dice dice(35);
  for (const std::string rule : {"B3/S23", "B2-a3/S12k", "B2/S34H", "B017/S1"}) {
    for (const std::string grid :
         {"", ":P11,9", ":T11,9", ":T11+2,9", ":K11*,9", ":C11,9", ":S11"}) {
      SCOPED_TRACE(rule + grid);
      const Pattern start = dice.soup(11, 9).with_rule(rule + grid);
      const int generations = dice.roll(1, 3);
      const std::vector<Cell> best = annealed(start, generations);
      on_every_target([&] { EXPECT_EQ(annealed(start, generations), best); });
    }
  }
}

TEST(Nearest, ProvesWhatBruteForceFinds) {
  Dice dice(36);
  for (const char* rule : {"B3/S23:P3,3", "B3/S23:T3,3", "B2-a3/S12k:K3*,3"}) {
    const Pattern target = dice.soup(3, 3).with_rule(rule).with_generation(2);
    std::size_t fewest = 9;
    for (unsigned bits = 0; bits < 512; ++bits) {
      std::vector<Cell> cells;
      for (int cell = 0; cell < 9; ++cell) {
        if ((bits >> cell & 1U) != 0) {
          cells.push_back({cell % 3 - 1, cell / 3 - 1});
        }
      }
      fewest = std::min(fewest, wrong_cells(placed_like(target, cells), 2, target));
    }
    const Reversal result = reverse(
        target, {.generations = 2, .time_limit = Seconds(1e6), .threads = 1, .nearest = true});
    EXPECT_EQ(result.errors, fewest) << rule;
    EXPECT_EQ(wrong_cells(*result.pattern, 2, target), fewest);
    EXPECT_EQ(result.status, fewest == 0 ? SearchStatus::found : SearchStatus::none);
    EXPECT_EQ(result.reason, "");
  }
}

TEST(Nearest, AlwaysGivesABoard) {
  const Pattern target = Dice(37).soup(30, 30).with_edges(Edges::wrap);
  for (const ReverseOptions& options :
       {ReverseOptions{.generations = 3, .time_limit = Seconds(0), .nearest = true},
        ReverseOptions{.generations = 3, .memory_bytes = 20'000, .nearest = true}}) {
    const Reversal result = reverse(target, options);
    ASSERT_TRUE(result.pattern);
    EXPECT_EQ(result.errors, wrong_cells(*result.pattern, 3, target));
    EXPECT_EQ(result.status, SearchStatus::unknown);
    EXPECT_EQ(result.reason, options.time_limit ? "time-limit" : "memory");
  }
}

TEST(Nearest, WhatIsPeriodicGoesBackAtOnce) {
  const Pattern ash = builtin("block") | moved(builtin("glider"), 20, 0) |
                      moved(builtin("pentadecathlon"), -30, 30);
  EXPECT_EQ(reverse(ash, {.generations = 10}).pattern->population(), evolve(ash, 50).population());
  const Pattern apart = builtin("block") | moved(builtin("block"), 1'000'000, 1'000'000);
  EXPECT_EQ(reverse(apart, {.generations = 1001}).pattern, apart);
  const Pattern lapping = builtin("glider").with_rule("B3/S23:T9,7");
  const Reversal far = reverse(lapping, {.generations = 1'000'001, .nearest = true});
  EXPECT_EQ(far.errors, 0U);
  EXPECT_EQ(evolve(*far.pattern, 1'000'001), lapping);
}

}  // namespace
}  // namespace vivace::testing
