// Finds a predecessor of one pattern. It begins with `periodic_start`. Then the solver and the
// annealer take turns, each twice as long as its last.
#pragma once

#include "search/sat/predecessor.hpp"

namespace vivace::detail::search::parents {

/// Makes `cells` a pattern like `later`, but `generations` earlier. If that generation would be
/// negative, it is 0 or 1 instead, whichever has the right background.
Pattern earlier(const Pattern& later, const Pattern& cells, std::int64_t generations);

/// Fills in all of the result except `board` and `margin`. `target` has no marks, and lies where
/// `problem` has it. `task` is as for a Portfolio.
Reversal find_parent(const Pattern& target, const sat::PredecessorProblem& problem,
                     const ReverseOptions& options, Task& task);

}  // namespace vivace::detail::search::parents
