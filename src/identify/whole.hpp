// Patterns that come back whole, from the start or after a while.
#pragma once

#include <optional>
#include <vector>

#include "identify/timeline.hpp"

namespace vivace::detail {

/// What `pattern` is, if it is back after `period` generations: its kind, true period and move.
std::optional<Identity> whole_recurrence(const Timeline& timeline, const Pattern& pattern,
                                         const Integer& period);

/// Adds what can be said of a start that `whole_recurrence` holds for.
Identity with_figures(const Timeline& timeline, Identity identity);

/// The identity of the start, given that the present consists of these clumps, which never meet,
/// each move in their own way, and are each back after `period`.
Identity traced_back(const Timeline& timeline, const std::vector<Pattern>& clumps,
                     std::int64_t period);

/// What `analyze` finds within the budget, in the terms of `identify`.
Identity analyzed(const Timeline& timeline, std::int64_t budget);

/// The word for growth as this power of time, or `unresolved` without one.
Identity growing(std::optional<double> power);

}  // namespace vivace::detail
