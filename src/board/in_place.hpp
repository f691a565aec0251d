#pragma once

#include "vivace/matrix.hpp"

namespace vivace::detail::board {

/// One generation of Life on one non-empty board, using only 32 KiB of the stack. Throws InputError
/// for a bad cell, and the board is then unchanged.
void step_in_place(const ErasedBoard& board, bool wrap);

}  // namespace vivace::detail::board
