"""Small values and aliases that several modules share."""

import os
from collections.abc import Iterable, Sequence
from operator import index
from pathlib import Path
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias

from . import _core

Edges: TypeAlias = Literal["dead", "wrap", "infinite"]
ReadAs: TypeAlias = Literal["board", "plaintext", "coordinates", "sized-coordinates"]
FilePath: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Region: TypeAlias = tuple[SupportsIndex, SupportsIndex, SupportsIndex, SupportsIndex]
Operation: TypeAlias = Literal["or", "and", "xor", "minus"]
Transform: TypeAlias = Literal[
    "identity",
    "rotate-90",
    "rotate-180",
    "rotate-270",
    "flip-x",
    "flip-y",
    "transpose",
    "anti-transpose",
]


class Bounds(NamedTuple):
    """A rectangle of cells, with (x, y) as its top-left cell."""

    x: int
    y: int
    width: int
    height: int


class Metadata(NamedTuple):
    """What people wrote about a pattern."""

    name: str = ""
    author: str = ""
    comments: Sequence[str] = ()


class Match(NamedTuple):
    """Where `find` saw a needle.

    Advance the needle by `phase` generations, and apply `transform`. The result is the matching
    cells, once the top-left corner of its bounds is moved to (x, y).
    """

    x: int
    y: int
    transform: Transform
    phase: int


class Matches(list[Match]):
    """The list that `Pattern.find` returns."""

    __slots__ = ()

    def to_json(self) -> str:
        """The line that `vivace find --json` prints."""
        return _core.matches_json(self)


def to_bounds(region: Region) -> Bounds:
    if region is None or len(region) != len(Bounds._fields):
        raise ValueError("a region is (x, y, width, height)")
    return Bounds(*map(index, region))


def folders(rules: FilePath | Iterable[FilePath]) -> list[bytes]:
    """The argument `rules`, which is one folder or several, as a list of paths."""
    paths = [rules] if isinstance(rules, str | bytes | os.PathLike) else list(rules)
    for path in paths:
        if not Path(os.fsdecode(path)).is_dir():
            raise NotADirectoryError(f"rules: {os.fsdecode(path)!r} is not a folder")
    return [os.fsencode(path) for path in paths]


def require_text(**arguments: object) -> None:
    """Raises TypeError for an argument that is not a string. `_core` would not name it."""
    for name, value in arguments.items():
        if not isinstance(value, str):
            raise TypeError(f"{name} must be a string, not {type(value).__name__}")


def require_callback(name: str, callback: object, argument_type: str) -> None:
    """Raises TypeError at once for what cannot be called, and not at the first checkpoint."""
    if callback is not None and not callable(callback):
        raise TypeError(f"{name} is a function that takes a {argument_type}, not {callback!r}")
