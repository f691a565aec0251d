#pragma once

#include "common/census_request.hpp"
#include "common/job.hpp"
#include "vivace/census.hpp"

namespace vivace::cli {

/// Saves and prints `census`. If soups are left, it says why, and how to go on. Returns the exit
/// status, or throws IoError.
[[nodiscard]] int report_census(const Census& census, const CensusRequest& request, const Job& job);

}  // namespace vivace::cli
