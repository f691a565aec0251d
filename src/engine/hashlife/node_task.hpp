// A task finds the result of one node: its middle square, up to a quarter of its side in
// generations later.
//
// Four leaves go to the vector kernel. A larger node has nine overlapping squares of half the side;
// their results join into four squares, whose results make up the answer. In a shorter step the
// four give their middles instead.
//
// A task never blocks. Where a result is missing, it joins a list that hangs from that node's Memo,
// and the first to do so starts the node's own task. Whoever delivers the last missing result
// carries the task on. So no result is computed twice, however many threads there are.
#pragma once

#include <array>
#include <cstdint>

#include "engine/hashlife/node_store.hpp"
#include "kernel/circuit.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail {

constexpr int kernel_level = leaf_level + 1;
constexpr int full_base_generations = leaf_side / 2;

/// What a task does next, and what its parts then are.
enum class Stage : std::uint8_t {
  split,    ///< The node's children.
  compute,  ///< The same, when they are leaves.
  rejoin,   ///< The results of the nine.
  answer,   ///< The quarters of the result.
  deliver,  ///< The root's result. This is the stage of the caller's own task.
};

constexpr std::size_t stage_count = 5;

/// 0 is no task.
using TaskId = std::uint32_t;

struct alignas(64) NodeTask {
  /// While a part is awaited, it holds the next link of the list instead: 16 times a TaskId, plus
  /// the number of one of that task's parts.
  std::array<std::uint32_t, 9> parts;
  /// A bit for each part that is awaited.
  std::uint32_t awaited;
  /// 0 if the task is not in use.
  NodeId node;
  std::uint16_t level;
  Stage stage;
};

/// What all the tasks of one step go by.
struct StepPlan {
  /// Takes a power of two, or a number under 16.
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
  /// Full results all begin at an even generation.
  int parity;
  /// Differs for each step, since the sum in it rises with the generations.
  std::uint16_t short_tag;
};

}  // namespace vivace::detail
