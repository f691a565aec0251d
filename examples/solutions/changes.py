# List the cells that change, and then flip them.
class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        changes = []
        for row in range(len(board)):
            for col in range(len(board[0])):
                count = self.live_neighbors(board, row, col)
                alive = board[row][col] == 1
                lives = count == 3 or (count == 2 and alive)
                if lives != alive:
                    changes.append((row, col))
        for row, col in changes:
            board[row][col] = 1 - board[row][col]

    def live_neighbors(self, board: list[list[int]], row: int, col: int) -> int:
        count = 0
        for r in range(max(row - 1, 0), min(row + 2, len(board))):
            for c in range(max(col - 1, 0), min(col + 2, len(board[0]))):
                if (r, c) != (row, col):
                    count += board[r][c]
        return count
