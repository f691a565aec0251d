"""Partial patterns, which `search` fills in."""

import os
from typing import Any, Final, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _core
from ._pattern import Pattern, unwrap

UNKNOWN: Final = -1
"""In a partial pattern's array, a cell that may be dead or alive."""
UNCHANGING: Final = -2
"""The same, for a cell that has one state in every generation."""

Partial: TypeAlias = str | os.PathLike[str] | ArrayLike


def _unmasked(cells: Any) -> Any:
    """Makes masked cells unknown, even inside lists, where NumPy would drop the masks."""
    if isinstance(cells, (list, tuple)):
        return [_unmasked(item) for item in cells]
    if np.ma.isMaskedArray(cells):
        return np.where(np.ma.getmaskarray(cells), UNKNOWN, cells.data.astype(float))
    return cells


def to_partial(partial: Any) -> _core.PartialPattern:
    """Takes text of several lines, a file's name, or an array of one or more generations."""
    if isinstance(partial, str) and "\n" in partial:
        return _core.parse_partial(partial)
    if isinstance(partial, (str, os.PathLike)):
        return _core.load_partial(os.fsencode(partial))
    array = _arrays.as_array(_unmasked(partial))
    if array.ndim > 3:
        raise ValueError(f"a partial pattern has 2 or 3 axes, but this has the shape {array.shape}")
    if array.dtype.kind not in "biuf" or not np.isin(array, (0, 1, UNKNOWN, UNCHANGING)).all():
        raise ValueError("each cell must be 0, 1, vivace.UNKNOWN or vivace.UNCHANGING")
    return _core.PartialPattern(np.array(array, np.int8, order="C", ndmin=3))


def rotor(oscillator: Pattern, *, margin: SupportsIndex | None = None) -> str:
    """Draws an oscillator's rotor, which is its cells that change, as text for `search`.

    Every other cell within `margin` of the rotor is unknown and unchanging. By default the margin
    is 4, or more if the oscillator needs more.
    """
    return _core.rotor(unwrap(oscillator), margin)
