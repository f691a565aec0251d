"""Life backwards, and the search for still lifes, oscillators and ships."""

import math
import os
from dataclasses import dataclass
from operator import index
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._batch import Counts, Rules, Stepping, flat_rules, is_sequence, stepping
from ._boards import BoardEdges
from ._options import DEAD, LIFE, DefaultInt, DefaultStr, refuse_rule_and_edges
from ._partial import Partial, to_partial
from ._pattern import Pattern, unwrap
from ._types import FilePath, require_text

SearchStatus: TypeAlias = Literal["found", "none", "unknown"]

_Result = TypeVar("_Result")

_NO_PERIOD = DefaultInt(1)
_ANY_SYMMETRY = DefaultStr("C1")


@dataclass(frozen=True, kw_only=True, eq=False)
class Reversal:
    """The result of `reverse`.

    The status "none" proves that there is no predecessor on the grid, or within `margin`.
    """

    status: SearchStatus
    pattern: Pattern | None
    """The predecessor, if the input was a Pattern."""
    board: NDArray[Any] | None = None
    """The predecessor, if the input was a board. It has the input's dtype."""
    population: int
    minimal: bool
    """Whether it is proved that no predecessor on the grid, or within `margin`, has fewer cells."""
    margin: int | None
    """The margin that was searched, or None if the whole grid was searched."""
    garden_of_eden: bool | None
    """After "none", whether the input has no parent whatever surrounds it. None means unknown."""
    reason: str
    """What cut the call short, if anything did: "time-limit", "memory" or "interrupted"."""
    errors: int | None = None
    """With `nearest=True`, the cells in which the result's future differs from the input."""

    def to_json(self) -> str:
        """The line that `vivace reverse --json` prints."""
        return _core.reversal_json(self, *_arguments_of(self))


class Contradiction(NamedTuple):
    """A cell of a partial pattern that cannot be as it is drawn. It may lie just outside."""

    x: int
    y: int
    generation: int


@dataclass(frozen=True, kw_only=True)
class Findings:
    """The result of `search`. The status "none" proves that there is no such pattern."""

    status: SearchStatus
    patterns: tuple[Pattern, ...]
    complete: bool
    """Whether it is proved that there are no others."""
    reason: str
    """What cut the call short, if anything did: "time-limit", "memory" or "interrupted"."""
    minimal: bool = False
    """Whether it is proved that no answer has fewer cells than the first pattern."""
    contradiction: Contradiction | None = None
    """After "none", if the known cells of a partial pattern alone show why."""
    size_excluded: str = ""
    """After "unknown", a smaller box that holds no answer, such as "6x6"."""
    cells_excluded: int | None = None
    """After "unknown", a partial pattern has no answer with up to this many cells."""
    widths_excluded: int | None = None
    """With a speed, the greatest width that holds no ship of the symmetry asked for."""
    partial: Pattern | None = None
    """With a speed and no ship, the longest front end of one that the search met."""

    def to_json(self) -> str:
        """The line that `vivace search --json` prints."""
        width, height = _arguments_of(self)
        return _core.findings_json(self, width, height, "_minimizes" in vars(self))


def _arguments_of(result: Reversal | Findings) -> Any:
    """The arguments of the call that a result's JSON needs. They are kept outside its fields."""
    if "_arguments" not in vars(result):
        raise ValueError("this result has no JSON: it was built by hand, or by an older release")
    return vars(result)["_arguments"]


def _return_or_raise(result: _Result, raised: BaseException | None) -> _Result:
    if raised is None:
        return result
    vars(raised)["result"] = result
    raise raised


def _reverse_boards(
    array: NDArray[Any],
    options: _core.ReverseOptions,
    how: Stepping,
    rule: Rules,
    arguments: tuple[bool, str],
) -> Any:
    how.check_shape(array)
    batch, shape = array.shape[:-2], array.shape[-2:]
    cells = np.ascontiguousarray(_arrays.checked(array)).reshape(math.prod(batch), *shape)
    each, raised = _core.reverse_boards(cells, options, how.lists)
    rules = flat_rules(rule)[0] if is_sequence(rule) else [rule] * len(each)
    results = np.empty(len(each), object)
    for number, reversal in enumerate(each):
        if reversal.board is not None:
            vars(reversal)["board"] = reversal.board.astype(array.dtype, copy=False)
        vars(reversal)["_arguments"] = (str(rules[number]), *arguments)
        results[number] = reversal
    return _return_or_raise(results.reshape(batch).tolist(), raised)


