"""Measures the GPU against its goals. It needs the module, an NVIDIA GPU and PyTorch.

Each time is the median of several runs after one that is not counted, and ends when the GPU has
finished. The exit status is 1 if two answers differ, but not for a missed goal.
"""

import functools
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import torch

import vivace

RUNS = 7
TORUS_GOAL = 2e13
BATCH_GOAL = 30


def seconds_for(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS + 1):
        torch.cuda.synchronize()
        start = time.perf_counter()
        work()
        torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def torus_rate(side: int, rule: str) -> float:
    """The cells a second of the engine, once the soup is on the GPU."""
    soup = vivace.Pattern.soup(side, side, seed=1).with_edges("wrap").with_rule(rule)
    universe = vivace.Universe(soup, engine="gpu")
    generations = 1000
    return side**2 * generations / seconds_for(lambda: universe.advance(generations))


def by_conv2d(boards: Any, generations: int) -> Any:
    """The usual recipe, on floats. Dead edges are its cheapest."""
    weights = torch.ones(1, 1, 3, 3, device=boards.device, dtype=boards.dtype)
    weights[0, 0, 1, 1] = 0
    cells = boards[:, None]
    for _ in range(generations):
        counts = torch.nn.functional.conv2d(cells, weights, padding=1)
        cells = ((counts == 3) | ((cells == 1) & (counts == 2))).to(boards.dtype)
    return cells[:, 0]


def main() -> int:
    print(f"{torch.cuda.get_device_name()}, with PyTorch {torch.__version__}")
    print(f"\nA torus, in 10^12 cells a second. The first has the goal {TORUS_GOAL / 1e12:g}.")
    for side, rule in (
        (65536, "B3/S23"),
        (16384, "B3/S23"),
        (4096, "B3/S23"),
        (2048, "B3/S23"),
        (65536, "B36/S23"),
        (65536, "B2-a/S12"),
    ):
        print(f"  {rule:10} side {side:5} {torus_rate(side, rule) / 1e12:6.1f}", flush=True)

    print(f"\nA million boards of 25 x 25, for 5 generations. The goal is {BATCH_GOAL}x.")
    torch.manual_seed(1)
    torch.backends.cudnn.benchmark = True
    soups = torch.randint(0, 2, (10**6, 25, 25), device="cuda", dtype=torch.uint8)
    recipes = {}
    for dtype in torch.float32, torch.float16:
        recipes[dtype] = seconds_for(functools.partial(by_conv2d, soups.to(dtype), 5))
        print(f"  conv2d on {dtype!s:14} {recipes[dtype] * 1000:7.2f} ms")
    expected = by_conv2d(soups.float(), 5)
    for dtype in torch.uint8, torch.float16, torch.float32:
        boards = soups.to(dtype)
        if not torch.equal(vivace.evolve(boards, 5).float(), expected):
            sys.exit(f"bench: the answers differ on {dtype}")
        seconds = seconds_for(functools.partial(vivace.evolve, boards, 5))
        gains = ", ".join(f"{theirs / seconds:.0f}x on {of}" for of, theirs in recipes.items())
        print(f"  evolve on {dtype!s:14} {seconds * 1000:7.2f} ms; against conv2d: {gains}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
