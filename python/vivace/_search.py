"""Life backwards, and the search for still lifes, oscillators and ships."""

import math
from dataclasses import dataclass
from operator import index
from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._boards import BoardEdges
from ._pattern import Pattern, unwrap, wrap
from ._rules import DEAD, LIFE, refuse_world, step_options
from ._types import require_text

SearchStatus: TypeAlias = Literal["found", "none", "unknown"]

_Result = TypeVar("_Result")


@dataclass(frozen=True, kw_only=True, eq=False)
class Reversal:
    """What came before. The status "none" is a proof, for the grid or for `margin`."""

    status: SearchStatus
    pattern: Pattern | None
    """What was found for a Pattern."""
    board: NDArray[Any] | None
    """What was found for a board, in its dtype."""
    population: int
    minimal: bool
    """Whether it is proved that none on the grid, or within the margin, has fewer cells."""
    margin: int | None
    """The margin that was searched, unless the whole grid was."""
    garden_of_eden: bool | None
    """After "none": whether the input has no parent whatever surrounds it, if that was settled."""
    reason: str
    """What cut the call short, if anything did: "time-limit", "memory" or "interrupted"."""


@dataclass(frozen=True, kw_only=True)
class Findings:
    """What a search found. The status "none" is a proof, for its box."""

    status: SearchStatus
    patterns: tuple[Pattern, ...]
    complete: bool
    """Whether it is proved that the box holds no others."""
    reason: str


def _limits(
    time_limit: float | None, threads: SupportsIndex, memory_bytes: SupportsIndex
) -> tuple[float | None, int, int]:
    return None if time_limit is None else float(time_limit), index(threads), index(memory_bytes)


def _unless_raised(result: _Result, raised: BaseException | None) -> _Result:
    if raised is None:
        return result
    vars(raised)["result"] = result
    raise raised


def _reverse_boards(array: NDArray[Any], options: _core.ReverseOptions) -> Any:
    batch, shape = array.shape[:-2], array.shape[-2:]
    cells = np.ascontiguousarray(_arrays.checked(array)).reshape(math.prod(batch), *shape)
    each, raised = _core.reverse_boards(cells, options)
    results = np.empty(len(each), object)
    for number, fields in enumerate(each):
        if fields["board"] is not None:
            fields["board"] = fields["board"].astype(array.dtype, copy=False)
        results[number] = Reversal(**fields)
    return _unless_raised(results.reshape(batch).tolist(), raised)


@overload
def reverse(
    board: Pattern,
    generations: SupportsIndex = 1,
    *,
    margin: SupportsIndex | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Reversal: ...
@overload
def reverse(
    board: ArrayLike,
    generations: SupportsIndex = 1,
    *,
    rule: str = LIFE,
    edges: BoardEdges = "dead",
    minimize: bool = False,
    time_limit: float | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Any: ...
def reverse(
    board: ArrayLike | Pattern,
    generations: SupportsIndex = 1,
    *,
    rule: str = LIFE,
    edges: BoardEdges = DEAD,
    margin: SupportsIndex | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Any:
    """Finds what `evolve` turns into this board or Pattern. A batch gives a list of Reversals.

    `margin` is how far beyond a Pattern's bounds to look. `minimize` goes on to look for the fewest
    cells. `time_limit` is in seconds, for each board. Ctrl-C raises KeyboardInterrupt, whose
    `result` is the best so far.
    """
    options = _core.reverse_options(
        step_options(index(generations), rule, edges, 0),
        None if margin is None else index(margin),
        bool(minimize),
        _limits(time_limit, threads, memory_bytes),
    )
    if isinstance(board, list | tuple) and any(isinstance(each, Pattern) for each in board):
        raise TypeError("a batch holds boards: reverse each Pattern by itself")
    if not isinstance(board, Pattern):
        return _reverse_boards(_arrays.as_array(board), options)
    refuse_world(rule, edges)
    fields, raised = _core.reverse(unwrap(board), options)
    if fields["pattern"] is not None:
        fields["pattern"] = wrap(fields["pattern"])
    return _unless_raised(Reversal(**fields), raised)


def search(
    width: SupportsIndex,
    height: SupportsIndex,
    *,
    period: SupportsIndex = 1,
    dx: SupportsIndex = 0,
    dy: SupportsIndex = 0,
    symmetry: str = "C1",
    rule: str = LIFE,
    count: SupportsIndex = 1,
    time_limit: float | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Findings:
    """Finds up to `count` patterns of exactly this period and move that fit the box in each phase.

    `time_limit` is in seconds. Ctrl-C raises KeyboardInterrupt, whose `result` has those so far.
    """
    require_text(symmetry=symmetry, rule=rule)
    fields, raised = _core.search(
        index(width),
        index(height),
        index(period),
        index(dx),
        index(dy),
        symmetry,
        rule,
        index(count),
        _limits(time_limit, threads, memory_bytes),
    )
    fields["patterns"] = tuple(map(wrap, fields["patterns"]))
    return _unless_raised(Findings(**fields), raised)
