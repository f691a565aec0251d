// Values that threads share.
#include <thread>

#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

// Each edit adds squares to the store that the other threads are reading, or finds it in use.
TEST(Threads, EditAndReadOnePatternAtOnce) {
  const Pattern shared(Dice(70).soup(600, 600).cells());
  const std::uint64_t digest = shared.digest();
  std::vector<std::jthread> threads;
  threads.reserve(3);
  for (int thread = 0; thread < 3; ++thread) {
    threads.emplace_back([&, thread] {
      Pattern own = shared;
      for (int round = 1; round <= 40; ++round) {
        own = own.with_cells(std::vector<Cell>{{-1 - thread, 15 * round}}, true);
        EXPECT_EQ(own.population(), shared.population() + round);
        EXPECT_EQ(shared.digest(), digest);
      }
      EXPECT_EQ((own - shared).bounds(), (Bounds{-1 - thread, 15, 1, 586}));
    });
  }
}

TEST(Threads, WorkOutTheMarksOfOneRunAtOnce) {
  const Pattern start = Dice(71).soup(40, 40).with_rule("LifeHistory");
  // ThreadSanitizer cannot see how oneTBB passes its own memory from one caller to another.
  const Pattern early = evolve(start, 5, {.threads = 1});
  const Pattern late = evolve(early, 5, {.threads = 1});
  Universe expected(start);
  expected.run_marks();
  expected.advance(10);
  const std::uint64_t digest = expected.pattern().digest();
  const std::jthread first([&] { EXPECT_EQ(late.digest(), digest); });
  const std::jthread second([&] { early.compute_marks(); });
  EXPECT_EQ(late.digest(), digest);
}

TEST(Threads, ShareTheBoardsOfABatch) {
  const Matrix<std::uint8_t> soup = Pattern(Soup{25, 25 * 2000}).board().cells;
  const auto stepped = [&](unsigned threads) {
    Matrix<std::uint8_t> cells = soup;
    step(BatchView{cells.data(), 2000, 25, 25}, {.generations = 30, .threads = threads});
    return cells;
  };
  EXPECT_TRUE(stepped(4) == stepped(1));
  const BatchView batch{soup.data(), 2000, 25, 25};
  EXPECT_TRUE(populations(batch, {.generations = 3, .threads = 4}) ==
              populations(batch, {.generations = 3, .threads = 1}));
}

TEST(Threads, ACensusReportsFromWithinASlowSoup) {
  const Search slow{.soups = 1, .seed = 323, .rule = Rule("HighLife")};
  for (const unsigned threads : {1U, 2U}) {
    const Control control{.progress = [](double /*done*/) { throw std::range_error("enough"); }};
    EXPECT_THROW((void)census(slow, {.threads = threads}, control), std::range_error);
  }
}

}  // namespace
}  // namespace vivace::testing
