#include "search/effort.hpp"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <future>
#include <utility>
#include <vector>

#include "support/watch.hpp"

namespace vivace::detail::sat {

Effort::Effort(std::stop_token stop, std::optional<Seconds> time_limit, int threads,
               std::size_t memory_bytes)
    : stop_(std::move(stop)),
      time_limit_(time_limit),
      threads_(threads),
      memory_bytes_(static_cast<double>(memory_bytes)) {}

void Effort::check() const {
  if (is_over()) {
    throw Halt(stop_.stop_requested() ? "interrupted" : "time-limit");
  }
}

double Effort::share_of_time() const {
  return time_limit_ ? std::min(1.0, (std::chrono::steady_clock::now() - start_) / *time_limit_)
                     : 0;
}

void require_time(std::optional<Seconds> time_limit) {
  if (time_limit && !(time_limit->count() > 0)) {
    throw InputError("the time limit must be above 0");
  }
}

void Supervisor::run(int threads, absl::FunctionRef<void()> work,
                     absl::FunctionRef<double()> share_done) {
  const auto stop = [&] { stop_.request_stop(); };
  const std::stop_callback forward(control_.stop, stop);
  std::vector<std::future<void>> tasks;
  // It goes before the futures, which wait for their threads.
  const absl::Cleanup stop_on_leaving = stop;
  tasks.reserve(threads);
  try {
    for (int thread = 0; thread < threads; ++thread) {
      tasks.push_back(std::async(std::launch::async, [&] {
        absl::Cleanup stop_on_failure = stop;
        work();
        std::move(stop_on_failure).Cancel();
      }));
    }
  } catch (const std::system_error&) {
    if (tasks.empty()) {
      throw LimitError("the system refused a thread");
    }
  }
  Watch watch(control_);
  for (std::future<void>& task : tasks) {
    while (task.wait_for(Watch::report_interval) != std::future_status::ready) {
      deliver();
      watch.should_stop(share_done);
    }
    task.get();
  }
}

void Supervisor::post(std::string message) {
  const std::scoped_lock lock(mutex_);
  message_ = std::move(message);
}

void Supervisor::deliver() {
  std::unique_lock lock(mutex_);
  const std::string message = std::exchange(message_, {});
  lock.unlock();
  if (notice_ && !message.empty()) {
    notice_(message);
  }
}

}  // namespace vivace::detail::sat
