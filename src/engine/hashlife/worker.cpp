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

void TaskWorker::run_round(std::size_t batch_size) {
  auto& [to_split, to_compute, to_rejoin, to_answer, done] = ready;
  if (!to_compute.empty()) {
    compute(to_compute.pop(batch_size));
  }
  // Splitting starts new tasks. It waits while the other stages have a backlog, which limits the
  // number of unfinished tasks.
  const bool is_behind =
      std::max({to_compute.size(), to_rejoin.size(), to_answer.size()}) > batch_size;
  NodeStore::Requester requester(store_, requests_);
  // The ids are copied, because the round pushes onto their stacks.
  std::array<TaskId, 3 * max_batch> ids;
  TaskId* end = ids.data();
  for (const TaskId id : to_answer.pop(batch_size)) {
    NodeTask& task = tasks_[*end++ = id];
    __builtin_prefetch(&store_.node(task.node).memo, 1);
    requester.add(first_four(task), task.parts[0]);
  }
  TaskId* const rejoins = end;
  for (const TaskId id : to_rejoin.pop(batch_size)) {
    request_four(requester, tasks_[*end++ = id]);
  }
  TaskId* const splits = end;
  for (const TaskId id : to_split.pop(is_behind ? 0 : batch_size)) {
    request_nine(requester, tasks_[*end++ = id]);
  }
  store_.intern_all(requests_, requester.count(), writer);
  for (const TaskId id : std::span(ids.data(), rejoins)) {
    finish(id, tasks_[id].parts[0]);
  }
  Wait* waits = waits_.data();
  for (const TaskId id : std::span(rejoins, splits)) {
    waits = tasks_[id].level <= plan_.highest_full_level
                ? look_up_parts<4>(id, NodeStage::answer, waits)
                : look_up_parts<0>(id, NodeStage::answer, waits);
  }
  for (const TaskId id : std::span(splits, end)) {
    waits = look_up_parts<9>(id, NodeStage::rejoin, waits);
  }
  for (const Wait wait : std::span(waits_.data(), waits)) {
    await(wait);
  }
}

inline void TaskWorker::request_nine(NodeStore::Requester& requester, NodeTask& task) {
  const Children corners = first_four(task);
  const auto [a, b, c, d] = std::array{store_.children(corners[0]), store_.children(corners[1]),
                                       store_.children(corners[2]), store_.children(corners[3])};
  task.parts[2] = corners[1];
  task.parts[6] = corners[2];
  task.parts[8] = corners[3];
  requester.add({a[1], b[0], a[3], b[2]}, task.parts[1]);
  requester.add({a[2], a[3], c[0], c[1]}, task.parts[3]);
  requester.add({a[3], b[2], c[1], d[0]}, task.parts[4]);
  requester.add({b[2], b[3], d[0], d[1]}, task.parts[5]);
  requester.add({c[1], d[0], c[3], d[2]}, task.parts[7]);
}

