#include "support/workers.hpp"

#include <absl/base/config.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace vivace::testing {
namespace {

#ifdef ABSL_HAVE_THREAD_SANITIZER
constexpr bool races_are_watched = true;
#else
constexpr bool races_are_watched = false;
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
[[maybe_unused]] void race_between_parts() {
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
#if GTEST_HAS_DEATH_TEST
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  constexpr int status_after_a_report = 66;
  EXPECT_EXIT((race_between_parts(), std::exit(0)),
              ::testing::ExitedWithCode(status_after_a_report), "data race.*contested");
#endif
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

}  // namespace
}  // namespace vivace::testing
