"""What a gun, puffer, oscillator or ship is, and its figures."""

from dataclasses import dataclass
from operator import index
from typing import Literal, NamedTuple, SupportsIndex

from . import _core
from ._analysis import Kind, ObjectCount, PlacedObject
from ._pattern import Pattern, unwrap


class RuleSpan(NamedTuple):
    """A pattern runs the same under these two isotropic rules, and under all that lie between."""

    least: str
    greatest: str


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a pattern is. Fields that do not apply are 0 or empty."""

    kind: Kind | Literal["gun", "puffer", "rake", "grows"]
    proved: bool
    """Whether the answer is proved to hold for ever. It is, except for "grows" and "unresolved"."""
    period: int
    """The period of the pattern, of a gun's or puffer's engine, or of what the pattern becomes."""
    dx: int
    dy: int
    speed: str
    emits: tuple[ObjectCount, ...]
    """What a gun, puffer or rake emits or leaves behind in each period."""
    output_period: int
    """The period of the output alone. For a pseudo-period gun it is shorter than `period`."""
    apgcode: str
    name: str
    min_population: int
    max_population: int
    mod: int
    """The fewest generations after which the pattern recurs in any orientation. If it is 0, then
    `heat`, both volatilities, `symmetry` and `rules` were not computed."""
    heat: float
    volatility: float
    strict_volatility: float
    symmetry: str
    rules: RuleSpan
    settles_at: int
    objects: tuple[ObjectCount, ...]
    order: str
    """An estimate of growth: "sublinear", "linear", "superlinear" or "quadratic"."""
    reason: str
    """Why the kind is "unresolved": "budget", "growth", "memory" or "time-limit". It is "period" if
    the pattern does not have the period that was given."""
    places: tuple[PlacedObject, ...] = ()
    """With `places=True`, where each of `objects` lies, northmost first."""

    _has_places = False

    def to_json(self) -> str:
        """The line that `vivace identify --json` prints."""
        return _core.identity_json(self, self._has_places)


def identify(
    pattern: Pattern,
    *,
    period: SupportsIndex | None = None,
    generations: SupportsIndex | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
    places: bool = False,
    time_limit: float | None = None,
) -> Identity:
    """Says what a pattern is. Unlike `analyze`, this also recognises guns, puffers and rakes.

    It looks for a period for up to `generations` generations, or `time_limit` seconds. If you give
    `period`, it only checks whether the whole pattern recurs after that many generations. With
    `places=True`, the result also says where each object lies.
    """
    if period is not None and index(period) < 1:
        raise ValueError("period must be 1 or more")
    identity = _core.identify(
        unwrap(pattern),
        0 if period is None else period,
        generations,
        threads,
        memory_bytes,
        bool(places),
        time_limit,
    )
    if places:
        vars(identity)["_has_places"] = True
    return identity
