#include "vivace/board.hpp"

#include <array>
#include <deque>
#include <string>

#include "support/boards.hpp"

namespace vivace::testing {
namespace {

// Steps `board` inside a larger buffer, and checks that nothing between its cells is touched.
template <class Value>
void check_view(const Rows& board, const StepOptions& options, const Rows& next,
                std::ptrdiff_t row_stride, std::ptrdiff_t column_stride) {
  const std::ptrdiff_t rows = std::ssize(board);
  const std::ptrdiff_t columns = std::ssize(board[0]);
  const std::ptrdiff_t reach = rows * std::abs(row_stride) + columns * std::abs(column_stride);
  const auto lay_out = [&](const Rows& cells) {
    std::vector<Value> buffer(2 * reach, 77);
    for (std::ptrdiff_t row = 0; row < rows; ++row) {
      for (std::ptrdiff_t column = 0; column < columns; ++column) {
        buffer[reach + row * row_stride + column * column_stride] = cells[row][column];
      }
    }
    return buffer;
  };
  std::vector<Value> buffer = lay_out(board);
  step(BoardView<Value>{&buffer[reach], board.size(), board[0].size(), row_stride, column_stride},
       options);
  EXPECT_TRUE(buffer == lay_out(next))
      << sizeof(Value) << " " << row_stride << " " << column_stride;
}

TEST(Board, StepsTheClassicExamples) {
  Rows board = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}};
  step(board);
  EXPECT_EQ(board, (Rows{{0, 0, 0}, {1, 0, 1}, {0, 1, 1}, {0, 1, 0}}));
  board = {{1, 1}, {1, 0}};
  step(board);
  EXPECT_EQ(board, (Rows{{1, 1}, {1, 1}}));
}

TEST(Board, TakesEmptyBoards) {
  for (const Rows& empty : {Rows{}, Rows{{}}, Rows{{}, {}}}) {
    Rows board = empty;
    step(board);
    step(board, {.generations = 9, .edges = Edges::wrap});
    EXPECT_EQ(board, empty);
    EXPECT_TRUE(changes(board).empty());
    EXPECT_EQ(neighbor_counts(board, Edges::wrap).rows(), empty.size());
    EXPECT_EQ(Pattern(board).population(), 0);
  }
}

TEST(Board, MatchesTheOracleInEveryLayout) {
  for_random_boards(60, [](const Rows& board, Edges edges) {
    for (const int generations : {1, 2, 5}) {
      const StepOptions options{.generations = generations, .edges = edges};
      const Rows next = expected(board, options);
      const std::ptrdiff_t rows = std::ssize(board);
      const std::ptrdiff_t columns = std::ssize(board[0]);
      on_every_target([&] {
        Rows stepped = board;
        step(stepped, options);
        EXPECT_TRUE(stepped == next);
        check_view<std::uint8_t>(board, options, next, columns, 1);
        check_view<std::uint8_t>(board, options, next, -2 * columns - 1, 2);
        check_view<std::int16_t>(board, options, next, 1, rows + 2);
        check_view<int>(board, options, next, columns + 3, -1);
        check_view<std::int64_t>(board, options, next, -columns, 1);
      });
    }
  });
}

