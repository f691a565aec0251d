"""An exact and fast engine for Conway's Game of Life.

`step` and `evolve` advance a NumPy array, a batch of them or a list of lists. A `Pattern` holds
cells of any extent, to move, turn, combine and search, and a `Universe` runs one for any number of
generations.

Bad input raises ValueError, a failed read or write OSError, and a job past a limit MemoryError.
"""

from . import _core
from ._analysis import Analysis, ObjectCount, PlacedObject, PopulationSample, analyze
from ._boards import (
    Transition,
    apply_changes,
    changes,
    evolve,
    neighbor_counts,
    populations,
    step,
    stream,
    trajectory,
    transitions,
)
from ._census import (
    Census,
    CensusInterrupt,
    CensusObject,
    LongLivedSoup,
    Search,
    census,
    hashsoup,
    haul,
    load_census,
    merge,
    save_census,
    save_haul,
)
from ._identify import Identity, RuleSpan, identify
from ._io import load, parse, save, to_string
from ._pattern import Pattern, builtin, builtin_names, combine
from ._render import Picture, PictureOptions, save_gif, save_html, save_png, show, to_png
from ._search import Findings, Reversal, reverse, search
from ._types import Bounds, Match, Metadata
from ._universe import RunResult, Universe, run
from ._view import View, view

__all__ = [
    "Analysis",
    "Bounds",
    "Census",
    "CensusInterrupt",
    "CensusObject",
    "Findings",
    "Identity",
    "LongLivedSoup",
    "Match",
    "Metadata",
    "ObjectCount",
    "Pattern",
    "Picture",
    "PictureOptions",
    "PlacedObject",
    "PopulationSample",
    "Reversal",
    "RuleSpan",
    "RunResult",
    "Search",
    "Transition",
    "Universe",
    "View",
    "analyze",
    "apply_changes",
    "builtin",
    "builtin_names",
    "census",
    "changes",
    "combine",
    "evolve",
    "hashsoup",
    "haul",
    "identify",
    "load",
    "load_census",
    "merge",
    "neighbor_counts",
    "parse",
    "populations",
    "reverse",
    "run",
    "save",
    "save_census",
    "save_gif",
    "save_haul",
    "save_html",
    "save_png",
    "search",
    "show",
    "step",
    "stream",
    "to_png",
    "to_string",
    "trajectory",
    "transitions",
    "vector_target",
    "view",
]

__version__: str = _core.version()


def vector_target() -> str:
    """The vector instruction set in use, such as `avx2` or `neon`."""
    return _core.vector_target()


# A pickle names its classes, so they must not seem to belong to a private module.
for _name in __all__:
    if isinstance(_public := globals()[_name], type):
        _public.__module__ = __name__
