// Runs the caller's boards at a bit per cell, and shows chosen generations to a visitor.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>

#include "kernel/kernels.hpp"
#include "support/task.hpp"
#include "vivace/board.hpp"

namespace vivace::detail::board {

/// Consecutive boards of a batch, side by side. Bits past a board's width may hold anything.
struct PackedBoards {
  std::size_t first = 0;
  std::size_t count = 0;
  kernel::ConstBitRows bits{};
  std::int64_t pitch = 0;

  /// `index` counts from `first`.
  [[nodiscard]] kernel::ConstBitRows board(std::size_t index) const {
    return {bits.first + static_cast<std::int64_t>(index) * pitch, bits.stride};
  }

  /// Writes these boards to their places in the batch `boards`.
  void unpack(const ErasedBoard& boards) const;
};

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

struct PackedJob {
  /// Not empty.
  ErasedBoard boards;
  Schedule schedule;
  Rule rule;
  bool wrap;
};

/// Called once for each frame of each board, perhaps on several threads at a time.
using FrameVisitor = absl::FunctionRef<void(std::size_t frame, const PackedBoards& boards)>;

/// Returns false if `task` stopped before the last visit. Throws InputError for a bad cell,
/// perhaps after other boards have been visited.
bool run_packed(const PackedJob& job, Task& task, FrameVisitor visit);

}  // namespace vivace::detail::board
