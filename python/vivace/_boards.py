"""Life on the caller's own board of zeros and ones."""

from collections.abc import Sequence
from enum import IntEnum
from operator import index
from typing import Any, Literal, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._pattern import Pattern, unwrap, wrap

BoardEdges: TypeAlias = Literal["dead", "wrap"]


class _Default(str):
    """A default value, which can be told from the same text given on purpose."""


LIFE = _Default("B3/S23")
_DEAD: Any = _Default("dead")


class Transition(IntEnum):
    """What a step does to a cell. Bit 0 is the state before it, bit 1 the state after it."""

    STAYS_DEAD = 0
    DIES = 1
    BORN = 2
    SURVIVES = 3


def step(
    board: NDArray[Any] | list[list[int]] | list[list[bool]],
    generations: SupportsIndex = 1,
    *,
    rule: str = LIFE,
    edges: BoardEdges = "dead",
    threads: SupportsIndex = 0,
) -> None:
    """Advances a board in place: a bool or integer array of any strides, or a list of lists.

    `edges` is "dead", or "wrap" for a torus. `threads=0` means all cores.

    Raises ValueError for a cell other than 0 or 1, and for an array whose own memory cannot take
    the result. After any error, or Ctrl-C in a long run, the board is unchanged.
    """
    if isinstance(board, np.ndarray):
        options = _core.step_options(index(generations), rule, edges, index(threads))
        _core.step(_arrays.writable(board), options)
        return
    _arrays.check_writable_rows(board)
    result = evolve(board, generations, rule=rule, edges=edges, threads=threads)
    rows: Sequence[list[Any]] = board
    for row, cells in zip(rows, result.tolist(), strict=True):
        row[:] = cells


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
    edges: BoardEdges = _DEAD,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> NDArray[Any] | Pattern:
    """As `step`, but returns a new array of the board's dtype. It takes any array of 0 and 1.

    Given a Pattern, it returns a Pattern, under that one's own rule and grid.
    """
    if isinstance(board, Pattern):
        if rule is not LIFE or edges is not _DEAD:
            raise TypeError("a Pattern has its own rule and edges: use with_rule or with_edges")
        options = _core.universe_options("auto", index(threads), index(memory_bytes))
        return wrap(_core.evolve(unwrap(board), index(generations), options))
    if memory_bytes:
        raise TypeError("memory_bytes is for a Pattern; a board takes little more than its copy")
    array = _arrays.as_array(board)
    cells = _arrays.readable(array).copy()
    step(cells, generations, rule=rule, edges=edges, threads=threads)
    return cells.astype(array.dtype, copy=False)


def changes(board: ArrayLike, *, rule: str = LIFE, edges: BoardEdges = "dead") -> NDArray[np.int64]:
    """The cells that one step would flip, as an n x 2 array of (row, column) in reading order."""
    options = _core.step_options(1, rule, edges, 0)
    return _core.changes(_arrays.readable(board), options).view(np.int64)


def transitions(
    board: ArrayLike, *, rule: str = LIFE, edges: BoardEdges = "dead"
) -> NDArray[np.uint8]:
    """What one step would do to each cell, as the values of `Transition`."""
    options = _core.step_options(1, rule, edges, 0)
    return _core.transitions(_arrays.readable(board), options)


def neighbor_counts(board: ArrayLike, *, edges: BoardEdges = "dead") -> NDArray[np.uint8]:
    """How many of each cell's eight neighbours are alive."""
    return _core.neighbor_counts(_arrays.readable(board), edges)
