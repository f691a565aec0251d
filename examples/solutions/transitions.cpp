// Each of four codes tells both a cell's old state and its new state.
#include <vector>
using namespace std;

class Solution {
 public:
  void gameOfLife(vector<vector<int>>& board) {
    int rows = board.size(), cols = board[0].size();
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        int count = liveNeighbors(board, row, col);
        if (board[row][col] == 0 && count == 3) {
          board[row][col] = BORN;
        } else if (board[row][col] == 1 && (count < 2 || count > 3)) {
          board[row][col] = DIES;
        }
      }
    }
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        board[row][col] = board[row][col] == SURVIVES || board[row][col] == BORN;
      }
    }
  }

 private:
  enum { STAYS_DEAD = 0, SURVIVES = 1, BORN = 2, DIES = 3 };

  int liveNeighbors(const vector<vector<int>>& board, int row, int col) {
    int rows = board.size(), cols = board[0].size(), count = 0;
    for (int r = row - 1; r <= row + 1; r++) {
      for (int c = col - 1; c <= col + 1; c++) {
        if (r >= 0 && r < rows && c >= 0 && c < cols && (r != row || c != col)) {
          count += board[r][c] == SURVIVES || board[r][c] == DIES;
        }
      }
    }
    return count;
  }
};
