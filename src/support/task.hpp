// The context of a job: its stop, its deadline, its progress, its memory and its threads.
//
// A public call makes one Task from its Control, and passes the Task down by reference. Code that
// can keep a partial result asks `should_stop`. Other code calls `poll` or `check`, which throw.
//
// A stage is a Task for a part of the job. It stops when the whole job does, and it may have limits
// of its own. Each thread needs its own stage, because only `should_stop`, `poll`, `stop` and
// `reason` may be called from several threads at once.
#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <thread>

#include "support/memory.hpp"
#include "support/workers.hpp"
#include "vivace/control.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline support {

/// In a stage, a 0 means the limit of the whole job. Otherwise it means all cores, or half of the
/// memory available.
struct Limits {
  unsigned threads = 0;
  std::size_t memory_bytes = 0;
  std::optional<Seconds> time_limit{};
};

/// Throws InputError unless the duration is missing, or is 0 or more.
void require_duration(std::optional<Seconds> duration);

class Task {
 public:
  /// Quick enough to feel instant, and rare enough that a callback may take a lock or draw.
  static constexpr std::chrono::milliseconds report_interval{20};

  /// For a public call. `control` must outlive the Task. Throws InputError for a bad time limit.
  explicit Task(const Control& control, const Limits& limits = {});
  explicit Task(Control&& control, const Limits& limits = {}) = delete;

  /// For work that nothing can stop.
  explicit Task(std::size_t memory_bytes = 0);

  /// A stage of `whole`. It counts its own time and memory, from now.
  Task(Task& whole, const Limits& limits);

  /// A stage that also stops once `is_over` returns true. Each `should_stop` asks `is_over`.
  Task(Task& whole, std::function<bool()> is_over);

  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  /// Once this has returned true, it always does. On the caller's thread it also reports progress,
  /// and passes on whatever the caller's callback throws. It may read the clock.
  [[nodiscard]] bool should_stop();

  /// Throws StopError if the job should stop.
  void poll() {
    if (should_stop()) {
      throw StopError(*reason());
    }
  }

  /// As `poll`, after a report of progress even if none is due. The callback may know of a signal.
  void poll_now() {
    next_report_ = {};
    poll();
  }

  /// Runs `work`, and returns false if the job's stop ends it with a StopError. A StopError that
  /// the caller's own callback throws is passed on.
  bool completes(absl::FunctionRef<void()> work);

  /// Ends this Task and its stages. The first reason is the one that is kept.
  void stop(Reason reason);

  /// Why the Task stopped, if `should_stop` or `stop` has ended it.
  [[nodiscard]] std::optional<Reason> reason() const;

  /// For a public call that is made as part of this job. That call ends when this job's stop is
  /// requested or its time is up. It then returns false or a `reason`, or throws StopError.
  [[nodiscard]] Control control();

  /// The share of the job that is done. A report never goes back, and a stage's share is ignored.
  void set_share_done(double share) { share_done_ = share; }

  /// The same for a share that is costly to work out: `measure` is called only for a report.
  void measure_progress_by(std::function<double()> measure) { measure_ = std::move(measure); }

  /// The time until this Task or the whole job reaches its limit, if there is one.
  [[nodiscard]] std::optional<Seconds> time_left() const;

  /// The share of the time limit that has passed, or 0 if there is no limit.
  [[nodiscard]] double share_of_time() const;

  [[nodiscard]] std::size_t limit_bytes() const;

  /// Counts memory that stays in use until the Task ends. Throws as `check`.
  void hold(std::size_t bytes) {
    held_bytes_ += bytes;
    check();
  }

  /// Throws LimitError if `bytes` do not fit beside those held, and now and then calls `poll`.
  /// It is cheap enough for an inner loop.
  void check(std::size_t bytes = 0) {
    if (held_bytes_ + bytes > limit_bytes_ && held_bytes_ + bytes > limit_bytes()) {
      throw_out_of_memory(limit_bytes_);
    }
    if (checks_++ % checks_per_poll == 0) {
      poll();
    }
  }

  /// The number of threads as the caller gave it, for the options of another call.
  [[nodiscard]] unsigned threads() const { return limits_.threads; }
  [[nodiscard]] Workers& workers();

  /// Runs `work` for parts 0 to `parts - 1` on the workers, each with a stage of its own, and goes
  /// on reporting progress until all have ended. The first exception, from a part or from the
  /// progress callback, stops the others and is thrown at the end. So a part's `should_stop` never
  /// throws, and may be called from within another library.
  void run_parts(int parts, absl::FunctionRef<void(int part, Task& own)> work);

 private:
  using Clock = std::chrono::steady_clock;
  class FirstFailure;

  // A check follows about a tenth of a microsecond of work, and a poll may read the clock.
  static constexpr std::size_t checks_per_poll = 256;
  static constexpr int running = -1;

  [[nodiscard]] bool is_whole_stopped();
  void report_if_due();

  Limits limits_;
  const Control* control_ = nullptr;
  Task* whole_ = nullptr;
  std::function<bool()> is_over_;
  /// In a part of `run_parts`, this takes what the progress callback throws.
  FirstFailure* failure_ = nullptr;
  /// A Reason, or `running`.
  std::atomic<int> state_ = running;

  /// The clock is read only if there is a time limit or a progress callback.
  Clock::time_point start_{};
  Clock::time_point next_report_{};
  std::thread::id caller_;
  std::function<double()> measure_;
  double share_done_ = 0;
  double share_reported_ = 0;

  /// It is 0 until it is first needed, because the default takes a system call to find.
  mutable std::size_t limit_bytes_ = limits_.memory_bytes;
  std::size_t held_bytes_ = 0;
  std::size_t checks_ = 0;
  std::optional<Workers> workers_;
};

}  // namespace vivace::detail::inline support
