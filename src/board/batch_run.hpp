// Runs a job's boards, each in the way that its rule needs.
#pragma once

#include "board/state_run.hpp"

namespace vivace::detail::board {

/// These throw InputError for bad options. There must be a rule and a count for every board, or for
/// none, and each count must be 0 or more.
[[nodiscard]] BatchJob stepping_job(const ErasedBoard& boards, const StepOptions& options,
                                    const RuleList& rules);
[[nodiscard]] BatchJob recording_job(const ErasedBoard& boards, const TrajectoryOptions& options,
                                     const RuleList& rules);

/// The one of the job's rules that has the most states.
[[nodiscard]] Rule rule_with_most_states(const BatchJob& job);

/// Shows each board to `visit` if its rule `is_two_state`, and otherwise to `visit_states`. Returns
/// and throws as `run_packed` does.
bool run_batch(const BatchJob& job, Task& task, FrameVisitor visit, StatesVisitor visit_states);

}  // namespace vivace::detail::board
