#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <set>
#include <string>
#include <vector>

#include "search/sat/counting.hpp"
#include "search/sat/portfolio.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

Pattern of_bits(unsigned bits, int width, int height) {
  Matrix<std::uint8_t> board(height, width);
  for (int cell = 0; cell < width * height; ++cell) {
    board.data()[cell] = bits >> cell & 1U;
  }
  return Pattern(board.view());
}

// For each board, the fewest cells that lead to it, or -1.
std::vector<int> fewest_by_brute_force(const std::vector<Pattern>& boards, int generations) {
  const Bounds frame = boards.front().frame();
  std::vector<int> fewest(boards.size(), -1);
  for (unsigned bits = 0; bits < boards.size(); ++bits) {
    unsigned later = 0;
    for (const auto [x, y] : oracle(boards[bits], generations)) {
      later |= 1U << to_int64((y - frame.y) * frame.width + x - frame.x);
    }
    if (fewest[later] < 0 || std::popcount(bits) < fewest[later]) {
      fewest[later] = std::popcount(bits);
    }
  }
  return fewest;
}

TEST(Reverse, AgreesWithBruteForceOnEveryGridAndKindOfRule) {
  Dice dice(20);
  for (const std::string rule : {"B3/S23", "B36/S125", "B1357/S02468", "B2-a3/S12k", "B2/S34H",
                                 "B13/S012V", "B017/S1", "B0124/S58", "B/S"}) {
    for (const std::string grid : {":P3,3", ":T3,3", ":T3+1,3", ":K3*,3", ":C3,3", ":S3"}) {
      const int generations = dice.roll(1, 3);
      std::vector<Pattern> boards;
      boards.reserve(512);
      for (unsigned bits = 0; bits < 512; ++bits) {
        boards.push_back(of_bits(bits, 3, 3).with_rule(rule + grid));
      }
      const std::vector<int> fewest = fewest_by_brute_force(boards, generations);
      for (int turn = 0; turn < 4; ++turn) {
        int bits = dice.roll(0, 511);
        while (turn % 2 == 0 && fewest[bits] < 0) {
          bits = (bits + 1) % 512;
        }
        SCOPED_TRACE(rule + grid + " " + std::to_string(bits));
        const Reversal result = reverse(boards[bits].with_generation(generations),
                                        {.generations = generations, .minimize = true});
        ASSERT_EQ(result.status, fewest[bits] < 0 ? SearchStatus::none : SearchStatus::found);
        if (result.pattern) {
          EXPECT_EQ(oracle(*result.pattern, generations), boards[bits].cells());
          EXPECT_EQ(result.pattern->population(), fewest[bits]);
          EXPECT_TRUE(result.minimal);
        }
      }
    }
  }
}

TEST(Reverse, GivesExactlyTheInputOnThePlaneWithinTheMargin) {
  Dice dice(21);
  for (const char* rule : {"B3/S23", "B2-a/S12", "B017/S1", "B3/S23:T0,6", "B3/S23:T900,700"}) {
    const Pattern start = dice.soup(4, 4).with_rule(rule);
    const Pattern input = evolve(start, 1);
    const Reversal result = reverse(input, {.margin = 3});
    ASSERT_TRUE(result.pattern) << rule;
    EXPECT_EQ(oracle(*result.pattern, 1), input.cells()) << rule;
    const Bounds live = *input.bounds();
    EXPECT_EQ(result.pattern->cropped({live.x - 3, live.y - 3, live.width + 6, live.height + 6}),
              *result.pattern);
    EXPECT_EQ(result.margin, 3);
    EXPECT_EQ(result.pattern->generation(), 0);
  }
}

TEST(Reverse, KeepsAFarPlaceAndTheBackgroundOfAnEarlyGeneration) {
  const Pattern far = builtin("glider").translated(Integer(1) << 100, -(Integer(1) << 70));
  EXPECT_EQ(evolve(*reverse(far, {.generations = 2}).pattern, 2), far);
  const Pattern flashing = evolve(builtin("glider").with_rule("B017/S1"), 2).with_generation(0);
  const Pattern before = *reverse(flashing).pattern;
  EXPECT_EQ(before.generation(), 1);
  EXPECT_EQ(oracle(before, 1), flashing.cells());
}

