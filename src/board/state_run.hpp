// Runs the caller's boards at a byte per cell, under a rule that is not a two-state 3 x 3 one.
#pragma once

#include <absl/functional/function_ref.h>

#include <span>

#include "board/packed_run.hpp"

namespace vivace::detail::board {

/// Takes all the boards, as `[board][row][column]` without gaps.
using StatesVisitor =
    absl::FunctionRef<void(std::size_t frame, std::span<const std::uint8_t> states)>;

/// Like `run_packed`, but checks every cell before the first visit, and visits on this thread.
bool run_states(const PackedJob& job, Task& task, StatesVisitor visit);

}  // namespace vivace::detail::board
