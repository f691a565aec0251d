// The boards on which a solution is tried. Every list here is in order of `size_of`.
#pragma once

#include <utility>
#include <vector>

#include "check/solution.hpp"

namespace vivace::detail::check {

[[nodiscard]] inline int height_of(const Rows& board) { return static_cast<int>(board.size()); }

[[nodiscard]] inline int width_of(const Rows& board) {
  return board.empty() ? 0 : static_cast<int>(board[0].size());
}

/// The number of cells, and then the number that are alive.
[[nodiscard]] std::pair<int, int> size_of(const Rows& board);

/// The number of cells in which two boards of one size differ.
[[nodiscard]] int differences(const Rows& first, const Rows& second);

/// A rectangle of cells. It may reach beyond a board.
struct Window {
  int top = 0;
  int left = 0;
  int height = 0;
  int width = 0;
};

/// The smallest rectangle that holds `window` and each cell that is not 0.
[[nodiscard]] Window enlarged(Window window, const Rows& board);

/// The cells in the window. Those beyond the board are 0.
[[nodiscard]] Rows cut(const Rows& board, const Window& window);

/// What every solution is given. It is the same on every machine.
[[nodiscard]] std::vector<Rows> standard_boards();

/// Every board with at most this many cells.
[[nodiscard]] std::vector<Rows> all_boards(int most_cells);

/// Parts of the board, and the board without one of its rows, its columns or its live cells.
[[nodiscard]] std::vector<Rows> reductions_of(const Rows& board);

}  // namespace vivace::detail::check
