// How a job is stopped: the Task, the driver of searches, and the time limit of every long call.
#include "support/task.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <sstream>

#include "search/driver.hpp"
#include "vivace/vivace.hpp"

namespace vivace::detail {
namespace {

const Control no_time{.time_limit = Seconds(0)};

std::optional<Reason> reason_thrown(const auto& call) {
  try {
    static_cast<void>(call());
  } catch (const StopError& error) {
    return error.reason();
  }
  return std::nullopt;
}

TEST(Task, EachReasonHasANameThatReadsBack) {
  for (const Reason reason : {Reason::interrupted, Reason::time_limit, Reason::memory,
                              Reason::budget, Reason::growth, Reason::period}) {
    EXPECT_EQ(reason_named(reason_name(reason)), reason);
  }
  EXPECT_EQ(reason_name(Reason::time_limit), "time-limit");
  EXPECT_THROW(std::ignore = reason_named("boredom"), InputError);
}

TEST(Task, AStageStopsWithTheWholeJobButNotTheOtherWayRound) {
  std::stop_source source;
  const Control control{.stop = source.get_token()};
  Task whole(control, {.threads = 3, .memory_bytes = 1000});
  Task timed(whole, Limits{.memory_bytes = 10, .time_limit = Seconds(0)});
  Task other(whole, Limits{});
  EXPECT_EQ(reason_thrown([&] { timed.poll(); }), Reason::time_limit);
  EXPECT_FALSE(whole.should_stop() || other.should_stop());
  EXPECT_EQ(timed.threads(), 3U);
  EXPECT_THROW(timed.check(11), LimitError);
  EXPECT_NO_THROW(other.hold(1000));
  EXPECT_THROW(other.check(1), LimitError);

  source.request_stop();
  EXPECT_EQ(reason_thrown([&] { other.poll(); }), Reason::interrupted);
  EXPECT_EQ(timed.reason(), Reason::time_limit);
  EXPECT_TRUE(other.control().stop.stop_requested());
}

TEST(Task, AStopErrorFromTheCallbackIsNotTakenForAStop) {
  const Control control{.progress = [](double /*done*/) { throw StopError(); }};
  Task task(control);
  EXPECT_THROW(task.completes([&] { task.poll_now(); }), StopError);
  Task late(no_time);
  EXPECT_FALSE(late.completes([&] { late.poll(); }));
}

TEST(TaskThreads, WhatTheCallbackThrowsStopsEveryPartAndThenReachesTheCaller) {
  const Control control{.progress = [](double /*done*/) { throw std::domain_error("mine"); }};
  Task task(control, {.threads = 2});
  std::atomic<int> ended = 0;
  const auto work = [&](int /*part*/, Task& own) {
    while (!own.should_stop()) {
      std::this_thread::yield();
    }
    ++ended;
  };
  EXPECT_THROW(task.run_parts(2, work), std::domain_error);
  EXPECT_EQ(ended, 2);
}

TEST(TaskThreads, TheDriverCollectsInOrderAndLeavesNoGapAfterAStop) {
  std::stop_source source;
  const Control control{.stop = source.get_token()};
  Task task(control, {.threads = 3});
  std::vector<std::uint64_t> collected;
  std::vector<std::size_t> saved;
  const auto make_worker = [&](Task& own) {
    return [&](std::uint64_t item) {
      if (item == 5000) {
        source.request_stop();
        own.poll();
      }
      return item;
    };
  };
  search::Driver<std::uint64_t>({.first = 100,
                                 .end = UINT64_MAX,
                                 .threads = 3,
                                 .make_worker = make_worker,
                                 .collect = [&](std::uint64_t item) { collected.push_back(item); },
                                 .save_every = Seconds(0),
                                 .save = [&] { saved.push_back(collected.size()); }})
      .run(task);
  std::vector<std::uint64_t> expected(4900);
  std::iota(expected.begin(), expected.end(), 100);
  EXPECT_EQ(collected, expected);
  EXPECT_TRUE(std::ranges::is_sorted(saved));
  EXPECT_EQ(task.reason(), Reason::interrupted);
}

TEST(TimeLimit, ACallWithAPartialResultGivesItsReason) {
  const Pattern acorn = builtin("acorn");
  Universe universe(acorn.with_topology(Topology::torus(500, 500)), {.engine = Engine::dense});
  EXPECT_EQ(vivace::run(universe, Integer(1) << 60, {}, no_time).reason, "time-limit");
  EXPECT_EQ(analyze(acorn, {}, no_time).reason, "time-limit");
  EXPECT_EQ(vivace::identify(acorn, {}, no_time).reason, "time-limit");
  EXPECT_EQ(reverse(acorn, {}, no_time).reason, "time-limit");
  EXPECT_EQ(vivace::search({.width = 9, .height = 9, .period = 3}, no_time).reason, "time-limit");
  const std::vector<std::uint8_t> cells(3 * 8 * 8, 1);
  const std::vector<Reversal> batch = reverse(BatchView{cells.data(), 3, 8, 8}, {}, no_time);
  ASSERT_EQ(batch.size(), 3U);
  EXPECT_EQ(batch.back().reason, "time-limit");
}

TEST(TimeLimit, ACallThatReturnsFalseChangesNothing) {
  const std::vector<std::vector<int>> blinker{{0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
  for (const char* rule : {"B3/S23", "B2/S/3"}) {
    auto board = blinker;
    EXPECT_FALSE(step(board, {.generations = 3, .rule = Rule(rule)}, no_time));
    EXPECT_EQ(board, blinker);
  }
  Universe universe(builtin("acorn"));
  EXPECT_FALSE(universe.advance(100, no_time));
  std::ostringstream stream;
  EXPECT_FALSE(write_gif(builtin("glider"), stream, {}, no_time));
  EXPECT_EQ(no_time.why_stopped(), Reason::time_limit);
}

TEST(TimeLimit, ACallWithNoPartialResultThrows) {
  const Pattern gun = builtin("gosper-gun");
  const std::vector<std::vector<int>> board{{1, 1}, {1, 0}};
  for (const std::optional<Reason> reason : {
           reason_thrown([&] { return evolve(gun, 100, {}, no_time); }),
           reason_thrown([&] { return populations(board, {.generations = 5}, no_time); }),
           reason_thrown([&] { return gun.find(builtin("block"), {}, no_time); }),
           reason_thrown([&] { return parse("3o!", {}, no_time); }),
           reason_thrown([&] { return to_string(gun, {}, no_time); }),
           reason_thrown([&] { return to_png(gun, {}, no_time); }),
       }) {
    EXPECT_EQ(reason, Reason::time_limit);
  }
  EXPECT_THROW(std::ignore = evolve(gun, 1, {}, {.time_limit = Seconds(-1)}), InputError);
}

}  // namespace
}  // namespace vivace::detail
