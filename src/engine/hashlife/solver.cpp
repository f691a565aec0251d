#include "engine/hashlife/solver.hpp"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <utility>

namespace vivace::detail::engine::hashlife {
namespace {

constexpr TaskId callers_task = 1;

// An unfinished task keeps up to ten squares and their descendants from being collected. So a small
// memory limit gets small batches, and few threads.
constexpr std::size_t bytes_per_batched_task = 256 << 10;

// The tasks that a thread does in a burst. A lone thread's take half a millisecond. Several threads
// go on for longer, since starting them takes 10 microseconds.
constexpr std::uint64_t lone_quota = 2048;
constexpr std::uint64_t shared_quota = 8192;

// Fewer tasks than this take less time to do than to hand to another thread.
constexpr std::size_t least_share = 4;

// With fewer ready tasks than this, threads cost more than they gain. That is so for 1% to 14% of
// the time on metapixels, Gemini and the waterbear. It is so for 30% to 81% of the time on sparse
// growth such as Gotts dots, where each result needs the one before.
constexpr std::size_t least_shared_width = 3 * least_share;

// After about 150 microseconds with no work, a thread leaves the burst to the others.
constexpr int most_spins = 4096;

TaskStack& of_stage(ReadyTasks& tasks, NodeStage stage) { return tasks[static_cast<int>(stage)]; }

void spin() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

}  // namespace

Solver::Solver(NodeStore& store, kernel::CompiledRule rule, Workers& workers,
               std::size_t memory_bytes)
    : store_(store),
      rule_(std::move(rule)),
      states_(is_two_state(rule_.rule()) ? nullptr
                                         : std::make_unique<StateLeafKernel>(rule_.rule())),
      threads_(workers),
      batch_size_(
          std::clamp<std::size_t>(memory_bytes / bytes_per_batched_task, 1, TaskWorker::max_batch)),
      most_workers_(static_cast<int>(
          std::clamp<std::size_t>(memory_bytes / bytes_per_batched_task / 4, 1, workers.count()))),
      tasks_(callers_task + 1) {
  workers_.push_back(std::make_unique<TaskWorker>(store_, tasks_, rule_, states_.get(), plan_));
}

void Solver::add_tasks(std::size_t count) {
  const std::size_t first = tasks_.size();
  spare_tasks_.reserve(first + count - spare_tasks_.size());
  tasks_.leave_room(count);
  tasks_.set_size(first + count);
  for (std::size_t id = first + count; id-- > first;) {
    spare_tasks_.push_if(true, static_cast<TaskId>(id));
  }
}

void Solver::begin(Square square, const StepPlan& plan) {
  plan_ = plan;
  TaskWorker& worker = *workers_.front();
  while (!refill_spare_tasks(worker)) {
    add_tasks(tasks_.size());
  }
  tasks_[callers_task] = {{square.id}, 0, 0, static_cast<std::uint16_t>(square.level + 1), {}};
  worker.await_root(callers_task);
  return_to_pool(worker);
}

int Solver::parts_for(const ReadyTasks& ready) const {
  const std::size_t width = ready[static_cast<int>(NodeStage::split)].size();
  return width < least_shared_width
             ? 1
             : static_cast<int>(std::min<std::size_t>(width / least_share, most_workers_));
}

bool Solver::prepare_burst(std::size_t most_bytes, Task& task) {
  parts_ = parts_for(pool_);
  while (std::ssize(workers_) < parts_) {
    workers_.push_back(std::make_unique<TaskWorker>(store_, tasks_, rule_, states_.get(), plan_));
  }
  if (const std::size_t wanted = 2 * TaskWorker::tasks_per_batched * batch_size_ * parts_;
      spare_tasks_.size() < wanted) {
    add_tasks(std::max(wanted, tasks_.size() / 2));
  }
  return store_.reserve(most_bytes - std::min(most_bytes, bytes()), parts_,
                        TaskWorker::squares_per_batched * batch_size_, threads_, task);
}

std::optional<Square> Solver::run_burst() {
  if (of_stage(pool_, NodeStage::deliver).empty()) {
    run_threads();
  }
  if (of_stage(pool_, NodeStage::deliver).empty()) {
    return std::nullopt;
  }
  of_stage(pool_, NodeStage::deliver).clear();
  const NodeTask& task = tasks_[callers_task];
  return Square{task.level - 2, task.parts[0]};
}

void Solver::run_threads() {
  store_.open();
  const absl::Cleanup close = [&] { store_.close(); };
  is_over_ = false;
  has_work_ = true;
  running_threads_ = parts_;
  shared_bursts_ += parts_ > 1 ? 1 : 0;
  threads_.run(parts_, [&](int part) {
    bool is_needed = true;
    // The burst ends when only one thread is left, since a lone thread is faster without locked
    // instructions.
    const absl::Cleanup leave = [&] {
      if (--running_threads_ <= 1 || is_needed) {
        is_over_ = true;
      }
    };
    workers_[part]->writer.sharing = {parts_ > 1};
    is_needed = run_tasks(*workers_[part], parts_ > 1 ? shared_quota : lone_quota);
  });
  for (int part = 0; part < parts_; ++part) {
    return_to_pool(*workers_[part]);
  }
}

// Returns false if the thread ran out of work.
bool Solver::run_tasks(TaskWorker& worker, std::uint64_t quota) {
  const std::uint64_t end = worker.work.tasks + quota;
  while (worker.work.tasks < end && !is_over_.load(std::memory_order_relaxed) &&
         of_stage(worker.ready, NodeStage::deliver).empty()) {
    if (std::ranges::all_of(worker.ready, &TaskStack::empty) && !take_work(worker)) {
      return false;
    }
    if (store_.is_quota_used() || !refill_spare_tasks(worker)) {
      break;
    }
    worker.run_round(batch_size_);
    if (idle_threads_.load(std::memory_order_relaxed) > 0) {
      give_work(worker);
    } else if (parts_ == 1 && parts_for(worker.ready) > 1) {
      break;
    }
  }
  return true;
}

// Keeps enough spare tasks for a batch, and not many more. Returns false if there are too few.
bool Solver::refill_spare_tasks(TaskWorker& worker) {
  const std::size_t needed = TaskWorker::tasks_per_batched * batch_size_;
  TaskStack& own = worker.spare_tasks;
  if (own.size() < needed) {
    const std::scoped_lock lock(pool_mutex_);
    spare_tasks_.move_top(needed, own);
  } else if (own.size() > 8 * needed) {
    const std::scoped_lock lock(pool_mutex_);
    own.move_top(4 * needed, spare_tasks_);
  }
  return own.size() >= needed;
}

void Solver::give_work(TaskWorker& worker) {
  TaskStack& own = of_stage(worker.ready, NodeStage::split);
  if (own.size() < 2 * least_share || has_work_.load(std::memory_order_relaxed)) {
    return;
  }
  const std::scoped_lock lock(pool_mutex_);
  own.move_bottom(own.size() / 2, of_stage(pool_, NodeStage::split));
  has_work_.store(true, std::memory_order_relaxed);
}

bool Solver::take_work(TaskWorker& worker) {
  ++idle_threads_;
  const absl::Cleanup busy = [&] { --idle_threads_; };
  for (int spins = 0; spins < most_spins && !is_over_.load(std::memory_order_relaxed); ++spins) {
    if (has_work_.load(std::memory_order_relaxed) && has_work_.exchange(false)) {
      const std::scoped_lock lock(pool_mutex_);
      std::swap(worker.ready, pool_);
      return true;
    }
    spin();
  }
  return false;
}

void Solver::return_to_pool(TaskWorker& worker) {
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    worker.ready[stage].move_top(worker.ready[stage].size(), pool_[stage]);
  }
}

