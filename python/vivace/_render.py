"""Patterns, boards and trajectories as pictures."""

import base64
import html
import os
from dataclasses import dataclass, field
from operator import index
from pathlib import Path
from typing import Literal, SupportsIndex, TypedDict, Unpack

from numpy.typing import ArrayLike

from . import _arrays, _core
from ._boards import evolve
from ._options import LIFE, load_options
from ._pattern import Pattern, unwrap
from ._types import FilePath, Region, require_text, to_bounds

_PICTURE_SUFFIXES = [
    ".bmp",
    ".eps",
    ".gif",
    ".html",
    ".jpeg",
    ".jpg",
    ".mp4",
    ".pdf",
    ".png",
    ".svg",
    ".tif",
    ".tiff",
    ".webp",
]


class PictureOptions(TypedDict, total=False):
    """The keyword arguments of `show`, `to_png`, `save_png`, `save_gif` and `save_html`.

    region: the cells to show, as (x, y, width, height). By default a board is shown whole, and a
        Pattern's live cells are shown with a margin.
    size: (width, height) in pixels. By default the picture has the shape of the region.
    cell_pixels: the side of a cell in pixels. By default it is the largest that fits.
    theme: "dark", the default, or "light".
    grid_lines: whether to draw lines between cells that are large enough. It is True by default.
    changes: whether to colour each cell by what the next generation does to it.
    caption: text to put below the picture. It may hold {generation} and {population}.
    rule: the rule of a board or a trajectory. The rule gives each state its colour.
    time_limit: the seconds after which the call raises TimeoutError.
    """

    region: Region | None
    size: tuple[SupportsIndex, SupportsIndex] | None
    cell_pixels: SupportsIndex | None
    theme: Literal["dark", "light"]
    grid_lines: bool
    changes: bool
    caption: str | None
    rule: str
    time_limit: float | None


def _picture_options(options: PictureOptions) -> _core.PictureOptions:
    if unknown := options.keys() - PictureOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    region, size = options.get("region"), options.get("size")
    if size is not None and len(size) != 2:
        raise ValueError("a size is (width, height)")
    require_text(theme=options.get("theme", "dark"))
    return _core.PictureOptions(
        None if region is None else to_bounds(region),
        None if size is None else (size[0], size[1]),
        options.get("cell_pixels"),
        options.get("theme", "dark"),
        bool(options.get("grid_lines", True)),
        bool(options.get("changes", False)),
        str(options.get("caption") or ""),
    )


def _name_for(path: FilePath, suffix: str) -> bytes:
    given = Path(os.fsdecode(path)).suffix.lower()
    if given != suffix and given in _PICTURE_SUFFIXES:
        raise ValueError(f"this writes a {suffix} file, but the name ends in {given}")
    return os.fsencode(path)


def _one_frame(subject: Pattern | ArrayLike, options: PictureOptions) -> _core.Pattern:
    if isinstance(subject, Pattern):
        if "rule" in options:
            raise TypeError("a Pattern has its own rule: use with_rule")
        return unwrap(subject)
    rule = options.get("rule", LIFE)
    require_text(rule=rule)
    # A Pattern under a B0 rule would hold other cells than the board's.
    named = _core.with_options(_core.Pattern(), load_options(rule))
    return unwrap(Pattern(subject, rule=LIFE if named.has_b0() else rule).with_edges("dead"))


def _first_frame(subject: Pattern | ArrayLike, options: PictureOptions) -> _core.Pattern:
    """Like `_one_frame`, for a picture that must run the subject.

    A board under B0 is refused. It holds the true cells, but it would be run as a Pattern, whose
    cells are those that differ from the background.
    """
    frame = _one_frame(subject, options)
    if "rule" in options and evolve([[0]], rule=options["rule"]).any():
        raise ValueError("under a rule that fills empty space, draw the board's trajectory")
    return frame


def _still_frame(subject: Pattern | ArrayLike, options: PictureOptions) -> _core.Pattern:
    return (_first_frame if options.get("changes") else _one_frame)(subject, options)


def _is_trajectory(subject: Pattern | ArrayLike) -> bool:
    return not isinstance(subject, Pattern) and _arrays.as_array(subject).ndim > 2


