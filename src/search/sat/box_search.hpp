#pragma once

#include "vivace/search.hpp"

namespace vivace::detail::search::sat {

/// `search`, for an object that fits in a box.
[[nodiscard]] Findings search_box(const SearchOptions& options, const Control& control);

}  // namespace vivace::detail::search::sat