// Several blocks of rows, with and without room for their old bits, and rows too wide for the
// stack.
std::vector<Rows> large_boards() {
  Dice dice(2);
  std::vector<Rows> boards;
  for (const auto& [rows, columns] : {std::pair{700, 3}, {130, 333}, {13, 3001}, {3, 33'000}}) {
    boards.push_back(rows_of(dice.soup(columns, rows).board().cells));
  }
  return boards;
}

TEST(Board, LargeBoardsMatchTheOracle) {
  for (const Rows& board : large_boards()) {
    for (const StepOptions& options : {StepOptions{}, StepOptions{.edges = Edges::wrap}}) {
      const Rows next = expected(board, options);
      const std::ptrdiff_t columns = std::ssize(board[0]);
      on_every_target([&] {
        check_view<std::uint8_t>(board, options, next, columns + 1, 1);
        check_view<std::int16_t>(board, options, next, 2 * columns, 2);
        check_view<int>(board, options, next, columns, 1);
        check_view<std::int64_t>(board, options, next, -columns, -1);
      });
    }
  }
}

TEST(Board, ALateBadValueUndoesTheRowsAboveIt) {
  for (Rows board : large_boards()) {
    for (const std::size_t row : {std::size_t{1}, board.size() * 2 / 3, board.size() - 1}) {
      board[row].back() = 2;
      const std::string place = "row " + std::to_string(row) + ", column ";
      on_every_target([&] {
        Rows ints = board;
        auto bytes = converted<std::vector<std::vector<std::uint8_t>>>(board);
        EXPECT_TRUE(error_of([&] { step(ints); }).starts_with(place));
        EXPECT_TRUE(error_of([&] { step(bytes, {.edges = Edges::wrap}); }).starts_with(place));
        EXPECT_TRUE(ints == board && converted<Rows>(bytes) == board) << place;
      });
      board[row].back() = 0;
    }
  }
}

template <class Nested>
void check_containers(const Rows& board, const StepOptions& options, const Rows& next) {
  auto stepped = converted<Nested>(board);
  auto flipped = stepped;
  EXPECT_TRUE(Pattern(stepped) == Pattern(board));
  apply_changes(flipped, changes(stepped, options));
  step(stepped, options);
  EXPECT_TRUE(converted<Rows>(stepped) == next && flipped == stepped);
}

TEST(Board, TakesAnyNestedContainers) {
  for_random_boards(12, [](const Rows& board, Edges edges) {
    const Rows next = expected(board, {.edges = edges});
    check_containers<std::vector<std::vector<bool>>>(board, {.edges = edges}, next);
    check_containers<std::deque<std::vector<char>>>(board, {.edges = edges}, next);
    check_containers<std::vector<std::deque<long>>>(board, {.edges = edges}, next);
  });
  bool plain[3][3] = {{}, {true, true, true}, {}};
  step(plain);
  EXPECT_TRUE(plain[0][1] && plain[2][1] && !plain[1][0]);
  std::array<std::array<short, 3>, 3> nested{{{}, {1, 1, 1}, {}}};
  step(nested, {.generations = 3});
  EXPECT_TRUE(Pattern(nested) == Pattern(plain));
  std::vector<std::deque<int>> bad{{0, 256}};
  EXPECT_EQ(error_of([&] { step(bad); }), "row 0, column 1 holds 256, but a cell is 0 or 1");
}

TEST(Board, TheOtherWaysGiveTheSameNextBoard) {
  for_random_boards(30, [](const Rows& board, Edges edges) {
    const Rows next = expected(board, {.edges = edges});
    Rows flipped = board;
    apply_changes(flipped, changes(board, {.edges = edges}));
    EXPECT_EQ(flipped, next);

    const Matrix<std::uint8_t> counts = neighbor_counts(board, edges);
    const Matrix<Transition> fates = transitions(board, {.edges = edges});
    for (std::size_t row = 0; row < board.size(); ++row) {
      for (std::size_t column = 0; column < board[0].size(); ++column) {
        const bool alive = board[row][column] == 1;
        const bool lives = next[row][column] == 1;
        ASSERT_EQ(counts[row][column] == 3 || (counts[row][column] == 2 && alive), lives);
        ASSERT_EQ(alive_before(fates[row][column]), alive);
        ASSERT_EQ(alive_after(fates[row][column]), lives);
      }
    }
  });
  EXPECT_EQ(rows_of(neighbor_counts(Rows{{1, 1, 1}, {1, 1, 1}, {1, 1, 0}})),
            (Rows{{3, 5, 3}, {5, 7, 4}, {3, 4, 3}}));
}

TEST(Board, HoldsTheTrueCellsUnderOtherRules) {
  Rows board = {{0, 0, 0, 0}, {0, 0, 0, 1}};
  step(board, {.rule = Rule("B0/S")});
  EXPECT_EQ(board, (Rows{{1, 1, 0, 0}, {1, 1, 0, 0}}));
  step(board, {.rule = Rule("Seeds")});
  EXPECT_EQ(board, (Rows{{0, 0, 1, 0}, {0, 0, 1, 0}}));
}

TEST(Board, ABadValueIsNamedAndChangesNothing) {
  on_every_target([] {
    for (const int column : {0, 17, 69}) {
      for (const int generations : {0, 1, 5}) {
        Rows board(20, std::vector<int>(70, 1));
        board[19][column] = -2;
        const Rows before = board;
        EXPECT_EQ(error_of([&] { step(board, {.generations = generations}); }),
                  "row 19, column " + std::to_string(column) + " holds -2, but a cell is 0 or 1");
        EXPECT_EQ(board, before);
      }
    }
  });
}

TEST(Board, BadCallsChangeNothing) {
  Rows ragged = {{1, 1, 1}, {1, 1}};
  EXPECT_NE(error_of([&] { step(ragged); }).find("row 1, column 2"), std::string::npos);
  EXPECT_EQ(ragged, (Rows{{1, 1, 1}, {1, 1}}));

  Rows board = {{1, 1, 1}};
  EXPECT_THROW(step(board, {.generations = -1}), InputError);
  EXPECT_THROW(step(board, {.edges = Edges::infinite}), InputError);
  EXPECT_THROW(apply_changes(board, std::vector<Position>{{0, 0}, {1, 0}}), InputError);
  EXPECT_THROW(step(BoardView{board[0].data(), 2, 2, 1, 1}), InputError);
  EXPECT_THROW(step(BoardView{board[0].data(), 2, 3, 0, 1}), InputError);
  EXPECT_THROW(step(BoardView<int>{nullptr, 2, 2}), InputError);
  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_FALSE(step(board, {.generations = 50}, {.stop = stopped.get_token()}));
  EXPECT_EQ(board, (Rows{{1, 1, 1}}));
}

TEST(Board, GrowsOnTheInfinitePlane) {
  Universe universe{Pattern(Rows{{1, 1, 1}})};
  universe.advance(1);
  const PlacedBoard grown = universe.pattern().board();
  EXPECT_EQ(rows_of(grown.cells), (Rows{{0, 1, 0}, {0, 1, 0}, {0, 1, 0}}));
  EXPECT_EQ(grown.x, 0);
  EXPECT_EQ(grown.y, -1);
}

}  // namespace
}  // namespace vivace::testing
