// A NodeTask finds the result of one node. The result is the node's middle square, of half the
// side, some generations later. For a node of side s, a full result is s / 4 generations later, so
// 16 generations for a side of 64. If s / 4 is more than the engine's present step, the node gets a
// short result instead, which is later by just the length of that step.
//
// A node of four leaves is stepped directly, by the vector code in src/kernel. A larger node is
// split into nine overlapping squares of half the side. Their nine results are joined into four
// overlapping squares. The results of those four are the quarters of the answer. For a short
// result, the middles of those four are taken instead, with no more stepping.
//
// A task never blocks. If a result that it needs is missing, it joins a waiting list in that node's
// Memo. The first task to join starts the node's own task. The thread that delivers a task's last
// missing result makes the task ready again. So no result is computed twice, however many threads
// there are.
//
// Starting each of the four squares as soon as its own results are known was measured. It saved at
// most 5% of the rounds, and was 7% slower.
#pragma once

#include <array>
#include <cstdint>

#include "engine/hashlife/node_store.hpp"
#include "kernel/circuit.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::engine::hashlife {

constexpr int kernel_level = leaf_level + 1;
constexpr int full_base_generations = leaf_side / 2;

/// What a task does next. Each comment says what the task's `parts` hold at that stage.
enum class NodeStage : std::uint8_t {
  split,    ///< The node's children.
  compute,  ///< The node's children, when those are leaves.
  rejoin,   ///< The results of the nine overlapping squares.
  answer,   ///< The quarters of the result.
  deliver,  ///< The root's result. This is the stage of the caller's own task.
};

constexpr std::size_t stage_count = 5;

/// 0 is no task.
using TaskId = std::uint32_t;

struct alignas(64) NodeTask {
  /// The ids of squares. While a part is awaited, it holds the next link of the waiting list
  /// instead. A link is 16 times a TaskId, plus the index of one of that task's parts.
  std::array<std::uint32_t, 9> parts;
  /// A bit for each part that is awaited.
  std::uint32_t awaited;
  /// 0 if the task is not in use.
  NodeId node;
  std::uint16_t level;
  NodeStage stage;
};

/// What all the tasks of one step need to know about that step.
struct StepPlan {
  /// `generations` is a power of two, or a number under 16.
  StepPlan(const Integer& generations, int first_parity)
      : highest_full_level(bit_length(generations) + 1),
        base_generations(static_cast<int>(at_most(generations, full_base_generations))),
        parity(first_parity),
        short_tag(static_cast<std::uint16_t>(
            Memo::full + 2 * (base_generations + highest_full_level) + parity)) {}

  [[nodiscard]] std::uint16_t tag_at(int level) const {
    return level <= highest_full_level ? Memo::full : short_tag;
  }

  int highest_full_level;
  int base_generations;
  /// The parity of the step's first generation. It is 0 for any step that has full results.
  int parity;
  /// The Memo tag of this step's short results. Steps of different length or parity have different
  /// tags.
  std::uint16_t short_tag;
};

}  // namespace vivace::detail::engine::hashlife