void Solver::abandon() {
  spare_tasks_.clear();
  for (std::size_t id = tasks_.size() - 1; id > callers_task; --id) {
    store_.node(tasks_[id].node).memo = 0;
    tasks_[id] = {};
    spare_tasks_.push_if(true, static_cast<TaskId>(id));
  }
  tasks_[callers_task] = {};
  pool_ = {};
  for (const auto& worker : workers_) {
    worker->ready = {};
    worker->spare_tasks.clear();
  }
}

void Solver::add_roots(std::vector<NodeId*>& roots) {
  for (std::size_t id = callers_task + 1; id < tasks_.size(); ++id) {
    NodeTask& task = tasks_[id];
    if (task.node != 0) {
      roots.push_back(&task.node);
      for (int part = 0; part < (task.stage == NodeStage::rejoin ? 9 : 4); ++part) {
        if ((task.awaited >> part & 1U) == 0) {
          roots.push_back(&task.parts[part]);
        }
      }
    }
  }
  if (!of_stage(pool_, NodeStage::deliver).empty()) {
    roots.push_back(tasks_[callers_task].parts.data());
  }
  for (const auto& worker : workers_) {
    worker->writer = {};
  }
}

Work Solver::work() const {
  Work total;
  for (const auto& worker : workers_) {
    total.tasks += worker->work.tasks;
    total.short_tasks += worker->work.short_tasks;
  }
  return total;
}

}  // namespace vivace::detail::engine::hashlife
