// The check that every search makes before it shows a pattern that repeats.
#pragma once

#include <vector>

#include "support/task.hpp"
#include "vivace/search.hpp"

namespace vivace::detail::search {

/// Runs the pattern on an engine. Returns its phases if it first repeats after exactly `period`
/// generations, moved by `move`. Otherwise it returns none.
[[nodiscard]] std::vector<Pattern> exact_phases(const Pattern& pattern, std::int64_t period,
                                                Cell move, Task& task);

/// The same for the period and move of a box's search. It also returns none if a phase is too large
/// for the box, or the pattern has too many cells.
[[nodiscard]] std::vector<Pattern> fitting_phases(const Pattern& pattern,
                                                  const SearchOptions& options, Task& task);

/// Throws Error unless a result passed its check.
void require_passed(bool has_passed);

}  // namespace vivace::detail::search
