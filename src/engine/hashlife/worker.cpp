#include "engine/hashlife/worker.hpp"

#include <algorithm>
#include <bit>

#include "engine/hashlife/square_editor.hpp"

namespace vivace::detail::engine::hashlife {
namespace {

Children first_four(const NodeTask& task) {
  return {task.parts[0], task.parts[1], task.parts[2], task.parts[3]};
}

// One of the four squares that the nine results make up.
Children block_of(const NodeTask& task, int quarter) {
  const NodeId* corner = &task.parts[quarter + quarter / 2];
  return {corner[0], corner[1], corner[3], corner[4]};
}

}  // namespace

// Tasks that are taken off the top of a stack. They are copied, because the round pushes onto that
// stack.
class TaskWorker::Batch {
 public:
  Batch(std::vector<TaskId>& stack, std::size_t most) : size_(std::min(most, stack.size())) {
    for (std::size_t index = size_; index-- > 0; stack.pop_back()) {
      ids_[index] = stack.back();
    }
  }

  [[nodiscard]] const TaskId* begin() const { return ids_.data(); }
  [[nodiscard]] const TaskId* end() const { return ids_.data() + size_; }

 private:
  std::size_t size_;
  std::array<TaskId, max_batch> ids_;
};

void TaskWorker::run_round(std::size_t batch_size) {
  auto& [to_split, to_compute, to_rejoin, to_answer, done] = ready;
  if (!to_compute.empty()) {
    compute(Batch(to_compute, batch_size));
  }
  // Splitting starts new tasks. It waits while the other stages have a backlog, which limits the
  // number of unfinished tasks.
  const bool is_behind =
      std::max({to_compute.size(), to_rejoin.size(), to_answer.size()}) > batch_size;
  const Batch splits(to_split, is_behind ? 0 : batch_size);
  const Batch rejoins(to_rejoin, batch_size);
  const Batch answers(to_answer, batch_size);
  std::size_t count = 0;
  for (const TaskId id : answers) {
    NodeTask& task = tasks_[id];
    __builtin_prefetch(&store_.node(task.node).memo, 1);
    count = store_.request(requests_, count, first_four(task), task.parts[0]);
  }
  for (const TaskId id : rejoins) {
    count = request_four(count, tasks_[id]);
  }
  for (const TaskId id : splits) {
    count = request_nine(count, tasks_[id]);
  }
  store_.intern_all(requests_, count, writer);
  for (const TaskId id : answers) {
    finish(id, tasks_[id].parts[0]);
  }
  for (const TaskId id : rejoins) {
    tasks_[id].level <= plan_.highest_full_level ? await_parts<4>(id, NodeStage::answer)
                                                 : await_parts<0>(id, NodeStage::answer);
  }
  for (const TaskId id : splits) {
    await_parts<9>(id, NodeStage::rejoin);
  }
}

inline std::size_t TaskWorker::request_nine(std::size_t count, NodeTask& task) {
  const Children corners = first_four(task);
  const auto [a, b, c, d] = std::array{store_.children(corners[0]), store_.children(corners[1]),
                                       store_.children(corners[2]), store_.children(corners[3])};
  task.parts[2] = corners[1];
  task.parts[6] = corners[2];
  task.parts[8] = corners[3];
  count = store_.request(requests_, count, {a[1], b[0], a[3], b[2]}, task.parts[1]);
  count = store_.request(requests_, count, {a[2], a[3], c[0], c[1]}, task.parts[3]);
  count = store_.request(requests_, count, {a[3], b[2], c[1], d[0]}, task.parts[4]);
  count = store_.request(requests_, count, {b[2], b[3], d[0], d[1]}, task.parts[5]);
  return store_.request(requests_, count, {c[1], d[0], c[3], d[2]}, task.parts[7]);
}

inline std::size_t TaskWorker::request_four(std::size_t count, NodeTask& task) {
  std::array blocks{block_of(task, 0), block_of(task, 1), block_of(task, 2), block_of(task, 3)};
  if (task.level > plan_.highest_full_level) [[unlikely]] {
    if (task.level == kernel_level + 1) {
      step_blocks(blocks, 0, task.parts.data());
      return count;
    }
    for (Children& block : blocks) {
      for (int child = 0; child < 4; ++child) {
        block[child] = store_.node(block[child]).children[3 - child];
      }
    }
  }
  for (int quarter = 0; quarter < 4; ++quarter) {
    count = store_.request(requests_, count, blocks[quarter], task.parts[quarter]);
  }
  return count;
}

void TaskWorker::compute(std::span<const TaskId> batch) {
  std::array<Children, max_batch> blocks;
  std::array<NodeId, max_batch> results;
  std::ranges::transform(batch, blocks.begin(), [&](TaskId id) { return first_four(tasks_[id]); });
  step_blocks(std::span(blocks).first(batch.size()), plan_.base_generations, results.data());
  for (std::size_t index = 0; index < batch.size(); ++index) {
    finish(batch[index], results[index]);
  }
}

void TaskWorker::step_blocks(std::span<const Children> blocks, int generations, NodeId* results) {
  std::uint64_t unusual = 0;
  std::array<kernel::LeafQuarters, max_batch> rows;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const bool is_plain = std::ranges::all_of(blocks[index], is_plain_leaf);
    unusual |= std::uint64_t{!is_plain} << index;
    rows[index] = rows_of(is_plain ? blocks[index] : Children{});
  }
  if (states_ != nullptr && generations != 0) {
    states_->step(generations / state_scale, std::span(rows).first(blocks.size()), nullptr,
                  leaves_.data());
  } else {
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      if ((unusual >> index & 1U) == 0) [[likely]] {
        kernels_->step_leaves(rule_, plan_.parity, generations, rows[index],
                              leaves_[index].rows.data());
      } else {
        leaves_[index] = {};
      }
    }
  }
  store_.intern_all(std::span(leaves_).first(blocks.size()), results, writer);
  for (; unusual != 0; unusual &= unusual - 1) {
    const int index = std::countr_zero(unusual);
    results[index] = step_unusual(blocks[index], generations);
  }
}

