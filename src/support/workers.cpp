#include "support/workers.hpp"

#include <absl/cleanup/cleanup.h>
#include <absl/container/inlined_vector.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "support/control_group.hpp"

#ifdef VIVACE_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace vivace::detail::inline support {
namespace {

// Far above any machine, and it bounds the memory that is set aside for each part.
constexpr unsigned max_threads = 1024;

// Asking oneTBB would make it map the machine, which takes longer than a small job.
int usable_cores() {
  cpu_set_t cores{};
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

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
  static const pid_t owner = getpid();
  return getpid() != owner;
}

void run_on_new_threads(int parts, absl::FunctionRef<void(int part)> task) {
  std::vector<std::future<void>> others;
  for (int part = 1; part < parts; ++part) {
    others.push_back(std::async(std::launch::async, task, part));
  }
  task(0);
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace

struct Workers::Arena {
  tbb::task_arena threads;
};

Workers::Workers(unsigned threads)
    : count_(threads == 0 ? std::min(usable_cores(), group_limits().cores)
                          : static_cast<int>(std::min(threads, max_threads))) {}

Workers::Workers(Workers&&) noexcept = default;
Workers& Workers::operator=(Workers&&) noexcept = default;
Workers::~Workers() = default;

void Workers::run(int parts, absl::FunctionRef<void(int part)> task) {
  if (parts == 1) {
    task(0);
    return;
  }
  absl::InlinedVector<bool, 64> has_begun(parts);
  std::atomic<bool> has_thrown = false;
  try {
    run_on_threads(parts, [&](int part) {
      has_begun[part] = true;
      absl::Cleanup blame = [&] { has_thrown = true; };
      task(part);
      std::move(blame).Cancel();
    });
  } catch (const std::exception&) {
    if (has_thrown) {
      throw;
    }
    // The system refused a thread, or the memory for one. The remaining parts are run here, because
    // a pass that works in place must not end half-way.
    for (int part = 0; part < parts; ++part) {
      if (!has_begun[part]) {
        task(part);
      }
    }
  }
}

void Workers::run_on_threads(int parts, absl::FunctionRef<void(int part)> task) {
  if (has_lost_threads()) {
    return run_on_new_threads(parts, task);
  }
  if (!arena_) {
    auto arena = std::make_unique<Arena>();
    // oneTBB prints a warning when it is asked for more threads than cores.
    arena->threads.initialize(std::min(count_, usable_cores()));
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

void Workers::share(int parts, std::size_t count, std::size_t grain,
                    absl::FunctionRef<void(std::size_t first, std::size_t end)> task) {
  if (parts == 1) {
    task(0, count);
    return;
  }
  struct alignas(64) Stretch {
    std::atomic<std::size_t> next;
    std::size_t end;
  };
  std::vector<Stretch> stretches(parts);
  for (int part = 0; part < parts; ++part) {
    stretches[part].next = count * part / parts;
    stretches[part].end = count * (part + 1) / parts;
  }
  run(parts, [&](int part) {
    for (int turn = 0; turn < parts; ++turn) {
      auto& [next, end] = stretches[(part + turn) % parts];
      for (std::size_t first = next.fetch_add(grain); first < end; first = next.fetch_add(grain)) {
        task(first, std::min(first + grain, end));
      }
    }
  });
}

}  // namespace vivace::detail::inline support
