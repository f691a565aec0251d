#pragma once

#include <cstdint>

#include "identify/job.hpp"
#include "vivace/identify.hpp"

namespace vivace::detail::identify {

/// Identifies a two-state pattern on the infinite plane. It is watched for up to `budget`
/// generations.
Identity watch_plane(Job& job, std::int64_t budget);

}  // namespace vivace::detail::identify
