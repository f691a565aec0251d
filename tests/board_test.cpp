#include "vivace/board.hpp"

#include <string>

#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using Rows = std::vector<std::vector<int>>;

Rows rows_of(const Matrix<std::uint8_t>& cells) {
  Rows rows;
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    rows.emplace_back(cells[row].begin(), cells[row].end());
  }
  return rows;
}

Rows expected(const Rows& board, const StepOptions& options) {
  const Pattern start = Pattern(board).with_edges(options.edges).with_rule(options.rule);
  const Pattern end(oracle(start, static_cast<int>(options.generations)));
  return rows_of(end.board(start.frame()).cells);
}

void for_random_boards(int count, const std::function<void(const Rows&, Edges)>& check) {
  Dice dice(1);
  for (int round = 0; round < count; ++round) {
    const int columns = round % 3 == 0 ? dice.roll(1, 6) : dice.roll(1, 140);
    const int rows = round % 4 == 0 ? dice.roll(1, 3) : dice.roll(1, 36);
    SCOPED_TRACE(std::to_string(rows) + " x " + std::to_string(columns));
    const Rows board = rows_of(dice.soup(columns, rows).board().cells);
    check(board, Edges::dead);
    check(board, Edges::wrap);
  }
}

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

std::string error_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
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
  const std::stop_source stopped;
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
