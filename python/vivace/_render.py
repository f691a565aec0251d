"""Patterns as pictures."""

import os
from operator import index
from typing import Literal, SupportsIndex, TypedDict, Unpack

from . import _core
from ._pattern import Pattern, unwrap
from ._types import FilePath, Region, to_bounds


class PictureOptions(TypedDict, total=False):
    """The keyword arguments of `to_png`, `save_png` and `save_gif`.

    region: the cells to show, as (x, y, width, height). By default the live cells with a margin.
    size: (width, height) in pixels. By default it is cut to the region.
    cell_pixels: the side of a cell. By default the largest that fits.
    theme: "dark", the default, or "light".
    grid_lines: whether to draw them where cells are large. True by default.
    changes: whether to colour each cell by what the next generation does to it.
    """

    region: Region | None
    size: tuple[SupportsIndex, SupportsIndex] | None
    cell_pixels: SupportsIndex | None
    theme: Literal["dark", "light"]
    grid_lines: bool
    changes: bool


def _optional_index(number: SupportsIndex | None) -> int | None:
    return None if number is None else index(number)


def _convert(options: PictureOptions) -> _core.PictureOptions:
    if unknown := options.keys() - PictureOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    region, size = options.get("region"), options.get("size")
    if size is not None and len(size) != 2:
        raise ValueError("a size is (width, height)")
    return _core.picture_options(
        None if region is None else to_bounds(region),
        None if size is None else (index(size[0]), index(size[1])),
        _optional_index(options.get("cell_pixels")),
        options.get("theme", "dark"),
        bool(options.get("grid_lines", True)),
        bool(options.get("changes", False)),
    )


def to_png(pattern: Pattern, **options: Unpack[PictureOptions]) -> bytes:
    """The bytes of a PNG file. `PictureOptions` lists the options."""
    return _core.to_png(unwrap(pattern), _convert(options))


def save_png(pattern: Pattern, path: FilePath, **options: Unpack[PictureOptions]) -> None:
    """As `to_png`, to a file. After any error an existing file is intact."""
    _core.save_png(unwrap(pattern), os.fsencode(path), _convert(options))


def save_gif(
    pattern: Pattern,
    path: FilePath,
    *,
    generations: SupportsIndex | None = None,
    every: SupportsIndex | None = None,
    frames_per_second: SupportsIndex = 10,
    **options: Unpack[PictureOptions],
) -> None:
    """Writes a looping GIF that covers `generations`, with `every` generations to a frame.

    By default a periodic pattern makes one seamless loop. After any error, or Ctrl-C, an existing
    file is intact.
    """
    _core.save_gif(
        unwrap(pattern),
        os.fsencode(path),
        _convert(options),
        _optional_index(generations),
        _optional_index(every),
        index(frames_per_second),
    )
