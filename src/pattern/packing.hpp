// The bridge between the caller's boards, at an integer per cell, and grids at a bit per cell.
#pragma once

#include "pattern/bit_grid.hpp"
#include "vivace/matrix.hpp"

namespace vivace::detail {

/// Throws InputError, naming the row and column, unless every cell is 0 or 1.
void check_cells(const ErasedBoard& board);

/// Checks the cells as `check_cells` does.
BitGrid pack(const ErasedBoard& board);

/// Overwrites `board` with `rows`, which has the same size.
void unpack(const RowSource& rows, const ErasedBoard& board);

/// A new matrix with the cells of `rows`.
Matrix<std::uint8_t> unpack(const RowSource& rows);

}  // namespace vivace::detail
