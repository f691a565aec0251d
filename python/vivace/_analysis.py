"""What a pattern is, or what becomes of it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias

from . import _core
from ._pattern import Pattern, unwrap
from ._types import Bounds

Kind: TypeAlias = Literal["still-life", "oscillator", "spaceship", "settles", "dies", "unresolved"]


class ObjectCount(NamedTuple):
    """How many objects there are of one kind. `name` is empty if Vivace knows no name for them."""

    apgcode: str
    name: str
    count: int  # type: ignore[assignment]  # It hides tuple.count, to match C++ and the JSON.


class PlacedObject(NamedTuple):
    """One object, and the rectangle of its cells."""

    apgcode: str
    name: str
    bounds: Bounds


class PopulationSample(NamedTuple):
    """The population at one generation."""

    generation: int
    population: int


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """What was proved about a pattern. Fields that do not apply are 0 or empty."""

    kind: Kind
    period: int
    """The period of a still life, oscillator or spaceship, or of the final cycle on a grid."""
    dx: int
    dy: int
    """A spaceship moves `dx` cells east and `dy` cells south in each period."""
    speed: str
    min_population: int
    max_population: int
    apgcode: str
    name: str
    settles_at: int
    """The first generation at which the pattern has settled or is gone."""
    population: int
    """The population at `settles_at`, or at the last generation run if unresolved, or at first."""
    objects: tuple[ObjectCount, ...]
    """The separate objects, commonest first."""
    growth: tuple[PopulationSample, ...]
    """If the kind is "unresolved", the population at intervals during the run."""
    reason: str
    """Why the kind is "unresolved": "budget", "growth", "memory" or "time-limit"."""
    places: tuple[PlacedObject, ...] = ()
    """With `places=True`, where each object lies when `population` is counted, northmost first."""

    _has_places = False

    def to_json(self) -> str:
        """The line that `vivace analyze --json` prints."""
        return _core.analysis_json(self, self._has_places)


def analyze(
    pattern: Pattern,
    *,
    generations: SupportsIndex = 100_000,
    memory_bytes: SupportsIndex = 0,
    places: bool = False,
    time_limit: float | None = None,
) -> Analysis:
    """Runs the pattern until it repeats, dies, or settles into separate objects.

    The result's kind is "unresolved" if that has not happened after `generations` generations, or
    after `time_limit` seconds. With `places=True`, the result also says where each object lies.
    """
    analysis = _core.analyze(unwrap(pattern), generations, memory_bytes, bool(places), time_limit)
    if places:
        vars(analysis)["_has_places"] = True
    return analysis
