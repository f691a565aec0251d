#pragma once

#include <absl/functional/function_ref.h>

#include <memory>

namespace vivace::detail::inline support {

/// False if the library was built with VIVACE_THREADS off. It then never starts a thread.
[[nodiscard]] bool has_threads();

/// A oneTBB arena, which is started when it is first needed. Other code uses it through Workers.
class ThreadPool {
 public:
  /// Runs `task(0)` to `task(parts - 1)` on at most `threads` threads, and waits for them.
  void run(int threads, int parts, absl::FunctionRef<void(int part)> task);

 private:
  struct Arena;

  // Unlike a unique_ptr, this can be destroyed where Arena is not defined.
  std::shared_ptr<Arena> arena_;
};

}  // namespace vivace::detail::inline support
