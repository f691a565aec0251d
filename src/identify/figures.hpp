#pragma once

#include "objects/object.hpp"
#include "vivace/identify.hpp"

namespace vivace::detail::identify {

/// Measures a still life, oscillator or spaceship on the plane. It fills in the fields of
/// `identity` from `min_population` to `rules`.
void add_figures(const Cells& cells, const Recurrence& recurrence, const World& world,
                 std::size_t memory_bytes, Identity& identity);

}  // namespace vivace::detail::identify
