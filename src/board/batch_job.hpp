// What is asked of the caller's boards, and how the results are shown.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernel/kernels.hpp"
#include "vivace/detail/rule_list.hpp"

namespace vivace::detail::board {

/// The generations to visit.
struct Schedule {
  std::int64_t first = 0;
  std::int64_t every = 1;
  std::size_t frames = 1;

  [[nodiscard]] std::int64_t at(std::size_t frame) const {
    return first + static_cast<std::int64_t>(frame) * every;
  }
  [[nodiscard]] std::int64_t last() const { return at(frames - 1); }
};

struct BatchJob {
  ErasedBoard boards;
  Schedule schedule;
  Rule rule;
  bool wrap;
  /// If it has any, they stand in place of `rule`.
  const RuleList& rules;
  /// If there are any, each board has a single frame, at its own generation.
  std::span<const std::int64_t> generations{};

  [[nodiscard]] bool has_one_rule() const { return rules.keys().empty(); }

  [[nodiscard]] Rule rule_of(std::size_t board) const {
    return has_one_rule() ? rule : rules.rule_of(rules.keys()[board]);
  }
  [[nodiscard]] Schedule schedule_of(std::size_t board) const {
    return generations.empty() ? schedule : Schedule{generations[board]};
  }
};

/// Some boards of a batch, at a bit per cell. Bits past the end of a row may hold anything.
struct PackedBoards {
  /// Their places in the batch.
  std::span<const std::size_t> numbers{};
  kernel::ConstBitRows bits{};
  /// The bytes from one board to the next.
  std::int64_t pitch = 0;
  /// Whether each board is a single row, which holds all its cells in reading order.
  bool is_flat = false;

  [[nodiscard]] kernel::ConstBitRows board(std::size_t index) const {
    return {bits.first + static_cast<std::int64_t>(index) * pitch, bits.stride};
  }

  /// Writes these boards to their places in the batch `boards`. If `is_flat`, each of those must be
  /// contiguous.
  void unpack(const ErasedBoard& boards) const;
};

/// Called once for each frame of each board, perhaps on several threads at a time.
using FrameVisitor = absl::FunctionRef<void(std::size_t frame, const PackedBoards& boards)>;

}  // namespace vivace::detail::board
