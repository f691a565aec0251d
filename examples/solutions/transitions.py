# Each of four codes tells both a cell's old state and its new state.
STAYS_DEAD, SURVIVES, BORN, DIES = 0, 1, 2, 3


class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows, cols = len(board), len(board[0])
        for row in range(rows):
            for col in range(cols):
                count = self.live_neighbors(board, row, col)
                if board[row][col] == 0 and count == 3:
                    board[row][col] = BORN
                elif board[row][col] == 1 and (count < 2 or count > 3):
                    board[row][col] = DIES
        for row in range(rows):
            for col in range(cols):
                board[row][col] = 1 if board[row][col] in (SURVIVES, BORN) else 0

    def live_neighbors(self, board: list[list[int]], row: int, col: int) -> int:
        count = 0
        for r in range(max(row - 1, 0), min(row + 2, len(board))):
            for c in range(max(col - 1, 0), min(col + 2, len(board[0]))):
                if (r, c) != (row, col) and board[r][c] in (SURVIVES, DIES):
                    count += 1
        return count
