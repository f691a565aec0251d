"""Searching random soups for objects."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from operator import index
from typing import Any, NamedTuple, SupportsIndex

from . import _core
from ._pattern import Pattern, wrap
from ._rules import LIFE
from ._types import FilePath, require_text
from ._universe import _seconds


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
    mirrored: bool = False
    """Whether its soups are the mirror images of `hashsoup`'s, as release 1.1.0's were under a rule
    that tells left from right. Such a census has no haul, and takes no more soups."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.root and "mirrored" not in state:  # Release 1.1.0 pickled it.
            soup = hashsoup(self.root, rule=self.search.rule)
            vars(self)["mirrored"] = soup != hashsoup(self.root).with_rule(soup.rule)


class CensusInterrupt(KeyboardInterrupt):
    """Ctrl-C during `census`. The attribute `census` has the soups done, to save or to resume."""

    def __init__(self, census: Census) -> None:
        super().__init__(census)
        self.census = census

    def __str__(self) -> str:
        return f"the {self.census.search.soups} soups done are in this exception's `census`"


class _DefaultInt(int):
    """A default that the caller did not give, so that the value in `resume` may replace it."""


class _DefaultStr(str):
    """The same for text."""

    __slots__ = ()


_SEED, _SIDE, _BUDGET = _DefaultInt(0), _DefaultInt(16), _DefaultInt(100_000)
_ROOT, _SYMMETRY, _RULE = _DefaultStr(""), _DefaultStr("C1"), _DefaultStr(LIFE)


def hashsoup(name: str, symmetry: str = "C1", rule: str = LIFE) -> Pattern:
    """The soup that apgsearch makes of a name, such as "k_test42", under a rule.

    apgsearch runs the mirror image of the soup that the name spells, so that image is given under
    a rule that tells left from right.
    """
    require_text(name=name, symmetry=symmetry, rule=rule)
    return wrap(_core.hashsoup(name, symmetry, rule))


def census(
    soups: SupportsIndex = 1000,
    *,
    seed: SupportsIndex = _SEED,
    root: str = _ROOT,
    symmetry: str = _SYMMETRY,
    width: SupportsIndex = _SIDE,
    height: SupportsIndex = _SIDE,
    rule: str = _RULE,
    generations: SupportsIndex = _BUDGET,
    resume: Census | None = None,
    time_limit: float | None = None,
    save_every: float | None = None,
    save: Callable[[Census], object] | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Census:
    """Runs each soup on the infinite plane until it settles, and tallies the objects.

    With `resume`, the search goes on from that census: `soups` counts its soups too, and the seed,
    root, symmetry, size, rule and budget are its own. After `time_limit` seconds the result has
    the soups done. `save` gets the census so far every `save_every` seconds, and after Ctrl-C;
    saving the result is up to the caller. Ctrl-C raises CensusInterrupt, a KeyboardInterrupt whose
    `census` has the soups done.
    """
    require_text(rule=rule, root=root, symmetry=symmetry)
    if save is not None and not callable(save):
        raise TypeError(f"save is a function that takes a Census, not {save!r}")
    earlier = None if resume is None else _to_fields(resume)
    given = (soups, seed, width, height, rule, generations, root, symmetry)
    search: list[Any] = [
        saved if isinstance(value, _DefaultInt | _DefaultStr) else value
        for value, saved in zip(given, earlier[0] if earlier else given, strict=True)
    ]
    fields, raised = _core.census(
        tuple(value if isinstance(value, str) else index(value) for value in search),
        index(threads),
        index(memory_bytes),
        earlier,
        _seconds("time_limit", time_limit),
        _seconds("save_every", save_every),
        None if save is None else lambda so_far: save(_from_fields(so_far)),
    )
    found = _from_fields(fields)
    if raised is None:
        return found
    if not isinstance(raised, KeyboardInterrupt):
        raise raised
    try:
        if save is not None:
            save(found)
    finally:
        raise CensusInterrupt(found)


def save_census(census: Census, path: FilePath) -> None:
    """Writes a census as the command's JSON. After any error an existing file is intact."""
    _core.save_census(_to_fields(census), os.fsencode(path))


def load_census(path: FilePath) -> Census:
    """Reads what `save_census` or the command saved. Raises ValueError for any other file."""
    return _from_fields(_core.load_census(os.fsencode(path)))


def merge(earlier: Census, later: Census) -> Census:
    """The census of both searches together.

    Raises ValueError unless `later` is the same kind of search and begins at the next seed.
    """
    return _from_fields(_core.merge(_to_fields(earlier), _to_fields(later)))


def haul(census: Census) -> str:
    """The census as the text of one of apgsearch's hauls.

    Raises ValueError unless apgsearch could have made it: from a root's seed 0, under one of its
    rules, and with no soup cut short by a budget below the default.
    """
    return _core.haul(_to_fields(census))


def save_haul(census: Census, path: FilePath) -> None:
    """Writes that text to a file. After any error an existing file is intact."""
    _core.save_haul(_to_fields(census), os.fsencode(path))


def _from_fields(fields: tuple[Any, ...]) -> Census:
    (*search, root, symmetry), objects, longest_lived, unresolved, samples, mirrored = fields
    return Census(
        search=Search._make(search),
        objects=tuple(map(CensusObject._make, objects)),
        longest_lived=tuple(map(LongLivedSoup._make, longest_lived)),
        unresolved=tuple(unresolved),
        root=root,
        symmetry=symmetry,
        samples=tuple((apgcode, tuple(seeds)) for apgcode, seeds in samples),
        mirrored=mirrored,
    )


def _to_fields(found: Census) -> tuple[Any, ...]:
    if not isinstance(found, Census):
        raise TypeError(f"expected a Census, not {type(found).__name__}")
    search = (*found.search, found.root, found.symmetry)
    return (
        search,
        found.objects,
        found.longest_lived,
        found.unresolved,
        found.samples,
        found.mirrored,
    )
