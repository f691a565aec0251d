"""Patterns to and from files and text."""

import os
from collections.abc import Iterable
from typing import SupportsIndex

from . import _core
from ._options import load_options
from ._pattern import Pattern, unwrap, wrap
from ._types import Edges, FilePath, Operation, ReadAs, require_text


def load(
    path: FilePath,
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    alive: str | None = None,
    read_as: ReadAs | None = None,
    rules: FilePath | Iterable[FilePath] = (),
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> Pattern:
    """Reads a pattern from a file, which may be gzipped. The format is recognised by its content.

    `rule` and `edges` replace the file's own. `alive` is the live symbol of a board in text; for a
    picture it is "dark" or "light". `read_as` chooses how to read a text that could be read in two
    ways. `rules` are the folders in which to look for `.rule` files.

    If anything in the file is changed or dropped on purpose, a UserWarning says so. A bad file
    raises a ValueError that names the file, the line and the cause. This may also raise OSError,
    MemoryError, or TimeoutError after `time_limit` seconds.
    """
    options = load_options(rule, edges, alive, read_as, rules, memory_bytes)
    return wrap(_core.load(os.fsencode(path), options, time_limit))


def parse(
    text: str | bytes,
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    alive: str | None = None,
    read_as: ReadAs | None = None,
    rules: FilePath | Iterable[FilePath] = (),
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> Pattern:
    """Like `load`, but takes the contents of a file, or an apgcode."""
    options = load_options(rule, edges, alive, read_as, rules, memory_bytes)
    require_text(text="" if isinstance(text, bytes) else text)
    data = text.encode() if isinstance(text, str) else text
    return wrap(_core.parse(data, options, time_limit))


def read_input(
    source: FilePath,
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    alive: str | None = None,
    read_as: ReadAs | None = None,
    rules: FilePath | Iterable[FilePath] = (),
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> Pattern:
    """Like `load`, but takes anything that the command takes as its INPUT.

    `source` may be a file's name, RLE such as "bo$2bo$3o!", a matrix such as "[[1,1,1]]", an
    apgcode, or a name that `builtin` knows. If a file of that name exists, the file is read.
    """
    options = load_options(rule, edges, alive, read_as, rules, memory_bytes)
    return wrap(_core.read_input(os.fsencode(source), options, time_limit))


def read_operand(
    source: FilePath,
    rule: str,
    *,
    rules: FilePath | Iterable[FilePath] = (),
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> Pattern:
    """Like `read_input`, for a needle or a replacement to use in a pattern whose rule is `rule`.

    The result has that rule, whatever rule the source names.
    """
    require_text(rule=rule)
    options = load_options(rules=rules, memory_bytes=memory_bytes)
    return wrap(_core.read_operand(os.fsencode(source), rule, options, time_limit))


def read_combined(
    sources: Iterable[FilePath],
    operation: Operation,
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    alive: str | None = None,
    read_as: ReadAs | None = None,
    rules: FilePath | Iterable[FilePath] = (),
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> Pattern:
    """Reads each source with `read_input`, and combines them from left to right.

    This is the command `vivace combine`. Each source keeps its own position. If `rule` or `edges`
    names a grid, that grid is put round the result only.
    """
    if isinstance(sources, str | bytes | os.PathLike):
        raise TypeError("sources must be a list of inputs, not a single one")
    require_text(operation=operation)
    options = load_options(rule, edges, alive, read_as, rules, memory_bytes)
    names = [os.fsencode(source) for source in sources]
    return wrap(_core.read_combined(names, operation, options, time_limit))


def save(
    pattern: Pattern,
    path: FilePath,
    *,
    format: str | None = None,
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> None:
    """Writes a pattern to a file. By default, the file's extension chooses the format.

    The file is gzipped if its name ends in ".gz". Raises TimeoutError after `time_limit` seconds.
    After any error, or Ctrl-C, an existing file is intact.
    """
    require_text(format=format or "")
    _core.save(unwrap(pattern), os.fsencode(path), format, memory_bytes, time_limit)


def to_string(
    pattern: Pattern,
    format: str = "rle",
    *,
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> str:
    """Like `save`, but returns the text."""
    require_text(format=format)
    return _core.to_string(unwrap(pattern), format, memory_bytes, time_limit)
