#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <set>
#include <string>
#include <vector>

#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using Drawn = std::vector<std::vector<std::vector<int>>>;
using CellSet = std::set<std::pair<std::int64_t, std::int64_t>>;

constexpr int drawn_width = 4;
constexpr int drawn_height = 3;

CellSet cell_set(const std::vector<Cell>& cells) {
  CellSet set;
  for (const auto [x, y] : cells) {
    set.emplace(x, y);
  }
  return set;
}

// The generations of every board of the drawing's size.
std::vector<std::vector<CellSet>> all_histories(const Rule& rule) {
  std::vector<std::vector<CellSet>> histories;
  for (unsigned bits = 0; bits < 1U << (drawn_width * drawn_height); ++bits) {
    std::vector<Cell> cells;
    for (unsigned rest = bits; rest != 0; rest &= rest - 1) {
      cells.push_back({std::countr_zero(rest) % drawn_width, std::countr_zero(rest) / drawn_width});
    }
    const Pattern start = Pattern(cells).with_rule(rule);
    histories.push_back({cell_set(cells), cell_set(oracle(start, 1)), cell_set(oracle(start, 2))});
  }
  return histories;
}

bool fits_cell(const std::vector<CellSet>& history, const Drawn& drawn, int generations, int x,
               int y) {
  for (int time = 0; time < std::ssize(drawn); ++time) {
    const int wanted = drawn[time][y][x];
    const auto is_same = [&](const CellSet& cells) {
      return cells.contains({x, y}) == history[time].contains({x, y});
    };
    if (wanted >= 0 ? history[time].contains({x, y}) != (wanted == 1)
                    : wanted == PartialPattern::unchanging &&
                          !std::all_of(history.begin(), history.begin() + generations, is_same)) {
      return false;
    }
  }
  return true;
}

bool is_answer(const std::vector<CellSet>& history, const Drawn& drawn,
               const SearchOptions& options) {
  const auto generations =
      static_cast<int>(std::max<std::int64_t>(std::ssize(drawn), options.period));
  const auto is_inside = [](const auto& cell) {
    return cell.first >= 0 && cell.first < drawn_width && cell.second >= 0 &&
           cell.second < drawn_height;
  };
  bool fits = history[0].size() <= options.max_cells.value_or(99);
  for (int time = 0; time < generations; ++time) {
    fits = fits && std::ranges::all_of(history[time], [&](const auto& cell) {
             return is_inside(cell) && (options.symmetry == "C1" ||
                                        history[time].contains({drawn_width - 1 - cell.first,
                                                                drawn_height - 1 - cell.second}));
           });
  }
  for (int cell = 0; fits && cell < drawn_width * drawn_height; ++cell) {
    fits = fits_cell(history, drawn, generations, cell % drawn_width, cell / drawn_width);
  }
  if (!fits || options.period == 0) {
    return fits;
  }
  CellSet moved_start;
  for (const auto& [x, y] : history[0]) {
    moved_start.emplace(x + options.dx, y);
  }
  const bool is_sooner =
      options.period == 2 && options.dx == 0 && history[1] == history[0] && !options.rule.next(0);
  return !history[0].empty() && history[options.period] == moved_start && !is_sooner;
}

Drawn random_drawing(Dice& dice, int generations) {
  Drawn drawn(generations,
              std::vector(drawn_height, std::vector(drawn_width, PartialPattern::unknown)));
  for (int marks = dice.roll(0, 5); marks > 0; --marks) {
    drawn[dice.roll(0, generations - 1)][dice.roll(0, drawn_height - 1)]
         [dice.roll(0, drawn_width - 1)] = dice.roll(-2, 1);
  }
  return drawn;
}

