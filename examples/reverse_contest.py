"""Makes boards like the reverse-Life contest's, and scores our answers: [BOARDS] [SECONDS]"""

import sys

import numpy as np

import vivace


def score(count: int = 100, seconds: float = 1) -> float:
    """The share of the cells that are wrong when the answers are run forward."""
    random = np.random.default_rng(2020)
    soups = random.random((count, 25, 25)) < random.uniform(0.01, 0.99, (count, 1, 1))
    steps = random.integers(1, 6, count)
    boards = vivace.evolve(soups, 5 + steps, edges="wrap")
    alive = boards.any((1, 2))  # The contest left out empty boards.
    boards, steps = boards[alive], steps[alive]
    found = vivace.reverse(boards, steps, edges="wrap", nearest=True, time_limit=seconds)
    answers = np.array([result.board for result in found])
    return float(np.mean(vivace.evolve(answers, steps, edges="wrap") != boards))


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    print(f"{score(count, float(sys.argv[2]) if sys.argv[2:] else 1):.2%} of the cells are wrong")
