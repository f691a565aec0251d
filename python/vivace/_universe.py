"""Universe, a pattern in motion."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from operator import index
from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar, final

from . import _core, _gpu
from ._pattern import Pattern, unwrap, wrap
from ._types import require_callback, require_text

Engine: TypeAlias = Literal["auto", "dense", "tiles", "hashlife", "streams", "gpu"]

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
        """`threads=0` means all cores. `memory_bytes=0` means half of the memory available.

        Every engine gives the same cells. Raises ValueError if `engine` cannot run the pattern's
        rule or grid.
        """
        require_text(engine=engine)
        if engine == "gpu":
            _gpu.load_nvrtc()
        self._options = (engine, index(threads), index(memory_bytes))
        self._handle = _core.Universe(unwrap(pattern), _core.UniverseOptions(*self._options))
        self._lock = threading.RLock()
        self._busy = False

    def advance(self, generations: SupportsIndex = 1, *, time_limit: float | None = None) -> None:
        """Advances by exactly `generations`, which may be as large as 2**4000.

        Raises MemoryError if the pattern outgrows the memory limit, and TimeoutError after
        `time_limit` seconds. After either error, or Ctrl-C, the universe can still be used. Its
        `generation` says how far it got.
        """
        self._call(lambda handle: handle.advance(generations, time_limit))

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
        """The engine that ran last, or that will run first. It is never "auto"."""
        return self._call(_core.Universe.engine)

    def pattern(self) -> Pattern:
        """The present state. The Pattern does not change when the universe advances."""
        return wrap(self._call(_core.Universe.pattern))

    def __reduce__(self) -> tuple[Callable[[Pattern], "Universe"], tuple[Pattern]]:
        engine, threads, memory_bytes = self._options
        # The pickle must open on a machine that has no GPU.
        engine = "auto" if engine == "gpu" else engine
        make = partial(Universe, engine=engine, threads=threads, memory_bytes=memory_bytes)
        return make, (self.pattern(),)

    def _call(self, work: Callable[[_core.Universe], _Result]) -> _Result:
        with self._lock:
            # A signal handler or callback runs inside `advance` or `run`, so it has the lock too.
            if self._busy:
                raise RuntimeError("a signal handler or callback cannot use the running Universe")
            try:
                self._busy = True
                return work(self._handle)
            finally:
                self._busy = False


@dataclass(frozen=True)
class RunResult:
    """Where a run ended."""

    pattern: Pattern
    engine: str
    seconds: float
    status: str
    """It is "done" or "time-limit", or "limit" if the pattern grew too large."""
    message: str
    """Why the run ended early, for people to read."""
    reason: str = ""
    """Why the run ended early, for programs: "time-limit" or "memory"."""

    def to_json(self) -> str:
        """The line that `vivace run --json` prints."""
        return _core.run_json(self)

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        if isinstance(state, list):  # Release 1.1.0 pickled it, with no reason.
            state = {field.name: value for field, value in zip(fields(self), state, strict=False)}
            state["reason"] = {"done": "", "limit": "memory"}.get(state["status"], state["status"])
        vars(self).update(state)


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
    """Advances a universe by `generations`, with checkpoints.

    The run ends early after `time_limit` seconds, or at the memory limit. The result's `reason`
    then says which.

    The function `save` is called with the pattern every `save_every` seconds. It is not called with
    the final pattern, so save that yourself. The function `record` is called with the first
    generation, with every `record_every`-th after it, and with the last.

    Ctrl-C, or an exception from either function, ends the run. The universe can still be used, and
    its `generation` says how far it got.
    """
    if not isinstance(universe, Universe):
        raise TypeError(f"expected a Universe, not {type(universe).__name__}")
    require_callback("save", save, "Pattern")
    require_callback("record", record, "Pattern")
    return universe._call(
        lambda handle: _core.run(
            handle, generations, time_limit, save_every, save, record_every, record
        )
    )