// For void and walled leaves, which `square_editor.hpp` explains.
NodeId TaskWorker::step_unusual(Children quarters, int generations) {
  Children walls{};
  for (int quarter = 0; quarter < 4; ++quarter) {
    if (quarters[quarter] == void_leaf) {
      return void_leaf;
    }
    if (!is_plain_leaf(quarters[quarter])) {
      walls[quarter] = store_.children(quarters[quarter])[1];
      quarters[quarter] = store_.children(quarters[quarter])[0];
    }
  }
  const kernel::LeafQuarters cells = rows_of(quarters);
  const kernel::LeafQuarters dead = rows_of(walls);
  if (states_ != nullptr && generations != 0) {
    states_->step(generations / state_scale, {&cells, 1}, &dead, leaves_.data());
  } else {
    kernels_->step_walled_leaves(rule_, plan_.parity, generations, cells, dead,
                                 leaves_[0].rows.data());
  }
  kernels_->step_leaves(rule_, plan_.parity, 0, dead, leaves_[1].rows.data());
  Children walled{0, 0, 0, void_leaf};
  store_.intern_all(std::span(leaves_).first(2), walled.data(), writer);
  return walled[1] != 0 ? store_.intern_one(walled, writer) : walled[0];
}

inline kernel::LeafQuarters TaskWorker::rows_of(const Children& leaves) const {
  const auto rows = [&](int quarter) { return store_.leaf(leaves[quarter]).rows.data(); };
  return {rows(0), rows(1), rows(2), rows(3)};
}

