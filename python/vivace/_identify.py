"""What a gun, puffer, oscillator or ship is, and its figures."""

from dataclasses import dataclass
from operator import index
from typing import Literal, NamedTuple, SupportsIndex

from . import _core
from ._analysis import Kind, ObjectCount
from ._pattern import Pattern, unwrap


class RuleSpan(NamedTuple):
    """The isotropic rules in which a pattern runs the same are these two, and all between them."""

    least: str
    greatest: str


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a pattern is. Fields that do not apply are 0 or empty."""

    kind: Kind | Literal["gun", "puffer", "rake", "grows"]
    proved: bool
    """Whether this holds for ever. It is true of every kind but "grows" and "unresolved"."""
    period: int
    """The true period: of the pattern, of its engine, or of what it settles into."""
    dx: int
    dy: int
    speed: str
    emits: tuple[ObjectCount, ...]
    """What an engine emits or leaves in each period."""
    output_period: int
    """The period of that output alone, which for a pseudo-period gun is shorter."""
    apgcode: str
    name: str
    min_population: int
    max_population: int
    mod: int
    """If this is 0, the figures down to `rules` were not worked out."""
    heat: float
    volatility: float
    strict_volatility: float
    symmetry: str
    rules: RuleSpan
    settles_at: int
    objects: tuple[ObjectCount, ...]
    order: str
    """If it grows, an estimate: "sublinear", "linear", "superlinear" or "quadratic"."""
    reason: str
    """If unresolved: "budget", "growth", "memory", or "period" if the one given is not its own."""


def identify(
    pattern: Pattern,
    *,
    period: SupportsIndex | None = None,
    generations: SupportsIndex | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Identity:
    """Watches the pattern for a period, for up to `generations`, and proves what it finds.

    With `period`, one jump checks only whether the whole pattern is back by then.
    """
    if period is not None and index(period) < 1:
        raise ValueError("period must be 1 or more")
    fields = _core.identify(
        unwrap(pattern),
        0 if period is None else index(period),
        None if generations is None else index(generations),
        index(threads),
        index(memory_bytes),
    )
    for key in "emits", "objects":
        fields[key] = tuple(map(ObjectCount._make, fields[key]))
    fields["rules"] = RuleSpan._make(fields["rules"])
    return Identity(**fields)
