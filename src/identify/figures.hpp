#pragma once

#include "objects/object.hpp"
#include "vivace/identify.hpp"

namespace vivace::detail::identify {

/// Fills in `identity` from `min_population` to `rules`, for periodic cells on the plane.
void add_figures(const Cells& cells, const Recurrence& recurrence, const World& world,
                 std::size_t memory_bytes, Identity& identity);

}  // namespace vivace::detail::identify
