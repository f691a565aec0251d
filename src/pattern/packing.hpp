// Converts between the caller's boards, which have an integer per cell, and grids of bits.
#pragma once

#include "kernel/kernels.hpp"
#include "pattern/bit_grid.hpp"
#include "support/integer.hpp"
#include "vivace/matrix.hpp"

namespace vivace::detail::inline pattern {

/// Throws InputError if the boards have cells but no data.
void require_data(const ErasedBoard& boards);

/// Throws InputError unless a list of `what` is empty, or has one for each board.
void require_one_each(std::size_t count, std::string_view what, const ErasedBoard& boards);

/// Throws InputError, naming the first bad cell, unless every one is 0 or 1.
void check_cells(const ErasedBoard& boards);

/// Finds the bad cell that a kernel has reported, and throws InputError. The message numbers the
/// rows from `first_row`.
[[noreturn]] void throw_at_first_bad_cell(const ErasedBoard& boards, std::size_t first_row = 0);

/// Packs one of the boards to bits. Checks its cells as `check_cells` does.
BitGrid pack(const ErasedBoard& boards, std::size_t index = 0);

/// A copy of all the boards, as `[board][row][column]`. Throws InputError, naming the first cell
/// whose value is not a state of the rule.
std::vector<std::uint8_t> copy_states(const ErasedBoard& boards, const Rule& rule);

/// Writes the result of `copy_states` back into the boards.
void store_states(std::span<const std::uint8_t> states, const ErasedBoard& boards);

/// Throws InputError if the type of the boards' cells is too small for the rule.
void require_room_for_states(const ErasedBoard& boards, const Rule& rule);

kernel::ConstBitRows bit_rows(const BitGrid& grid);

/// A new matrix with the cells of `grid`.
Matrix<std::uint8_t> unpack(const BitGrid& grid);

}  // namespace vivace::detail::inline pattern
