// Runs with checkpoints, and their summaries.
#include "support/oracle.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::testing {
namespace {

// The dense engine computes every generation, so this many do not end by themselves.
constexpr std::int64_t endless = 1'000'000'000'000'000;

Pattern small_torus() { return Dice(60).soup(64, 48).with_edges(Edges::wrap); }

TEST(Run, RecordsTheFirstGenerationSomeBetweenAndTheLast) {
  Universe universe(builtin("acorn").with_generation(3));
  std::vector<Integer> seen;
  const auto record = [&](const Pattern& pattern) {
    seen.push_back(pattern.generation());
    EXPECT_EQ(pattern.cells(), oracle(builtin("acorn"), int(to_int64(pattern.generation())) - 3));
  };
  const RunResult result = run(universe, 25, {.record_every = 10, .record = record});
  EXPECT_EQ(seen, (std::vector<Integer>{3, 13, 23, 28}));
  EXPECT_EQ(result.status, RunStatus::done);
  EXPECT_TRUE(result.pattern == universe.pattern());
}

TEST(Run, SavesTrueCheckpointsAndOutlivesAFailedOne) {
  Universe universe(small_torus(), {.engine = Engine::dense});
  std::stop_source source;
  std::vector<Pattern> saved;
  std::string notice;
  const auto save = [&](const Pattern& pattern) {
    if (notice.empty()) {
      throw IoError("writing", std::make_error_code(std::errc::no_space_on_device));
    }
    saved.push_back(pattern);
    if (saved.size() == 2) {
      source.request_stop();
    }
  };
  const RunResult result =
      run(universe, endless,
          {.save_every = Seconds(0), .save = save, .notice = [&](auto text) { notice = text; }},
          {.stop = source.get_token()});
  EXPECT_EQ(result.status, RunStatus::interrupted);
  EXPECT_TRUE(notice.starts_with("no checkpoint was saved: writing"));
  ASSERT_EQ(saved.size(), 2U);
  EXPECT_LT(saved[0].generation(), saved[1].generation());
  EXPECT_TRUE(saved[1] == evolve(small_torus(), saved[1].generation()));
}

TEST(Run, EndsAtALimitWithTheGenerationsDone) {
  Universe timed(small_torus(), {.engine = Engine::dense});
  const RunResult late = run(timed, endless, {.time_limit = Seconds(0)});
  EXPECT_EQ(late.status, RunStatus::time_limit);
  EXPECT_GT(late.pattern.generation(), 0);

  Universe cramped(Dice(61).soup(30, 30).with_rule("B2/S"), {.memory_bytes = 200 << 10});
  const RunResult full = run(cramped, endless);
  EXPECT_EQ(full.status, RunStatus::limit);
  EXPECT_NE(full.message.find("memory limit"), std::string::npos);
  EXPECT_GT(full.pattern.generation(), 100);
}

TEST(Run, RefusesBadOptions) {
  Universe universe(builtin("block"));
  EXPECT_THROW((void)run(universe, -1), InputError);
  EXPECT_THROW((void)run(universe, 1, {.time_limit = Seconds(NAN)}), InputError);
  EXPECT_THROW((void)run(universe, 1, {.save_every = Seconds(1)}), InputError);
  EXPECT_THROW((void)run(universe, 1, {.record_every = 0, .record = [](auto&) {}}), InputError);
  EXPECT_EQ(universe.generation(), 0);
}

TEST(Run, IsSummarizedForPeopleAndPrograms) {
  const Summary summary =
      summarize({builtin("glider").with_rule("B3/S23:T8,8").with_generation(5), Engine::dense,
                 Seconds(0.25), RunStatus::time_limit, "", "time-limit"});
  EXPECT_EQ(to_text(summary),
            "generation  5\npopulation  5\nbounds      3 x 3 at (-1, -1)\nrule        B3/S23:T8,8\n"
            "engine      dense\ntime        0.250 s\n");
  EXPECT_EQ(to_json(summary),
            R"({"generation":"5","population":"5","rule":"B3/S23:T8,8","engine":"dense",)"
            R"("bounds":{"x":"-1","y":"-1","width":"3","height":"3"},"status":"time-limit",)"
            "\"reason\":\"time-limit\",\"seconds\":0.25}\n");
}

}  // namespace
}  // namespace vivace::testing
