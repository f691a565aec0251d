"""Small values and aliases that several modules share."""

import os
from collections.abc import Iterable, Sequence
from operator import index
from pathlib import Path
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias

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

    That needle, `phase` generations on and then transformed, has its bounds' top-left at (x, y).
    """

    x: int
    y: int
    transform: Transform
    phase: int


def to_bounds(region: Region) -> Bounds:
    if region is None or len(region) != len(Bounds._fields):
        raise ValueError("a region is (x, y, width, height)")
    return Bounds(*map(index, region))


def folders(rules: FilePath | Iterable[FilePath]) -> list[bytes]:
    """The folders of `.rule` files, from one or several."""
    paths = [rules] if isinstance(rules, str | bytes | os.PathLike) else list(rules)
    for path in paths:
        if not Path(os.fsdecode(path)).is_dir():
            raise NotADirectoryError(f"rules: {os.fsdecode(path)!r} is not a folder")
    return [os.fsencode(path) for path in paths]


def require_text(**arguments: object) -> None:
    """Names an argument that is not a string, as the native module could not."""
    for name, value in arguments.items():
        if not isinstance(value, str):
            raise TypeError(f"{name} must be a string, not {type(value).__name__}")