TEST(Reverse, TellsASmallMarginFromAGardenOfEden) {
  const Reversal cramped = reverse(builtin("blinker"), {.margin = 0});
  EXPECT_EQ(cramped.status, SearchStatus::none);
  EXPECT_EQ(cramped.garden_of_eden, false);
  // Under this rule a cell needs all nine, so a dead cell cannot lie between two live ones.
  const Reversal orphan = reverse(parse("obo!").with_rule("B/S8"));
  EXPECT_EQ(orphan.status, SearchStatus::none);
  EXPECT_EQ(orphan.garden_of_eden, true);
}

TEST(Reverse, MinimizesThroughWindowsOnALargerArea) {
  const Reversal result = reverse(parse("3o9b3o!"), {.minimize = true});
  EXPECT_EQ(result.population, 6);
  EXPECT_TRUE(result.minimal);
}

TEST(Reverse, TakesTheTrueCellsOfABoard) {
  const std::vector<std::vector<int>> full(3, std::vector<int>(4, 1));
  const Reversal result = reverse(full, {.rule = Rule("B0/S"), .minimize = true});
  EXPECT_EQ(result.board, Matrix<std::uint8_t>(3, 4));
  EXPECT_THROW(std::ignore = reverse(full, {.margin = 1}), InputError);
  EXPECT_THROW(std::ignore = reverse(std::vector<std::vector<int>>{{2}}), InputError);
}

TEST(Reverse, RefusesWhatItCannotDo) {
  const Pattern glider = builtin("glider");
  EXPECT_THROW(std::ignore = reverse(glider, {.generations = -1}), InputError);
  EXPECT_THROW(std::ignore = reverse(glider, {.margin = -1}), InputError);
  EXPECT_THROW(std::ignore = reverse(glider, {.edges = Edges::wrap}), InputError);
  EXPECT_THROW(std::ignore = reverse(glider.with_rule("345/2/4")), InputError);
  EXPECT_THROW(std::ignore = reverse(builtin("r-pentomino"), {.generations = 1'000'000}),
               LimitError);
  EXPECT_THROW(std::ignore = reverse(glider, {.memory_bytes = 1000}), LimitError);
  EXPECT_THROW(std::ignore = reverse(glider | glider.translated(Integer(1) << 80, 0)), LimitError);
}

TEST(ReverseThreads, AStopKeepsTheBestSoFar) {
  const Pattern input = evolve(Pattern(Soup{25, 25, 1}).with_edges(Edges::wrap), 5);
  std::stop_source source;
  const Reversal result = reverse(
      input, {.minimize = true, .threads = 2, .notice = [&](auto) { source.request_stop(); }},
      {source.get_token()});
  ASSERT_EQ(result.status, SearchStatus::found);
  EXPECT_EQ(oracle(*result.pattern, 1), input.cells());
  EXPECT_FALSE(result.minimal);
  EXPECT_EQ(result.reason, "interrupted");
}

TEST(ReverseThreads, ABatchKeepsItsOrder) {
  Dice dice(22);
  constexpr std::size_t boards = 12;
  std::vector<int> cells(boards * 30);
  std::ranges::generate(cells, [&] { return dice.roll(0, 1); });
  const BatchView batch{cells.data(), boards, 5U, 6U};
  step(batch, {.edges = Edges::wrap});
  std::vector<Reversal> results = reverse(batch, {.edges = Edges::wrap, .threads = 3});
  ASSERT_EQ(results.size(), boards);
  for (std::size_t index = 0; index < boards; ++index) {
    Matrix<std::uint8_t>& board = results[index].board;
    ASSERT_EQ(board.rows(), 5);
    step(board.view(), {.edges = Edges::wrap});
    EXPECT_TRUE(std::equal(board.data(), board.data() + 30, &cells[index * 30]));
  }
}

TEST(SearchThreads, APortfolioProvesThatThereIsNone) {
  EXPECT_EQ(search({.width = 5, .height = 5, .period = 3, .threads = 3}).status,
            SearchStatus::none);
}

TEST(SearchThreads, AnExceptionFromProgressEndsIt) {
  const Control control{.progress = [](double) { throw std::logic_error("enough"); }};
  EXPECT_THROW(std::ignore = search({.width = 12, .height = 12, .period = 19}, control),
               std::logic_error);
}

std::set<std::string> codes_found(const SearchOptions& options) {
  const Findings findings = search(options);
  std::set<std::string> codes;
  for (const Pattern& pattern : findings.patterns) {
    EXPECT_EQ(oracle(pattern, static_cast<int>(options.period)),
              moved(pattern, options.dx, options.dy).cells());
    const Identity identity = identify(pattern);
    EXPECT_EQ(identity.period, options.period);
    EXPECT_TRUE(codes.insert(identity.apgcode).second);
  }
  EXPECT_EQ(findings.status, codes.empty() ? SearchStatus::none : SearchStatus::found);
  EXPECT_EQ(findings.complete, codes.size() < options.count);
  return codes;
}

