#include "support/thread_pool.hpp"

#include <absl/cleanup/cleanup.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <future>
#include <vector>

#include "support/os/limits.hpp"

#ifdef VIVACE_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace vivace::detail::inline support {
namespace {

// Tells ThreadSanitizer, which cannot see into the packaged oneTBB, that whatever came before a
// `release` happens before whatever follows a later `acquire`. In other builds it does nothing.
struct Ordering {
#ifdef VIVACE_THREAD_SANITIZER
  void release() { __tsan_release(this); }
  void acquire() { __tsan_acquire(this); }
#else
  void release() {}
  void acquire() {}
#endif
};

// oneTBB's threads do not survive a fork, as in a data loader's workers, and it does not restart
// them.
bool has_lost_threads() {
  static const int owner = os::process_id();
  return os::process_id() != owner;
}

void run_on_new_threads(int parts, absl::FunctionRef<void(int part)> task) {
  std::vector<std::future<void>> others;
  for (int part = 1; part < parts; ++part) {
    others.push_back(std::async(std::launch::async, os::run_on_large_stack, [=] { task(part); }));
  }
  task(0);
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace

bool has_threads() { return true; }

struct ThreadPool::Arena {
  tbb::task_arena threads;
};

void ThreadPool::run(int threads, int parts, absl::FunctionRef<void(int part)> task) {
  if (has_lost_threads()) {
    return run_on_new_threads(parts, task);
  }
  if (!arena_) {
    auto arena = std::make_shared<Arena>();
    // oneTBB prints a warning when it is asked for more threads than cores.
    arena->threads.initialize(std::min(threads, os::allowed_cores()));
    arena_ = std::move(arena);
  }
  // The parts only acquire `fork` and release `join`, so no part is ordered after another.
  Ordering fork;
  Ordering join;
  fork.release();
  const absl::Cleanup joined = [&] { join.acquire(); };
  arena_->threads.execute([&] {
    tbb::parallel_for(
        0, parts,
        [&](int part) {
          fork.acquire();
          const absl::Cleanup done = [&] { join.release(); };
          task(part);
        },
        tbb::static_partitioner());
  });
}

}  // namespace vivace::detail::inline support
