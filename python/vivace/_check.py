"""Checking someone's own code for a step of Life."""

import contextlib
import ctypes
import io
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, SupportsIndex, TypeAlias

from numpy.typing import ArrayLike

from . import _core, _harness
from ._options import DEAD, LIFE, load_options
from ._types import FilePath, ReadAs, require_text

_Rows: TypeAlias = list[list[int]]

# How often the clock is read. A function that catches its interruption gets another this soon.
_WATCH_SECONDS = 0.05


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The result of `check`. It is true if the solution is right. `print` shows its report."""

    status: Literal["right", "wrong"]
    boards: int
    """How many boards were tried."""
    cause: str | None = None
    """Such as "reads-new-cells", "crash" or "unknown"."""
    board: _Rows | None = None
    """The smallest board that was found to fail."""
    expected: _Rows | None = None
    got: _Rows | None = None
    row: int | None = None
    """With `column`, the wrong cell that `explanation` is about."""
    column: int | None = None
    explanation: str = ""
    advice: str = ""
    message: str = ""
    """The solution's own words, such as its traceback."""
    _json: str = field(repr=False)
    _text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        return self._text.rstrip("\n")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def to_json(self) -> str:
        """The line that `vivace check --json` prints."""
        return self._json


class _Timeout(BaseException):
    """It is no Exception, so that a solution's `except Exception` lets it pass."""


class _Discard(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


class _TimedHarness:
    """Answers boards on the thread that made it. `watch` interrupts an answer that is late."""

    def __init__(self, answer: Callable[[_Rows], str], timeout: float) -> None:
        self.answer, self.timeout = answer, timeout
        self.thread = ctypes.c_ulong(threading.get_ident())
        self.started: float | None = None
        self.lock, self.is_done = threading.Lock(), threading.Event()

    def __call__(self, board: _Rows) -> str:
        try:
            try:
                self.started = time.monotonic()
                return self.answer(board)
            finally:
                with self.lock:
                    self.started = None
                    # An interruption that has not arrived yet is withdrawn.
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(self.thread, None)
        except _Timeout as error:
            self.started = None
            where = _harness.failure("timeout", error).rstrip().rpartition("\n")[0]
            return f"{where}\nIt was here after {self.timeout:g} s."

    def watch(self) -> None:
        while not self.is_done.wait(_WATCH_SECONDS):
            with self.lock:
                started = self.started
                if started is not None and time.monotonic() - started > self.timeout:
                    interruption = ctypes.py_object(_Timeout)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(self.thread, interruption)


def _check_function(
    answer: Callable[[_Rows], str],
    options: _core.CheckOptions,
    timeout: float,
    time_limit: float | None,
) -> tuple[str, str]:
    harness = _TimedHarness(answer, timeout)
    watcher = threading.Thread(target=harness.watch, daemon=True)
    watcher.start()
    try:
        with contextlib.redirect_stdout(_Discard()):
            return _core.check_function(harness, options, time_limit)
    finally:
        harness.is_done.set()
        watcher.join()


def _as_input(board: ArrayLike | FilePath) -> bytes:
    if isinstance(board, str | bytes | os.PathLike):
        return os.fsencode(board)
    rows = _harness.plain(board)
    if not isinstance(rows, list) or not rows or not isinstance(rows[0], list):
        raise TypeError(f"a board is an array or a list of rows, not {board!r:.40}")
    return json.dumps(rows).encode()


def _verdict(json_and_text: tuple[str, str]) -> Verdict:
    line, text = json_and_text
    return Verdict(**json.loads(line), _json=line, _text=text)


def check(
    solution: Callable[..., object] | FilePath | Sequence[FilePath] | object = None,
    *,
    input: ArrayLike | FilePath | None = None,
    answer: ArrayLike | FilePath | None = None,
    generations: SupportsIndex = 1,
    rule: str = LIFE,
    edges: Literal["dead", "wrap", "infinite"] = DEAD,
    alive: str | None = None,
    read_as: ReadAs | None = None,
    timeout: float = 5,
    time_limit: float | None = None,
    memory_bytes: SupportsIndex = 0,
    python: FilePath = sys.executable,
    compiler: FilePath = "c++",
) -> Verdict:
    """Tests code that steps a board, and says what is wrong with it. There is no sandbox.

    `solution` is a function that changes a list of lists in place, or a class, object or module
    that has a `gameOfLife`. It may also be the path of a .py or .cpp file, or a list that is a
    program and its arguments. It has `timeout` seconds for each board.

    With `input` and `answer` instead, this checks that the answer is the input after `generations`.
    `alive` and `read_as` say how to read them, as for `load`.
    """
    require_text(rule=rule, edges=edges)
    if solution is None and input is not None and answer is not None:
        given = [None if option is LIFE or option is DEAD else option for option in (rule, edges)]
        boards = _as_input(input), _as_input(answer)
        reading = load_options(given[0], given[1], alive, read_as, memory_bytes=memory_bytes)
        return _verdict(_core.check_answer(*boards, generations, reading, time_limit))
    has_boards = any(value is not None for value in (input, answer, alive, read_as))
    if solution is None or has_boards or generations != 1:
        raise TypeError("give either a solution, or input and answer with their generations")
    options = _core.CheckOptions(
        rule, edges, timeout, memory_bytes, os.fsencode(python), os.fsencode(compiler)
    )
    if isinstance(solution, str | bytes | os.PathLike):
        return _verdict(_core.check_file(os.fsencode(solution), options, time_limit))
    if isinstance(solution, list | tuple):
        return _verdict(_core.check_program(list(map(os.fsencode, solution)), options, time_limit))
    step = _harness.find_step(solution, edges == "infinite")
    if step is None:
        if not callable(solution) or isinstance(solution, type):
            raise TypeError(f"{solution!r} is not a function, and has no gameOfLife")
        step = _harness.answerer(solution, getattr(solution, "__name__", ""))
    return _verdict(_check_function(step, options, timeout, time_limit))
