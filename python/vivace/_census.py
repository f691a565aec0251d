"""Searching random soups for objects."""

import os
from dataclasses import dataclass
from operator import index
from typing import Any, NamedTuple, SupportsIndex

from . import _core
from ._pattern import Pattern, wrap
from ._rules import LIFE
from ._types import FilePath, require_text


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
    """What a search found. It depends on which soups were run, never on threads or memory."""

    search: Search
    objects: tuple[CensusObject, ...]
    """Commonest first."""
    longest_lived: tuple[LongLivedSoup, ...]
    """The ten that settled last, longest first."""
    unresolved: tuple[int, ...]
    """The seeds of the soups that neither settled nor grew regularly."""
    root: str = ""
    """If it is not empty, each soup is the `hashsoup` of this followed by its seed."""
    symmetry: str = "C1"
    samples: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """With a root: each apgcode, with the first ten soups that left one."""


def hashsoup(name: str, symmetry: str = "C1") -> Pattern:
    """The soup that apgsearch makes of a name, such as "k_test42"."""
    require_text(name=name, symmetry=symmetry)
    return wrap(_core.hashsoup(name, symmetry))


def census(
    soups: SupportsIndex = 1000,
    *,
    seed: SupportsIndex = 0,
    root: str = "",
    symmetry: str = "C1",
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
    require_text(rule=rule, root=root, symmetry=symmetry)
    search = (index(soups), index(seed), index(width), index(height), rule, index(generations))
    return _from_fields(
        _core.census((*search, root, symmetry), index(threads), index(memory_bytes))
    )


def merge(earlier: Census, later: Census) -> Census:
    """The census of both searches together.

    Raises ValueError unless `later` is the same kind of search and begins at the next seed.
    """
    return _from_fields(_core.merge(_to_fields(earlier), _to_fields(later)))


def haul(census: Census) -> str:
    """The census as the text of one of apgsearch's hauls. Raises ValueError without a root."""
    return _core.haul(_to_fields(census))


def save_haul(census: Census, path: FilePath) -> None:
    """Writes that text to a file. After any error an existing file is intact."""
    _core.save_haul(_to_fields(census), os.fsencode(path))


def _from_fields(fields: tuple[Any, ...]) -> Census:
    (*search, root, symmetry), objects, longest_lived, unresolved, samples = fields
    return Census(
        search=Search._make(search),
        objects=tuple(map(CensusObject._make, objects)),
        longest_lived=tuple(map(LongLivedSoup._make, longest_lived)),
        unresolved=tuple(unresolved),
        root=root,
        symmetry=symmetry,
        samples=tuple((apgcode, tuple(seeds)) for apgcode, seeds in samples),
    )


def _to_fields(found: Census) -> tuple[Any, ...]:
    if not isinstance(found, Census):
        raise TypeError(f"expected a Census, not {type(found).__name__}")
    search = (*found.search, found.root, found.symmetry)
    return search, found.objects, found.longest_lived, found.unresolved, found.samples
