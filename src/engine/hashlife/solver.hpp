#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/hashlife/worker.hpp"

namespace vivace::detail {

/// Finds a square's result, in bursts of about a millisecond. Between bursts no thread runs, so the
/// caller can poll, grow the store or collect it; the tasks wait for as long as need be.
///
/// Each thread works depth first, from the top of its own stacks. When another has nothing to do,
/// it hands over the bottom of its stack, where the largest squares are.
class Solver {
 public:
  /// `memory_bytes` is the whole engine's.
  Solver(NodeStore& store, CompiledRule rule, Workers& workers, std::size_t memory_bytes);

  /// Any earlier square must be solved or abandoned.
  void begin(Square square, const StepPlan& plan);

  /// Readies the store for a burst, as `NodeStore::make_way` does.
  [[nodiscard]] bool make_way(std::size_t most_bytes, Task& task);

  /// Returns the result, once it is found. If this throws, the square must be abandoned.
  std::optional<Square> run_burst();

  /// Keeps the results that are done. The store must not be in the middle of a collection.
  void abandon();

  /// Adds each id that the tasks need, for a collection, and gives up the threads' lots.
  void lend_roots(std::vector<NodeId*>& roots);

  /// Since the solver was made.
  [[nodiscard]] Work work() const;
  [[nodiscard]] std::size_t bytes() const { return tasks_.bytes(); }
  [[nodiscard]] int shared_bursts() const { return shared_bursts_; }

 private:
  void add_tasks(std::size_t count);
  [[nodiscard]] int parts_for(const ReadyTasks& ready) const;
  void share_out();
  bool serve(TaskWorker& worker, std::uint64_t quota);
  bool stock_up(TaskWorker& worker);
  void give_work(TaskWorker& worker);
  bool take_work(TaskWorker& worker);
  void hand_in(TaskWorker& worker);

  NodeStore& store_;
  CompiledRule rule_;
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
  std::atomic<int> servers_ = 0;
  std::atomic<int> idlers_ = 0;
  std::atomic<bool> has_work_ = false;
  alignas(64) std::mutex pool_mutex_;
  ReadyTasks pool_;
  std::vector<TaskId> spare_tasks_;
};

}  // namespace vivace::detail
