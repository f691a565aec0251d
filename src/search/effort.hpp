// A solver does not return to be asked about progress, so it runs on a thread of its own while the
// caller's thread serves the Control.
#pragma once

#include <absl/functional/function_ref.h>

#include <chrono>
#include <cstddef>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "vivace/run.hpp"

namespace vivace::detail::sat {

/// Ends a problem early. `what()` is the `reason` of its result.
class Halt : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What one problem may use. Its time counts from construction.
class Effort {
 public:
  Effort(std::stop_token stop, std::optional<Seconds> time_limit, int threads,
         std::size_t memory_bytes);

  [[nodiscard]] bool is_over() const { return stop_.stop_requested() || share_of_time() >= 1; }

  /// Throws Halt if it is over.
  void check() const;

  [[nodiscard]] double share_of_time() const;
  [[nodiscard]] bool has_room(double bytes) const { return bytes <= memory_bytes_; }
  [[nodiscard]] int threads() const { return threads_; }

 private:
  std::stop_token stop_;
  std::optional<Seconds> time_limit_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  int threads_;
  double memory_bytes_;
};

/// Throws InputError unless the limit is above 0.
void require_time(std::optional<Seconds> time_limit);

/// Runs work for a caller.
class Supervisor {
 public:
  Supervisor(const Control& control, const Notice& notice) : control_(control), notice_(notice) {}

  /// For each Effort.
  [[nodiscard]] std::stop_token token() const { return stop_.get_token(); }

  /// Runs `work` on so many threads at once, and waits for them. An exception stops the rest, and
  /// is passed on.
  void run(int threads, absl::FunctionRef<void()> work, absl::FunctionRef<double()> share_done);

  /// For the caller's Notice, from any thread. It replaces one that is still waiting.
  void post(std::string message);

 private:
  void deliver();

  const Control& control_;
  const Notice& notice_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::string message_;
};

}  // namespace vivace::detail::sat
