import itertools

import numpy as np
import pytest

import vivace


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("shape", [*itertools.product((1, 2, 3), repeat=2), (2, 4), (4, 4)])
def test_small_boards_agree_with_brute_force(shape, edges):
    """bench/search.py tries every board of up to 4 x 4."""
    bits = np.arange(shape[0] * shape[1])
    boards = (np.arange(1 << bits.size)[:, None] >> bits & 1).reshape(-1, *shape)
    later = vivace.evolve(boards, edges=edges).reshape(len(boards), -1) @ (1 << bits)
    fewest = np.full(len(boards), 99)
    np.minimum.at(fewest, later, boards.sum((1, 2)))
    chosen = np.random.default_rng(1).permutation(len(boards))[:512]
    results = vivace.reverse(boards[chosen], edges=edges, minimize=True)
    assert [(result.status, result.population, result.minimal) for result in results] == [
        ("none", 0, False) if least == 99 else ("found", least, True) for least in fewest[chosen]
    ]


@pytest.mark.parametrize("dtype", [bool, np.int8, float])
def test_a_batch_keeps_its_axes_and_dtype(dtype):
    soups = np.random.default_rng(2).integers(0, 2, (2, 3, 7, 5)).astype(dtype)
    boards = vivace.evolve(soups, 2, rule="B36/S23", edges="wrap").swapaxes(2, 3)
    results = vivace.reverse(boards, 2, rule="B36/S23", edges="wrap")
    earlier = np.array([[result.board for result in row] for row in results])
    assert earlier.dtype == dtype
    assert np.array_equal(vivace.evolve(earlier, 2, rule="B36/S23", edges="wrap"), boards)


def test_a_pattern_gives_a_pattern():
    glider = vivace.builtin("glider")
    result = vivace.reverse(glider, 2, margin=2)
    assert (result.board, result.margin) == (None, 2)
    assert vivace.evolve(result.pattern, 2) == glider


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="board 1, row 0, column 0"):
        vivace.reverse([[[0]], [[2]]])
    with pytest.raises(ValueError, match="margin"):
        vivace.reverse([[0]], margin=1)
    with pytest.raises(ValueError, match="time_limit"):
        vivace.search(3, 3, time_limit=float("nan"))
    with pytest.raises(TypeError, match="its own rule"):
        vivace.reverse(vivace.builtin("glider"), edges="wrap")
    with pytest.raises(MemoryError):
        vivace.search(10**6, 10**6)
