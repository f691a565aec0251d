#pragma once

#include "vivace/search.hpp"

namespace vivace::detail::search::ships {

/// `search`, for options that have a speed.
[[nodiscard]] Findings search_by_speed(const SearchOptions& options, const Control& control);

}  // namespace vivace::detail::search::ships
