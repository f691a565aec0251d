// Stands in for thread_pool.cpp when VIVACE_THREADS is off.
#include "support/thread_pool.hpp"

namespace vivace::detail::inline support {

bool has_threads() { return false; }

void ThreadPool::run(int /*threads*/, int parts, absl::FunctionRef<void(int part)> task) {
  for (int part = 0; part < parts; ++part) {
    task(part);
  }
}

}  // namespace vivace::detail::inline support
