// Runs the caller's boards at a byte per cell, under a rule that is not a two-state 3 x 3 one.
#pragma once

#include <absl/functional/function_ref.h>

#include <span>

#include "board/batch_job.hpp"
#include "support/task.hpp"

namespace vivace::detail::board {

/// Takes consecutive boards from the number `first` on, as `[board][row][column]` without gaps.
using StatesVisitor = absl::FunctionRef<void(std::size_t frame, std::size_t first,
                                             std::span<const std::uint8_t> states)>;

/// Runs all the boards under the job's one rule and schedule. Returns false if `task` stopped
/// first. It checks every cell before the first visit, and visits on this thread.
bool run_states(const BatchJob& job, Task& task, StatesVisitor visit);

}  // namespace vivace::detail::board
