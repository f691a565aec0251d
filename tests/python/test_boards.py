"""Arrays and lists, against NumPy's own way to step them."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import vivace

BOARD = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
NEXT = [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]
INTEGERS = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "longlong"]
DTYPES = [*INTEGERS, "f2", "f4", "f8", ">i4", "O"]
VIEWS = {
    "whole": lambda array: array,
    "transposed": lambda array: array.T,
    "reversed": lambda array: array[::-1, ::-1],
    "strided": lambda array: array[1::2, 2::3],
    "row": lambda array: array[3][None],
    "column": lambda array: array[:, 3, None],
}


def counts_of(board, edges):
    padded = np.pad(board.astype(int), 1, "wrap" if edges == "wrap" else "constant")
    return np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum((2, 3)) - board.astype(int)


def oracle(board, generations=1, edges="dead", births=(3,)):
    for _ in range(generations):
        counts = counts_of(board, edges)
        board = np.where(board == 1, np.isin(counts, (2, 3)), np.isin(counts, births))
    return board


def random_board(dtype="u1"):
    return np.random.default_rng(1).integers(0, 2, (37, 131)).astype(dtype)


def misaligned(board):
    cells = np.zeros(board.size * 4 + 1, "u1")[1:].view("i4").reshape(board.shape)
    cells[...] = board
    return cells


def read_only(board):
    board.flags.writeable = False
    return board


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
@pytest.mark.parametrize(("generations", "edges"), [(1, "dead"), (1, "wrap"), (5, "wrap")])
def test_step_writes_the_view_and_nothing_else(dtype, view, generations, edges):
    board = random_board(dtype)
    expected = board.copy()
    view(expected)[...] = oracle(view(board), generations, edges)
    assert vivace.step(view(board), generations, edges=edges) is None
    assert np.array_equal(board, expected)


@pytest.mark.parametrize("kind", [int, bool])
def test_lists_keep_their_rows_and_their_type(kind):
    board = [[kind(cell) for cell in row] for row in BOARD]
    first = board[0]
    vivace.step(board)
    assert board == NEXT
    assert board[0] is first
    assert type(first[0]) is kind


@pytest.mark.parametrize("board", [[], [[]], np.zeros((0, 3), int), np.zeros((3, 0), bool)])
def test_empty_boards(board):
    vivace.step(board)
    assert vivace.evolve(board).size == vivace.neighbor_counts(board).size == 0
    assert vivace.changes(board).shape == (0, 2)


def test_any_nonzero_byte_is_true():
    board = (np.array(BOARD, "u1") * 255).view(bool)
    assert vivace.evolve(board).tolist() == NEXT
    vivace.step(board)
    assert board.tolist() == NEXT


def test_a_misaligned_array():
    board = misaligned(random_board())
    vivace.step(board)
    assert np.array_equal(board, oracle(random_board()))


def test_another_rule():
    board = random_board()
    assert np.array_equal(vivace.evolve(board, 3, rule="B36/S23"), oracle(board, 3, births=(3, 6)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (read_only, "read-only"),
        (lambda board: as_strided(board.astype(float), (9, 9), (8, 8)), "share memory"),
        (lambda board: np.broadcast_to(board[0], board.shape), "broadcast"),
        (lambda board: as_strided(board, (9, 9), (1, 1)), "share memory"),
    ],
)
def test_what_cannot_step_in_place_still_evolves(make, cause):
    board = make(random_board())
    before = board.copy()
    with pytest.raises(ValueError, match=cause):
        vivace.step(board)
    result = vivace.evolve(board)
    assert result.dtype == board.dtype
    assert np.array_equal(result, oracle(before))
    assert np.array_equal(vivace.neighbor_counts(board), counts_of(before, "dead"))
    assert np.array_equal(board, before)


@pytest.mark.parametrize(
    ("board", "error", "message"),
    [
        ([[0, 1], [1]], ValueError, "row 1 has 1 cells"),
        ([[0, 1], [1, 256]], ValueError, "row 1, column 1"),
        ([[0, 1], [0.5, 1]], ValueError, "row 1, column 0: 0.5"),
        ([[0, 2**70]], ValueError, "row 0, column 1"),
        ([[0, None]], ValueError, "None is not 0 or 1"),
        ([["0", "1"]], ValueError, "numbers 0 and 1"),
        ([[0] * 3] * 3, ValueError, "same list"),
        ([(0, 1)], TypeError, "list of lists"),
        (np.array([[1, -1]], "i1"), ValueError, "-1"),
        (np.zeros(3, int), ValueError, "shape"),
        (np.ma.masked_equal([[0, 1]], 1), ValueError, "masked"),
        (vivace.builtin("glider"), TypeError, "NumPy array"),
    ],
)
def test_a_bad_board_is_named_and_unchanged(board, error, message):
    before = repr(board)
    with pytest.raises(error, match=message):
        vivace.step(board)
    assert repr(board) == before


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"generations": -1}, ValueError, "generations"),
        ({"generations": 2**64 + 1}, ValueError, "generations"),
        ({"generations": 1.5}, TypeError, "integer"),
        ({"threads": -1}, ValueError, "threads"),
        ({"edges": "torus"}, ValueError, "'wrap'"),
        ({"edges": "infinite"}, ValueError, "Universe"),
        ({"rule": "B9/S"}, ValueError, "B9"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        vivace.evolve(BOARD, **options)


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_derived_arrays(edges):
    board = read_only(random_board("i8").T)
    after = oracle(board, edges=edges)
    assert np.array_equal(vivace.neighbor_counts(board, edges=edges), counts_of(board, edges))
    assert np.array_equal(vivace.changes(board, edges=edges), np.argwhere(board != after))
    transitions = vivace.transitions(board, edges=edges)
    assert np.array_equal(transitions, board + 2 * after)
    assert np.array_equal(transitions == vivace.Transition.BORN, after > board)
