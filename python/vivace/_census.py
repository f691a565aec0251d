"""Searching random soups for objects."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, SupportsIndex

from . import _core
from ._options import LIFE, DefaultInt, DefaultStr
from ._pattern import Pattern, wrap
from ._types import FilePath, require_callback, require_text


class Search(NamedTuple):
    """Which soups were run. Their seeds are from `seed` to `seed + soups - 1`.

    Each soup was allowed `generations` generations in which to settle.
    """

    soups: int
    seed: int
    width: int
    height: int
    rule: str
    generations: int


class CensusObject(NamedTuple):
    """How many objects there are of one kind, and the seed of the first soup that left one."""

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
    """What a soup search found. It depends only on the soups, and never on threads or memory."""

    search: Search
    objects: tuple[CensusObject, ...]
    """Commonest first."""
    longest_lived: tuple[LongLivedSoup, ...]
    """The ten soups that took longest to settle, longest first."""
    unresolved: tuple[int, ...]
    """The seeds of the soups that neither settled nor grew regularly."""
    root: str = ""
    """If this is not empty, each soup is the `hashsoup` of the root followed by the soup's seed."""
    symmetry: str = "C1"
    samples: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """If there is a root, each apgcode with the seeds of the first ten soups that left it."""
    mirrored: bool = False
    """Whether the soups are the mirror images of those that `hashsoup` gives. Release 1.1.0 ran
    such soups under rules that tell left from right. Such a census has no haul, and cannot be
    resumed."""
    reason: str = field(default="", compare=False)
    """Why `census` did fewer soups than it was asked for: "time-limit" or "interrupted". The reason
    is not saved in the file, and `==` ignores it."""

    def to_json(self) -> str:
        """The line that `vivace census --json` prints, and that `save_census` saves."""
        return _core.census_json(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.root and "mirrored" not in state:  # Release 1.1.0 pickled it.
            soup = hashsoup(self.root, rule=self.search.rule)
            vars(self)["mirrored"] = soup != hashsoup(self.root).with_rule(soup.rule)


# The values in `resume` replace these defaults, but not the same values given on purpose.
_SEED, _SIDE, _BUDGET = DefaultInt(0), DefaultInt(16), DefaultInt(100_000)
_ROOT, _SYMMETRY = DefaultStr(""), DefaultStr("C1")


def hashsoup(name: str, symmetry: str = "C1", rule: str = LIFE) -> Pattern:
    """The soup that apgsearch makes from a name such as "k_test42".

    apgsearch runs the mirror image of the soup that the name spells. That matters only under a rule
    that tells left from right, and under such a rule this returns the mirror image too.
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
    rule: str = LIFE,
    generations: SupportsIndex = _BUDGET,
    resume: Census | None = None,
    time_limit: float | None = None,
    save_every: float | None = None,
    save: Callable[[Census], object] | None = None,
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> Census:
    """Runs each soup on the infinite plane until it settles, and tallies the objects.

    `resume` is an earlier census to continue. `soups` then counts the earlier soups too. The seed,
    root, symmetry, size, rule and generations default to those of the earlier census.

    After `time_limit` seconds, the result holds the soups done so far, and its `reason` is
    "time-limit". Ctrl-C raises a KeyboardInterrupt, whose attribute `result` holds those soups.

    The function `save` is called with the census so far every `save_every` seconds, and after
    Ctrl-C. It is not called with the final result, so save that yourself.
    """
    require_text(rule=rule, root=root, symmetry=symmetry)
    require_callback("save", save, "Census")
    given: list[Any] = [soups, seed, width, height, rule, generations, root, symmetry]
    if resume is not None:
        earlier = (*_checked(resume).search, resume.root, resume.symmetry)
        given = [
            saved if isinstance(value, DefaultInt | DefaultStr) else value
            for value, saved in zip(given, earlier, strict=True)
        ]
    *search, root, symmetry = given
    found, reason, raised = _core.census(
        Search(*search), root, symmetry, threads, memory_bytes, resume, time_limit, save_every, save
    )
    vars(found)["reason"] = reason
    if raised is None:
        return found
    if not isinstance(raised, KeyboardInterrupt):
        raise raised
    vars(raised)["result"] = found
    try:
        if save is not None:
            save(found)
    finally:
        raise raised


def save_census(census: Census, path: FilePath) -> None:
    """Writes a census as the command's JSON. After any error an existing file is intact."""
    _core.save_census(_checked(census), os.fsencode(path))


def load_census(path: FilePath) -> Census:
    """Reads what `save_census` or the command saved. Raises ValueError for any other file."""
    return _core.load_census(os.fsencode(path))


def merge(earlier: Census, later: Census) -> Census:
    """The census of both searches together.

    Raises ValueError unless `later` is the same kind of search and begins at the next seed.
    """
    return _core.merge(_checked(earlier), _checked(later))


def haul(census: Census) -> str:
    """The census as the text of one of apgsearch's hauls.

    Raises ValueError unless apgsearch could have made the same census. It must have a root, begin
    at seed 0, and use a rule that apgsearch runs. No soup may have been cut short by a value of
    `generations` below the default.
    """
    return _core.haul(_checked(census))


def save_haul(census: Census, path: FilePath) -> None:
    """Writes the text of `haul` to a file. After any error an existing file is intact."""
    _core.save_haul(_checked(census), os.fsencode(path))


def save_report(census: Census, path: FilePath) -> None:
    """Writes a web page that draws the finds. After any error an existing file is intact."""
    _core.save_report(_checked(census), os.fsencode(path))


def _checked(census: Census) -> Census:
    if not isinstance(census, Census):
        raise TypeError(f"expected a Census, not {type(census).__name__}")
    return census
