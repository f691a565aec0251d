"""An exact and fast engine for Conway's Game of Life.

`step` and `evolve` advance a board, which is a NumPy array or a list of lists, or a batch of
boards. A `Pattern` holds cells that may lie anywhere on the plane. You can move, turn, combine and
search a Pattern, and a `Universe` runs one for any number of generations.

Long calls share three options. `threads=0` means all cores. `memory_bytes=0` means half of the
memory available. `time_limit` is in seconds. When the time is up, a call that has a partial result
returns it, with the `reason` "time-limit". Any other call raises TimeoutError.

Bad input raises ValueError. A failed read or write raises OSError. A job that is too large raises
MemoryError.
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
    save_report,
)
from ._check import Verdict, check
from ._identify import Identity, RuleSpan, identify
from ._io import load, parse, read_combined, read_input, read_operand, save, to_string
from ._partial import UNCHANGING, UNKNOWN, rotor
from ._pattern import Components, Pattern, builtin, builtin_names, combine
from ._render import Picture, PictureOptions, save_gif, save_html, save_png, show, to_png
from ._search import Contradiction, Findings, Reversal, reverse, search
from ._types import Bounds, Match, Matches, Metadata
from ._universe import RunResult, Universe, run
from ._view import View, view

__all__ = [
    "UNCHANGING",
    "UNKNOWN",
    "Analysis",
    "Bounds",
    "Census",
    "CensusObject",
    "Components",
    "Contradiction",
    "Findings",
    "Identity",
    "LongLivedSoup",
    "Match",
    "Matches",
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
    "Verdict",
    "View",
    "analyze",
    "apply_changes",
    "builtin",
    "builtin_names",
    "census",
    "changes",
    "check",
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
    "read_combined",
    "read_input",
    "read_operand",
    "reverse",
    "rotor",
    "run",
    "save",
    "save_census",
    "save_gif",
    "save_haul",
    "save_html",
    "save_png",
    "save_report",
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


# A pickle records the module of each class. Naming the package there lets private modules change.
for _name in __all__:
    if isinstance(_public := globals()[_name], type):
        _public.__module__ = __name__
