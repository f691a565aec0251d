#pragma once

#include "vivace/matrix.hpp"

namespace vivace::detail {

/// One generation of Life on one board that is not empty, with no memory but 32 KiB of the stack.
/// Throws as `check_cells`, and the board is then unchanged.
void step_in_place(const ErasedBoard& board, bool wrap);

}  // namespace vivace::detail
