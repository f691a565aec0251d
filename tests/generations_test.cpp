// Generations, and the History, Super and Investigator rules: states on top of a two-state rule.
#include <fmt/format.h>

#include <map>

#include "engine/runner.hpp"
#include "pattern/pattern_data.hpp"
#include "support/overlay_laws.hpp"

namespace vivace::testing {
namespace {

Law generations_law(const std::string& base, int states) {
  return {1, [base = Rule(base), states](const Sight& at, bool /*is_odd*/) {
            const bool lives = base_rule_says(base, at, [](int state) { return state == 1; });
            const int own = at(0, 0);
            return own == 0 || (own == 1 && lives) ? int{lives} : (own + 1) % states;
          }};
}

const std::vector<Engine> engines_with_states{Engine::tiles, Engine::hashlife, Engine::automatic};

TEST(Generations, GoOnFromAStopInTheMiddleOfAGeneration) {
  const Pattern soup = Pattern(Soup{1500, 1500}).with_rule("B2/S345/4");
  detail::engine::Runner runner(
      detail::cells_of(soup), 0,
      {detail::kernel::CompiledRule::of_any_family(soup.rule()), {}, 1, std::size_t{1} << 28U},
      Engine::tiles);
  int stops_within = 0;
  for (int turn = 0; turn < 100 && runner.generation() < 3; ++turn) {
    detail::Task whole;
    detail::Task task(whole, [asked = 0]() mutable { return ++asked > 2; });
    runner.advance(3 - runner.generation(), task);
    stops_within += runner.is_mid_step() ? 1 : 0;
  }
  EXPECT_GT(stops_within, 0);
  EXPECT_TRUE(runner.cells() == detail::cells_of(evolve(soup, 3, {Engine::tiles})));
}

TEST(Generations, MatchesTheOracleOnThePlane) {
  Dice dice(171);
  for (const char* base : {"B2/S", "B2/S345", "B34/S2345", "B24/S13H", "B1/S12V", "B2-a3i/S2ak3",
                           "MAPE30Amw", "B2o3-m/S2p45H"}) {
    for (const int states : {2, 3, dice.roll(4, 16), dice.roll(17, 256)}) {
      check_law(
          state_soup(dice, dice.roll(1, 50), dice.roll(1, 20), fmt::format("{}/{}", base, states)),
          generations_law(base, states), engines_with_states, {0, 1, dice.roll(2, 11)});
    }
  }
}

// The ring runs N, E, SE, S, W, NW, and a letter stands for all its turns and reflections.
TEST(Rule, HexagonalLettersNameTheirArrangements) {
  constexpr std::array<unsigned, 6> ring{128, 8, 1, 2, 32, 256};
  const std::map<std::string, std::string> arrangements{
      {"2o", "110000"}, {"2m", "101000"}, {"2p", "100100"}, {"3o", "111000"}, {"3m", "110100"},
      {"3p", "101010"}, {"4o", "111100"}, {"4m", "111010"}, {"4p", "110110"}};
  for (const auto& [letter, arrangement] : arrangements) {
    const Rule rule(fmt::format("B{}/S{}-{}H", letter, letter[0], letter[1]));
    const std::string twice = arrangement + arrangement;
    for (unsigned cells = 0; cells < 512; ++cells) {
      std::string seen;
      for (const unsigned bit : ring) {
        seen += (cells & bit) != 0 ? '1' : '0';
      }
      const bool is_it = twice.find(seen) != std::string::npos ||
                         twice.find(std::string(seen.rbegin(), seen.rend())) != std::string::npos;
      const bool is_other = !is_it && std::ranges::count(seen, '1') == letter[0] - '0';
      ASSERT_EQ(rule.next(cells), (cells & 16U) != 0 ? is_other : is_it) << letter << ' ' << cells;
    }
  }
}

TEST(Generations, MatchesTheOracleOnEveryGrid) {
  Dice dice(172);
  for (const char* grid :
       {":P21,18", ":T21,18", ":T32,32", ":T21+5,18", ":T21,18-3", ":K21*,18", ":K22*+1,18",
        ":K21,18*", ":K21,18*+1", ":C21,18", ":S21", ":T0,18", ":T21,0", ":P0,18", ":P21,0"}) {
    const bool is_mirrored = grid[1] != 'P' && grid[1] != 'T';
    check_law(state_soup(dice, 21, 18, std::string("345/2/4") + grid),
              generations_law("B2/S345", 4),
              is_mirrored ? std::vector{Engine::tiles} : engines_with_states, {1, 18});
  }
}

TEST(Generations, ThreadsAgreeAcrossTiles) {
  Dice dice(173);
  const Pattern start = state_soup(dice, 530, 300, "345/2/5:T530,300");
  Universe universe(start, {.engine = Engine::tiles, .threads = 3});
  universe.advance(3);
  EXPECT_TRUE(universe.pattern() == state_oracle(start, generations_law("B2/S345", 5), 3));
}

TEST(Generations, HashLifeAgreesWithTilesInLongStepsAndTightMemory) {
  Dice dice(174);
  const Pattern start = state_soup(dice, 40, 40, "23/3/4");
  Universe tiles(start, {.engine = Engine::tiles});
  tiles.advance(700);
  for (const unsigned threads : {1, 3}) {
    Universe hashlife(start,
                      {.engine = Engine::hashlife, .threads = threads, .memory_bytes = 6 << 20});
    hashlife.advance(700);
    EXPECT_TRUE(hashlife.pattern() == tiles.pattern()) << threads;
  }
}

TEST(Generations, StepsBoardsInPlace) {
  Dice dice(175);
  for (const Edges edges : {Edges::dead, Edges::wrap}) {
    for (const auto& [width, height] : {std::pair{1, 1}, {2, 7}, {25, 25}, {300, 3}, {140, 135}}) {
      const Pattern start = state_soup(dice, width, height, "345/2/6").with_edges(edges);
      const Pattern expected = state_oracle(start, generations_law("B2/S345", 6), 3);
      on_every_target([&] {
        Matrix<std::uint8_t> board = start.board().cells;
        step(board.view(), {.generations = 3, .edges = edges, .rule = start.rule()});
        EXPECT_TRUE(board == expected.board().cells) << start.topology().name();
      });
    }
  }
}

TEST(Generations, LeavesABoardWithABadStateUnchanged) {
  std::vector<std::vector<int>> board{{1, 1, 2}, {0, 1, 3}};
  const auto before = board;
  EXPECT_THROW(step(board, {.rule = Rule("/2/3")}), InputError);
  EXPECT_EQ(board, before);
  std::vector<std::vector<bool>> bits{{true, true}};
  EXPECT_THROW(step(bits, {.rule = Rule("/2/3")}), InputError);
}

TEST(Generations, HasOneNameForAllItsSpellings) {
  for (const char* text : {"3456/2/6", "B2/S3456/6", "S3456/B2/6", "b2/3456/6", "B2/S3456/C6",
                           "B2/S3456/G6", "3456/2/C6", "g6b2s3456", "G6/B2/S3456", "b2s3456g6"}) {
    EXPECT_EQ(Rule(text).name(), "3456/2/6") << text;
  }
  EXPECT_EQ(Rule("B24/S13H/C5").name(), "13/24/5H");
  EXPECT_EQ(Rule("Brian's Brain").name(), "/2/3");
  EXPECT_EQ(Rule("23/3/2").name(), "23/3/2");
  for (const char* text : {"23/03/4", "23/3/1", "23/3/257", "23/3/", "23/3/4/5"}) {
    EXPECT_THROW(Rule{text}, InputError) << text;
  }
}

TEST(Overlays, MatchTheirDefinitions) {
  Dice dice(176);
  for (const std::string base : {"B3/S23", "B2/S34H", "B13/S012V", "B2-a3/S12i"}) {
    for (const auto& [suffix, law] : {std::pair{"History", super_law(base, true)},
                                      {"Super", super_law(base, false)},
                                      {"Investigator", investigator_law(base)}}) {
      check_law(state_soup(dice, 60, 30, base + suffix), law, engines_with_states, {1, 4});
    }
  }
}

// Random soups are mostly state 1, which hides what the other live states pass on.
TEST(Overlays, SuperNewbornsTakeAfterTheirParents) {
  Matrix<std::uint8_t> cells(13 * 4, 13 * 6);
  for (int pair = 0; pair < 13 * 13; ++pair) {
    const int row = pair / 13 * 4;
    const int column = pair % 13 * 6;
    cells[row][column] = cells[row][column + 1] = pair / 13 * 2 + 1;
    cells[row][column + 2] = pair % 13 * 2 + 1;
  }
  check_law(Pattern(cells.view(), Rule("LifeSuper")), super_law("B3/S23", false), {Engine::tiles},
            {1});
}

}  // namespace
}  // namespace vivace::testing
