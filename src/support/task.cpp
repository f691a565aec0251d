#include "support/task.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>

namespace vivace::detail::inline support {
namespace {

std::optional<Seconds> shorter(std::optional<Seconds> first, std::optional<Seconds> second) {
  require_duration(first);
  require_duration(second);
  return first && (!second || *first < *second) ? first : second;
}

}  // namespace

void require_duration(std::optional<Seconds> duration) {
  if (duration && !(duration->count() >= 0)) {
    throw InputError("a time limit or an interval is a number of seconds, from 0 up");
  }
}

class Task::FirstFailure {
 public:
  [[nodiscard]] bool has_happened() const { return has_happened_; }

  /// Keeps the exception that is being handled, unless there has been one before it.
  void keep() {
    if (!has_happened_.exchange(true)) {
      exception_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (exception_) {
      std::rethrow_exception(exception_);
    }
  }

 private:
  std::atomic<bool> has_happened_ = false;
  std::exception_ptr exception_;
};

Task::Task(const Control& control, const Limits& limits)
    : limits_{limits.threads, limits.memory_bytes, shorter(limits.time_limit, control.time_limit)},
      control_(&control),
      caller_(std::this_thread::get_id()) {
  if (limits_.time_limit || control.progress) {
    start_ = Clock::now();
    next_report_ = start_ + report_interval;
  }
}

Task::Task(std::size_t memory_bytes) : limits_{.memory_bytes = memory_bytes} {}

Task::Task(Task& whole, const Limits& limits)
    : limits_{limits.threads != 0 ? limits.threads : whole.limits_.threads,
              limits.memory_bytes != 0 ? limits.memory_bytes : whole.limits_.memory_bytes,
              limits.time_limit},
      whole_(&whole) {
  require_duration(limits_.time_limit);
  if (limits_.time_limit) {
    start_ = Clock::now();
  }
}

Task::Task(Task& whole, std::function<bool()> is_over) : Task(whole, Limits{}) {
  is_over_ = std::move(is_over);
}

bool Task::should_stop() {
  if (state_.load(std::memory_order_relaxed) != running) {
    return true;
  }
  if (control_ != nullptr) {
    report_if_due();
  }
  if (whole_ != nullptr && is_whole_stopped()) {
    stop(whole_->reason().value_or(Reason::interrupted));
  } else if ((control_ != nullptr && control_->stop.stop_requested()) || (is_over_ && is_over_())) {
    stop(Reason::interrupted);
  } else if (limits_.time_limit && Clock::now() - start_ >= *limits_.time_limit) {
    stop(Reason::time_limit);
  } else {
    return false;
  }
  return true;
}

bool Task::is_whole_stopped() {
  if (failure_ == nullptr) {
    return whole_->should_stop();
  }
  try {
    return failure_->has_happened() || whole_->should_stop();
  } catch (...) {
    failure_->keep();
    return true;
  }
}

void Task::report_if_due() {
  if (control_->progress && std::this_thread::get_id() == caller_ && Clock::now() >= next_report_) {
    share_reported_ = std::max(share_reported_, measure_ ? measure_() : share_done_);
    control_->progress(std::min(share_reported_, 1.0));
    next_report_ = Clock::now() + report_interval;
  }
}

bool Task::completes(absl::FunctionRef<void()> work) {
  try {
    work();
    return true;
  } catch (const StopError&) {
    if (!should_stop()) {
      throw;
    }
    return false;
  }
}

void Task::stop(Reason reason) {
  int expected = running;
  state_.compare_exchange_strong(expected, static_cast<int>(reason));
}

std::optional<Reason> Task::reason() const {
  const int state = state_;
  return state == running ? std::nullopt : std::optional(static_cast<Reason>(state));
}

Control Task::control() {
  Control inner{.progress = [this](double /*done*/) { poll(); }, .time_limit = time_left()};
  for (const Task* task = this; task != nullptr; task = task->whole_) {
    if (task->control_ != nullptr) {
      inner.stop = task->control_->stop;
    }
  }
  return inner;
}

std::optional<Seconds> Task::time_left() const {
  std::optional<Seconds> least;
  for (const Task* task = this; task != nullptr; task = task->whole_) {
    if (const std::optional<Seconds>& limit = task->limits_.time_limit) {
      least = shorter(least,
                      std::max<Seconds>(*limit - (Clock::now() - task->start_), Seconds::zero()));
    }
  }
  return least;
}

double Task::share_of_time() const {
  return limits_.time_limit ? (Clock::now() - start_) / *limits_.time_limit : 0;
}

std::size_t Task::limit_bytes() const {
  if (limit_bytes_ == 0) {
    limit_bytes_ = memory_limit();
  }
  return limit_bytes_;
}

Workers& Task::workers() { return workers_ ? *workers_ : workers_.emplace(limits_.threads); }

void Task::run_parts(int parts, absl::FunctionRef<void(int part, Task& own)> work) {
  FirstFailure failure;
  std::mutex mutex;
  std::condition_variable ended;
  int under_way = 0;
  const std::thread::id caller = std::this_thread::get_id();
  workers().run(parts, [&](int part) {
    Task own(*this, Limits{});
    own.failure_ = &failure;
    std::unique_lock lock(mutex);
    ++under_way;
    lock.unlock();
    try {
      work(part, own);
    } catch (...) {
      failure.keep();
    }
    lock.lock();
    --under_way;
    ended.notify_all();
    while (std::this_thread::get_id() == caller &&
           !ended.wait_for(lock, report_interval, [&] { return under_way == 0; })) {
      lock.unlock();
      std::ignore = own.is_whole_stopped();  // For the reports.
      lock.lock();
    }
  });
  failure.rethrow();
}

}  // namespace vivace::detail::inline support
