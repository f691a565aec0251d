"""Universe, a pattern in motion."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import index
from typing import Literal, SupportsFloat, SupportsIndex, TypeAlias, TypeVar, final

from . import _core
from ._pattern import Pattern, unwrap, wrap
from ._types import require_text

Engine: TypeAlias = Literal["auto", "dense", "tiles", "hashlife", "streams"]

_Result = TypeVar("_Result")


@final
class Universe:
    """A pattern in motion. Calls from several threads take turns."""

    __slots__ = ("_busy", "_handle", "_lock", "_options")

    def __init__(
        self,
        pattern: Pattern,
        *,
        engine: Engine = "auto",
        threads: SupportsIndex = 0,
        memory_bytes: SupportsIndex = 0,
    ) -> None:
        """`threads=0` means all cores, and `memory_bytes=0` half of the memory available.

        The cells never depend on the engine. Raises ValueError if it cannot run the pattern's grid.
        """
        self._options = (engine, index(threads), index(memory_bytes))
        require_text(engine=self._options[0])
        self._handle = _core.universe(unwrap(pattern), _core.universe_options(*self._options))
        self._lock = threading.RLock()
        self._busy = False

    def advance(self, generations: SupportsIndex = 1) -> None:
        """Advances by exactly `generations`, an int of up to 2**4000.

        Raises MemoryError if the pattern outgrows the limit. After that, or Ctrl-C, the universe is
        whole, at the `generation` that it reached.
        """
        count = index(generations)
        self._call(lambda handle: handle.advance(count))

    @property
    def generation(self) -> int:
        """The present generation."""
        return self._call(_core.Universe.generation)

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._call(_core.Universe.population)

    @property
    def engine(self) -> str:
        """The engine that ran last, or will run first; never "auto"."""
        return self._call(_core.Universe.engine)

    def pattern(self) -> Pattern:
        """The present state, which stays as it is whatever becomes of the universe."""
        return wrap(self._call(_core.Universe.pattern))

    def __reduce__(self) -> tuple[Callable[[Pattern], "Universe"], tuple[Pattern]]:
        engine, threads, memory_bytes = self._options
        make = partial(Universe, engine=engine, threads=threads, memory_bytes=memory_bytes)
        return make, (self.pattern(),)

    def _call(self, work: Callable[[_core.Universe], _Result]) -> _Result:
        with self._lock:
            # Those run in the middle of `advance` or `run`, on the thread that holds the lock.
            if self._busy:
                raise RuntimeError("a signal handler or callback cannot use the running Universe")
            try:
                self._busy = True
                return work(self._handle)
            finally:
                self._busy = False


@dataclass(frozen=True, slots=True)
class RunResult:
    """Where a run ended. `status` is "done", "time-limit" or "limit", and `message` says why."""

    pattern: Pattern
    engine: str
    seconds: float
    status: str
    message: str


def run(
    universe: Universe,
    generations: SupportsIndex,
    *,
    time_limit: float | None = None,
    save_every: float | None = None,
    save: Callable[[Pattern], object] | None = None,
    record_every: SupportsIndex | None = None,
    record: Callable[[Pattern], object] | None = None,
) -> RunResult:
    """Advances by `generations`, or until `time_limit` seconds or the memory limit.

    `save` gets a checkpoint every `save_every` seconds; saving the result is up to the caller.
    `record` sees the first generation, one in every `record_every` after it, and the last. An
    exception from either ends the run, as Ctrl-C does, and leaves the universe whole, at the
    `generation` that it reached.
    """
    if not isinstance(universe, Universe):
        raise TypeError(f"expected a Universe, not {type(universe).__name__}")
    count = index(generations)
    every = None if record_every is None else index(record_every)
    limit, interval = _seconds("time_limit", time_limit), _seconds("save_every", save_every)
    saving, recording = _on_handles("save", save), _on_handles("record", record)
    handle, *rest = universe._call(
        lambda running: _core.run(running, count, limit, interval, saving, every, recording)
    )
    return RunResult(wrap(handle), *rest)


def _seconds(name: str, value: object) -> float | None:
    if value is not None and not isinstance(value, SupportsFloat):
        raise TypeError(f"{name} is a number of seconds, not a {type(value).__name__}")
    return None if value is None else float(value)


def _on_handles(
    name: str,
    callback: Callable[[Pattern], object] | None,
) -> Callable[[_core.Pattern], object] | None:
    if callback is not None and not callable(callback):
        raise TypeError(f"{name} is a function that takes a Pattern, not {callback!r}")
    return None if callback is None else lambda handle: callback(wrap(handle))
