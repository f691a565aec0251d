#include <absl/base/config.h>
#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "support/workers.hpp"
#include "vivace/board.hpp"
#include "vivace/pattern.hpp"

namespace vivace::testing {
namespace {

#if defined(ABSL_HAVE_THREAD_SANITIZER) || defined(ABSL_HAVE_ADDRESS_SANITIZER)
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

#ifdef __GLIBC__
constexpr bool is_glibc = true;
#else
constexpr bool is_glibc = false;
#endif

// Each test runs in a fresh process, where oneTBB has no threads and no memory yet.
class WorkersDeathTest : public ::testing::Test {
 protected:
  // More than any address space, so no thread with such a stack can start.
  static constexpr std::size_t impossible_stack = std::size_t{1} << 60;

  void SetUp() override {
    if (is_sanitized || detail::Workers(0).count() < 2) {
      GTEST_SKIP() << "needs two cores, and no sanitizer, which maps memory of its own";
    }
    GTEST_FLAG_SET(death_test_style, "threadsafe");
  }

  // Exits with 0 if the calling thread ran each part once, in each of three rounds.
  [[noreturn]] static void expect_to_work_alone() {
    const std::thread::id caller = std::this_thread::get_id();
    detail::Workers workers(2);
    std::array<int, 4> visits{};
    for (int round = 0; round < 3; ++round) {
      workers.run(4,
                  [&](int part) { visits[part] += std::this_thread::get_id() == caller ? 1 : 0; });
    }
    std::_Exit(visits == std::array{3, 3, 3, 3} ? 0 : 1);
  }

  static void work_without_threads() {
    const tbb::global_control stack(tbb::global_control::thread_stack_size, impossible_stack);
    expect_to_work_alone();
  }

  static void step_without_threads() {
    const tbb::global_control stack(tbb::global_control::thread_stack_size, impossible_stack);
    const auto stepped = [](unsigned threads) {
      Matrix<std::uint8_t> cells = Pattern(Soup{700, 700 * 8}).board().cells;
      step(BatchView{cells.data(), 8, 700, 700}, {.generations = 5, .threads = threads});
      return cells;
    };
    std::_Exit(stepped(2) == stepped(1) ? 0 : 1);
  }

  static void work_without_memory() {
    const rlimit nothing{};
    setrlimit(RLIMIT_AS, &nothing);
    expect_to_work_alone();
  }

  static void work_without_threads_after_a_fork() {
    detail::Workers(2).run(2, [](int /*part*/) {});
    if (fork() == 0) {
      pthread_attr_t attributes;
      pthread_attr_init(&attributes);
      pthread_attr_setstacksize(&attributes, impossible_stack);
      pthread_setattr_default_np(&attributes);
      expect_to_work_alone();
    }
    int status = 1;
    wait(&status);
    std::_Exit(status == 0 ? 0 : 1);
  }
};

TEST_F(WorkersDeathTest, TheCallerWorksWhenNoThreadCanStart) {
  EXPECT_EXIT(work_without_threads(), ::testing::ExitedWithCode(0), "");
}

TEST_F(WorkersDeathTest, ABatchIsSteppedThoughNoThreadCanStart) {
  EXPECT_EXIT(step_without_threads(), ::testing::ExitedWithCode(0), "");
}

TEST_F(WorkersDeathTest, TheCallerWorksWhenTheSchedulerGetsNoMemory) {
  EXPECT_EXIT(work_without_memory(), ::testing::ExitedWithCode(0), "");
}

TEST_F(WorkersDeathTest, TheCallerWorksWhenNoThreadCanStartAfterAFork) {
  if (!is_glibc) {
    GTEST_SKIP() << "musl cuts the impossible stack down to 8 MiB, so the thread does start";
  }
  EXPECT_EXIT(work_without_threads_after_a_fork(), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace vivace::testing
