// The search by speed, which needs no solver. search_ships_test.cpp compares it with the solver.
#include "support/ships.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <set>
#include <stop_token>

#include "search/ships/row_table.hpp"
#include "support/files.hpp"

namespace vivace::testing {
namespace {

namespace rows = detail::search::ships;

// What the middle row becomes, by the oracle, or -1 if a cell is born where none may be.
int result_by_oracle(const Rule& rule, const rows::Strip& strip, const rows::Path& three) {
  const std::vector<Cell> next = oracle(Pattern(strip.cells_of(three, 1)).with_rule(rule), 1);
  int result = 0;
  for (const auto [x, y] : next) {
    const bool is_free = x < strip.columns;
    const bool is_mirrored =
        strip.form != rows::Form::asymmetric && x >= strip.width() - strip.columns;
    if (y == 1 && (x < 0 || (!is_free && !is_mirrored))) {
      return -1;
    }
    result |= y == 1 && is_free ? 1 << (strip.columns - 1 - x) : 0;
  }
  return result;
}

template <int Pieces>
void expect_exact_table(const Rule& rule, const rows::Strip& strip, Dice& dice) {
  const rows::RowTable<Pieces> table(detail::table_of(rule), strip);
  // Rows that are empty at both edges give few births outside.
  const auto any_row = [&] {
    const int edges = dice.roll(0, 3) == 0 ? 0 : 1 | 1 << (strip.columns - 1);
    return static_cast<rows::Row>(dice.roll(0, (1 << strip.columns) - 1) & ~edges);
  };
  for (int trial = 0; trial < 12; ++trial) {
    rows::Path three{any_row(), any_row(), any_row()};
    const rows::Row south = three[2];
    const int result = result_by_oracle(rule, strip, three);
    const int wanted = result < 0 ? any_row() : result;
    typename rows::RowTable<Pieces>::RowSet set;
    for (int piece = 0; piece < Pieces; ++piece) {
      set[piece] = table[piece].south(table[piece].place_of_rows(three[0], three[1]) +
                                      table[piece].place_of_result(wanted));
    }
    std::vector<unsigned> listed;
    table.for_each(set, [&](unsigned row) { listed.push_back(row); });
    EXPECT_TRUE(std::ranges::is_sorted(listed));
    EXPECT_EQ(std::ranges::count(listed, south), result < 0 ? 0 : 1);
    if (!listed.empty()) {
      three[2] = listed[dice.roll(0, static_cast<int>(listed.size()) - 1)];
      EXPECT_EQ(result_by_oracle(rule, strip, three), wanted);
    }
  }
}

TEST(Ships, TablesAgreeWithTheOracleAtEveryWidth) {
  constexpr std::array by_pieces{expect_exact_table<1>, expect_exact_table<2>,
                                 expect_exact_table<3>, expect_exact_table<4>};
  Dice dice(1);
  for (int columns = 1; columns <= rows::most_columns; ++columns) {
    for (const auto& [name, form] : rows::named_forms) {
      SCOPED_TRACE(std::to_string(columns) + " " + std::string(name));
      by_pieces.at(rows::pieces_for(columns) - 1)(random_isotropic_rule(dice, false),
                                                  {columns, form}, dice);
    }
  }
}

TEST(Ships, HaveTheLeastWidthsThatAreKnownForLife) {
  struct Known {
    const char* speed;
    const char* symmetry;
    int cells, period, width, excluded;
  };
  for (const Known& known : {Known{"c/3", "D2_+2", 1, 3, 12, 10},
                             {"c/4", "D2_+1", 1, 4, 13, 11},
                             {"2c/5", "gutter", 2, 5, 15, 13},
                             {"2c/4", "C1", 2, 4, 5, 4},
                             {"c/2", "", 1, 2, 21, 10}}) {
    SCOPED_TRACE(known.speed);
    const Findings found = search({.symmetry = known.symmetry, .speed = known.speed});
    ASSERT_EQ(found.patterns.size(), 1U);
    const ShipShape shape = shape_of_ship(found.patterns[0]);
    EXPECT_EQ(std::tuple(shape.cells, shape.period, shape.width, found.widths_excluded),
              std::tuple(known.cells, known.period, known.width, known.excluded));
    EXPECT_FALSE(found.partial);
  }
}

TEST(Ships, NoneComesWithTheLongestPartial) {
  const Findings none = search({.width = 12, .symmetry = "d2_+1", .speed = "c/4"});
  EXPECT_EQ(std::tuple(none.status, none.complete, none.widths_excluded, none.reason),
            std::tuple(SearchStatus::none, true, 12, ""));
  // Its front moves as a ship's does, for as long as the missing back cannot reach it.
  const Pattern partial = none.partial.value_or(Pattern());
  const std::int64_t sound_rows = to_int64(partial.bounds().value_or(Bounds()).height) - 5;
  ASSERT_GT(sound_rows, 5);
  std::vector<Cell> before = moved(partial, 0, -1).cells();
  std::vector<Cell> after = oracle(partial, 4);
  for (std::vector<Cell>* cells : {&before, &after}) {
    std::erase_if(*cells, [&](Cell cell) { return cell.y >= sound_rows; });
  }
  EXPECT_EQ(after, before);
}

TEST(Ships, ASearchThatRunsOutOfWidthsProvesNothingBeyondThem) {
  const Findings widened = search({.speed = "c"});
  EXPECT_EQ(std::tuple(widened.status, widened.widths_excluded),
            std::tuple(SearchStatus::unknown, 16));
  EXPECT_EQ(search({.width = 17, .speed = "c"}).status, SearchStatus::unknown);
  EXPECT_EQ(search({.width = 16, .speed = "c"}).status, SearchStatus::none);
  EXPECT_EQ(search({.width = 1, .symmetry = "gutter", .speed = "c/2"}).status, SearchStatus::none);
}

TEST(Ships, AreTheSameOnAnyNumberOfThreads) {
  const auto ships_on = [](unsigned threads) {
    return search({.count = 6, .threads = threads, .speed = "c/3"}).patterns;
  };
  const std::vector<Pattern> ships = ships_on(1);
  std::set<std::string> apgcodes;
  for (const Pattern& ship : ships) {
    apgcodes.insert(ship.apgcode());
  }
  EXPECT_EQ(apgcodes.size(), 6U);
  EXPECT_TRUE(ships_on(4) == ships);
}

TEST(Ships, AListHasNoConvoys) {
  std::set<std::string> apgcodes;
  for (const Pattern& ship : search({.count = 3, .speed = "2c/4"}).patterns) {
    EXPECT_EQ(analyze(ship).objects.at(0).apgcode, ship.apgcode());
    apgcodes.insert(ship.apgcode());
  }
  EXPECT_EQ(apgcodes.size(), 3U);
}

TEST(Ships, LittleMemoryNeverGivesAFalseNone) {
  std::set<SearchStatus> statuses;
  for (std::size_t bytes = 1000; bytes < 3'000'000; bytes *= 2) {
    const Findings findings = search(
        {.width = 12, .symmetry = "D2_+2", .threads = 1, .memory_bytes = bytes, .speed = "c/3"});
    EXPECT_EQ(findings.reason, findings.status == SearchStatus::found ? "" : "memory");
    statuses.insert(findings.status);
  }
  statuses.insert(search({.symmetry = "D2_+2", .memory_bytes = 8 << 20, .speed = "c/3"}).status);
  EXPECT_EQ(statuses, (std::set{SearchStatus::found, SearchStatus::unknown}));
}

TEST(Ships, SpeedsAreReadAsTheFieldWritesThem) {
  for (const char* speed :
       {"2c/4", " 2C / 4 ", "2c/4o", "2c/4 orthogonal", "(2,0)c/4", "(0, 2)c/4"}) {
    EXPECT_EQ(search({.width = 5, .speed = speed}).patterns.at(0).apgcode(), "xq4_6frc") << speed;
  }
  for (const char* speed : {"2/5", "c/", "c/0", "0c/3", "-c/3", "2c", "c/4d", "(2,1)c/6", "(1)c/3",
                            "c/3x", "c/2.5", "99999999999999999999c/3"}) {
    EXPECT_THROW((void)search({.speed = speed}), InputError) << speed;
  }
  EXPECT_THROW((void)search({.speed = "c/99999999999999999999"}), LimitError);
}

TEST(Ships, OtherOptionsAndRulesAreRefused) {
  for (const char* rule : {"B03/S23", "B2/S34H", "/2/3"}) {
    EXPECT_THROW((void)search({.rule = Rule(rule), .speed = "c/2"}), InputError) << rule;
  }
  for (SearchOptions options : {SearchOptions{.height = 5},
                                {.period = 4},
                                {.dx = 1},
                                {.width = -1},
                                {.symmetry = "D4_+1"},
                                {.count = 0},
                                {.max_cells = 9},
                                {.minimize = true}}) {
    options.speed = "c/2";
    EXPECT_THROW((void)search(options), InputError);
  }
  EXPECT_THROW((void)search({.width = 17, .symmetry = "C1", .speed = "c/2"}), LimitError);
}

class ShipCheckpoints : public Files {
 protected:
  // Stops the search after every few pauses, and goes on from the file each time.
  Findings search_in_bits(SearchOptions options, int& stops) const {
    options.checkpoint = at("search.json");
    for (stops = 0;; ++stops) {
      const std::stop_source source;
      options.notice = [stop = source, pauses = 0](std::string_view /*line*/) mutable {
        if (++pauses == 9) {
          stop.request_stop();
        }
      };
      Findings findings = search(options, {.stop = source.get_token()});
      if (findings.reason.empty()) {
        return findings;
      }
    }
  }
};

TEST_F(ShipCheckpoints, AStoppedSearchGoesOnToTheSameAnswer) {
  int stops = 0;
  const SearchOptions narrow{.width = 11, .symmetry = "D2_+1", .speed = "c/4"};
  const Findings none = search_in_bits(narrow, stops);
  EXPECT_GT(stops, 3);
  EXPECT_EQ(none.status, SearchStatus::none);
  EXPECT_EQ(none.partial.value_or(Pattern()).bounds()->height,
            search(narrow).partial->bounds()->height);

  const Findings found = search_in_bits({.symmetry = "D2_+1", .speed = "c/4"}, stops);
  EXPECT_EQ(shape_of_ship(found.patterns.at(0)).width, 13);
  EXPECT_TRUE(search_in_bits({.symmetry = "D2_+1", .speed = "c/4"}, stops).patterns ==
              found.patterns);
  EXPECT_EQ(stops, 0);
  EXPECT_THROW((void)search_in_bits(narrow, stops), InputError);
}

TEST_F(ShipCheckpoints, AFileOfAnotherSearchIsRefusedAndKept) {
  const std::filesystem::path path = at("search.json");
  const auto text = [&] {
    std::string line;
    std::getline(std::ifstream(path), line);
    return line;
  };
  (void)search({.width = 4, .speed = "c/3", .checkpoint = path});
  std::string saved = text();
  for (SearchOptions other : {SearchOptions{.speed = "2c/6"},
                              {.symmetry = "C1", .speed = "c/3"},
                              {.rule = Rule("B36/S23"), .speed = "c/3"}}) {
    other.checkpoint = path;
    EXPECT_THROW((void)search(other), InputError);
    EXPECT_EQ(text(), saved);
  }
  saved.replace(saved.find("\"C1\":4"), 6, "\"C1\":9");
  for (const std::string& damaged : {saved, saved.substr(0, 50), std::string("bo$2bo$3o!")}) {
    std::ofstream(path) << damaged;
    EXPECT_THROW((void)search({.speed = "c/3", .checkpoint = path}), InputError);
    EXPECT_EQ(text(), damaged);
  }
}

}  // namespace
}  // namespace vivace::testing
