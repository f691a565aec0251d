#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "objects/timeline.hpp"

namespace vivace::detail::identify {

/// How far each part of the pattern moves in `period` generations: engines, ash, and the heads of
/// streams. Nothing if a few such moves do not account for every cell. It is a guess, to be proved.
std::optional<std::vector<Cell>> find_moves(Timeline& timeline, std::int64_t period);

}  // namespace vivace::detail::identify
