"""The arguments `generations` and `rule`, which may have a value for each board of a batch."""

import re
from collections.abc import Sequence
from operator import index
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _core
from ._options import LIFE, step_options

Counts: TypeAlias = SupportsIndex | Sequence[Any] | NDArray[np.integer[Any]]
Rules: TypeAlias = str | Sequence[Any] | NDArray[np.str_]

_Shape: TypeAlias = tuple[int, ...]

_SEQUENCES = (list, tuple, range)
_NO_COUNTS = np.zeros(0, np.int64)
_NO_LISTS = _core.BoardLists(_NO_COUNTS, [])


class Stepping(NamedTuple):
    """How to step a board or a batch."""

    options: _core.StepOptions
    lists: _core.BoardLists
    states: int
    """The most that any of the rules has."""
    shapes: tuple[tuple[str, _Shape], ...] = ()
    """The arguments that are sequences, with their shapes."""

    def check_shape(self, boards: NDArray[Any]) -> None:
        for name, shape in self.shapes:
            if boards.ndim == 2:
                raise ValueError(
                    f"{name} may be a sequence only for a batch, and this is one board"
                )
            if shape != (batch := tuple(boards.shape[:-2])):
                raise ValueError(
                    f"{name} has the shape {shape}, but the batch has the shape {batch}"
                )


def is_sequence(value: object) -> bool:
    if isinstance(value, (int, str)):
        return False
    return isinstance(value, _SEQUENCES) or getattr(value, "ndim", 0) > 0


def one_count(generations: Any) -> int:
    """For a call whose boards must all run equally far."""
    if is_sequence(generations):
        raise TypeError("this call takes one number of generations for the whole batch")
    return index(generations)


def _place(board: int, shape: _Shape) -> int | _Shape:
    """How the caller would index the board that has this place in reading order."""
    return board if len(shape) == 1 else _arrays.place_of(board, shape)


def _counts(generations: Any) -> NDArray[np.int64]:
    try:
        if _arrays.is_on_gpu(generations):
            generations = generations.tolist()
        counts = np.asarray(generations)
        if counts.dtype.kind not in "iu":
            counts = np.asarray(np.frompyfunc(index, 1, 1)(np.asarray(generations, object)))
    except (TypeError, ValueError) as error:
        raise TypeError("generations must have one integer for each board") from error
    most = np.iinfo(np.int64).max
    if counts.size and not 0 <= counts.min() <= counts.max() <= most:
        board = next(board for board, count in enumerate(counts.flat) if not 0 <= count <= most)
        place = _place(board, counts.shape)
        raise ValueError(f"board {place}: generations must be from 0 to {most}")
    return np.ascontiguousarray(counts, np.int64)


def flat_rules(rules: Any) -> tuple[list[Any], _Shape]:
    """The rules in one list, and their shape."""
    if type(rules) is list and (not rules or isinstance(rules[0], str)):
        return rules, (len(rules),)
    array = rules if isinstance(rules, np.ndarray) else np.asarray(rules, object)
    return array.ravel().tolist(), array.shape


def stepping(generations: Any, rule: Any, edges: str, threads: SupportsIndex) -> Stepping:
    if not is_sequence(generations) and not is_sequence(rule):
        options = step_options(generations, rule, edges, threads)
        return Stepping(options, _NO_LISTS, options.states)
    counts = _NO_COUNTS
    rules: list[Any] = []
    shapes: list[tuple[str, _Shape]] = []
    if is_sequence(generations):
        counts, generations = _counts(generations), 0
        shapes.append(("generations", counts.shape))
    if is_sequence(rule):
        (rules, shape), rule = flat_rules(rule), LIFE
        shapes.append(("rule", shape))
    options = step_options(generations, rule, edges, threads)
    try:
        lists = _core.BoardLists(counts.ravel(), rules)
    except (TypeError, ValueError) as error:
        if any(map(is_sequence, rules)):
            raise ValueError("the lists in rule must be of equal length and depth") from None
        if found := re.match(r"board (\d+)(:.*)", str(error), re.DOTALL):
            error.args = (f"board {_place(int(found[1]), shapes[-1][1])}{found[2]}",)
        raise
    return Stepping(options, lists, max(options.states, lists.states), tuple(shapes))