def _animation(
    subject: Pattern | ArrayLike,
    generations: SupportsIndex | None,
    every: SupportsIndex | None,
    frames_per_second: SupportsIndex,
    options: PictureOptions,
) -> tuple[_core.Pattern | list[_core.Pattern], _core.AnimationOptions]:
    settings = _core.AnimationOptions(
        _picture_options(options), generations, every, frames_per_second
    )
    if isinstance(subject, Pattern) or not _is_trajectory(subject):
        return _first_frame(subject, options), settings
    frames = _arrays.as_array(subject)
    if frames.ndim > 3:
        raise ValueError(f"the shape {frames.shape} is a batch's trajectory: draw one, as [:, 0]")
    if generations is not None:
        raise TypeError("a trajectory has its own generations: slice it instead")
    step = index(every or 1)
    patterns = [
        _one_frame(frame, options).with_generation(number * step)
        for number, frame in enumerate(frames)
    ]
    return patterns, settings


def to_png(pattern: Pattern | ArrayLike, **options: Unpack[PictureOptions]) -> bytes:
    """The bytes of a PNG file of a pattern or a board. `PictureOptions` lists the options."""
    return _core.to_png(
        _still_frame(pattern, options), _picture_options(options), options.get("time_limit")
    )


def save_png(
    pattern: Pattern | ArrayLike, path: FilePath, **options: Unpack[PictureOptions]
) -> None:
    """Like `to_png`, but writes a file. After any error an existing file is intact."""
    name = _name_for(path, ".png")
    _core.save_png(
        _still_frame(pattern, options), name, _picture_options(options), options.get("time_limit")
    )


def save_gif(
    pattern: Pattern | ArrayLike,
    path: FilePath,
    *,
    generations: SupportsIndex | None = None,
    every: SupportsIndex | None = None,
    frames_per_second: SupportsIndex = 10,
    **options: Unpack[PictureOptions],
) -> None:
    """Writes a looping GIF of `generations` generations, which draws every `every`-th one.

    By default a periodic pattern makes one seamless loop. A board runs under `rule`, with dead
    edges. A trajectory is not run: each of its boards is one frame, and `every` only tells a
    caption how many generations apart they are. `PictureOptions` lists the other options.

    After any error, or Ctrl-C, an existing file is intact.
    """
    subject, settings = _animation(pattern, generations, every, frames_per_second, options)
    _core.save_gif(subject, _name_for(path, ".gif"), settings, options.get("time_limit"))


def save_html(
    pattern: Pattern | ArrayLike,
    path: FilePath,
    *,
    generations: SupportsIndex | None = None,
    every: SupportsIndex | None = None,
    frames_per_second: SupportsIndex = 10,
    **options: Unpack[PictureOptions],
) -> None:
    """Like `save_gif`, but writes a self-contained web page with a player."""
    subject, settings = _animation(pattern, generations, every, frames_per_second, options)
    _core.save_html(subject, _name_for(path, ".html"), settings, options.get("time_limit"))


@dataclass(frozen=True, slots=True)
class Picture:
    """A "png" or "gif" file, which a notebook displays."""

    format: str
    data: bytes = field(repr=False)
    caption: str = ""

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_html_(self) -> str:
        source = f"data:image/{self.format};base64,{base64.b64encode(self.data).decode()}"
        return f'<img src="{source}" alt="{html.escape(self.caption)}">'


def show(
    pattern: Pattern | ArrayLike,
    *,
    generations: SupportsIndex | None = None,
    every: SupportsIndex | None = None,
    frames_per_second: SupportsIndex = 10,
    **options: Unpack[PictureOptions],
) -> Picture:
    """A picture for a notebook to display. `PictureOptions` lists the options.

    It is an animation, as in `save_gif`, if `pattern` is a trajectory or if you give `generations`
    or `every`.
    """
    caption = str(options.get("caption") or "")
    if generations is None and every is None and not _is_trajectory(pattern):
        return Picture("png", to_png(pattern, **options), caption)
    subject, settings = _animation(pattern, generations, every, frames_per_second, options)
    return Picture("gif", _core.to_gif(subject, settings, options.get("time_limit")), caption)
