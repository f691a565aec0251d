// Identifies patterns that do not keep growing. Such a pattern either repeats from its first
// generation, or settles into parts that repeat.
#pragma once

#include <optional>
#include <vector>

#include "identify/job.hpp"
#include "vivace/identify.hpp"

namespace vivace::detail::identify {

/// The most cells that `identify` lists in order to run them on an Evolver. More would soon spend
/// any budget.
constexpr int most_cells_listed = 4'000'000;

/// The kind, true period and move of `pattern`, if it is back after `period` generations.
std::optional<Identity> whole_recurrence(const Timeline& timeline, const Pattern& pattern,
                                         const Integer& period);

/// Adds the code, the places and the figures to what `whole_recurrence` found for the start.
Identity with_figures(const Job& job, Identity identity);

/// The identity of the start, given that the present consists of these clumps. The clumps must
/// never meet, each must have a velocity of its own, and each must be back after `period`.
Identity traced_back(const Job& job, const std::vector<Pattern>& clumps, std::int64_t period);

/// What `run_until_settled` finds within the budget, with the figures or the order of growth.
Identity by_settling(const Job& job, std::int64_t budget);

/// The identity of a pattern that grows as this power of time. With no power it is `unresolved`.
Identity growing(std::optional<double> power);

}  // namespace vivace::detail::identify
