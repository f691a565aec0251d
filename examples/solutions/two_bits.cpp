// Bit 0 of a cell keeps its old state, while bit 1 receives its new state.
#include <vector>
using namespace std;

class Solution {
 public:
  void gameOfLife(vector<vector<int>>& board) {
    int rows = board.size(), cols = board[0].size();
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        int count = liveNeighbors(board, row, col);
        if (count == 3 || (count == 2 && board[row][col] == 1)) {
          board[row][col] |= 2;
        }
      }
    }
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        board[row][col] >>= 1;
      }
    }
  }

 private:
  int liveNeighbors(const vector<vector<int>>& board, int row, int col) {
    int rows = board.size(), cols = board[0].size(), count = 0;
    for (int r = row - 1; r <= row + 1; r++) {
      for (int c = col - 1; c <= col + 1; c++) {
        if (r >= 0 && r < rows && c >= 0 && c < cols && (r != row || c != col)) {
          count += board[r][c] & 1;
        }
      }
    }
    return count;
  }
};
