#include "check/boards.hpp"

#include <algorithm>
#include <cstdint>
#include <set>

#include "support/integer.hpp"

namespace vivace::detail::check {
namespace {

// LeetCode promises no more rows or columns, so a right solution may rely on it.
constexpr int longest_side = 25;

std::vector<Rows> in_order(std::vector<Rows> boards) {
  std::set<std::pair<std::pair<int, int>, Rows>> sorted;
  for (Rows& board : boards) {
    const std::pair<int, int> size = size_of(board);
    sorted.emplace(size, std::move(board));
  }
  boards.clear();
  for (const auto& [size, board] : sorted) {
    boards.push_back(board);
  }
  return boards;
}

/// Fills the window with the bits of `cells`, in reading order.
void draw_bits(Rows& board, const Window& window, unsigned cells) {
  for (int index = 0; index < window.height * window.width; ++index) {
    board[window.top + index / window.width][window.left + index % window.width] =
        static_cast<int>(cells >> index & 1U);
  }
}

Rows random_board(int height, int width, unsigned percent_alive, std::uint64_t& seed) {
  Rows board(height, std::vector<int>(width));
  for (std::vector<int>& row : board) {
    std::ranges::generate(row, [&] { return mix_bits(++seed) % 100 < percent_alive ? 1 : 0; });
  }
  return board;
}

/// Eight boards of 8 x 8 squares of 3 x 3 cells.
void add_neighborhoods(std::vector<Rows>& boards) {
  for (unsigned cells = 0; cells < 512; ++cells) {
    if (cells % 64 == 0) {
      boards.emplace_back(24, std::vector<int>(24));
    }
    const auto place = static_cast<int>(cells % 64);
    draw_bits(boards.back(), {place / 8 * 3, place % 8 * 3, 3, 3}, cells);
  }
}

/// Sixteen boards, which put each of the 16 neighbourhoods of a corner in every corner, and each of
/// the 64 of an edge on every edge.
void add_edges(std::vector<Rows>& boards, std::uint64_t& seed) {
  constexpr int side = 2 + 4 * 3 + 2;
  for (unsigned number = 0; number < 16; ++number) {
    Rows& board = boards.emplace_back(random_board(side, side, 40, seed));
    for (const int edge : {0, side - 2}) {
      draw_bits(board, {edge, 0, 2, 2}, number);
      draw_bits(board, {edge, side - 2, 2, 2}, number);
      for (int place = 0; place < 4; ++place) {
        draw_bits(board, {edge, 2 + 3 * place, 2, 3}, 4 * number + place);
        draw_bits(board, {2 + 3 * place, edge, 3, 2}, 4 * number + place);
      }
    }
  }
}

}  // namespace

std::pair<int, int> size_of(const Rows& board) {
  int alive = 0;
  for (const std::vector<int>& row : board) {
    alive += static_cast<int>(std::ranges::count(row, 1));
  }
  return {height_of(board) * width_of(board), alive};
}

int differences(const Rows& first, const Rows& second) {
  int count = 0;
  for (int row = 0; row < height_of(first); ++row) {
    for (int column = 0; column < width_of(first); ++column) {
      count += first[row][column] != second[row][column] ? 1 : 0;
    }
  }
  return count;
}

Window enlarged(Window window, const Rows& board) {
  for (int row = 0; row < height_of(board); ++row) {
    for (int column = 0; column < width_of(board); ++column) {
      if (board[row][column] == 0) {
        continue;
      }
      const Window old = window.height == 0 ? Window{row, column, 1, 1} : window;
      window.top = std::min(old.top, row);
      window.left = std::min(old.left, column);
      window.height = std::max(old.top + old.height, row + 1) - window.top;
      window.width = std::max(old.left + old.width, column + 1) - window.left;
    }
  }
  return window;
}

Rows cut(const Rows& board, const Window& window) {
  Rows part(window.height, std::vector<int>(window.width));
  for (int row = std::max(0, window.top);
       row < std::min(height_of(board), window.top + window.height); ++row) {
    for (int column = std::max(0, window.left);
         column < std::min(width_of(board), window.left + window.width); ++column) {
      part[row - window.top][column - window.left] = board[row][column];
    }
  }
  return part;
}

std::vector<Rows> standard_boards() {
  std::vector<Rows> boards = all_boards(3);
  boards.push_back({{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}});
  boards.push_back({{1, 1}, {1, 0}});
  std::uint64_t seed = 0;
  add_neighborhoods(boards);
  add_edges(boards, seed);
  for (const int height : {1, 2, 3, 4, 5, 8, longest_side}) {
    for (const int width : {1, 2, 3, 4, 5, 8, longest_side}) {
      boards.push_back(random_board(height, width, 55, seed));
    }
  }
  for (const unsigned percent_alive : {0, 15, 30, 80, 100}) {
    for (const auto& [height, width] : {std::pair(2, 2), {3, 3}, {6, 11}, {17, 10}}) {
      boards.push_back(random_board(height, width, percent_alive, seed));
    }
  }
  return in_order(std::move(boards));
}

std::vector<Rows> all_boards(int most_cells) {
  std::vector<Rows> boards;
  for (int height = 1; height <= most_cells; ++height) {
    for (int width = 1; height * width <= most_cells; ++width) {
      for (unsigned cells = 0; cells < 1U << (height * width); ++cells) {
        draw_bits(boards.emplace_back(height, std::vector<int>(width)), {0, 0, height, width},
                  cells);
      }
    }
  }
  return in_order(std::move(boards));
}

std::vector<Rows> reductions_of(const Rows& board) {
  const int height = height_of(board);
  const int width = width_of(board);
  std::vector<Rows> boards;
  for (const int rows : {height, (height + 1) / 2}) {
    for (const int columns : {width, (width + 1) / 2}) {
      for (int corner = 0; corner < 4; ++corner) {
        boards.push_back(cut(
            board, {corner / 2 * (height - rows), corner % 2 * (width - columns), rows, columns}));
      }
    }
  }
  for (int row = 0; row < height && height > 1; ++row) {
    Rows& shorter = boards.emplace_back(board);
    shorter.erase(shorter.begin() + row);
  }
  for (int column = 0; column < width && width > 1; ++column) {
    for (std::vector<int>& row : boards.emplace_back(board)) {
      row.erase(row.begin() + column);
    }
  }
  // Clearing many cells at once saves many rounds on a large board.
  for (int count = height * width; count > 0; count /= 2) {
    for (int first = 0; first < height * width; first += count) {
      Rows& emptier = boards.emplace_back(board);
      for (int index = first; index < std::min(first + count, height * width); ++index) {
        emptier[index / width][index % width] = 0;
      }
    }
  }
  std::erase(boards, board);
  return in_order(std::move(boards));
}

}  // namespace vivace::detail::check
