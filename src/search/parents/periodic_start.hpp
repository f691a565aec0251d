// The first guess at a predecessor. What is already periodic in a pattern has an obvious past.
#pragma once

#include <cstdint>

#include "objects/cells.hpp"

namespace vivace::detail::search::parents {

/// The still lifes, oscillators and ships of `target`, as they were `generations` earlier. `cells`
/// are the target's, and the result has only cells within `free`. Throws StopError.
Cells periodic_start(const Pattern& target, const Cells& cells, std::int64_t generations,
                     const Box& free, Task& task);

}  // namespace vivace::detail::search::parents
