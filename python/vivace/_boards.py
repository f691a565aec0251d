"""Life on the caller's own boards of zeros and ones.

The last two axes of an array are the board, and any before them a batch.
"""

from collections.abc import Iterable, Iterator, Set
from enum import IntEnum
from operator import index
from typing import Any, Literal, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core, _in_place
from ._pattern import Pattern, unwrap, wrap
from ._rules import DEAD, LIFE, refuse_world, step_options
from ._universe import Universe

BoardEdges: TypeAlias = Literal["dead", "wrap"]


class Transition(IntEnum):
    """What a step does to a cell. Bit 0 is the state before it, bit 1 the state after it."""

    STAYS_DEAD = 0
    DIES = 1
    BORN = 2
    SURVIVES = 3


def _stepped(cells: NDArray[Any], options: _core.StepOptions) -> NDArray[Any]:
    if cells.ndim > 3:
        return _arrays.batched(cells, lambda boards: _stepped(boards, options), options.states)
    _core.step(cells, options)
    return cells


def _evolved(array: NDArray[Any], options: _core.StepOptions) -> NDArray[Any]:
    """As integers, in new memory."""
    cells = _arrays.integers(array, states=options.states)
    is_shared = cells is array or np.may_share_memory(cells, array)
    return _stepped(cells.copy() if is_shared else cells, options).reshape(array.shape)


def _like(cells: NDArray[Any], array: NDArray[Any], states: int) -> NDArray[Any]:
    if array.dtype == bool:
        return cells.view(bool) if states == 2 else cells
    return cells.astype(array.dtype, copy=False)


def _two_state_options(rule: str, edges: str) -> _core.StepOptions:
    options = step_options(1, rule, edges, 0)
    if options.states > 2:
        raise ValueError(f"changes and transitions need two states, and {rule[:60]!r} has more")
    return options


def step(
    board: _in_place.Writable,
    generations: SupportsIndex = 1,
    *,
    rule: str = LIFE,
    edges: BoardEdges = "dead",
    threads: SupportsIndex = 0,
) -> None:
    """Advances a board or a batch in place: an array, a CPU tensor, or a list of lists.

    `edges` is "dead", or "wrap" for a torus. `threads=0` means all cores.

    Raises ValueError for a cell that is not a state of the rule, and for an array whose own memory
    cannot take the result. After any error, or Ctrl-C in a long run, every board is unchanged.
    """
    options = step_options(index(generations), rule, edges, index(threads))
    _in_place.edit(board, lambda cells: _stepped(cells, options), options.states)


