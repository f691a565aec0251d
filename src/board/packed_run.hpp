// Runs the caller's boards at a bit per cell, and shows chosen generations to a visitor.
#pragma once

#include <vector>

#include "board/batch_job.hpp"
#include "support/task.hpp"

namespace vivace::detail::board {

/// Runs the boards with these numbers, whose rules must all be `is_two_state`. Returns false if
/// `task` stopped before the last visit. Throws InputError for a bad cell, perhaps after other
/// boards have been visited.
bool run_packed(const BatchJob& job, std::vector<std::size_t> numbers, Task& task,
                FrameVisitor visit);

}  // namespace vivace::detail::board
