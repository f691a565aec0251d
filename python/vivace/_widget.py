"""Carries the page's messages to its session and back. Only `view` imports this module."""

from typing import Any

import anywidget

from . import _core
from ._pattern import Pattern, unwrap, wrap


class Widget(anywidget.AnyWidget):
    _esm = _core.page_file("widget.js")
    _css = _core.page_file("viewer.css")

    def __init__(self, session: _core.Session) -> None:
        super().__init__()
        self._session = session
        self._arriving: dict[str, list[bytes]] = {}
        self.on_msg(_answer)

    @property
    def pattern(self) -> Pattern:
        return wrap(self._session.pattern())

    @pattern.setter
    def pattern(self, pattern: Pattern) -> None:
        self._session.open(unwrap(pattern))
        self.send({"opened": True})


def _answer(widget: Widget, content: dict[str, Any], buffers: list[memoryview]) -> None:
    """A request comes in pieces, and is answered only when they have all come."""
    name = content["id"]
    pieces = widget._arriving.setdefault(name, [])
    pieces.append(bytes(buffers[0]))
    if len(pieces) == content["pieces"]:
        del widget._arriving[name]
        widget.send({"id": name}, [widget._session.answer(b"".join(pieces))])
