#pragma once

#include <cstdint>

#include "identify/timeline.hpp"

namespace vivace::detail {

/// Identifies a two-state pattern on the plane, watching it for up to `budget` generations.
Identity search_plane(Timeline& timeline, std::int64_t budget);

}  // namespace vivace::detail
