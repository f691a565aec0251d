#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/hashlife/worker.hpp"

namespace vivace::detail::engine::hashlife {

/// Finds a square's result, in bursts of work that last about a millisecond. No thread runs between
/// bursts, so the caller can then check for a stop, grow the store or collect its garbage.
/// Unfinished tasks wait for the next burst.
///
/// Each thread keeps its ready tasks in stacks, and works depth first from the top. When another
/// thread has nothing to do, a busy thread gives it the bottom half of a stack, where the largest
/// squares are. (Letting an idle thread fault in the store's next pages was measured. It saved
/// nothing, unless the host of a virtual machine had to supply those pages.)
class Solver {
 public:
  /// `memory_bytes` is the limit of the whole engine.
  Solver(NodeStore& store, kernel::CompiledRule rule, Workers& workers, std::size_t memory_bytes);

  /// Any earlier square must be solved or abandoned.
  void begin(Square square, const StepPlan& plan);

  /// Makes room in the store for a burst. It returns and throws as `NodeStore::reserve` does.
  [[nodiscard]] bool prepare_burst(std::size_t most_bytes, Task& task);

  /// Returns the result, once it is found. If this throws, the square must be abandoned.
  std::optional<Square> run_burst();

  /// Drops the unfinished tasks, and keeps the finished results. The store must not be in the
  /// middle of a collection.
  void abandon();

  /// Prepares for a collection: adds a pointer to each id that the tasks need, and gives up the
  /// threads' chunks of the store.
  void add_roots(std::vector<NodeId*>& roots);

  /// All the work since the solver was made.
  [[nodiscard]] Work work() const;
  [[nodiscard]] std::size_t bytes() const { return tasks_.bytes(); }
  [[nodiscard]] int shared_bursts() const { return shared_bursts_; }

 private:
  void add_tasks(std::size_t count);
  [[nodiscard]] int parts_for(const ReadyTasks& ready) const;
  void run_threads();
  bool run_tasks(TaskWorker& worker, std::uint64_t quota);
  bool refill_spare_tasks(TaskWorker& worker);
  void give_work(TaskWorker& worker);
  bool take_work(TaskWorker& worker);
  void return_to_pool(TaskWorker& worker);

  NodeStore& store_;
  kernel::CompiledRule rule_;
  std::unique_ptr<const StateLeafKernel> states_;
  Workers& threads_;
  std::size_t batch_size_;
  int most_workers_;
  StepPlan plan_{1, 0};
  PageArray<NodeTask> tasks_;
  std::vector<std::unique_ptr<TaskWorker>> workers_;
  int parts_ = 1;
  int shared_bursts_ = 0;

  // What the threads share during a burst. Between bursts every ready task is in the pool.
  alignas(64) std::atomic<bool> is_over_ = false;
  std::atomic<int> running_threads_ = 0;
  std::atomic<int> idle_threads_ = 0;
  std::atomic<bool> has_work_ = false;
  alignas(64) std::mutex pool_mutex_;
  ReadyTasks pool_;
  TaskStack spare_tasks_;
};

}  // namespace vivace::detail::engine::hashlife
