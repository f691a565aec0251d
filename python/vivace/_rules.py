"""Rules by their text, parsed once."""

from functools import lru_cache
from typing import Any

from . import _core
from ._types import require_text


class _Default(str):
    """A default value, which can be told from the same text given on purpose."""


LIFE = _Default("B3/S23")
DEAD: Any = _Default("dead")


# Parsing a rule would take longer than stepping a small board.
@lru_cache(maxsize=64)
def _remembered(generations: int, rule: str, edges: str, threads: int) -> _core.StepOptions:
    require_text(rule=rule, edges=edges)
    return _core.step_options(generations, rule, edges, threads)


def step_options(generations: int, rule: str, edges: str, threads: int) -> _core.StepOptions:
    """A rule file is read again each time, since it may have been edited."""
    options = _remembered(generations, rule, edges, threads)
    if options.is_from_file and "\n" not in rule:
        return _core.step_options(generations, rule, edges, threads)
    return options


def refuse_world(rule: str, edges: str) -> None:
    if rule is not LIFE or edges is not DEAD:
        raise TypeError("a Pattern has its own rule and edges: use with_rule or with_edges")