SearchOptions random_options(Dice& dice, const Drawn& drawn, const Rule& rule, int turn) {
  SearchOptions options{.period = dice.roll(drawn.size() == 1 ? 1 : 0, 2),
                        .symmetry = turn % 4 == 0 ? "C2_2" : "C1",
                        .rule = rule,
                        .threads = 1,
                        .minimize = turn % 2 == 1};
  options.period = options.period == 1 && (rule.next(0) || drawn.size() == 3) ? 2 : options.period;
  options.dx = turn % 8 == 5 && options.period == 2 ? 1 : 0;
  options.max_cells = turn % 3 == 0 ? std::optional<std::uint64_t>(dice.roll(2, 6)) : std::nullopt;
  return options;
}

void expect_answers(const Drawn& drawn, SearchOptions options, const std::set<CellSet>& expected) {
  // Listing thousands would be slow.
  options.count = 40;
  const Findings findings = search(PartialPattern(drawn), options);
  ASSERT_EQ(findings.status, expected.empty() ? SearchStatus::none : SearchStatus::found);
  ASSERT_EQ(findings.patterns.size(), std::min(expected.size(), options.count));
  EXPECT_EQ(findings.complete, expected.size() < options.count);
  EXPECT_EQ(findings.minimal, options.minimize && !expected.empty());
  std::multiset<std::size_t> sizes;
  for (const CellSet& answer : expected) {
    sizes.insert(answer.size());
  }
  std::set<CellSet> seen;
  auto size = sizes.begin();
  for (const Pattern& pattern : findings.patterns) {
    const CellSet cells = cell_set(pattern.cells());
    EXPECT_TRUE(expected.contains(cells) && seen.insert(cells).second);
    EXPECT_TRUE(!options.minimize || cells.size() == *size++);
  }
}

