#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>

#include "support/thread_pool.hpp"

namespace vivace::detail::inline support {

/// The threads that one object may use. They are started when they are first needed.
class Workers {
 public:
  /// 0 threads means all cores.
  explicit Workers(unsigned threads);
  Workers(Workers&&) noexcept = default;
  Workers& operator=(Workers&&) noexcept = default;

  /// The most parts that are worth splitting work into.
  [[nodiscard]] int count() const { return count_; }

  /// Runs `task(0)` to `task(parts - 1)` and waits for them. A part tends to get the same thread
  /// each time, and so finds its data in that core's cache. Rethrows a task's exception. If
  /// the system refuses threads, the caller runs the parts that are left.
  void run(int parts, absl::FunctionRef<void(int part)> task);

  /// Covers 0 to `count` with calls of `task(first, end)`. With one part, there is one call.
  /// Otherwise each part takes `grain` items at a time from its own range. When that is done it
  /// helps the other parts, since cores are seldom equally fast.
  void share(int parts, std::size_t count, std::size_t grain,
             absl::FunctionRef<void(std::size_t first, std::size_t end)> task);

 private:
  int count_;
  ThreadPool pool_;
};

}  // namespace vivace::detail::inline support
