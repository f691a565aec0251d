"""Life on the caller's own boards of zeros and ones.

The last two axes of an array are a board's rows and columns. Any earlier axes make it a batch.
`step`, `evolve`, `trajectory` and `populations` also take an array on an NVIDIA GPU, from PyTorch,
CuPy or JAX. They work on that GPU, and return an array of the same library there.
"""

from collections.abc import Iterable, Iterator, Set
from enum import IntEnum
from typing import Any, Literal, SupportsIndex, TypeAlias, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core, _gpu, _in_place
from ._batch import Counts, Rules, Stepping, one_count, stepping
from ._options import DEAD, LIFE, refuse_rule_and_edges, step_options
from ._pattern import Pattern, unwrap
from ._types import require_text

BoardEdges: TypeAlias = Literal["dead", "wrap"]


class Transition(IntEnum):
    """What a step does to a cell. Bit 0 is the state before it, bit 1 the state after it."""

    STAYS_DEAD = 0
    DIES = 1
    BORN = 2
    SURVIVES = 3


def _stepped(cells: NDArray[Any], how: Stepping, time_limit: float | None) -> NDArray[Any]:
    how.check_shape(cells)
    if cells.ndim > 3:
        merged = how._replace(shapes=())
        return _arrays.batched(
            cells, lambda boards: _stepped(boards, merged, time_limit), how.states
        )
    _core.step(cells, how.options, how.lists, time_limit)
    return cells


def _evolved(array: NDArray[Any], how: Stepping, time_limit: float | None = None) -> NDArray[Any]:
    """The later generation, as a new array of integers."""
    cells = _arrays.integers(array, states=how.states)
    is_shared = cells is array or np.may_share_memory(cells, array)
    return _stepped(cells.copy() if is_shared else cells, how, time_limit).reshape(array.shape)


def _with_dtype_of(cells: NDArray[Any], array: NDArray[Any], states: int) -> NDArray[Any]:
    if array.dtype == bool:
        return cells.view(bool) if states == 2 else cells
    return cells.astype(array.dtype, copy=False)


def _two_state_stepping(rule: str, edges: str) -> Stepping:
    require_text(rule=rule)
    how = stepping(1, rule, edges, 0)
    if how.states > 2:
        raise ValueError(f"changes and transitions need two states, and {rule[:60]!r} has more")
    return how


def step(
    board: _in_place.Writable,
    generations: Counts = 1,
    *,
    rule: Rules = LIFE,
    edges: BoardEdges = "dead",
    threads: SupportsIndex = 0,
    time_limit: float | None = None,
) -> None:
    """Advances a board or a batch in place. It may be an array, a tensor, or a list of lists.

    `edges` is "dead", or "wrap" for a torus. `threads=0` means all cores. For a batch,
    `generations` and `rule` may each be a sequence of its shape, which gives each board its own.

    Raises ValueError if a cell is not a state of the rule, or if the array cannot be changed in
    place. Raises TimeoutError after `time_limit` seconds. After any error, and after Ctrl-C in a
    long run, every board is unchanged.
    """
    how = stepping(generations, rule, edges, threads)
    if _arrays.is_on_gpu(board):
        _gpu.step(board, how, time_limit)
    else:
        _in_place.edit(board, lambda cells: _stepped(cells, how, time_limit), how.states)


