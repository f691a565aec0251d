"""Boards that lie in an NVIDIA GPU's memory, as arrays of PyTorch, CuPy or JAX.

DLPack shares an array's memory. But it cannot make an array, nor name the caller's stream, so each
library is asked for those in its own way.
"""

import contextlib
import ctypes
import functools
import importlib.util
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from . import _arrays, _core, _in_place
from ._batch import Stepping

# DLPack's number for CUDA's default stream, which the libraries themselves call 0.
_DEFAULT_STREAM = 1


class _Library(NamedTuple):
    """What an array's own library provides, on the array's device."""

    empty: Callable[..., Any]
    zeros: Callable[..., Any]
    count_type: Any
    stream: int | None
    """None if the library keeps its streams to itself."""


@contextlib.contextmanager
def _library_of(board: Any, how: Stepping) -> Iterator[_Library]:
    _check(board, how)
    torch, cupy = sys.modules.get("torch"), sys.modules.get("cupy")
    load_nvrtc()
    if torch and isinstance(board, torch.Tensor):
        with torch.cuda.device(board.device):
            stream = torch.cuda.current_stream().cuda_stream
            yield _Library(board.new_empty, board.new_zeros, torch.int64, stream)
    elif cupy and isinstance(board, cupy.ndarray):
        with board.device:
            yield _Library(cupy.empty, cupy.zeros, cupy.int64, cupy.cuda.get_current_stream().ptr)
    elif hasattr(board, "__array_namespace__"):
        # JAX has 64-bit integers only if it is told to, and `int` is the widest that it has.
        zeros = functools.partial(board.__array_namespace__().zeros, device=board.device)
        yield _Library(zeros, zeros, int, None)
    else:
        raise TypeError(
            f"an array on a GPU must be of PyTorch, CuPy or JAX, not {type(board).__name__}"
        )


@functools.cache
def load_nvrtc() -> None:
    """Loads any NVRTC that pip has installed, since the system's loader does not look there."""
    spec = importlib.util.find_spec("nvidia")
    for folder in (spec and spec.submodule_search_locations) or ():
        for name in ("libnvrtc-builtins.so.*", "libnvrtc.so.*"):
            for path in Path(folder).glob(f"*/lib/{name}"):
                ctypes.CDLL(str(path))


def _exported(array: Any, stream: int) -> Any:
    try:
        return array.__dlpack__(stream=stream)
    except (BufferError, RuntimeError) as error:
        raise ValueError(f"the array cannot share its memory: {error}") from error


def _job(board: Any, result: Any, library: _Library) -> _core.DeviceJob:
    stream = library.stream or _DEFAULT_STREAM
    return _core.DeviceJob(
        _exported(board, stream), _exported(result, stream), stream, library.stream is None
    )


def _check(board: Any, how: Stepping) -> None:
    _arrays.check_axes(board, board)
    how.check_shape(board)
    if how.states > 2:
        raise ValueError(
            f"a board on a GPU has two states, and the rule has {how.states}: "
            "copy the board to the host"
        )


def _refuse_bad_cell(board: Any, number: int | None) -> None:
    if number is not None:
        place = _arrays.place_of(number, board.shape)
        raise _arrays.bad_cell(place, board[place].item())


def step(board: Any, how: Stepping, time_limit: float | None) -> None:
    with _library_of(board, how) as library:
        if library.stream is None:
            raise _in_place.refusal("is read-only")
        job = _job(board, board, library)
        _in_place.refuse_overlap(board.shape, job.strides, 1)
        _in_place.tell_autograd(board)
        _refuse_bad_cell(board, job.evolve(how.options, how.lists, time_limit))


def evolve(board: Any, how: Stepping, time_limit: float | None) -> Any:
    with _library_of(board, how) as library:
        result = library.empty(board.shape, dtype=board.dtype)
        job = _job(board, result, library)
        _refuse_bad_cell(board, job.evolve(how.options, how.lists, time_limit))
        return result


def trajectory(
    board: Any, how: Stepping, options: _core.TrajectoryOptions, time_limit: float | None
) -> Any:
    with _library_of(board, how) as library:
        frames = library.empty((options.frames(), *board.shape), dtype=board.dtype)
        job = _job(board, frames, library)
        _refuse_bad_cell(board, job.trajectory(options, how.lists, time_limit))
        return frames


def populations(
    board: Any, how: Stepping, options: _core.TrajectoryOptions, time_limit: float | None
) -> Any:
    with _library_of(board, how) as library:
        counts = library.zeros((options.frames(), *board.shape[:-2]), dtype=library.count_type)
        job = _job(board, counts, library)
        _refuse_bad_cell(board, job.populations(options, how.lists, time_limit))
        return counts
