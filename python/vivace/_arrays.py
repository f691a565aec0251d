"""Turns what users pass into the arrays that the library can read and write."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

Cells: TypeAlias = Iterable[Sequence[SupportsIndex]] | NDArray[np.integer[Any]]

_Result = TypeVar("_Result")

_LISTS = (list, tuple)
_CONTAINERS = (list, tuple, deque)
_NUMBERS = (int, float, np.generic)

# DLPack's numbers for a CUDA device's own memory, and for its managed memory.
_CUDA_DEVICES = (2, 13)


def refuse_patterns(value: object) -> None:
    """Raises TypeError for a Pattern, even inside lists.

    NumPy would turn the Pattern into an array, and silently lose its position, rule and grid.
    """
    if isinstance(value, _CONTAINERS):
        if value and not isinstance(value[0], _NUMBERS):
            for item in value:
                refuse_patterns(item)
    elif isinstance(getattr(value, "_handle", None), _core.Pattern):
        raise TypeError(
            "expected an array or a list of rows, not a Pattern: pattern.board() gives its cells"
        )


def from_dlpack(tensor: Any) -> NDArray[Any]:
    try:
        return np.from_dlpack(tensor)
    except (BufferError, RuntimeError, TypeError) as error:
        raise ValueError(f"the tensor cannot share its memory with NumPy: {error}") from error


def as_array(board: ArrayLike) -> NDArray[Any]:
    """A board or a batch as a plain array, without a copy if it is one."""
    array = board if type(board) is np.ndarray else _converted(board)
    check_axes(array, board)
    return array


def check_axes(array: Any, given: object) -> None:
    """Raises unless `array`, which was made from `given`, is a board or a batch."""
    if array.ndim == 0:
        raise TypeError(f"a board is an array or a list of rows, not {type(given).__name__}")
    if array.ndim == 1:
        shape = tuple(array.shape)
        raise ValueError(f"a board has rows and columns, but this has the shape {shape}")


def is_on_gpu(value: Any) -> bool:
    """Whether this is an array in the memory of one NVIDIA GPU."""
    if type(value) is np.ndarray or not hasattr(value, "__dlpack_device__"):
        return False
    try:
        return value.__dlpack_device__()[0] in _CUDA_DEVICES
    except (BufferError, ValueError):
        return False  # It is spread over several devices, or on one that DLPack does not know.


def _converted(board: ArrayLike) -> NDArray[Any]:
    refuse_patterns(board)
    if isinstance(board, _LISTS):
        _check_lengths(board)
        return np.asarray(board) if board else np.zeros((0, 0), int)
    if np.ma.is_masked(board):
        raise ValueError("the board has masked cells: use its filled(0)")
    if hasattr(board, "__dlpack__") and not hasattr(board, "__array__"):
        return from_dlpack(board)
    return np.asarray(board)


def _check_lengths(rows: Sequence[Any], which: str = "") -> None:
    if not all(isinstance(row, _LISTS) for row in rows):
        return
    for number, row in enumerate(rows):
        if row and isinstance(row[0], _LISTS):
            _check_lengths(row, f"{which}board {number}, ")
        elif len(row) != len(rows[0]):
            raise ValueError(
                f"{which}row {number} has {len(row)} cells, but row 0 has {len(rows[0])}"
            )


def _is_native(array: NDArray[Any]) -> bool:
    """Whether the library can use the array's own memory."""
    return (
        array.dtype.kind in "biu"
        and array.dtype.isnative
        and array.flags.aligned
        and (array.flags.c_contiguous or not any(step % array.itemsize for step in array.strides))
    )


def checked(array: NDArray[Any], first_row: int = 0, states: int = 2) -> NDArray[np.uint8]:
    """The cells as bytes. Raises ValueError, naming the first cell that is not a valid state."""
    if array.dtype.kind not in "biufO":
        raise ValueError(f"a board holds the numbers 0 and 1, not {array.dtype.name}")
    cells: NDArray[np.uint8] = (array == 1).view(np.uint8)
    if states > 2 and array.dtype.kind != "O":
        cells = np.where((array > 0) & (array < states), array, 0).astype(np.uint8)
    elif states > 2:
        for state in range(2, states):
            cells[array == state] = state
    wrong = cells != array
    if wrong.any():
        place = place_of(int(wrong.argmax()), array.shape)
        raise bad_cell(place, array.item(place), first_row, states)
    return cells


def place_of(number: int, shape: Sequence[int]) -> tuple[int, ...]:
    """The index of the item that has this place in reading order."""
    return tuple(map(int, np.unravel_index(number, shape)))


def bad_cell(
    place: tuple[int, ...], value: object, first_row: int = 0, states: int = 2
) -> ValueError:
    batch = place[:-2]
    which = f"board {batch if batch[1:] else batch[0]}, " if batch else ""
    return ValueError(
        f"{which}row {first_row + place[-2]}, column {place[-1]}: "
        f"{value!r} is not {'0 or 1' if states == 2 else f'from 0 to {states - 1}'}"
    )


def integers(array: NDArray[Any], first_row: int = 0, states: int = 2) -> NDArray[Any]:
    """The cells as integers that the library can read. They are copied only if they must be."""
    if not _is_native(array):
        return checked(array, first_row, states)
    if array.dtype.kind != "b":
        return array
    cells = array.view(np.uint8)
    # NumPy takes any nonzero byte for True, and Pillow's two-colour images use 255.
    return np.minimum(cells, 1) if cells.max(initial=0) > 1 else cells


def one_board(board: ArrayLike, states: int = 2) -> NDArray[Any]:
    """Like `integers`, for a call that takes one board and no batch."""
    array = as_array(board)
    if array.ndim != 2:
        raise ValueError(f"a board has rows and columns, but this has the shape {array.shape}")
    return integers(array, states=states)


def batched(
    cells: NDArray[Any], work: Callable[[NDArray[Any]], _Result], states: int = 2
) -> _Result:
    """Calls `work` on the cells, with all batch axes merged into one. Merging may copy them."""
    if cells.ndim <= 3:
        return work(cells)
    try:
        return work(cells.reshape(math.prod(cells.shape[:-2]), *cells.shape[-2:]))
    except ValueError:
        checked(cells, states=states)  # Names a bad cell by the caller's own axes.
        raise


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