@overload
def evolve(
    board: Pattern,
    generations: SupportsIndex = 1,
    *,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> Pattern: ...
@overload
def evolve(
    board: ArrayLike,
    generations: Counts = 1,
    *,
    rule: Rules = LIFE,
    edges: BoardEdges = "dead",
    threads: SupportsIndex = 0,
    time_limit: float | None = None,
) -> NDArray[Any]: ...
def evolve(
    board: ArrayLike | Pattern,
    generations: Any = 1,
    *,
    rule: Rules = LIFE,
    edges: BoardEdges = DEAD,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> NDArray[Any] | Pattern:
    """Like `step`, but leaves the board as it is and returns a new array of the same dtype.

    A board of bools gives uint8 if the rule has more than two states. If `board` is a Pattern, this
    is the same as `Pattern.evolve`.
    """
    if isinstance(board, Pattern):
        refuse_rule_and_edges(rule, edges)
        return board.evolve(
            generations, threads=threads, memory_bytes=memory_bytes, time_limit=time_limit
        )
    if memory_bytes:
        raise TypeError("memory_bytes is for a Pattern; a board takes little more than its copy")
    how = stepping(generations, rule, edges, threads)
    if _arrays.is_on_gpu(board):
        return cast("NDArray[Any]", _gpu.evolve(board, how, time_limit))
    array = _arrays.as_array(board)
    return _with_dtype_of(_evolved(array, how, time_limit), array, how.states)


def trajectory(
    board: ArrayLike,
    generations: SupportsIndex,
    *,
    every: SupportsIndex = 1,
    rule: Rules = LIFE,
    edges: BoardEdges = "dead",
    threads: SupportsIndex = 0,
    time_limit: float | None = None,
) -> NDArray[Any]:
    """The board at generation 0, `every`, twice `every`, and so on up to `generations`.

    Those generations lie along a new first axis. The other arguments are those of `step`.
    """
    if isinstance(board, Pattern):
        raise TypeError("a trajectory is of a board with edges, such as pattern.board(region)")
    how = stepping(one_count(generations), rule, edges, threads)
    options = _core.TrajectoryOptions(how.options, every)
    if _arrays.is_on_gpu(board):
        return cast("NDArray[Any]", _gpu.trajectory(board, how, options, time_limit))
    array = _arrays.as_array(board)
    cells = _arrays.integers(array, states=how.states)
    how.check_shape(cells)
    frames = np.empty((options.frames(), *cells.shape), cells.dtype)
    _arrays.batched(
        cells,
        lambda boards: _core.trajectory(boards, frames, options, how.lists, time_limit),
        how.states,
    )
    return _with_dtype_of(frames, array, how.states)


def populations(
    board: ArrayLike | Pattern,
    generations: SupportsIndex,
    *,
    every: SupportsIndex = 1,
    rule: Rules = LIFE,
    edges: BoardEdges = DEAD,
    threads: SupportsIndex = 0,
    time_limit: float | None = None,
) -> NDArray[np.int64]:
    """The number of live cells in each board that `trajectory` would return.

    The boards themselves are not kept. A Pattern runs under its own rule and grid.
    """
    how = stepping(one_count(generations), rule, edges, threads)
    options = _core.TrajectoryOptions(how.options, every)
    if isinstance(board, Pattern):
        refuse_rule_and_edges(rule, edges)
        return _core.pattern_populations(unwrap(board), options, time_limit).view(np.int64)[:, 0]
    if _arrays.is_on_gpu(board):
        return cast("NDArray[Any]", _gpu.populations(board, how, options, time_limit))
    cells = _arrays.integers(_arrays.as_array(board), states=how.states)
    how.check_shape(cells)
    table = _arrays.batched(
        cells, lambda boards: _core.populations(boards, options, how.lists, time_limit), how.states
    )
    return table.view(np.int64).reshape(len(table), *cells.shape[:-2])


def stream(
    rows: Iterable[ArrayLike],
    generations: SupportsIndex = 1,
    *,
    rule: str = LIFE,
    memory_bytes: SupportsIndex = 0,
) -> Iterator[NDArray[np.uint8]]:
    """Steps a board of any height, even an endless one, with dead edges.

    It yields each row of the answer as soon as that row is known. So the answer lags behind `rows`
    by `generations` rows.
    """
    options = step_options(generations, rule, "dead", 1)
    return _streamed(iter(rows), _core.RowStream(options, memory_bytes))


def _streamed(rows: Iterator[ArrayLike], stages: _core.RowStream) -> Iterator[NDArray[np.uint8]]:
    for number, row in enumerate(rows):
        cells = np.asarray(row)
        if cells.ndim != 1:
            raise ValueError(f"row {number} must be a line of cells, not of shape {cells.shape}")
        yield from stages.push(_arrays.integers(cells[None], number))
    yield from stages.finish()


def changes(board: ArrayLike, *, rule: str = LIFE, edges: BoardEdges = "dead") -> NDArray[np.int64]:
    """The cells that one step would flip, as an n x 2 array of (row, column) in reading order.

    For a batch, each entry begins with the index of the board.
    """
    array, how = _arrays.as_array(board), _two_state_stepping(rule, edges)
    if array.ndim > 2:
        return np.argwhere(_evolved(array, how) != array)
    return _core.changes(_arrays.integers(array), how.options).view(np.int64)


def apply_changes(
    board: _in_place.Writable, changes: ArrayLike | Iterable[tuple[int, ...]]
) -> None:
    """Flips the listed cells in place. If any of them is off the board, no cell is flipped."""
    _arrays.refuse_patterns(changes)
    if isinstance(changes, tuple) and all(isinstance(axis, np.ndarray) for axis in changes):
        changes = np.transpose(changes)  # From np.nonzero, with an array for each axis.
    places = np.asarray(list(changes) if isinstance(changes, Set | Iterator) else changes)

    def flip(cells: NDArray[Any]) -> NDArray[Any]:
        # The boards of a batch are stacked into one tall board.
        stacked = cells.reshape(int(np.prod(cells.shape[:-1])), cells.shape[-1])
        _core.apply_changes(stacked, _stacked_places(places, cells.shape))
        return stacked

    _in_place.edit(board, flip)


def _stacked_places(places: NDArray[Any], shape: tuple[int, ...]) -> NDArray[np.uint64]:
    if places.shape in ((0,), (0, len(shape))):
        return np.zeros((0, 2), np.uint64)
    if places.shape[1:] != (len(shape),) or places.dtype.kind not in "iu":
        raise ValueError(f"changes are an n x {len(shape)} array of integers, as from changes()")
    outside = ((places < 0) | (places >= shape)).any(axis=1)
    if outside.any():
        raise ValueError(f"{places[outside.argmax()].tolist()} is off a board of shape {shape}")
    *rest, columns = places.astype(np.intp).T
    return np.column_stack((np.ravel_multi_index(rest, shape[:-1]), columns)).astype(np.uint64)


def transitions(
    board: ArrayLike, *, rule: str = LIFE, edges: BoardEdges = "dead"
) -> NDArray[np.uint8]:
    """What one step would do to each cell, as the values of `Transition`."""
    array, how = _arrays.as_array(board), _two_state_stepping(rule, edges)
    if array.ndim > 2:
        return np.asarray(2 * _evolved(array, how) + (array != 0), np.uint8)
    return _core.transitions(_arrays.integers(array), how.options)


def neighbor_counts(board: ArrayLike, *, edges: BoardEdges = "dead") -> NDArray[np.uint8]:
    """How many of each cell's eight neighbours are alive."""
    cells = _arrays.integers(_arrays.as_array(board))
    if cells.ndim == 2:
        return _core.neighbor_counts(cells, edges)
    populations(cells, 0, edges=edges)  # Names a bad cell by its place in the batch.
    counts = np.empty(cells.shape, np.uint8)
    for place in np.ndindex(cells.shape[:-2]):
        counts[place] = _core.neighbor_counts(cells[place], edges)
    return counts
