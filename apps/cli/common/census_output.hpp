#pragma once

#include "common/census_job.hpp"
#include "vivace/census.hpp"

namespace vivace::cli {

/// Saves and prints `census`, and says how to go on if soups are left. `signal` is
/// the one that interrupted the search, or 0. Returns the exit status; throws IoError.
[[nodiscard]] int report_census(const Census& census, const CensusJob& job, int signal);

}  // namespace vivace::cli
