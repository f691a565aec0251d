#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "objects/timeline.hpp"

namespace vivace::detail::identify {

/// Guesses how far each part of the pattern moves in `period` generations. The parts are the nodes
/// of diagram.hpp, which must still prove the guess. Returns nothing unless a few different moves
/// account for every cell.
std::optional<std::vector<Cell>> find_moves(Timeline& timeline, std::int64_t period);

}  // namespace vivace::detail::identify