@overload
def reverse(
    board: Pattern,
    generations: SupportsIndex = 1,
    *,
    margin: SupportsIndex | None = None,
    minimize: bool = False,
    nearest: bool = False,
    time_limit: float | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Reversal: ...
@overload
def reverse(
    board: ArrayLike,
    generations: Counts = 1,
    *,
    rule: Rules = LIFE,
    edges: BoardEdges = "dead",
    minimize: bool = False,
    nearest: bool = False,
    time_limit: float | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Any: ...
def reverse(
    board: ArrayLike | Pattern,
    generations: Counts = 1,
    *,
    rule: Rules = LIFE,
    edges: BoardEdges = DEAD,
    margin: SupportsIndex | None = None,
    minimize: bool = False,
    nearest: bool = False,
    time_limit: float | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Any:
    """Finds a predecessor: a board or Pattern that `evolve` turns into this one.

    Returns a Reversal, or a list of them for a batch. `margin` is how far beyond a Pattern's bounds
    the predecessor may reach. With `minimize=True`, the search goes on to look for the predecessor
    with the fewest cells. In a batch, each board may have its own `generations` and `rule`, as in
    `step`.

    With `nearest=True` there is always a result. If no predecessor is found in time, it is the one
    whose future differs least from the input. The time limit is then 10 seconds by default.

    `time_limit` is in seconds, and each board of a batch gets that long. Ctrl-C raises a
    KeyboardInterrupt, whose attribute `result` holds the best answer so far.
    """
    how = stepping(generations, rule, edges, threads)
    options = _core.ReverseOptions(
        how.options,
        margin,
        bool(minimize),
        bool(nearest),
        memory_bytes,
        time_limit,
    )
    if not isinstance(board, Pattern):
        array = _arrays.as_array(board)
        height, width = array.shape[-2:]
        grid = f":{'T' if edges == 'wrap' else 'P'}{width},{height}" if width and height else ""
        return _reverse_boards(array, options, how, rule, (bool(minimize), grid))
    refuse_rule_and_edges(rule, edges)
    if how.shapes:
        raise TypeError("generations may be a sequence only for a batch, and this is a Pattern")
    reversal, raised = _core.reverse(unwrap(board), options)
    vars(reversal)["_arguments"] = (str(rule), bool(minimize), board.topology)
    return _return_or_raise(reversal, raised)


def search(
    width: SupportsIndex | Partial | None = None,
    height: SupportsIndex | None = None,
    *,
    period: SupportsIndex = _NO_PERIOD,
    dx: SupportsIndex = 0,
    dy: SupportsIndex = 0,
    speed: str | None = None,
    symmetry: str = _ANY_SYMMETRY,
    rule: str = LIFE,
    count: SupportsIndex = 1,
    max_cells: SupportsIndex | None = None,
    minimize: bool = False,
    checkpoint: FilePath | None = None,
    save_every: float | None = None,
    time_limit: float | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Findings:
    """Finds up to `count` still lifes, oscillators or spaceships that fit a box in every phase.

    Each has exactly this `period`, in which it moves `dx` cells east and `dy` cells south. It has
    at most `max_cells` cells. With `minimize=True`, the smallest come first.

    In place of the box's size, give a partial pattern to fill in: text of several lines, a file's
    name, or an array of 0, 1, `UNKNOWN` and `UNCHANGING`, with a first axis for the generations if
    there are several. Those need not repeat, unless you give a `period`.

    Or give a `speed` such as "2c/5", to find a ship of any length that heads north. All its phases
    fit in `width` columns, and without a width the search widens until it finds one. Its `symmetry`
    is "C1", "D2_+1", "D2_+2" or "gutter", and by default each is tried. The search goes on from the
    file `checkpoint` if that exists. It saves itself there at its end, and every `save_every`
    seconds, which is 60 by default.

    After `time_limit` seconds, the result holds the patterns found so far. Ctrl-C raises a
    KeyboardInterrupt, whose attribute `result` holds the patterns found so far.
    """
    symmetry = "" if symmetry is _ANY_SYMMETRY else symmetry
    require_text(symmetry=symmetry, rule=rule, speed="" if speed is None else speed)
    if index(period) < 1:
        raise ValueError("period must be 1 or more")
    partial = None
    size: tuple[Any, Any] = (width, height)
    if speed is not None:
        if speed == "":
            raise ValueError('speed must be a text such as "2c/5"')
        if width is not None and index(size[0]) < 1:
            raise ValueError("width must be 1 or more")
        size = (width or 0, height or 0)
    elif height is None and (width is None or isinstance(width, (int, np.integer))):
        raise TypeError("give a width and a height, a partial pattern, or a speed")
    elif height is None:
        partial = to_partial(size[0]) if rule is LIFE else to_partial(size[0]).with_rule(rule)
        size = (0, 0)
    exact_period = 0 if period is _NO_PERIOD else period
    options = _core.SearchOptions(
        *size,
        exact_period,
        dx,
        dy,
        symmetry,
        rule,
        count,
        max_cells,
        bool(minimize),
        threads,
        memory_bytes,
        speed or "",
        os.fsencode(checkpoint or ""),
        save_every,
    )
    findings, raised = _core.search(partial, options, time_limit)
    size = size if partial is None else (partial.width, partial.height)
    vars(findings)["_arguments"] = (index(size[0]), index(size[1]))
    if minimize:
        vars(findings)["_minimizes"] = True
    return _return_or_raise(findings, raised)
