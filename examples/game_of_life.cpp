// The classic exercise: the next state of an m x n board, in place.
#include <iostream>
#include <vector>
#include <vivace/board.hpp>

void gameOfLife(std::vector<std::vector<int>>& board) { vivace::step(board); }

int main() {
  std::vector<std::vector<int>> board = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}};
  gameOfLife(board);
  for (const std::vector<int>& row : board) {
    for (const int cell : row) {
      std::cout << cell;
    }
    std::cout << '\n';
  }
}
