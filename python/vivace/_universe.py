"""Universe, a pattern in motion."""

import threading
from collections.abc import Callable
from functools import partial
from operator import index
from typing import Literal, SupportsIndex, TypeAlias, TypeVar, final

from . import _core
from ._pattern import Pattern, unwrap, wrap

Engine: TypeAlias = Literal["auto", "dense", "tiles", "hashlife"]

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
            # A signal handler runs in the middle of `advance`, on the thread that holds the lock.
            if self._busy:
                raise RuntimeError("a signal handler cannot use the Universe that it interrupted")
            try:
                self._busy = True
                return work(self._handle)
            finally:
                self._busy = False
