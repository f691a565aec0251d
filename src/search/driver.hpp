// The parallel loop for searches.
//
// The work is a numbered list of items, such as soups or boards. Each thread takes the next number
// and works that item out. The results are handed over in the order of their numbers, whichever
// thread finishes first. So the answer does not depend on the threads, and after a stop it covers
// the first items without a gap. To resume, a search begins again at the number that it reached.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "support/task.hpp"
#include "support/timer.hpp"

namespace vivace::detail::search {

template <class Result>
struct SearchPlan {
  /// Works out one item. If it throws StopError, the item has no result.
  using Worker = std::function<Result(std::uint64_t item)>;

  /// The items are numbered from `first` to `end - 1`.
  std::uint64_t first = 0;
  std::uint64_t end = 0;
  int threads = 1;
  /// Called once on each thread, with the Task that belongs to that thread.
  std::function<Worker(Task& own)> make_worker{};
  /// Receives the results in order, one at a time, on any thread.
  std::function<void(Result)> collect{};
  /// `save` is called this often, on the caller's thread, and never during `collect`.
  std::optional<Seconds> save_every{};
  std::function<void()> save{};
};

template <class Result>
class Driver {
 public:
  explicit Driver(SearchPlan<Result> plan) : plan_(std::move(plan)) {}

  /// Returns when every result has been collected, or `task` has stopped.
  void run(Task& task) {
    task.run_parts(plan_.threads,
                   [&](int /*part*/, Task& own) { own.completes([&] { work(own); }); });
  }

  /// The share of the items that have been collected. Any thread may ask.
  [[nodiscard]] double share_done() const {
    return static_cast<double>(collected_ - plan_.first) /
           static_cast<double>(plan_.end - plan_.first);
  }

 private:
  // One slow item holds back the results after it. This many take some tens of megabytes at most,
  // and keep a thread busy for seconds.
  static constexpr std::size_t most_waiting = 1 << 15;

  void work(Task& own) {
    const typename SearchPlan<Result>::Worker worker = plan_.make_worker(own);
    while (!own.should_stop()) {
      std::unique_lock lock(mutex_);
      save_if_due();
      if (!has_room_.wait_for(lock, Task::report_interval,
                              [&] { return waiting_.size() < most_waiting; })) {
        continue;
      }
      const std::uint64_t item = collected_ + waiting_.size();
      if (item == plan_.end) {
        return;
      }
      waiting_.emplace_back();
      lock.unlock();
      deliver(item, worker(item));
    }
  }

  void deliver(std::uint64_t item, Result result) {
    const std::scoped_lock lock(mutex_);
    waiting_[item - collected_] = std::move(result);
    while (!waiting_.empty() && waiting_.front()) {
      plan_.collect(*std::exchange(waiting_.front(), std::nullopt));
      waiting_.pop_front();
      ++collected_;
      has_room_.notify_all();
    }
  }

  void save_if_due() {
    if (std::this_thread::get_id() == caller_ && collected_ != saved_) {
      saving_.if_due([&] {
        plan_.save();
        saved_ = collected_;
      });
    }
  }

  SearchPlan<Result> plan_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::mutex mutex_;
  std::condition_variable has_room_;
  /// The number of the first item that has not been collected.
  std::atomic<std::uint64_t> collected_ = plan_.first;
  /// A place for each item that has been taken since. It is empty until the result comes.
  std::deque<std::optional<Result>> waiting_;
  std::uint64_t saved_ = plan_.first;
  Timer saving_{plan_.save_every};
};

}  // namespace vivace::detail::search
