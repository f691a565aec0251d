"""The state that a Pattern's pickle holds. Every release reads that of every earlier one."""

from typing import Any

import numpy as np

from . import _core


def state_of(pattern: _core.Pattern) -> tuple[Any, ...]:
    """A file would lose the frame, and tidy the metadata, so those travel beside the text.

    That embeds any rule file.
    """
    text, _ = _core.to_string(pattern.with_metadata("", "", ()), _core.save_options("mc", 0))
    name, author, comments = pattern.metadata()
    return text, _frame_corners(pattern), (name, author, tuple(comments))


def from_state(state: tuple[Any, ...]) -> _core.Pattern:
    text, corners, metadata = state
    options = _core.load_options(None, None, 0, None, [], None)
    pattern, _ = _core.parse(text.encode(), options)
    if corners:
        # One cell under the pattern's own rule and background, as `combine` requires.
        dot = pattern.cropped((0, 0, 0, 0), 0).with_state(np.zeros((1, 2), np.int64), 1)
        dots = [
            dot.translated(x, y, 0) for x, y in corners if not pattern.board((x, y, 1, 1)).any()
        ]
        for dead in dots:
            pattern = _core.combine(pattern, dead, "or", 0)
        pattern = pattern.with_edges("infinite")
        for dead in dots:
            pattern = _core.combine(pattern, dead, "minus", 0)
    return pattern.with_metadata(*metadata)


def _frame_corners(pattern: _core.Pattern) -> list[tuple[int, int]]:
    """Two cells that span the frame, unless the grid or the live cells already do."""
    x, y, width, height = frame = pattern.frame()
    if pattern.topology() or frame == pattern.bounds() or width * height == 0:
        return []
    return [(x, y), (x + width - 1, y + height - 1)]
