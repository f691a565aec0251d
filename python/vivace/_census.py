"""Searching random soups for objects."""

from dataclasses import dataclass
from operator import index
from typing import Any, NamedTuple, SupportsIndex

from . import _core
from ._rules import LIFE


class Search(NamedTuple):
    """The soups with the seeds from `seed` to `seed + soups - 1`, and the budget of each."""

    soups: int
    seed: int
    width: int
    height: int
    rule: str
    generations: int


class CensusObject(NamedTuple):
    """Objects of one kind, and the first soup that left one. The name may be empty."""

    apgcode: str
    name: str
    count: int  # type: ignore[assignment]  # As in ObjectCount.
    sample_seed: int


class LongLivedSoup(NamedTuple):
    """A soup, and the first generation at which it has settled."""

    seed: int
    settles_at: int


@dataclass(frozen=True, kw_only=True)
class Census:
    """What a search found. It depends only on `search`, never on threads or memory."""

    search: Search
    objects: tuple[CensusObject, ...]
    """Commonest first."""
    longest_lived: tuple[LongLivedSoup, ...]
    """The ten that settled last, longest first."""
    unresolved: tuple[int, ...]
    """The seeds of the soups that used up their budget or exploded, whose objects are left out."""


def census(
    soups: SupportsIndex = 1000,
    *,
    seed: SupportsIndex = 0,
    width: SupportsIndex = 16,
    height: SupportsIndex = 16,
    rule: str = LIFE,
    generations: SupportsIndex = 100_000,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Census:
    """Runs each soup on the infinite plane until it settles, and tallies the objects.

    Ctrl-C raises KeyboardInterrupt and keeps nothing, so run a long search in parts and `merge`.
    """
    if not isinstance(rule, str):
        raise TypeError(f"rule must be a str, not {type(rule).__name__}")
    search = (index(soups), index(seed), index(width), index(height), rule, index(generations))
    return _from_fields(_core.census(search, index(threads), index(memory_bytes)))


def merge(earlier: Census, later: Census) -> Census:
    """The census of both searches together.

    Raises ValueError unless `later` is the same kind of search and begins at the next seed.
    """
    return _from_fields(_core.merge(_to_fields(earlier), _to_fields(later)))


def _from_fields(fields: tuple[Any, ...]) -> Census:
    search, objects, longest_lived, unresolved = fields
    return Census(
        search=Search._make(search),
        objects=tuple(map(CensusObject._make, objects)),
        longest_lived=tuple(map(LongLivedSoup._make, longest_lived)),
        unresolved=tuple(unresolved),
    )


def _to_fields(found: Census) -> tuple[Any, ...]:
    if not isinstance(found, Census):
        raise TypeError(f"expected a Census, not {type(found).__name__}")
    return found.search, found.objects, found.longest_lived, found.unresolved
