// The search by rows against the solver. A partial pattern makes the solver search the same strip.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <string>

#include "support/ships.hpp"

namespace vivace::testing {
namespace {

struct StripCase {
  int cells = 0;
  int period = 0;
  int width = 0;
  std::string symmetry;
};

SearchStatus status_by_solver(const Rule& rule, const StripCase& strip, std::int64_t height) {
  std::vector<int> row(strip.width, PartialPattern::unknown);
  if (strip.symmetry == "gutter") {
    row[strip.width / 2] = 0;
  }
  const PartialPattern box(std::vector(strip.period, std::vector(height, row)));
  return search(box, {.period = strip.period,
                      .dy = -strip.cells,
                      .symmetry = strip.symmetry == "gutter" ? "D2_+1" : strip.symmetry,
                      .rule = rule,
                      .threads = 1})
      .status;
}

Findings search_rows(const Rule& rule, const StripCase& strip) {
  return search({.width = strip.width,
                 .symmetry = strip.symmetry,
                 .rule = rule,
                 .threads = 1,
                 .speed = fmt::format("{}c/{}", strip.cells, strip.period)});
}

void expect_agreement(const Rule& rule, const StripCase& strip) {
  constexpr std::int64_t long_box = 12;
  SCOPED_TRACE(fmt::format("{} {}c/{} {} {}", rule.name(), strip.cells, strip.period, strip.width,
                           strip.symmetry));
  const Findings by_rows = search_rows(rule, strip);
  if (by_rows.patterns.empty()) {
    EXPECT_EQ(by_rows.status, SearchStatus::none);
    EXPECT_EQ(status_by_solver(rule, strip, long_box), SearchStatus::none);
    return;
  }
  const ShipShape shape = shape_of_ship(by_rows.patterns[0]);
  EXPECT_EQ(shape.cells, strip.cells);
  EXPECT_EQ(shape.period, strip.period);
  EXPECT_LE(shape.width, strip.width);
  EXPECT_TRUE(shape.is_symmetric || strip.symmetry == "C1");
  EXPECT_TRUE(shape.has_empty_middle || strip.symmetry != "gutter");
  if (shape.height <= 2 * long_box) {
    EXPECT_EQ(status_by_solver(rule, strip, shape.height), SearchStatus::found);
  }
}

// Few rules have a narrow ship. So each case also takes the next rule that does, and tries the
// least width that holds one and the width below.
TEST(SearchShips, AgreeWithTheSolverUnderRandomRules) {
  Dice dice(35);
  for (const auto& [cells, period] :
       {std::pair(1, 1), {2, 2}, {3, 3}, {4, 4}, {1, 2}, {1, 3}, {1, 4}, {2, 4}}) {
    for (StripCase strip : {StripCase{cells, period, 5, "C1"},
                            {cells, period, 7, "D2_+1"},
                            {cells, period, 8, "D2_+2"},
                            {cells, period, 9, "gutter"}}) {
      Rule rule = random_isotropic_rule(dice, cells == period);
      expect_agreement(rule, strip);
      Findings findings;
      for (int tries = 0; findings.patterns.empty(); ++tries) {
        ASSERT_LT(tries, 2000);
        rule = random_isotropic_rule(dice, cells == period);
        findings = search_rows(rule, strip);
      }
      strip.width = static_cast<int>(findings.widths_excluded.value_or(0));
      if (strip.width != 0) {
        expect_agreement(rule, strip);
      }
      strip.width = static_cast<int>(shape_of_ship(findings.patterns[0]).width);
      expect_agreement(rule, strip);
    }
  }
}

TEST(SearchShips, ABoxGetsItsShipFromTheRowsInAnyDirection) {
  for (const auto& [dx, dy] : {std::pair(0, 2), {-2, 0}}) {
    const Findings found = search({.width = dx == 0 ? 15 : 11,
                                   .height = dx == 0 ? 11 : 15,
                                   .period = 5,
                                   .dx = dx,
                                   .dy = dy,
                                   .threads = 1});
    const Pattern ship = found.patterns.at(0);
    EXPECT_EQ(oracle(ship, 5), moved(ship, dx, dy).cells());
  }
  const SearchOptions narrow{.width = 11, .height = 40, .period = 4, .dy = 1, .symmetry = "D2_+1"};
  EXPECT_EQ(search(narrow).status, SearchStatus::none);
}

TEST(SearchShips, AStripProvesNothingAboutAShipThatSwaysOrIsTooLong) {
  // Each phase of the lightweight spaceship is 4 wide and 5 long, but together they are 5 wide.
  EXPECT_EQ(search({.width = 4, .speed = "2c/4"}).status, SearchStatus::none);
  EXPECT_EQ(search({.width = 4, .height = 5, .period = 4, .dy = 2}).status, SearchStatus::found);
  EXPECT_EQ(search({.width = 5, .height = 4, .period = 4, .dy = 2}).status, SearchStatus::none);
}

}  // namespace
}  // namespace vivace::testing
