// This file is compiled once for each level of optimisation. VIVACE_LEVEL names the level.
#include "plain.hpp"

#include <algorithm>

// Each build gets its own namespace. Otherwise the linker would keep the templates of only one
// build.
#define life VIVACE_NAMESPACE
#include "vivace/life.hpp"

namespace vivace::bench {
namespace {

void two_bit_loop(Rows& board) {
  const int rows = static_cast<int>(board.size());
  const int columns = static_cast<int>(board[0].size());
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      int live = 0;  // Counts the cell too.
      for (int y = std::max(row - 1, 0); y < std::min(row + 2, rows); ++y) {
        for (int x = std::max(column - 1, 0); x < std::min(column + 2, columns); ++x) {
          live += board[y][x] & 1;
        }
      }
      if (live == 3 || live - board[row][column] == 3) {
        board[row][column] |= 2;
      }
    }
  }
  for (std::vector<int>& row : board) {
    for (int& cell : row) {
      cell >>= 1;
    }
  }
}

void header_step(Rows& board) { life::step(board); }

}  // namespace

const PlainSteps VIVACE_LEVEL{two_bit_loop, header_step};

}  // namespace vivace::bench
