#pragma once

#include <array>
#include <span>

#include "engine/hashlife/node_task.hpp"
#include "engine/hashlife/state_leaf_kernel.hpp"
#include "engine/hashlife/state_squares.hpp"
#include "engine/hashlife/task_stack.hpp"
#include "kernel/kernels.hpp"

namespace vivace::detail::engine::hashlife {

/// The NodeTasks that have all the results that they need, and so can run. There is a stack for
/// each NodeStage.
using ReadyTasks = std::array<TaskStack, stage_count>;

/// Counts the finished tasks, and those among them that found short results.
struct Work {
  std::uint64_t tasks = 0;
  std::uint64_t short_tasks = 0;
};

/// Runs one thread's tasks. Most of the time goes to cache misses in the store. So the worker does
/// one stage for a whole batch of tasks, whatever the sizes of their squares, and the processor
/// waits for all their misses at once.
class alignas(64) TaskWorker {
 public:
  /// Larger batches measured no faster.
  static constexpr std::size_t max_batch = 32;

  /// One call of `run_round` may start this many tasks, and add this many squares, for each unit of
  /// `batch_size`.
  static constexpr std::size_t tasks_per_batched = 9 + 4;
  static constexpr std::size_t squares_per_batched = 3 + 4 * 3 + 5 + 1;

  /// `states` is null for a two-state rule.
  TaskWorker(NodeStore& store, PageArray<NodeTask>& tasks, const kernel::CompiledRule& rule,
             const StateLeafKernel* states, const StepPlan& plan)
      : store_(store), tasks_(tasks), rule_(rule), states_(states), plan_(plan) {}

  /// Makes the caller's task wait for the result of its first part.
  void await_root(TaskId id);

  /// Takes up to `batch_size` ready tasks from each stage, and does that stage's work for them.
  void run_round(std::size_t batch_size);

  ReadyTasks ready;
  TaskStack spare_tasks;
  NodeStore::Writer writer;
  Work work;

 private:
  /// A part of a task, as a link of a waiting list, and the node whose result it lacks.
  struct Wait {
    std::uint32_t link;
    NodeId node;
  };

  void compute(std::span<const TaskId> batch);
  void request_nine(NodeStore::Requester& requester, NodeTask& task);
  void request_four(NodeStore::Requester& requester, NodeTask& task);
  void step_blocks(std::span<const Children> blocks, int generations, NodeId* results);
  [[nodiscard]] NodeId step_unusual(Children quarters, int generations);
  [[nodiscard]] kernel::LeafQuarters rows_of(const Children& leaves) const;
  /// Makes the task wait for the results of its first `count` parts, and then go on to `next`.
  /// Lists those that are missing from `waits` on, and returns the end of the list.
  template <int count>
  [[nodiscard]] Wait* look_up_parts(TaskId id, NodeStage next, Wait* waits);
  void await(Wait wait);
  void start_task_if(bool is_wanted, NodeId node, int level);
  void finish(TaskId id, NodeId result);
  void deliver(std::uint32_t link, NodeId result);
  [[nodiscard]] TaskStack& ready_for(NodeStage stage) { return ready[static_cast<int>(stage)]; }

  NodeStore& store_;
  PageArray<NodeTask>& tasks_;
  const kernel::CompiledRule& rule_;
  const StateLeafKernel* states_;
  const StepPlan& plan_;
  const kernel::Kernels* kernels_ = &kernel::kernels();
  NodeStore::Requests requests_{};
  std::array<Wait, max_batch * tasks_per_batched> waits_{};
  std::array<Leaf, max_batch> leaves_{};
};

}  // namespace vivace::detail::engine::hashlife
