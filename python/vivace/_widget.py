"""Carries the page's messages to its session and back. Only `view` imports this."""

import anywidget

from . import _core
from ._pattern import Pattern, unwrap, wrap


class Widget(anywidget.AnyWidget):
    _esm = _core.page_file("widget.js")
    _css = _core.page_file("viewer.css")

    def __init__(self, session: _core.Session) -> None:
        super().__init__()
        self._session = session
        self.on_msg(_answer)

    @property
    def pattern(self) -> Pattern:
        return wrap(self._session.pattern())

    @pattern.setter
    def pattern(self, pattern: Pattern) -> None:
        self._session.open(unwrap(pattern))
        self.send({"opened": True})


def _answer(widget: Widget, content: dict[str, str], buffers: list[memoryview]) -> None:
    widget.send({"id": content["id"]}, [widget._session.answer(bytes(buffers[0]))])
