"""The state that a Pattern's pickle holds. Every release reads that of every earlier one."""

from typing import Any

from . import _core


def state_of(pattern: _core.Pattern) -> tuple[Any, ...]:
    """The pattern as macrocell text, which embeds any rule file, and its frame and metadata.

    The frame and the metadata are kept apart, because the text would lose one and tidy the other.
    """
    text = _core.to_macrocell(pattern.with_metadata("", "", ()))
    name, author, comments = pattern.metadata()
    return text, _frame_corners(pattern), (name, author, tuple(comments))


def from_state(state: tuple[Any, ...]) -> _core.Pattern:
    text, corners, metadata = state
    pattern = _core.from_macrocell(text)
    if corners:
        (west, north), (east, south) = corners
        pattern = pattern.with_frame((west, north, east - west + 1, south - north + 1))
    return pattern.with_metadata(*metadata)


def _frame_corners(pattern: _core.Pattern) -> list[tuple[int, int]]:
    """The frame's top-left and bottom-right cells, unless the grid or the bounds give the frame."""
    x, y, width, height = frame = pattern.frame()
    if pattern.topology() or frame == pattern.bounds() or width * height == 0:
        return []
    return [(x, y), (x + width - 1, y + height - 1)]
