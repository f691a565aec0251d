// The checker's boards and its model of mistakes. tests/cli/test_check.py tries real solutions.
#include "vivace/check.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <stdexcept>

#include "check/mistakes.hpp"
#include "format/json_matrix.hpp"

namespace vivace::testing::checking {
namespace {

using namespace detail::check;

TEST(Check, TheBoardsHoldEveryNeighborhoodInEveryKindOfPlace) {
  std::map<int, std::set<Rows>> seen;
  for (const Rows& board : standard_boards()) {
    const int height = height_of(board);
    const int width = width_of(board);
    EXPECT_LE(std::max(height, width), 25);
    const auto band = [](int index, int size) { return index == 0 ? 0 : 1 + index / (size - 1); };
    for (int index = 0; index < height * width && std::min(height, width) > 1; ++index) {
      const int row = index / width;
      const int column = index % width;
      seen[3 * band(row, height) + band(column, width)].insert(
          cut(board, {row - 1, column - 1, 3, 3}));
    }
  }
  for (int place = 0; place < 9; ++place) {
    EXPECT_EQ(seen[place].size(), place == 4 ? 512U : (place % 2 == 0 ? 16U : 64U)) << place;
  }
}

TEST(Check, TheModelWithoutAMistakeIsRight) {
  for (const Edges edges : {Edges::dead, Edges::wrap}) {
    for (const char* rule : {"B3/S23", "B0123/S48", "B2-a3k/S12e", "B2/S34H"}) {
      const Method method(Exercise{edges, Rule(rule)});
      const Verdict verdict =
          check([&](Rows& board) { board = method.answer(board); }, {edges, Rule(rule)});
      EXPECT_EQ(verdict.status, Verdict::Status::right) << rule;
    }
  }
}

TEST(Check, NoMistakeIsTakenForAnother) {
  for (const Edges edges : {Edges::dead, Edges::wrap}) {
    const Exercise exercise{edges};
    const std::vector<Mistake> mistakes = known_mistakes(exercise);
    for (std::size_t index = 0; index < mistakes.size(); ++index) {
      if (mistakes[index].is_common || index % 50 == 0) {
        Method method(exercise);
        mistakes[index].make(method);
        const Verdict verdict = check([&](Rows& board) { board = method.answer(board); }, {edges});
        EXPECT_EQ(verdict.advice, mistakes[index].advice);
        EXPECT_EQ(verdict.got, method.answer(verdict.board));
      }
    }
  }
}

TEST(Check, AnExceptionIsAVerdictAndAStopIsNot) {
  const auto throws = [](Rows& board) {
    if (board.size() > 3) {
      throw std::runtime_error("too tall");
    }
  };
  const Verdict verdict = check(throws);
  EXPECT_EQ(verdict.cause, "crash");
  EXPECT_EQ(verdict.message, "too tall");
  EXPECT_EQ(verdict.board, Rows(4, {0}));
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW((void)check(throws, {}, {.stop = stop.get_token()}), StopError);
}

TEST(Check, FindsTheLastMatrixInAnyText) {
  using detail::format::last_json_matrix;
  EXPECT_EQ(last_json_matrix("[[1]] [x] {\"next\": [\r\n [0, -1],\r\n [true, 2.0]\r\n]} [3]"),
            (Rows{{0, -1}, {1, 2}}));
  for (const char* text : {"", "[1]", "[[1]", "[[0.5]]", "[[1e99]]", "[[\"1\"]]", "]][["}) {
    EXPECT_EQ(last_json_matrix(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace vivace::testing::checking
