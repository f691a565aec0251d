// Batches, trajectories and streams of the caller's boards.
#include "rule/rule_table.hpp"
#include "support/boards.hpp"

namespace vivace::testing::batches {
namespace {

using Cells = std::vector<std::uint8_t>;

std::vector<Rows> soups(Dice& dice, int count, int rows, int columns) {
  std::vector<Rows> boards(count);
  std::ranges::generate(boards, [&] { return rows_of(dice.soup(columns, rows).board().cells); });
  return boards;
}

template <class Value = std::uint8_t>
std::vector<Value> flat(const std::vector<Rows>& boards) {
  std::vector<Value> cells;
  for (const Rows& board : boards) {
    for (const std::vector<int>& row : board) {
      cells.insert(cells.end(), row.begin(), row.end());
    }
  }
  return cells;
}

auto batch_of(auto& cells, const std::vector<Rows>& boards) {
  return BatchView{cells.data(), boards.size(), boards[0].size(), boards[0][0].size()};
}

std::vector<Rows> all_expected(std::vector<Rows> boards, const StepOptions& options) {
  for (Rows& board : boards) {
    board = expected(board, options);
  }
  return boards;
}

TEST(Batch, EachBoardMatchesTheOracle) {
  Dice dice(70);
  const std::array rules{Rule(), Rule("B36/S23"), Rule("B2-a/S12"), Rule("W30")};
  // Each side of the widths at which a board takes another byte, word or vector.
  for (const int columns : {1, 2, 6, 7, 8, 15, 25, 62, 63, 64, 65, 127, 128, 200, 510, 513}) {
    for (const Edges edges : {Edges::dead, Edges::wrap}) {
      const std::vector<Rows> boards =
          soups(dice, dice.roll(2, 2 + 900 / columns / 4), dice.roll(1, 7), columns);
      const StepOptions options{dice.roll(0, 6), edges, rules[dice.roll(0, 3)]};
      const std::vector<Rows> next = all_expected(boards, options);
      on_every_target([&] {
        Cells bytes = flat(boards);
        auto longs = flat<std::int64_t>(boards);
        step(batch_of(bytes, boards), options);
        step(batch_of(longs, boards), options);
        EXPECT_TRUE(bytes == flat(next) && longs == flat<std::int64_t>(next)) << columns;
      });
    }
  }
}

// The count decides how a board is cut: into many parts, into a few, or not at all.
TEST(Batch, MatchesTheOracleForAnyNumberOfBoards) {
  Dice dice(75);
  for (const int count : {1, 3, 9, 33, 70, 130, 520, 1100}) {
    for (const Edges edges : {Edges::dead, Edges::wrap}) {
      const int most = count < 100 ? 30 : 7;
      const std::vector<Rows> boards =
          soups(dice, count, dice.roll(1, most), dice.roll(1, 2 * most));
      const StepOptions options{count < 10 ? 270 : 9, edges};
      const Cells next = flat(all_expected(boards, options));
      on_every_target([&] {
        Cells cells = flat(boards);
        step(batch_of(cells, boards), options);
        EXPECT_TRUE(cells == next) << count;
      });
    }
  }
}

TEST(Batch, EachBoardMayHaveItsOwnRuleAndCount) {
  Dice dice(76);
  const std::array others{Rule(), Rule("B2-a/S12"), Rule("W30"), Rule("B2/S34H")};
  for (const int count : {1, 2, 20, 600}) {
    for (const Edges edges : {Edges::dead, Edges::wrap}) {
      const std::vector<Rows> boards =
          soups(dice, count, dice.roll(1, 9), dice.roll(1, count < 100 ? 70 : 9));
      std::vector<Rule> rules;
      std::vector<std::int64_t> generations;
      std::vector<Rows> next;
      for (const Rows& board : boards) {
        const detail::CountRule counts = dice.roll(0, 255) * 2 | dice.roll(0, 511)
                                                                     << detail::survival_shift;
        rules.push_back(dice.roll(0, 2) == 0 ? others[dice.roll(0, 3)]
                                             : Rule(detail::count_rule_name(counts)));
        generations.push_back(dice.roll(0, 5));
        next.push_back(expected(board, {generations.back(), edges, rules.back()}));
      }
      on_every_target([&] {
        Cells cells = flat(boards);
        step(batch_of(cells, boards),
             {.edges = edges, .each_generations = generations, .each_rule = rules});
        EXPECT_TRUE(cells == flat(next)) << count;
      });
      Cells cells = flat(boards);
      rules.emplace_back();
      EXPECT_THROW(step(batch_of(cells, boards), {.each_rule = rules}), InputError);
    }
  }
}

TEST(Batch, TakesAnyStrides) {
  Dice dice(71);
  const std::vector<Rows> boards = soups(dice, 5, 4, 9);
  for (const StepOptions& options : {StepOptions{2}, StepOptions{2, Edges::wrap, Rule("W30")}}) {
    // The boards are the innermost axis, and the rows run backwards.
    const auto lay_out = [](const std::vector<Rows>& from) {
      std::vector<short> cells(4 * 9 * 6, 77);
      for (int index = 0; index < 5 * 4 * 9; ++index) {
        const int board = index / 36, row = index / 9 % 4, column = index % 9;
        cells[(3 - row) * 54 + column * 6 + board] = static_cast<short>(from[board][row][column]);
      }
      return cells;
    };
    std::vector<short> cells = lay_out(boards);
    step(BatchView<short>{&cells[3 * 54], 5, 4, 9, 1, -54, 6}, options);
    EXPECT_EQ(cells, lay_out(all_expected(boards, options)));
    EXPECT_THROW(step(BatchView<short>{cells.data(), 2, 4, 9, 35}), InputError);
  }
}

TEST(Batch, AnErrorOrAStopChangesNoBoard) {
  Dice dice(72);
  const std::vector<Rows> boards = soups(dice, 700, 25, 25);
  Cells cells = flat(boards);
  std::stop_source source;
  // The first few groups die, and end at once. Under Seeds the others never do.
  std::fill_n(cells.begin(), 400 * 625, 0);
  cells[0] = 1;
  const Cells start = cells;
  EXPECT_FALSE(step(batch_of(cells, boards), {INT64_MAX, Edges::wrap, Rule("Seeds")},
                    {source.get_token(), [&](double) { source.request_stop(); }}));
  EXPECT_TRUE(cells == start);
  cells[650 * 625 + 3 * 25 + 4] = 9;
  const Cells before = cells;
  EXPECT_EQ(error_of([&] { step(batch_of(cells, boards)); }),
            "board 650, row 3, column 4 holds 9, but a cell is 0 or 1");
  EXPECT_TRUE(cells == before);
}

TEST(Batch, SkipsPeriodsExactly) {
  Dice dice(73);
  std::vector<Rows> boards = soups(dice, 9, 12, 12);
  boards[0] = rows_of(builtin("glider").board({0, 0, 12, 12}).cells);
  const std::int64_t far = 1'000'000'000'000'007;
  Cells cells = flat(boards);
  step(batch_of(cells, boards), {far, Edges::wrap});
  for (Rows& board : boards) {
    board = rows_of(evolve(Pattern(board).with_edges(Edges::wrap), far).board().cells);
  }
  EXPECT_EQ(cells, flat(boards));
}

void check_records(const std::vector<Rows>& boards, const TrajectoryOptions& options,
                   const std::function<Rows(const Rows&, int)>& truth) {
  const Cells cells = flat(boards);
  std::vector<int> frames(options.frames() * cells.size());
  EXPECT_TRUE(trajectory(batch_of(cells, boards), std::span(frames), options));
  const Matrix<std::int64_t> counts = populations(batch_of(cells, boards), options);
  std::vector<Rows> all;
  for (int time = 0; time <= options.generations; time += static_cast<int>(options.every)) {
    for (std::size_t board = 0; board < boards.size(); ++board) {
      all.push_back(truth(boards[board], time));
      EXPECT_EQ(counts[time / options.every][board], Pattern(all.back()).population());
    }
  }
  EXPECT_TRUE(frames == flat<int>(all));
}

TEST(Trajectory, HoldsEachChosenGeneration) {
  Dice dice(74);
  check_records(soups(dice, 20, 9, 70), {.generations = 7, .every = 3},
                [](const Rows& board, int time) { return expected(board, {time}); });
  // Long enough for periods to be skipped, and then large enough for the dense engine.
  const auto by_tiles = [](const Rows& board, int time) {
    const Pattern torus = Pattern(board).with_edges(Edges::wrap);
    return rows_of(evolve(torus, time, {.engine = Engine::tiles}).board().cells);
  };
  check_records(soups(dice, 3, 8, 8), {3000, 251, Edges::wrap}, by_tiles);
  check_records(soups(dice, 1, 370, 370), {260, 130, Edges::wrap}, by_tiles);

  const Rows blinker{{1, 1, 1}};
  Cells five(5);
  EXPECT_THROW(trajectory(blinker, std::span(five)), InputError);
  EXPECT_THROW((void)populations(blinker, {.every = 0}), InputError);
  EXPECT_THROW((void)populations(blinker, {.generations = INT64_MAX}), LimitError);
}

TEST(RowStream, GivesEachRowOnceItIsKnown) {
  Dice dice(75);
  for (int round = 0; round < 40; ++round) {
    const Rows board = soups(dice, 1, dice.roll(1, round % 2 == 0 ? 5 : 200), dice.roll(1, 70))[0];
    const StreamOptions options{round % 10 == 0 ? 70 : dice.roll(0, 5),
                                Rule(round % 3 == 0 ? "B36/S125" : "Life")};
    const Rows last = expected(board, {options.generations, Edges::dead, options.rule});
    on_every_target([&] {
      RowStream stream(options);
      Rows answer;
      for (std::ptrdiff_t done = 0; done < std::ssize(board);) {
        const auto end = std::min<std::ptrdiff_t>(done + dice.roll(0, 90), std::ssize(board));
        std::ranges::copy(rows_of(stream.push(Rows(board.begin() + done, board.begin() + end))),
                          std::back_inserter(answer));
        done = end;
        ASSERT_EQ(std::ssize(answer), std::max<std::ptrdiff_t>(0, done - options.generations));
      }
      std::ranges::copy(rows_of(stream.finish()), std::back_inserter(answer));
      EXPECT_TRUE(answer == last) << round;
    });
  }
}

TEST(RowStream, RefusesABadRowAndGoesOn) {
  RowStream stream;
  EXPECT_EQ(stream.push(Rows{{0, 1, 0}, {0, 1, 0}}).rows(), 1U);
  EXPECT_EQ(error_of([&] { (void)stream.push(Rows{{0, 0, 0}, {0, 5, 0}}); }),
            "row 3, column 1 holds 5, but a cell is 0 or 1");
  EXPECT_NE(error_of([&] { (void)stream.push(Rows{{0, 0}}); }).find("row 2"), std::string::npos);
  EXPECT_EQ(rows_of(stream.push(Rows{{0, 1, 0}})), (Rows{{1, 1, 1}}));
  EXPECT_EQ(rows_of(stream.finish()), (Rows{{0, 0, 0}}));
  EXPECT_THROW((void)RowStream({1'000'000, Rule(), 1U << 20U}).push(Rows{{1}}), LimitError);
}

}  // namespace
}  // namespace vivace::testing::batches
