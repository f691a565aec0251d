// List the cells that change, and then flip them.
#include <utility>
#include <vector>
using namespace std;

class Solution {
 public:
  void gameOfLife(vector<vector<int>>& board) {
    int rows = board.size(), cols = board[0].size();
    vector<pair<int, int>> changes;
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        int count = liveNeighbors(board, row, col);
        bool alive = board[row][col] == 1;
        bool lives = count == 3 || (count == 2 && alive);
        if (lives != alive) {
          changes.push_back({row, col});
        }
      }
    }
    for (auto [row, col] : changes) {
      board[row][col] = 1 - board[row][col];
    }
  }

 private:
  int liveNeighbors(const vector<vector<int>>& board, int row, int col) {
    int rows = board.size(), cols = board[0].size(), count = 0;
    for (int r = row - 1; r <= row + 1; r++) {
      for (int c = col - 1; c <= col + 1; c++) {
        if (r >= 0 && r < rows && c >= 0 && c < cols && (r != row || c != col)) {
          count += board[r][c];
        }
      }
    }
    return count;
  }
};
