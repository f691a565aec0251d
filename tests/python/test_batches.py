"""Batches, trajectories, streams and tensors, against one board at a time in NumPy."""

import base64
import itertools
import re
import runpy
import struct
from pathlib import Path

import numpy as np
import pytest
from test_boards import BOARD, NEXT, counts_of, oracle

import vivace

VIEWS = {
    "whole": lambda array: array,
    "one axis": lambda array: array[1],
    "sliced": lambda array: array[::2, 1:, ::-1, 2:],
    "turned": lambda array: array.T,
    "one board": lambda array: array[:1, :1],
    "no board": lambda array: array[:, :0],
}


def batch(dtype="u1"):
    return np.random.default_rng(2).integers(0, 2, (3, 4, 7, 9)).astype(dtype)


def each(work, boards, *arguments):
    result = np.zeros(boards.shape, int)
    for place in np.ndindex(boards.shape[:-2]):
        result[place] = work(boards[place], *arguments)
    return result


@pytest.mark.parametrize("dtype", ["?", "u1", "i8", "f4"])
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_a_batch(dtype, view):
    whole = batch(dtype)
    boards, expected = view(whole), whole.copy()
    frames = np.stack([each(oracle, boards, time, "wrap") for time in (0, 2, 4)]).astype(dtype)
    view(expected)[...] = frames[-1]
    for result, truth in (
        (vivace.evolve(boards, 4, edges="wrap"), frames[-1]),
        (vivace.trajectory(boards, 5, every=2, edges="wrap"), frames),
        (vivace.populations(boards, 5, every=2, edges="wrap"), frames.sum((-2, -1), np.int64)),
    ):
        assert result.dtype == truth.dtype
        assert np.array_equal(result, truth)
    vivace.step(boards, 4, edges="wrap")
    assert np.array_equal(whole, expected)


@pytest.mark.parametrize("view", [*VIEWS.values(), lambda array: array[0, 0]])
def test_derived_arrays_and_their_inverse(view):
    boards = view(batch("f4"))
    after = each(oracle, boards)
    assert np.array_equal(vivace.neighbor_counts(boards), each(counts_of, boards, "dead"))
    assert np.array_equal(vivace.transitions(boards), boards + 2 * after)
    flips = vivace.changes(boards)
    assert np.array_equal(flips, np.argwhere(boards != after))
    vivace.apply_changes(boards, flips)
    assert np.array_equal(boards, after)


@pytest.mark.parametrize("flips", [[(0, 0), (4, 0)], [(0, 0), (0, -1)], [(0.5, 1)], [(0, 0, 0)]])
def test_bad_changes_flip_nothing(flips):
    board = [row[:] for row in BOARD]
    with pytest.raises(ValueError, match=r"off a board|n x 2"):
        vivace.apply_changes(board, flips)
    assert board == BOARD


@pytest.mark.parametrize(
    "listed", [np.argwhere, np.nonzero, lambda mask: zip(*np.nonzero(mask), strict=True)]
)
def test_changes_as_people_list_them(listed):
    mask, board = np.zeros((2, 3, 3), bool)
    mask[0, 1] = mask[2, 2] = True
    vivace.apply_changes(board, listed(mask))
    assert np.array_equal(board, mask)


def test_nested_lists_are_a_batch():
    boards = [[row[:] for row in BOARD] for _ in range(2)]
    row = boards[1][2]
    vivace.step(boards)
    assert boards == [NEXT, NEXT]
    assert boards[1][2] is row
    with pytest.raises(ValueError, match="same list"):
        vivace.step([[row], [row]])
    with pytest.raises(ValueError, match="board 1, row 1 has 1 cells"):
        vivace.step([[[0, 1], [1, 1]], [[0, 1], [1]]])


@pytest.mark.parametrize("dtype", ["i2", "f8"])
@pytest.mark.parametrize(
    "call", [vivace.step, vivace.evolve, vivace.trajectory, vivace.populations]
)
def test_a_bad_cell_is_named_and_changes_no_board(dtype, call):
    boards = batch(dtype)
    boards[2, 3, 5, 6] = 7
    before = boards.copy()
    with pytest.raises(ValueError, match=r"board \(2, 3\), row 5, column 6"):
        call(boards, 3)
    with pytest.raises(ValueError, match="board 3, row 6, column 5"):
        call(boards[2].swapaxes(1, 2), 1)
    assert np.array_equal(boards, before)


def test_the_populations_of_a_pattern():
    counts = vivace.populations(vivace.builtin("diehard"), 130, every=10)
    assert counts[[0, 10, 13]].tolist() == [7, 23, 0]


def test_a_stream_lags_by_its_generations():
    board = batch("f4").reshape(-1, 9)
    assert np.array_equal(list(vivace.stream(board, 3)), oracle(board, 3))
    numbers = itertools.count()
    answer = vivace.stream(([0, 1, 0] for _ in numbers), 2)
    assert [next(answer).tolist() for _ in range(2)] == [[0, 1, 0], [1, 0, 1]]
    assert next(numbers) == 4
    for bad in ([0, 2], [0.5, 1], [0], 7):
        with pytest.raises(ValueError, match="row 2"):
            list(vivace.stream([[0, 1], [1, 1], bad]))


class Tensor:
    """Offers its memory through DLPack alone."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


class OlderTensor(Tensor):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()


@pytest.mark.parametrize("kind", [Tensor, OlderTensor])
@pytest.mark.parametrize("dtype", ["?", "i4", "f4"])
def test_a_tensor_changes_in_place(kind, dtype):
    tensor = kind(batch(dtype)[:, ::2])
    expected = each(oracle, tensor.array)
    assert np.array_equal(vivace.evolve(tensor), expected)
    vivace.step(tensor)
    assert np.array_equal(tensor.array, expected)
    tensor.array.flags.writeable = False
    with pytest.raises(ValueError, match=r"read-?only"):
        vivace.step(tensor)


def test_pictures_of_boards_and_trajectories(tmp_path):
    assert struct.unpack(">II", vivace.to_png(BOARD)[16:24]) == (240, 320)
    assert vivace.show(BOARD)._repr_png_() == vivace.to_png(BOARD)
    frames, options = vivace.trajectory(BOARD, 4, every=2), {"caption": '"<{generation}>'}
    vivace.save_gif(frames, tmp_path / "given.gif", every=2, **options)
    vivace.save_gif(BOARD, tmp_path / "run.gif", generations=4, every=2, **options)
    page = vivace.show(frames, every=2, **options)._repr_html_()
    played = re.fullmatch(r'<img src="data:image/gif;base64,(.*)" alt="[^"<>]*">', page)[1]
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {base64.b64decode(played)}
    with pytest.raises(ValueError, match="draw one"):
        vivace.show(batch())


def test_the_training_set_example():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/training_set.py"))
    boards, following = example["make_pairs"](30)
    assert 0.1 < boards.mean() < 0.5
    assert np.array_equal(following, each(oracle, boards, 1, "wrap"))
