"""Turns what users pass into the arrays that the library can read and write."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cells: TypeAlias = Iterable[Sequence[SupportsIndex]] | NDArray[np.integer[Any]]

_USE_EVOLVE = "evolve() returns a new array instead"


def as_array(board: ArrayLike) -> NDArray[Any]:
    """The board as a plain two-dimensional array, without a copy if it is one."""
    if isinstance(board, list | tuple):
        if not board:
            return np.zeros((0, 0), int)
        _check_lengths(board)
    elif type(board) is not np.ndarray and np.ma.is_masked(board):
        raise ValueError("the board has masked cells: use its filled(0)")
    array = np.asarray(board)
    if array.ndim == 0:
        raise TypeError(f"a board is an array or a list of rows, not {type(board).__name__}")
    if array.ndim != 2:
        raise ValueError(f"a board has rows and columns, but this has the shape {array.shape}")
    return array


def _check_lengths(rows: Sequence[Any]) -> None:
    if not all(isinstance(row, list | tuple) for row in rows):
        return
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}")


def _obstacle(array: NDArray[Any]) -> str | None:
    """Why the library cannot use the array's own memory."""
    if array.dtype.kind not in "biu":
        return f"holds {array.dtype.name}, not bools or integers"
    if not array.dtype.isnative:
        return "is byte-swapped"
    if not array.flags.aligned or any(stride % array.itemsize for stride in array.strides):
        return "is misaligned"
    return None


def _integers(array: NDArray[Any], *, in_place: bool = False) -> NDArray[Any]:
    if array.dtype.kind != "b":
        return array
    cells = array.view(np.uint8)
    # NumPy takes any nonzero byte for True, and Pillow's two-colour images use 255.
    if cells.max(initial=0) > 1:
        return np.minimum(cells, 1, out=cells if in_place else None)
    return cells


def readable(board: ArrayLike) -> NDArray[Any]:
    """The board's cells as native integers, copied only if they must be."""
    array = as_array(board)
    if _obstacle(array) is None:
        return _integers(array)
    if array.dtype.kind not in "biufO":
        raise ValueError(f"a board holds the numbers 0 and 1, not {array.dtype.name}")
    alive: NDArray[np.bool_] = array == 1
    wrong = ~alive & (array != 0)
    if wrong.any():
        row, column = divmod(int(wrong.argmax()), array.shape[1])
        raise ValueError(f"row {row}, column {column}: {array.item(row, column)!r} is not 0 or 1")
    return _integers(alive)


def writable(board: NDArray[Any]) -> NDArray[Any]:
    """A view of the array's own memory, as native integers."""
    array = as_array(board)
    obstacle = _obstacle(array)
    if array.size and any(
        stride == 0 and side > 1 for stride, side in zip(array.strides, array.shape, strict=True)
    ):
        obstacle = "is broadcast, so its cells share memory"
    elif not array.flags.writeable:
        obstacle = "is read-only"
    if obstacle:
        raise ValueError(f"cannot step in place: the array {obstacle}; {_USE_EVOLVE}")
    return _integers(array, in_place=True)


def check_writable_rows(board: object) -> None:
    """Raises unless the board is a list of separate lists."""
    if not isinstance(board, list) or not all(isinstance(row, list) for row in board):
        raise TypeError(f"only a NumPy array or a list of lists steps in place; {_USE_EVOLVE}")
    if len({id(row) for row in board}) < len(board):
        raise ValueError(
            f"cannot step in place: some rows are the same list, as in [[0] * n] * m; {_USE_EVOLVE}"
        )


def coordinates(cells: Cells) -> NDArray[np.int64]:
    """Pairs (x, y) as an n x 2 array."""
    array = np.asarray(cells if isinstance(cells, np.ndarray) else list(cells))
    if array.shape in ((0,), (0, 2)):
        return np.zeros((0, 2), np.int64)
    if (
        array.shape[1:] != (2,)
        or array.dtype.kind not in "iu"
        or int(array.max()) > np.iinfo(np.int64).max
    ):
        raise ValueError("cells are pairs (x, y) of integers that fit in 64 bits")
    return np.require(array, np.int64, ("C", "A"))
