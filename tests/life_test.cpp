// The single header, against the oracle. tests/header/ builds it as a user would.
#include "vivace/life.hpp"

#include <climits>
#include <deque>

#include "support/boards.hpp"

namespace vivace::testing::header {
namespace {

using Set = std::set<std::pair<long long, long long>>;

template <class Nested>
void check_step(const Rows& board, life::Edges edges, const Rows& next) {
  auto cells = converted<Nested>(board);
  life::step(cells, edges);
  EXPECT_TRUE(converted<Rows>(cells) == next) << typeid(Nested).name();
}

constexpr std::array methods{life::step_by_changes<Rows>, life::step_by_counts<Rows>,
                             life::step_by_two_bits<Rows>, life::step_by_transitions<Rows>,
                             life::step<Rows&>};

TEST(Header, EveryMethodMatchesTheOracle) {
  const auto check = [](const Rows& board, Edges edges) {
    const Rows next = expected(board, {.edges = edges});
    const life::Edges own = edges == Edges::wrap ? life::Edges::wrap : life::Edges::dead;
    for (const auto method : methods) {
      Rows cells = board;
      method(cells, own);
      EXPECT_TRUE(cells == next);
    }
    check_step<std::vector<std::vector<bool>>>(board, own, next);
    check_step<std::vector<std::deque<bool>>>(board, own, next);
    check_step<std::vector<std::vector<signed char>>>(board, own, next);
    check_step<std::deque<std::vector<std::uint64_t>>>(board, own, next);
  };
  for_random_boards(50, check);
  // A last strip of one column, and then rows longer than a line of bools.
  for (const Soup& soup : {Soup{8193, 3}, Soup{262'150, 2, 0, 0.1}}) {
    check(rows_of(Pattern(soup).board().cells), Edges::dead);
    check(rows_of(Pattern(soup).board().cells), Edges::wrap);
  }
}

TEST(Header, ABadBoardIsNamedAndUnchanged) {
  for (const auto& [bad, words] : {std::pair{Rows{{1, 1, 1}, {1, 1}}, "row 1 has 2 cells"},
                                   {Rows{{}, {1}}, "row 1 has 1 cells"},
                                   {Rows{{1, 1, 1}, {1, 0, 2}}, "row 1, column 2 holds 2"},
                                   {Rows{{1, -1}}, "row 0, column 1 holds -1"}}) {
    for (const auto method : methods) {
      Rows board = bad;
      try {
        method(board, life::Edges::dead);
        ADD_FAILURE() << words;
      } catch (const std::invalid_argument& error) {
        EXPECT_TRUE(std::string_view(error.what()).starts_with(words)) << error.what();
      }
      EXPECT_EQ(board, bad);
    }
  }
  for (const auto method : methods) {
    for (Rows empty : {Rows{}, Rows{{}, {}}}) {
      EXPECT_NO_THROW(method(empty, life::Edges::wrap));
    }
  }
}

TEST(Header, TheStreamWritesEachRowAfterReadingTheNext) {
  for_random_boards(20, [](const Rows& board, Edges /*edges*/) {
    std::size_t taken = 0;
    Rows answer;
    life::stream(
        [&](std::vector<int>& row) {
          EXPECT_EQ(answer.size(), taken == 0 ? 0 : taken - 1);
          row = taken < board.size() ? board[taken] : row;
          return taken++ < board.size();
        },
        [&](const std::vector<int>& row) { answer.push_back(row); });
    EXPECT_EQ(answer, expected(board, {}));
  });
  const auto growing = [length = 0U](std::vector<int>& row) mutable {
    row.assign(++length, 0);
    return true;
  };
  EXPECT_THROW(life::stream(growing, [](const auto&) {}), std::invalid_argument);
}

TEST(Header, StepsASetOnTheInfinitePlane) {
  const auto set_from = [](const std::vector<Cell>& cells) {
    Set set;
    for (const Cell& cell : cells) {
      set.emplace(cell.x, cell.y);
    }
    return set;
  };
  const Pattern soup = Dice(80).soup(30, 30).translated(-15, -(std::int64_t{1} << 40));
  Set cells = set_from(soup.cells());
  for (int time = 0; time < 20; ++time) {
    cells = life::next(cells);
  }
  EXPECT_EQ(cells, set_from(oracle(soup, 20)));

  constexpr long long last = LLONG_MAX - 1;
  const Set upright = life::next({{last, -1}, {last, 0}, {last, 1}});
  EXPECT_EQ(upright, (Set{{last - 1, 0}, {last, 0}, {last + 1, 0}}));
  EXPECT_THROW((void)life::next(upright), std::overflow_error);
  EXPECT_THROW((void)life::next({{0, LLONG_MIN}}), std::overflow_error);
}

}  // namespace
}  // namespace vivace::testing::header