template <int count>
inline void TaskWorker::await_parts(TaskId id, NodeStage next) {
  NodeTask& task = tasks_[id];
  const std::uint16_t tag = plan_.tag_at(task.level - 1);
  const std::uint64_t wanted = Memo{0, tag, store_.epoch()}.word() >> Memo::stamp_shift;
  const MemoNode* const nodes = &store_.node(0);
  std::array<NodeId, count> asked;
  std::uint32_t missing = 0;
  // This loop has no branches, since they could not be predicted. The empty node's result is always
  // 0.
#pragma GCC unroll 9
  for (int part = count - 1; part >= 0; --part) {
    asked[part] = task.parts[part];
    const std::uint64_t memo = Sharing::load(nodes[asked[part]].memo);
    task.parts[part] = Memo::of(memo).value;
    missing += missing + std::uint32_t{((memo >> Memo::stamp_shift) ^ wanted) * asked[part] != 0};
  }
  task.stage = next;
  task.awaited = missing;
  if (missing == 0) {
    make_ready(id, next);
  }
  // After the last call of `await_part`, another thread may take over the task.
  for (; missing != 0; missing &= missing - 1) {
    const int part = std::countr_zero(missing);
    await_part(id, part, asked[part], tag);
  }
}

void TaskWorker::await_root(TaskId id) { await_parts<1>(id, NodeStage::deliver); }

inline void TaskWorker::await_part(TaskId id, int part, NodeId node, std::uint16_t tag) {
  NodeTask& task = tasks_[id];
  const int level = task.level - 1;
  for (std::uint64_t& word = store_.node(node).memo;;) {
    const Memo memo = Memo::of(Sharing::load(word));
    if (memo.tag == tag) {
      Sharing::store(word, memo.used_in(store_.epoch()).word());
      deliver(id, part, memo.value);
      return;
    }
    task.parts[part] = memo.tag == Memo::pending ? memo.value : 0;
    if (writer.sharing.replace(word, memo.word(), Memo{16 * id + part, Memo::pending}.word())) {
      if (memo.tag != Memo::pending) {
        start_task(node, level);
      }
      return;
    }
  }
}

inline void TaskWorker::start_task(NodeId node, int level) {
  const TaskId id = spare_tasks.back();
  spare_tasks.pop_back();
  NodeTask& task = tasks_[id];
  const Children children = store_.children(node);
  std::ranges::copy(children, task.parts.begin());
  task.node = node;
  task.level = static_cast<std::uint16_t>(level);
  task.stage = level == kernel_level ? NodeStage::compute : NodeStage::split;
  for (const NodeId child : children) {
    level == kernel_level ? store_.prefetch_leaf(child) : store_.prefetch_node(child);
  }
  make_ready(id, task.stage);
}

inline void TaskWorker::finish(TaskId id, NodeId result) {
  NodeTask& task = tasks_[id];
  const Memo memo{result, plan_.tag_at(task.level), store_.epoch()};
  const std::uint64_t waiting =
      writer.sharing.exchange(store_.node(std::exchange(task.node, 0)).memo, memo.word());
  for (std::uint32_t link = Memo::of(waiting).value; link != 0;) {
    const std::uint32_t next = tasks_[link / 16].parts[link % 16];
    deliver(link / 16, static_cast<int>(link % 16), result);
    link = next;
  }
  ++work.tasks;
  work.short_tasks += memo.tag != Memo::full ? 1 : 0;
  spare_tasks.push_back(id);
}

inline void TaskWorker::deliver(TaskId id, int part, NodeId result) {
  NodeTask& task = tasks_[id];
  const std::uint32_t bit = 1U << part;
  task.parts[part] = result;
  // Usually this is the only part that is awaited. No other thread can then be delivering to the
  // task, so no locked instruction is needed.
  if (Sharing::load(task.awaited) == bit || writer.sharing.subtract(task.awaited, bit) == bit) {
    task.awaited = 0;
    make_ready(id, task.stage);
  }
}

}  // namespace vivace::detail::engine::hashlife
