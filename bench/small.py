"""Times a call on many distinct small soups, and prints one line of JSON.

usage: small.py evolve|analyze
"""

import json
import sys
import time
import zlib
from collections.abc import Callable

import numpy as np

import vivace

SOUPS = 2000
SIDE = 6
GENERATIONS = 100
ROUNDS = 5


def main() -> None:
    boards = np.random.default_rng(1).integers(0, 2, (SOUPS, SIDE, SIDE))
    soups = [vivace.Pattern(board) for board in boards]
    calls: dict[str, Callable[[vivace.Pattern], vivace.Pattern | vivace.Analysis]] = {
        "evolve": lambda soup: vivace.evolve(soup, GENERATIONS),
        "analyze": vivace.analyze,
    }
    call = calls[sys.argv[1]]
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        for soup in soups:
            call(soup)
        times.append(time.perf_counter() - start)
    populations = str([call(soup).population for soup in soups])
    answer = str(zlib.crc32(populations.encode()))
    print(json.dumps({"answer": answer, "seconds": min(times), "soups": SOUPS}))


if __name__ == "__main__":
    main()