TEST(Searching, FindsTheKnownShipsInTheirOwnBoxesAndNoSmaller) {
  using Codes = std::set<std::string>;
  EXPECT_EQ(codes_found({3, 3, 4, -1, 1}), Codes{"xq4_153"});
  EXPECT_EQ(codes_found({3, 2, 4, 1, 1}), Codes{});
  EXPECT_EQ(codes_found({4, 4, 8, 2, 2}), Codes{});
  EXPECT_EQ(codes_found({4, 5, 4, 0, -2}), Codes{"xq4_6frc"});
  EXPECT_EQ(codes_found({4, 4, 4, 0, -2}), Codes{});
  EXPECT_EQ(codes_found({4, 4, 3}), Codes{});
  EXPECT_EQ(codes_found({4, 4, 4}), Codes{});
  EXPECT_EQ(codes_found({.width = 4, .height = 4, .period = 2, .count = 9}),
            (Codes{"xp2_7", "xp2_7e", "xp2_318c", "xp2_2a54"}));
  // Nothing in 30 x 30 would be found without the smaller boxes.
  EXPECT_EQ(codes_found({30, 30, 4, 1, 1}), Codes{"xq4_153"});
}

TEST(Searching, ListsWhatBruteForceDoes) {
  for (const char* text : {"B3/S23", "B2-a/S12", "B2/S34H", "B017/S1"}) {
    for (const int period : {2, 4}) {
      std::set<std::string> expected;
      for (unsigned bits = 1; bits < 512; ++bits) {
        const Pattern start = of_bits(bits, 3, 3).with_rule(text);
        const auto is_inside = [&](int generations) {
          return std::ranges::all_of(oracle(start, generations), [](Cell cell) {
            return std::min(cell.x, cell.y) >= 0 && std::max(cell.x, cell.y) < 3;
          });
        };
        if (oracle(start, period) == start.cells() && is_inside(1) && is_inside(2) &&
            is_inside(3)) {
          if (const Analysis analysis = analyze(start); analysis.period == period) {
            expected.insert(analysis.apgcode);
          }
        }
      }
      EXPECT_EQ(codes_found({3, 3, period, 0, 0, "C1", Rule(text), 999}), expected) << text;
    }
  }
}

TEST(Searching, EachSymmetryIsWhatIdentifyCallsIt) {
  for (const char* name : {"C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x",
                           "D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4"}) {
    const Findings findings = search({.width = 10, .height = 10, .symmetry = name, .count = 30});
    std::set<std::string> seen;
    for (const Pattern& pattern : findings.patterns) {
      seen.insert(identify(pattern).symmetry);
    }
    EXPECT_TRUE(seen.contains(name)) << name;
    EXPECT_FALSE(seen.contains("C1")) << name;
  }
  EXPECT_EQ(codes_found({6, 6, 1, 1, 0, "D2_+2", Rule("B2/S")}).size(), 1);
  EXPECT_EQ(codes_found({6, 6, 1, 0, 1, "D2_+2", Rule("B2/S")}).size(), 1);
  EXPECT_THROW(std::ignore = search({6, 6, 4, 1, 1, "C2_1"}), InputError);
  EXPECT_THROW(std::ignore = search({6, 6, 1, 0, 0, "C4_1", Rule("B2/S34H")}), InputError);
}

TEST(Counting, ALargeSumAllowsTheTrueCountAndNoLess) {
  using namespace detail::search::sat;
  Dice dice(23);
  detail::Task task;
  for (int turn = 0; turn < 60; ++turn) {
    Formula formula(task);
    std::size_t total = 0;
    const auto some = [&] {
      Count count(dice.roll(1, 140), never);
      const int live = dice.roll(0, static_cast<int>(count.size()));
      std::fill_n(count.begin(), live, always);
      total += live;
      return count;
    };
    const Count a = some();
    const Count b = some();
    const Count sum = upper_sum(formula, a, b, total + dice.roll(1, 3));
    Portfolio portfolio(formula, task, Aim::either);
    EXPECT_EQ(portfolio.solve({{-at_least(sum, total + 1)}}), Answer::satisfiable);
    EXPECT_EQ(portfolio.solve({{-at_least(sum, total)}}), Answer::unsatisfiable);
  }
}

}  // namespace
}  // namespace vivace::testing
