# Count every cell's neighbours first, and then apply the rule.
class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows, cols = len(board), len(board[0])
        counts = [[0] * cols for _ in range(rows)]
        for row in range(rows):
            for col in range(cols):
                counts[row][col] = self.live_neighbors(board, row, col)
        for row in range(rows):
            for col in range(cols):
                count = counts[row][col]
                lives = count == 3 or (count == 2 and board[row][col] == 1)
                board[row][col] = 1 if lives else 0

    def live_neighbors(self, board: list[list[int]], row: int, col: int) -> int:
        count = 0
        for r in range(max(row - 1, 0), min(row + 2, len(board))):
            for c in range(max(col - 1, 0), min(col + 2, len(board[0]))):
                if (r, c) != (row, col):
                    count += board[r][c]
        return count
