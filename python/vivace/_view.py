"""The viewer, in a notebook."""

from typing import Protocol, SupportsIndex

from numpy.typing import ArrayLike

from . import _core
from ._pattern import Pattern, unwrap
from ._types import require_text
from ._universe import Engine


class View(Protocol):
    """A widget that a notebook displays."""

    pattern: Pattern
    """The generation on show, with its edits. Assigning to it opens another pattern."""


def view(
    pattern: Pattern | ArrayLike | None = None,
    *,
    engine: Engine = "auto",
    threads: SupportsIndex = 0,
    memory_bytes: SupportsIndex = 0,
) -> View:
    """The viewer and editor of `vivace view`, as a notebook's widget. A board gets dead edges.

    This needs the package anywidget, which `pip install 'vivace[notebook]'` installs.
    """
    require_text(engine=engine)
    if not hasattr(_core, "Session"):
        raise ImportError("this Vivace was built without its viewer")
    try:
        from ._widget import Widget
    except ModuleNotFoundError as error:
        raise ImportError("the viewer needs anywidget: pip install anywidget") from error
    if not isinstance(pattern, Pattern):
        pattern = Pattern() if pattern is None else Pattern(pattern).with_edges("dead")
    options = _core.UniverseOptions(engine, threads, memory_bytes)
    return Widget(_core.Session(unwrap(pattern), options))
