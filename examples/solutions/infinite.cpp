// An infinite board is the set of its live cells, each as (row, col).
#include <map>
#include <set>
#include <utility>
#include <vector>
using namespace std;

class Solution {
 public:
  set<pair<int, int>> gameOfLifeInfinite(const set<pair<int, int>>& live) {
    map<pair<int, int>, int> counts;
    for (auto [row, col] : live) {
      for (int r = row - 1; r <= row + 1; r++) {
        for (int c = col - 1; c <= col + 1; c++) {
          if (r != row || c != col) {
            counts[{r, c}]++;
          }
        }
      }
    }
    set<pair<int, int>> result;
    for (auto [cell, count] : counts) {
      if (count == 3 || (count == 2 && live.count(cell))) {
        result.insert(cell);
      }
    }
    return result;
  }

  // On a board with edges, the cells that are born outside it are dropped.
  void gameOfLife(vector<vector<int>>& board) {
    int rows = board.size(), cols = board[0].size();
    set<pair<int, int>> live;
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        if (board[row][col] == 1) {
          live.insert({row, col});
        }
      }
    }
    live = gameOfLifeInfinite(live);
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        board[row][col] = live.count({row, col});
      }
    }
  }
};