inline void TaskWorker::request_four(NodeStore::Requester& requester, NodeTask& task) {
  if (task.level > plan_.highest_full_level) [[unlikely]] {
    std::array blocks{block_of(task, 0), block_of(task, 1), block_of(task, 2), block_of(task, 3)};
    if (task.level == kernel_level + 1) {
      step_blocks(blocks, 0, task.parts.data());
      return;
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
      for (int child = 0; child < 4; ++child) {
        blocks[quarter][child] = store_.node(blocks[quarter][child]).children[3 - child];
      }
      requester.add(blocks[quarter], task.parts[quarter]);
    }
    return;
  }
  // Each part is overwritten only after its last use.
#pragma GCC unroll 4
  for (int quarter = 0; quarter < 4; ++quarter) {
    requester.add(block_of(task, quarter), task.parts[quarter]);
  }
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
inline TaskWorker::Wait* TaskWorker::look_up_parts(TaskId id, NodeStage next, Wait* waits) {
  NodeTask& task = tasks_[id];
  const std::uint64_t wanted =
      Memo{0, plan_.tag_at(task.level - 1), store_.epoch()}.word() >> Memo::stamp_shift;
  const MemoNode* const nodes = &store_.node(0);
  std::uint32_t missing = 0;
  // This loop has no branches, since they could not be predicted. The empty node's result is always
  // 0.
#pragma GCC unroll 9
  for (int part = count - 1; part >= 0; --part) {
    const NodeId node = task.parts[part];
    const std::uint64_t memo = Sharing::load(nodes[node].memo);
    task.parts[part] = Memo::of(memo).value;
    *waits = std::bit_cast<Wait>(std::uint64_t{node} << 32U | (16 * id + part));
    const std::uint32_t lacks{((memo >> Memo::stamp_shift) ^ wanted) * node != 0};
    waits += lacks;
    missing += missing + lacks;
  }
  task.stage = next;
  task.awaited = missing;
  ready_for(next).push_if(missing == 0, id);
  return waits;
}

void TaskWorker::await_root(TaskId id) {
  if (look_up_parts<1>(id, NodeStage::deliver, waits_.data()) != waits_.data()) {
    await(waits_.front());
  }
}

// Once a task has joined its last list, another thread may take it over.
inline void TaskWorker::await(Wait wait) {
  NodeTask& task = tasks_[wait.link / 16];
  const int level = task.level - 1;
  for (std::uint64_t& word = store_.node(wait.node).memo;;) {
    const Memo memo = Memo::of(Sharing::load(word));
    if (memo.tag == plan_.tag_at(level)) {
      Sharing::store(word, memo.used_in(store_.epoch()).word());
      deliver(wait.link, memo.value);
      return;
    }
    const bool is_pending = memo.tag == Memo::pending;
    task.parts[wait.link % 16] = memo.value & -std::uint32_t{is_pending};
    if (writer.sharing.replace(word, memo.word(), Memo{wait.link, Memo::pending}.word())) {
      start_task_if(!is_pending, wait.node, level);
      return;
    }
  }
}

inline void TaskWorker::start_task_if(bool is_wanted, NodeId node, int level) {
  const TaskId id = spare_tasks.top();
  spare_tasks.pop(std::size_t{is_wanted});
  NodeTask& task = tasks_[id];
  const Children children = store_.children(node);
  std::ranges::copy(children, task.parts.begin());
  task.node = node & -std::uint32_t{is_wanted};
  task.level = static_cast<std::uint16_t>(level);
  task.stage = level == kernel_level ? NodeStage::compute : NodeStage::split;
  for (const NodeId child : children) {
    level == kernel_level ? store_.prefetch_leaf(child) : store_.prefetch_node(child);
  }
  ready_for(task.stage).push_if(is_wanted, id);
}

inline void TaskWorker::finish(TaskId id, NodeId result) {
  NodeTask& task = tasks_[id];
  const Memo memo{result, plan_.tag_at(task.level), store_.epoch()};
  const std::uint64_t waiting =
      writer.sharing.exchange(store_.node(std::exchange(task.node, 0)).memo, memo.word());
  for (std::uint32_t link = Memo::of(waiting).value; link != 0;) {
    const std::uint32_t next = tasks_[link / 16].parts[link % 16];
    deliver(link, result);
    link = next;
  }
  ++work.tasks;
  work.short_tasks += memo.tag != Memo::full ? 1 : 0;
  spare_tasks.push_if(true, id);
}

inline void TaskWorker::deliver(std::uint32_t link, NodeId result) {
  NodeTask& task = tasks_[link / 16];
  const std::uint32_t bit = 1U << link % 16;
  task.parts[link % 16] = result;
  TaskStack& stack = ready_for(task.stage);
  // If this is the only part that is awaited, no other thread can be delivering to the task.
  const Sharing sharing{writer.sharing.is_shared && Sharing::load(task.awaited) != bit};
  stack.push_if(sharing.subtract(task.awaited, bit) == bit, link / 16);
}

}  // namespace vivace::detail::engine::hashlife
