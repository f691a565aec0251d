"""Patterns to and from files and text."""

import os
import warnings
from collections.abc import Iterable
from operator import index
from typing import SupportsIndex, TypeVar

from . import _core
from ._pattern import Pattern, unwrap, wrap
from ._types import Edges, FilePath, ReadAs, folders, require_text

_Result = TypeVar("_Result")


def _warn(outcome: tuple[_Result, list[bytes]]) -> _Result:
    result, notices = outcome
    for notice in notices:
        warnings.warn(os.fsdecode(notice), stacklevel=3)
    return result


def load(
    path: FilePath,
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    alive: str | None = None,
    read_as: ReadAs | None = None,
    rules: FilePath | Iterable[FilePath] = (),
    memory_bytes: SupportsIndex = 0,
) -> Pattern:
    """Reads a file, gzipped or not, and recognises its format by content.

    `rule` and `edges` replace the file's own. `alive` names the live symbol of a text board, or for
    a picture is "dark" or "light". `read_as` settles a text that has two readings. `rules` are
    folders of `.rule` files.

    What is changed or dropped on purpose gives a UserWarning. Raises OSError, MemoryError, or
    ValueError naming the file, line and cause.
    """
    require_text(rule=rule or "", edges=edges or "", alive=alive or "", read_as=read_as or "")
    options = _core.load_options(rule, edges, index(memory_bytes), alive, folders(rules), read_as)
    return wrap(_warn(_core.load(os.fsencode(path), options)))


def parse(
    text: str | bytes,
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    alive: str | None = None,
    read_as: ReadAs | None = None,
    rules: FilePath | Iterable[FilePath] = (),
    memory_bytes: SupportsIndex = 0,
) -> Pattern:
    """As `load`, from a file's contents or an apgcode."""
    require_text(rule=rule or "", edges=edges or "", alive=alive or "", read_as=read_as or "")
    options = _core.load_options(rule, edges, index(memory_bytes), alive, folders(rules), read_as)
    require_text(text="" if isinstance(text, bytes) else text)
    return wrap(_warn(_core.parse(text.encode() if isinstance(text, str) else text, options)))


def save(
    pattern: Pattern, path: FilePath, *, format: str | None = None, memory_bytes: SupportsIndex = 0
) -> None:
    """Writes a file, in the format of its extension by default, gzipped if it ends in ".gz".

    After any error an existing file is intact.
    """
    require_text(format=format or "")
    options = _core.save_options(format, index(memory_bytes))
    _warn(_core.save(unwrap(pattern), os.fsencode(path), options))


def to_string(pattern: Pattern, format: str = "rle", *, memory_bytes: SupportsIndex = 0) -> str:
    """As `save`, to text."""
    require_text(format=format)
    return _warn(_core.to_string(unwrap(pattern), _core.save_options(format, index(memory_bytes))))
