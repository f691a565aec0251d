"""What a pattern is, or what becomes of it."""

from dataclasses import dataclass
from operator import index
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias

from . import _core
from ._pattern import Pattern, unwrap
from ._types import Bounds

Kind: TypeAlias = Literal["still-life", "oscillator", "spaceship", "settles", "dies", "unresolved"]


class ObjectCount(NamedTuple):
    """Objects of one kind. The name is empty if Vivace knows none."""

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
    """Of a still life, oscillator or spaceship, or of the cycle that a bounded grid falls into."""
    dx: int
    dy: int
    """With `dx`, how far a spaceship moves in a period."""
    speed: str
    min_population: int
    max_population: int
    apgcode: str
    name: str
    settles_at: int
    """The first generation at which the pattern has settled or is gone."""
    population: int
    """At `settles_at`; if unresolved, at the last generation seen; otherwise at the first."""
    objects: tuple[ObjectCount, ...]
    """The separate objects, commonest first."""
    growth: tuple[PopulationSample, ...]
    """If unresolved: the population at intervals."""
    reason: str
    """If unresolved, what ended the run: "budget", "growth" or "memory"."""
    places: tuple[PlacedObject, ...] = ()
    """If asked for: where each object lies when `population` is counted, from the north."""


def analyze(
    pattern: Pattern,
    *,
    generations: SupportsIndex = 100_000,
    memory_bytes: SupportsIndex = 0,
    places: bool = False,
) -> Analysis:
    """Runs the pattern until it is understood, or "unresolved" after `generations`."""
    fields = _core.analyze(unwrap(pattern), index(generations), index(memory_bytes), bool(places))
    fields["places"] = tuple(
        PlacedObject(apgcode, name, Bounds(*sides)) for apgcode, name, *sides in fields["places"]
    )
    fields["objects"] = tuple(map(ObjectCount._make, fields["objects"]))
    fields["growth"] = tuple(map(PopulationSample._make, fields["growth"]))
    return Analysis(**fields)
