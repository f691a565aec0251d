"""Default arguments that a call can recognise, and the options of a step and of reading."""

from collections.abc import Iterable
from functools import lru_cache
from operator import index
from typing import Any, SupportsIndex

from . import _core
from ._types import FilePath, ReadAs, folders, require_text


class DefaultStr(str):
    """A default argument. Its type tells it from the same text that a caller gives on purpose."""

    __slots__ = ()


class DefaultInt(int):
    """Like DefaultStr, for a number."""


LIFE = DefaultStr("B3/S23")
DEAD: Any = DefaultStr("dead")


# Parsing a rule takes longer than stepping a small board.
@lru_cache(maxsize=64)
def _cached_step_options(
    generations: int, rule: str, edges: str, threads: int
) -> _core.StepOptions:
    return _core.StepOptions(generations, rule, edges, threads)


def step_options(
    generations: SupportsIndex, rule: str, edges: str, threads: SupportsIndex
) -> _core.StepOptions:
    if not (isinstance(rule, str) and isinstance(edges, str)):
        require_text(rule=rule, edges=edges)
    options = _cached_step_options(index(generations), rule, edges, index(threads))
    # A rule file is read again each time, since it may have been edited.
    if options.is_from_file and "\n" not in rule:
        return _core.StepOptions(generations, rule, edges, threads)
    return options


def load_options(
    rule: str | None = None,
    edges: str | None = None,
    alive: str | None = None,
    read_as: ReadAs | None = None,
    rules: FilePath | Iterable[FilePath] = (),
    memory_bytes: SupportsIndex = 0,
) -> _core.LoadOptions:
    require_text(rule=rule or "", edges=edges or "", alive=alive or "", read_as=read_as or "")
    return _core.LoadOptions(rule, edges, memory_bytes, alive, folders(rules), read_as)


def refuse_rule_and_edges(rule: object, edges: str) -> None:
    """For a call that was given a Pattern. Raises TypeError if it was given either of these too."""
    if rule is not LIFE or edges is not DEAD:
        raise TypeError("a Pattern has its own rule and edges: use with_rule or with_edges")
