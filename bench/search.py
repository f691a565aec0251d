"""Times `reverse` and `search`, and compares `reverse` with brute force on every small board.

usage: PYTHONPATH=build/release/python search.py [PART...]

The parts are parents, 2, 3, large, nearest, objects, ship, speeds, stator and small.
"""

import itertools
import runpy
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import vivace

BOARDS = 50
MINUTE = 60


def tori() -> NDArray[Any]:
    soups = np.random.default_rng(2020).integers(0, 2, (BOARDS, 25, 25))
    return vivace.evolve(soups, 5, edges="wrap")


def parents() -> None:
    seconds = []
    for board in tori():
        start = time.perf_counter()
        if vivace.reverse(board, edges="wrap", threads=1).status != "found":
            sys.exit("a board that was reached by stepping has no parent")
        seconds.append(time.perf_counter() - start)
    print(f"parents: median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s")


def ancestors(generations: int, boards: int) -> None:
    """A batch gives each board one thread."""
    results = vivace.reverse(tori()[:boards], generations, edges="wrap", time_limit=MINUTE)
    found = sum(result.status == "found" for result in results)
    print(f"{generations} generations: {found} of {boards} within a minute")


def timed(label: str, call: Callable[..., Any], *arguments: Any, **options: Any) -> str:
    start = time.perf_counter()
    status: str = call(*arguments, **options, time_limit=MINUTE, threads=1).status
    print(f"{label}: {status}, {time.perf_counter() - start:.2f} s")
    return status


def large() -> None:
    for seed, density in itertools.product(range(3), (0.2, 0.35, 0.5)):
        soup = np.random.default_rng(seed).random((100, 100)) < density
        board = vivace.evolve(soup, 5, edges="wrap")
        timed(f"100 x 100 from density {density}", vivace.reverse, board, edges="wrap")


def nearest() -> None:
    """A batch gives each board one thread. About 300 of these soups are not empty by then."""
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/reverse_contest.py"))
    score = example["score"]
    print(f"nearest: {score(450, 1):.2%} wrong, and {score(450, 0):.2%} if empty")


def ship() -> None:
    for width, height, dx, dy in ((16, 6, 0, -1), (16, 6, 0, 1), (6, 16, 1, 0), (6, 16, -1, 0)):
        timed(f"c/3 by ({dx}, {dy})", vivace.search, width, height, period=3, dx=dx, dy=dy)


def speeds() -> None:
    for rule, speed, width, symmetry, expected in (
        ("B3/S23", "c/3", 12, "D2_+2", "found"),
        ("B3/S23", "c/3", 13, "D2_+1", "none"),
        ("B3/S23", "c/4", 11, "D2_+1", "none"),
        ("B3/S23", "c/4", 13, "D2_+1", "found"),
        ("B3/S23", "c/4", 9, "C1", "none"),
        ("B3/S23", "2c/5", 13, "D2_+1", "none"),
        ("B3/S23", "2c/5", 15, "D2_+1", "found"),
        ("B3/S23", "2c/5", 15, "gutter", "found"),
        ("B3/S23", "c/5", 15, "D2_+1", "none"),
        ("B3/S23", "c/10", 10, "D2_+2", "found"),
        ("B36/S23", "c/5", 14, "D2_+2", "none"),
        ("B34/S34", "c/3", 13, "D2_+1", "found"),
        ("B3/S23", "c/4", 10, "C1", "found"),
    ):
        label = f"{rule} {speed} in {width} columns, {symmetry}"
        status = timed(label, vivace.search, width, speed=speed, symmetry=symmetry, rule=rule)
        if status != expected:
            sys.exit(f"that should be {expected}")


def stator() -> None:
    drawing = vivace.rotor(vivace.read_input("fumarole"), margin=4)
    timed("a stator for the fumarole", vivace.search, drawing)
    timed("the smallest", vivace.search, drawing, minimize=True)


def objects() -> None:
    for period, dx, dy, sides in (
        (4, 1, 1, (3, 8, 20)),
        (4, 2, 0, (5, 8, 20)),
        (3, 0, 0, (4, 6, 7, 8, 10, 13, 20)),
    ):
        for side in sides:
            start = time.perf_counter()
            found = vivace.search(
                side, side, period=period, dx=dx, dy=dy, time_limit=MINUTE, threads=1
            )
            codes = [vivace.identify(pattern).apgcode for pattern in found.patterns]
            seconds = time.perf_counter() - start
            print(f"p{period} ({dx}, {dy}) in {side} x {side}: {found.status}", *codes, end="")
            print(f", {seconds:.2f} s")


def check_small(rows: int, columns: int, wraps: bool) -> None:
    bits = np.arange(rows * columns)
    boards = (np.arange(1 << bits.size)[:, None] >> bits & 1).reshape(-1, rows, columns)
    padded = np.pad(boards, ((0, 0), (1, 1), (1, 1)), "wrap" if wraps else "constant")
    nine = sum(padded[:, y : y + rows, x : x + columns] for y in range(3) for x in range(3))
    later = np.reshape((nine == 3) | ((nine == 4) & (boards == 1)), (len(boards), -1)) @ (1 << bits)
    fewest = np.full(len(boards), bits.size + 1)
    np.minimum.at(fewest, later, boards.sum((1, 2)))
    results = vivace.reverse(boards, edges="wrap" if wraps else "dead", minimize=True)
    for least, result in zip(fewest, results, strict=True):
        expected = ("found", least, True) if least <= bits.size else ("none", 0, False)
        if (result.status, result.population, result.minimal) != expected:
            sys.exit(f"{rows} x {columns}: {result} should be {expected}")


def small() -> None:
    for rows, columns, wraps in itertools.product(range(1, 5), range(1, 5), (False, True)):
        check_small(rows, columns, wraps)
    print("every board of up to 4 x 4 agrees with brute force")


PARTS: dict[str, Callable[[], None]] = {
    "parents": parents,
    "2": lambda: ancestors(2, BOARDS),
    "3": lambda: ancestors(3, 20),
    "large": large,
    "nearest": nearest,
    "objects": objects,
    "ship": ship,
    "speeds": speeds,
    "stator": stator,
    "small": small,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
