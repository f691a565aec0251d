#include "support/workers.hpp"

#include <absl/cleanup/cleanup.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <atomic>
#include <vector>

#include "support/os/limits.hpp"

namespace vivace::detail::inline support {
namespace {

// Far above any machine, and it bounds the memory that is set aside for each part.
constexpr unsigned max_threads = 1024;

int thread_count(unsigned threads) {
  if (!has_threads()) {
    return 1;
  }
  return threads == 0 ? os::usable_cores() : static_cast<int>(std::min(threads, max_threads));
}

}  // namespace

Workers::Workers(unsigned threads) : count_(thread_count(threads)) {}

void Workers::run(int parts, absl::FunctionRef<void(int part)> task) {
  if (parts == 1) {
    task(0);
    return;
  }
  absl::InlinedVector<bool, 64> has_begun(parts);
  std::atomic<bool> has_thrown = false;
  try {
    pool_.run(count_, parts, [&](int part) {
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
