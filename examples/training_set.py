"""Makes a million (board, next board) pairs to train a model on: training_set.py [FILE.npz]"""

import sys

import numpy as np
from numpy.typing import NDArray

import vivace

SIDE = 25


def make_pairs(count: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    boards = np.random.default_rng(1).integers(0, 2, (count, SIDE, SIDE), np.uint8)
    # A few generations turn noise into the shapes that Life really makes.
    vivace.step(boards, 5, edges="wrap")
    return boards, vivace.evolve(boards, edges="wrap")


if __name__ == "__main__":
    boards, following = make_pairs(1_000_000)
    path = sys.argv[1] if sys.argv[1:] else "pairs.npz"
    # At a bit per cell; np.unpackbits(array, axis=-1, count=SIDE) undoes it.
    np.savez(path, boards=np.packbits(boards, -1), following=np.packbits(following, -1))
    print(f"saved {len(boards):,} pairs in {path}")
