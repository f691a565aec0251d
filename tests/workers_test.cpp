#include "support/workers.hpp"

#include <absl/base/config.h>
#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "vivace/board.hpp"
#include "vivace/pattern.hpp"

namespace vivace::testing {
namespace {

#ifdef ABSL_HAVE_THREAD_SANITIZER
constexpr bool races_are_watched = true;
#else
constexpr bool races_are_watched = false;
#endif

#if defined(ABSL_HAVE_THREAD_SANITIZER) || defined(ABSL_HAVE_ADDRESS_SANITIZER)
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

// Relaxed, so that it times two threads without ordering them for ThreadSanitizer.
class UnorderedSignal {
 public:
  void raise() { raised_.store(true, std::memory_order_relaxed); }

  void await() const {
    while (!raised_.load(std::memory_order_relaxed)) {
      std::this_thread::yield();
    }
  }

 private:
  std::atomic<bool> raised_ = false;
};

// One thread gets parts 0 and 1, and the other gets 2 and 3. Part 0 has ended before part 3
// begins, so the race is hidden if the end of one part is ordered before the start of another.
void race_between_parts() {
  static volatile int contested = 0;
  UnorderedSignal second_thread_began;
  UnorderedSignal first_part_ended;
  detail::Workers(2).run(4, [&](int part) {
    if (part == 0) {
      second_thread_began.await();
      contested = 1;
    } else if (part == 1) {
      first_part_ended.raise();
    } else if (part == 2) {
      second_thread_began.raise();
      first_part_ended.await();
    } else {
      contested = contested + 1;
    }
  });
}

TEST(Workers, ARaceBetweenPartsIsReported) {
  if (!races_are_watched || detail::Workers(0).count() < 2) {
    GTEST_SKIP() << "needs ThreadSanitizer and two cores";
  }
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  constexpr int status_after_a_report = 66;
  EXPECT_EXIT((race_between_parts(), std::exit(0)),
              ::testing::ExitedWithCode(status_after_a_report), "data race.*contested");
}

TEST(Workers, ShareCoversEachIndexOnce) {
  detail::Workers workers(3);
  std::vector<int> visits(1000);
  for (int round = 1; round <= 50; ++round) {
    workers.share(3, visits.size(), round, [&](std::size_t first, std::size_t end) {
      for (; first < end; ++first) {
        ++visits[first];
      }
    });
    ASSERT_EQ(visits, std::vector(visits.size(), round));
  }
}

TEST(Workers, APartThatThrowsIsStillJoined) {
  if (detail::Workers(0).count() < 2) {
    GTEST_SKIP() << "needs two cores";
  }
  std::string written;
  UnorderedSignal second_thread_began;
  const auto task = [&](int part) {
    if (part == 0) {
      second_thread_began.await();
      return;
    }
    second_thread_began.raise();
    written = "before the throw";
    throw std::runtime_error("from a part");
  };
  EXPECT_THROW(detail::Workers(2).run(2, task), std::runtime_error);
  EXPECT_EQ(written, "before the throw");
}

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
  EXPECT_EXIT(work_without_threads_after_a_fork(), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace vivace::testing