@overload
def evolve(
    board: Pattern,
    generations: SupportsIndex = 1,
    *,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Pattern: ...
@overload
def evolve(
    board: ArrayLike,
    generations: SupportsIndex = 1,
    *,
    rule: str = LIFE,
    edges: BoardEdges = "dead",
    threads: SupportsIndex = 0,
) -> NDArray[Any]: ...
def evolve(
    board: ArrayLike | Pattern,
    generations: SupportsIndex = 1,
    *,
    rule: str = LIFE,
    edges: BoardEdges = DEAD,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> NDArray[Any] | Pattern:
    """As `step`, but returns a new array of the board's dtype. It takes any array of states.

    Bools give uint8 under a rule with more states. Given a Pattern, it returns a Pattern, under
    that one's own rule and grid.
    """
    if isinstance(board, Pattern):
        refuse_world(rule, edges)
        options = _core.universe_options("auto", index(threads), index(memory_bytes))
        return wrap(_core.evolve(unwrap(board), index(generations), options))
    if memory_bytes:
        raise TypeError("memory_bytes is for a Pattern; a board takes little more than its copy")
    array = _arrays.as_array(board)
    stepping = step_options(index(generations), rule, edges, index(threads))
    return _like(_evolved(array, stepping), array, stepping.states)


def trajectory(
    board: ArrayLike,
    generations: SupportsIndex,
    *,
    every: SupportsIndex = 1,
    rule: str = LIFE,
    edges: BoardEdges = "dead",
    threads: SupportsIndex = 0,
) -> NDArray[Any]:
    """Generations 0, `every`, twice that, and so on up to `generations`, along a new first axis."""
    if isinstance(board, Pattern):
        raise TypeError("a trajectory is of a board with edges, such as pattern.board(region)")
    stepping = step_options(index(generations), rule, edges, index(threads))
    options = _core.trajectory_options(stepping, index(every))
    array = _arrays.as_array(board)
    cells = _arrays.integers(array, states=stepping.states)
    frames = np.empty((options.frames(), *cells.shape), cells.dtype)
    _arrays.batched(
        cells, lambda boards: _core.trajectory(boards, frames, options), stepping.states
    )
    return _like(frames, array, stepping.states)


def populations(
    board: ArrayLike | Pattern,
    generations: SupportsIndex,
    *,
    every: SupportsIndex = 1,
    rule: str = LIFE,
    edges: BoardEdges = DEAD,
    threads: SupportsIndex = 0,
) -> NDArray[np.int64]:
    """The live cells of each board of that `trajectory`, which is never held.

    A Pattern runs under its own rule and grid.
    """
    stepping = step_options(index(generations), rule, edges, index(threads))
    options = _core.trajectory_options(stepping, index(every))
    if isinstance(board, Pattern):
        refuse_world(rule, edges)
        universe = Universe(board, threads=threads)
        counts = np.empty(options.frames(), np.int64)
        for frame in range(len(counts)):
            universe.advance(every if frame else 0)
            counts[frame] = universe.population
        return counts
    cells = _arrays.integers(_arrays.as_array(board), states=stepping.states)
    table = _arrays.batched(
        cells, lambda boards: _core.populations(boards, options), stepping.states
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

    It yields each row of the answer as soon as it is known, `generations` rows behind `rows`.
    """
    options = step_options(index(generations), rule, "dead", 1)
    return _streamed(iter(rows), _core.row_stream(options, index(memory_bytes)))


def _streamed(rows: Iterator[ArrayLike], stages: _core.RowStream) -> Iterator[NDArray[np.uint8]]:
    for number, row in enumerate(rows):
        cells = np.asarray(row)
        if cells.ndim != 1:
            raise ValueError(f"row {number} must be a line of cells, not of shape {cells.shape}")
        yield from stages.push(_arrays.integers(cells[None], number))
    yield from stages.finish()


def changes(board: ArrayLike, *, rule: str = LIFE, edges: BoardEdges = "dead") -> NDArray[np.int64]:
    """The cells that one step would flip, as an n x 2 array of (row, column) in reading order.

    In a batch, the board's index comes before those two.
    """
    array, options = _arrays.as_array(board), _two_state_options(rule, edges)
    if array.ndim > 2:
        return np.argwhere(_evolved(array, options) != array)
    return _core.changes(_arrays.integers(array), options).view(np.int64)


def apply_changes(
    board: _in_place.Writable, changes: ArrayLike | Iterable[tuple[int, ...]]
) -> None:
    """Flips the cells that `changes` lists, in place. If one is off the board, it flips none."""
    if isinstance(changes, tuple) and all(isinstance(axis, np.ndarray) for axis in changes):
        changes = np.transpose(changes)  # From np.nonzero, with an array for each axis.
    places = np.asarray(list(changes) if isinstance(changes, Set | Iterator) else changes)

    def flip(cells: NDArray[Any]) -> NDArray[Any]:
        # The boards of a batch, one under another.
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
    array, options = _arrays.as_array(board), _two_state_options(rule, edges)
    if array.ndim > 2:
        return np.asarray(2 * _evolved(array, options) + (array != 0), np.uint8)
    return _core.transitions(_arrays.integers(array), options)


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
