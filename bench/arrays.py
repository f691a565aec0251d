"""Times one way to step a NumPy torus: arrays.py METHOD SIDE GENERATIONS [BOARDS]."""

import functools
import json
import math
import sys
import time
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

import vivace

# Short runs are repeated for this long, and the fastest counts.
SECONDS = 0.3


def by_step(board: NDArray[Any], generations: int) -> NDArray[Any]:
    vivace.step(board, generations, edges="wrap", threads=1)
    return board


def by_evolve(board: NDArray[Any], generations: int) -> NDArray[Any]:
    return vivace.evolve(board, generations, edges="wrap", threads=1)


def by_own_rules(board: NDArray[Any], generations: int) -> NDArray[Any]:
    vivace.step(board, generations, rule=random_rules(len(board)), edges="wrap", threads=1)
    return board


@functools.cache
def random_rules(count: int) -> list[str]:
    """As text, so that reading them is timed too."""
    choices = np.random.default_rng(1).integers(0, 2, (count, 2, 9))
    digits = (["".join(map(str, np.flatnonzero(half))) for half in rule] for rule in choices)
    return [f"B{birth}/S{survival}" for birth, survival in digits]


def by_roll(board: NDArray[Any], generations: int) -> NDArray[Any]:
    """The usual recipe: the sum of eight shifted copies."""
    shifts = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
    for _ in range(generations):
        counts = sum(np.roll(board, shift, (-2, -1)) for shift in shifts)
        board = ((counts == 3) | ((board == 1) & (counts == 2))).astype(np.uint8)
    return board


def main() -> None:
    methods = {"step": by_step, "evolve": by_evolve, "rules": by_own_rules, "roll": by_roll}
    method = methods[sys.argv[1]]
    side, generations, *batch = map(int, sys.argv[2:])
    soup = vivace.Pattern.soup(side, side * math.prod(batch), seed=1).board()
    soup = soup.reshape(*batch, side, side)
    times: list[float] = []
    deadline = time.perf_counter() + SECONDS
    while time.perf_counter() < deadline:
        board = soup.copy()
        start = time.perf_counter()
        result = method(board, generations)
        times.append(time.perf_counter() - start)
    rate = soup.size * generations / min(times)
    print(json.dumps({"answer": str(zlib.crc32(result.tobytes())), "rate": rate}))


if __name__ == "__main__":
    main()