TEST(PartialSearch, AgreesWithBruteForce) {
  Dice dice(34);
  int with_answers = 0;
  for (const char* name : {"B3/S23", "B2-a/S12", "B24/S", "B017/S1"}) {
    const Rule rule(name);
    const auto histories = all_histories(rule);
    for (int turn = 0; turn < 24; ++turn) {
      const Drawn drawn = random_drawing(dice, dice.roll(1, 3));
      const SearchOptions options = random_options(dice, drawn, rule, turn);
      std::set<CellSet> expected;
      for (const auto& history : histories) {
        if (is_answer(history, drawn, options)) {
          expected.insert(history[0]);
        }
      }
      SCOPED_TRACE(std::string(name) + " " + std::to_string(turn));
      expect_answers(drawn, options, expected);
      with_answers += expected.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(with_answers, 30);
}

TEST(PartialSearch, ShrinksAStator) {
  const Pattern blinker = builtin("blinker");
  const PartialPattern drawing = parse_partial(rotor(blinker, 1));
  EXPECT_EQ(rotor(blinker, 0), "!Rule: B3/S23\n=.=\nO=O\n=.=\n\n=O=\n.=.\n=O=\n\n=.=\nO=O\n=.=\n");
  const Findings found = search(drawing, {.minimize = true});
  EXPECT_EQ(found.patterns.at(0).cells(), (std::vector<Cell>{{1, 2}, {2, 2}, {3, 2}}));
  EXPECT_TRUE(found.minimal);
  EXPECT_THROW(static_cast<void>(rotor(builtin("glider"))), InputError);
  EXPECT_THROW(static_cast<void>(rotor(builtin("block"))), InputError);
}

TEST(PartialSearch, NamesAContradiction) {
  const auto at = [](const char* text, const SearchOptions& options = {}) {
    return search(parse_partial(text), options).contradiction;
  };
  EXPECT_EQ(at("?O?\nOOO\n?O?\n\n???\n?O?\n???"), (Contradiction{1, 1, 1}));
  EXPECT_EQ(at("OOO\n???\n???"), (Contradiction{1, -1, 1}));
  EXPECT_EQ(at("a 1\n0 0\n\n-a a\n* *\n\n* *\n* *", {.period = 1}), (Contradiction{0, 0, 1}));
  EXPECT_EQ(at("????\n?O.?\n????", {.symmetry = "C2_2"}), (Contradiction{1, 1, 0}));
}

TEST(PartialSearch, TakesVariablesAndCellsThatAreFreeOfTheRule) {
  const auto count = [](const char* text) {
    return search(parse_partial(text), {.count = 99}).patterns.size();
  };
  EXPECT_EQ(count("0 a 0\n-a 1 -a\n0 a 0\n\n0 -a 0\na 1 a\n0 -a 0"), 2U);
  EXPECT_EQ(count("0 0\n0 0\n\n1 0\n0 0"), 0U);
  EXPECT_EQ(count("0 0\n0 0\n\n1' 0\n0 0"), 1U);
}

TEST(PartialSearch, TurnsASymmetryThatFitsOnlyTheOtherWay) {
  const Findings found = search(parse_partial("?O?\nO?O\nO?O\n?O?"), {.symmetry = "D2_+1"});
  EXPECT_EQ(found.patterns.at(0).apgcode(), "xs6_696");
  EXPECT_THROW(static_cast<void>(search(parse_partial("??\n??"), {.symmetry = "D2_+1"})),
               InputError);
}

TEST(PartialSearch, ReadsADrawingAsPeopleSaveIt) {
  for (const char* text :
       {"OO?\n??.", "\xEF\xBB\xBFoo?\r\n??.\r\n\r\n", "My block\n\nO,O,?\n?,?,.\n,,\n",
        "# one\nO O ?  # two\n! three\n? ? .", "```\n\"O\";\"O\";\"?\"\n\"?\";\"?\";\".\"\n```",
        "Generation 0\nOO?\n??.\nGeneration 1\nOO?\n??.",
        "#Generation 0\nOO?\n??.\n# gen 1\nOO?\n??.", "Generation 0\n1 1 *\n* * 0", "1 1 *\n* * 0",
        "1,1,x\ny,z,0 # note"}) {
    const Findings found = search(parse_partial(text), {.period = 1, .count = 9});
    ASSERT_EQ(found.patterns.size(), 1U) << text;
    EXPECT_EQ(found.patterns[0].cells(), (std::vector<Cell>{{0, 0}, {1, 0}, {0, 1}, {1, 1}}));
  }
  for (const std::string line : {"!Rule: B36/S23", "#r 23/36", "#C rule = B36/S23", "B36/S23"}) {
    EXPECT_EQ(parse_partial(line + "\n?").rule(), Rule("B36/S23")) << line;
  }
}

TEST(PartialSearch, BadTextNamesItsLine) {
  for (const char* text : {"??\n??\n?", "??\n??\n?X", "??\n??\n#?", "0\n0\n0\xE2\x80\x99",
                           "* *\n* *\nO O", "?,?\n?,?\n?,,?", "??\n??\n*.", "1 0\n1 0\n-1 0",
                           "1\n0\n0110", "?\n?\n#R B9", "??\n\nbo$2bo$3o!", "0 1\n0 1\n[0,1]"}) {
    try {
      static_cast<void>(parse_partial(text));
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_TRUE(std::string(error.what()).starts_with("line 3: ")) << error.what();
    }
  }
}

TEST(PartialSearch, ABoxTakesABoundAndGivesTheSmallestFirst) {
  const Findings all =
      search({.width = 4, .height = 4, .count = 20, .threads = 1, .minimize = true});
  std::vector<Integer> sizes;
  sizes.reserve(all.patterns.size());
  for (const Pattern& pattern : all.patterns) {
    sizes.push_back(pattern.population());
  }
  ASSERT_EQ(sizes.size(), 13U);
  EXPECT_TRUE(all.complete && all.minimal && std::ranges::is_sorted(sizes));
  // The block, the tub and the boat.
  EXPECT_EQ(search({.width = 4, .height = 4, .count = 20, .max_cells = 5}).patterns.size(), 3U);
}

}  // namespace
}  // namespace vivace::testing
