# An infinite board is the set of its live cells, each as (row, col).
from collections import Counter


class Solution:
    def gameOfLifeInfinite(self, live: set[tuple[int, int]]) -> set[tuple[int, int]]:
        counts: Counter[tuple[int, int]] = Counter()
        for row, col in live:
            for r in (row - 1, row, row + 1):
                for c in (col - 1, col, col + 1):
                    if (r, c) != (row, col):
                        counts[r, c] += 1
        return {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in live)}

    # On a board with edges, the cells that are born outside it are dropped.
    def gameOfLife(self, board: list[list[int]]) -> None:
        cells = [(row, col) for row in range(len(board)) for col in range(len(board[0]))]
        live = self.gameOfLifeInfinite({(row, col) for row, col in cells if board[row][col]})
        for row, col in cells:
            board[row][col] = 1 if (row, col) in live else 0
