# Bit 0 of a cell keeps its old state, while bit 1 receives its new state.
class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows, cols = len(board), len(board[0])
        for row in range(rows):
            for col in range(cols):
                count = self.live_neighbors(board, row, col)
                if count == 3 or (count == 2 and board[row][col] == 1):
                    board[row][col] |= 2
        for row in range(rows):
            for col in range(cols):
                board[row][col] >>= 1

    def live_neighbors(self, board: list[list[int]], row: int, col: int) -> int:
        count = 0
        for r in range(max(row - 1, 0), min(row + 2, len(board))):
            for c in range(max(col - 1, 0), min(col + 2, len(board[0]))):
                if (r, c) != (row, col):
                    count += board[r][c] & 1
        return count
