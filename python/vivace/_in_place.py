"""Changes the caller's own array, tensor or lists, and only if the whole call succeeds."""

import contextlib
import sys
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _core


class Tensor(Protocol):
    """An array of another library, such as PyTorch."""

    def __dlpack__(self, *args: Any, **kwargs: Any) -> Any: ...


Writable: TypeAlias = NDArray[Any] | Tensor | list[Any]

_USE_EVOLVE = "evolve() returns a new array instead"
_WRONG_TYPE = f"only a NumPy array, a tensor or a list of lists changes in place; {_USE_EVOLVE}"


def edit(board: Writable, work: Callable[[NDArray[Any]], NDArray[Any]], states: int = 2) -> None:
    """Changes `board` by calling `work` on its cells as integers.

    `work` changes those integers in place, or changes a copy, and returns whichever it changed.
    """
    if isinstance(board, list):
        _check_lists(board)
        array = _arrays.as_array(board)
        result = work(_cells_of(array, states)).reshape(array.shape).astype(array.dtype)
        _fill_lists(board, result.tolist(), array.ndim)
        return
    array = _arrays.as_array(board if isinstance(board, np.ndarray) else _view_of(board))
    if 0 in array.strides:
        refuse_overlap(array.shape, array.strides, array.itemsize)
    if not array.flags.writeable:
        raise refusal("is read-only")
    cells = _cells_of(array, states)
    tell_autograd(board)
    result = work(cells)
    if result is not array and not np.may_share_memory(result, array):
        refuse_overlap(array.shape, array.strides, array.itemsize)
        array[...] = result.reshape(array.shape)


def tell_autograd(board: Any) -> None:
    """Tells PyTorch that a tensor is about to change.

    Otherwise PyTorch would compute gradients from the new cells of a tensor that it had saved. This
    is called before the change, so that a failure here leaves the board as it was.
    """
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(board, torch.Tensor):
        return
    if hasattr(torch.autograd.graph, "increment_version"):
        torch.autograd.graph.increment_version(board)
    elif not board.is_inference():
        board[..., :0] = 0  # Before PyTorch 2.1, a write to no cells has that effect.


def _cells_of(array: NDArray[Any], states: int) -> NDArray[Any]:
    if states > 2 and array.dtype == bool:
        raise refusal(f"holds bools, and the rule has {states} states")
    return _arrays.integers(array, states=states)


def refusal(obstacle: str) -> ValueError:
    return ValueError(f"cannot change the array in place: it {obstacle}; {_USE_EVOLVE}")


def refuse_overlap(shape: Sequence[int], strides: Sequence[int], itemsize: int) -> None:
    """Raises unless each stride is beyond the span of all smaller ones, as in any array's slice."""
    if 0 in shape:
        return
    reach = itemsize
    for stride, side in sorted(zip(map(abs, strides), shape, strict=True)):
        if side > 1 and stride == 0:
            raise refusal("is broadcast, so its cells share memory")
        if side > 1 and stride < reach:
            raise refusal("has strides that make its cells share memory")
        reach += stride * (side - 1)


def _view_of(tensor: Any) -> NDArray[Any]:
    if not hasattr(tensor, "__dlpack__"):
        raise TypeError(_WRONG_TYPE)
    first, array = _arrays.from_dlpack(tensor), _arrays.from_dlpack(tensor)
    # Before version 1, DLPack could not say whether memory may be written, so NumPy assumes that it
    # may not. Only the buffer protocol then tells a really immutable array, such as JAX's.
    if not array.flags.writeable and not _has_read_only_buffer(tensor):
        with contextlib.suppress(TypeError):
            array = _core.writable_view(tensor)
    # DLPack could not say that it gave a copy either. But two copies would not share memory.
    if array.size and (_must_copy(tensor) or not np.may_share_memory(first, array)):
        raise refusal("gives only copies of its cells")
    return array


def _must_copy(tensor: Any) -> bool:
    try:
        tensor.__dlpack__(max_version=(1, 0), copy=False)
    except (BufferError, ValueError):
        return True
    except TypeError:
        pass  # The tensor's library is older than those keywords.
    return False


def _has_read_only_buffer(tensor: Any) -> bool:
    try:
        return memoryview(tensor).readonly
    except TypeError:
        return False


def _check_lists(board: list[Any]) -> None:
    """Raises unless every row, and every board of a batch, is a separate list."""
    level = board
    while level:
        if not all(isinstance(item, list) for item in level):
            raise TypeError(_WRONG_TYPE)
        if len({id(item) for item in level}) < len(level):
            raise ValueError(
                "cannot change the board in place: some rows are the same list, as in "
                f"[[0] * n] * m; {_USE_EVOLVE}"
            )
        is_batch = level[0] and np.ndim(level[0][0]) > 0
        level = [row for item in level for row in item] if is_batch else []


def _fill_lists(target: list[Any], values: list[Any], depth: int) -> None:
    if depth == 1:
        target[:] = values
        return
    for inner, inner_values in zip(target, values, strict=True):
        _fill_lists(inner, inner_values, depth - 1)
