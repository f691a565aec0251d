"""Pattern, the value that files, engines, analysis and pictures exchange."""

import warnings
from collections.abc import Callable, Iterable
from operator import index
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays, _core, _pickling
from ._options import LIFE, load_options, step_options
from ._types import (
    Bounds,
    Edges,
    FilePath,
    Matches,
    Metadata,
    Operation,
    Region,
    Transform,
    require_text,
    to_bounds,
)


@final
class Pattern:
    """Live cells, with their position, rule, grid, generation and metadata.

    x grows to the east and y to the south. A Pattern is immutable, so its methods return a changed
    copy. Two Patterns are equal when their cells, position, rule and grid are equal.

    `(x, y) in pattern` says whether a cell is alive, and `np.asarray(pattern)` gives `board()`.

    `a | b`, `a & b`, `a ^ b` and `a - b` combine the cells of two Patterns, as `combine` does. Any
    call that would put a live cell outside the grid raises ValueError. Any method that takes
    `time_limit` raises TimeoutError after that many seconds.
    """

    __slots__ = ("_handle",)

    # Without this, NumPy would answer `array | pattern`, and ignore the pattern's position.
    __array_priority__ = 1000

    def __init__(self, board: ArrayLike | None = None, *, rule: str = LIFE) -> None:
        """A pattern on the infinite plane, with `board[row][column]` at x = column, y = row.

        The board may hold any of the states of `rule`. Without a board, the pattern is empty.
        """
        if board is None:
            self._handle = _core.Pattern()
            self._handle = self._handle if rule is LIFE else self.with_rule(rule)._handle
            return
        require_text(rule=rule)
        name = rule if "\n" in rule else rule.partition(":")[0]
        options = step_options(0, name, "dead", 1)
        self._handle = _core.from_board(_arrays.one_board(board, options.states), options)
        if name != rule:
            self._handle = self.with_rule(rule)._handle

    @staticmethod
    def _from_handle(handle: _core.Pattern) -> "Pattern":
        pattern = Pattern.__new__(Pattern)
        pattern._handle = handle
        return pattern

    @staticmethod
    def from_cells(cells: _arrays.Cells) -> "Pattern":
        """A pattern whose live cells are the pairs (x, y). Order and repeats do not matter."""
        return wrap(_core.from_cells(_arrays.coordinates(cells)))

    @staticmethod
    def soup(
        width: SupportsIndex = 16,
        height: SupportsIndex = 16,
        *,
        seed: SupportsIndex = 0,
        density: float = 0.5,
    ) -> "Pattern":
        """A random rectangle at (0, 0). The same arguments always give the same cells."""
        return wrap(_core.soup(width, height, seed, density))

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._handle.population()

    @property
    def empty(self) -> bool:
        """Whether no cell is alive."""
        return self._handle.empty()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle that holds every live cell, or None if no cell is alive."""
        return self._handle.bounds()

    @property
    def frame(self) -> Bounds:
        """The pattern's own rectangle. On a finite grid, that is the grid.

        Otherwise it is the rectangle of the board, soup or file that the pattern came from, grown
        to hold every live cell and mark.
        """
        return self._handle.frame()

    @property
    def rule(self) -> str:
        """The rule's canonical spelling, such as "B3/S23"."""
        return self._handle.rule()

    @property
    def states(self) -> int:
        """How many states the rule has.

        A cell is alive in any state but 0. Under a History or Super rule, only the odd states are
        alive, and the other states above 0 are marks.
        """
        return len(self._handle.colors())

    @property
    def colors(self) -> NDArray[np.uint8]:
        """Each state's red, green and blue, so that `colors[board()]` is a picture."""
        packed = np.array(self._handle.colors())[:, None]
        return np.array(packed >> np.array([16, 8, 0]) & 0xFF, np.uint8)

    @property
    def state_names(self) -> tuple[str, ...]:
        """The rule's name for each state. A state without a name has ""."""
        return tuple(self._handle.state_names())

    @property
    def topology(self) -> str:
        """The grid as Golly's suffix, such as ":T64,64", or "" for the infinite plane."""
        return self._handle.topology()

    @property
    def generation(self) -> int:
        """The generation that the cells are at."""
        return self._handle.generation()

    @property
    def metadata(self) -> Metadata:
        """The name, author and comments."""
        name, author, comments = self._handle.metadata()
        return Metadata(name, author, tuple(comments))

    @property
    def apgcode(self) -> str:
        """The code of a still life, oscillator or spaceship, such as "xq4_153" for the glider.

        An empty pattern is "xs0_0". Raises ValueError if the pattern does not recur within 10,000
        generations, if it would run differently off its grid, or if its rule has no apgcodes.
        Raises MemoryError if the pattern is too large for a code.
        """
        return self._handle.apgcode()

    def state_at(self, x: SupportsIndex, y: SupportsIndex) -> int:
        """The state of one cell, which may be a mark. A cell outside the grid has state 0."""
        return self._handle.state_at(x, y)

    def cells(self) -> NDArray[np.int64]:
        """The live cells as an n x 2 array of (x, y), in reading order."""
        return self._handle.cells().view(np.int64)  # `_core` gives the dtype np.longlong.

    def board(self, region: Region | None = None) -> NDArray[np.uint8]:
        """The states of the cells in `region`, which is (x, y, width, height), as an array.

        The default region is the `frame`. Under a B0 rule, a 1 is a cell that the pattern counts as
        alive, which is usually a cell that differs from the background.
        """
        return self._handle.board(self.frame if region is None else to_bounds(region))

    def to_json(self) -> str:
        """One line of JSON, with the generation, population, rule and bounds, but not the cells."""
        return self._handle.to_json()

    def evolve(
        self,
        generations: SupportsIndex = 1,
        *,
        threads: SupportsIndex = 0,
        memory_bytes: SupportsIndex = 0,
        time_limit: float | None = None,
    ) -> "Pattern":
        """The pattern `generations` later, under its own rule and grid."""
        options = _core.UniverseOptions("auto", threads, memory_bytes)
        return wrap(_core.evolve(self._handle, generations, options, time_limit))

    def with_rule(self, rule: str, *, rules: FilePath | Iterable[FilePath] = ()) -> "Pattern":
        """A copy under another rule. A suffix, as in "B3/S23:T64,64", also replaces the grid.

        `rule` may be the text of a `.rule` file, or the name of such a file in the folders `rules`.
        A two-state rule drops the marks of a History or Super pattern.
        """
        require_text(rule=rule)
        handle = _core.with_options(self._handle, load_options(rule, rules=rules))
        if handle.has_b0() and not self._handle.has_b0():
            warnings.warn(
                "under a B0 rule, a Pattern's cells are those that differ from the background, "
                "as in Golly; step() and evolve() on an array keep the true cells",
                stacklevel=2,
            )
        return wrap(handle)

    def with_topology(self, topology: str) -> "Pattern":
        """A copy centred in a grid such as ":T64,64". Raises ValueError if it does not fit."""
        return wrap(self._handle.with_topology(topology))

    def with_edges(self, edges: Edges) -> "Pattern":
        """A copy with these edges round its `frame`.

        "dead" and "wrap" make the frame a finite grid, and move its centre to (0, 0). "infinite"
        puts the pattern on the infinite plane.
        """
        return wrap(self._handle.with_edges(edges))

    def with_cells(self, cells: _arrays.Cells, alive: bool = True) -> "Pattern":
        """A copy in which the cells at the pairs (x, y) are alive, or dead if `alive` is False."""
        return self.with_state(cells, bool(alive))

    def with_state(self, cells: _arrays.Cells, state: SupportsIndex) -> "Pattern":
        """A copy in which the cells at the pairs (x, y) have one of the rule's states."""
        return wrap(self._handle.with_state(_arrays.coordinates(cells), state))

    def with_generation(self, generation: SupportsIndex) -> "Pattern":
        """A copy with another generation number. The cells do not change."""
        return wrap(self._handle.with_generation(generation))

    def with_metadata(self, metadata: Metadata) -> "Pattern":
        """A copy with another name, author and comments."""
        name, author, comments = metadata
        if isinstance(comments, str) or not all(
            isinstance(text, str) for text in (name, author, *comments)
        ):
            raise TypeError("a Metadata holds a name, an author and a list of comments, all as str")
        return wrap(self._handle.with_metadata(name, author, comments))

    def translated(
        self,
        dx: SupportsIndex,
        dy: SupportsIndex,
        *,
        memory_bytes: SupportsIndex = 0,
        time_limit: float | None = None,
    ) -> "Pattern":
        """A copy that is moved `dx` cells east and `dy` cells south."""
        return wrap(self._handle.translated(dx, dy, memory_bytes, time_limit))

    def cropped(
        self, bounds: Region, *, memory_bytes: SupportsIndex = 0, time_limit: float | None = None
    ) -> "Pattern":
        """Only the cells within `bounds`, which is (x, y, width, height). They do not move."""
        return wrap(self._handle.cropped(to_bounds(bounds), memory_bytes, time_limit))

    def transformed(
        self,
        transform: Transform,
        *,
        memory_bytes: SupportsIndex = 0,
        time_limit: float | None = None,
    ) -> "Pattern":
        """A copy that is turned or mirrored about the origin, or about the middle of its grid.

        "rotate-90" is clockwise, and takes (x, y) to (-y, x). A grid turns with its cells.
        """
        if not isinstance(transform, str):
            raise TypeError('a transform is a name, such as "rotate-90" or "flip-x"')
        return wrap(self._handle.transformed(transform, memory_bytes, time_limit))

    def digest(self, *, memory_bytes: SupportsIndex = 0, time_limit: float | None = None) -> int:
        """A hash of the live cells that ignores their position. It is the same in every release."""
        return self._handle.digest(memory_bytes, time_limit)

    def components(
        self, *, memory_bytes: SupportsIndex = 0, time_limit: float | None = None
    ) -> "Components":
        """A list of the groups of cells that touch, in reading order. The cells do not move.

        Cells touch at their corners too, and across the joined edges of a grid.
        """
        return Components(map(wrap, self._handle.components(memory_bytes, time_limit)))

    def find(
        self,
        needle: "Pattern",
        exact: bool = False,
        *,
        memory_bytes: SupportsIndex = 0,
        time_limit: float | None = None,
    ) -> Matches:
        """A list of the copies of `needle` that have dead cells all round, in reading order.

        Unless `exact` is True, a copy may be in any orientation. It may also be in any phase, if
        the needle repeats within 4,096 generations under this pattern's rule. A copy may cross a
        joined edge of the grid.
        """
        return Matches(self._handle.find(unwrap(needle), bool(exact), memory_bytes, time_limit))

    def replace(
        self,
        needle: "Pattern",
        other: "Pattern",
        exact: bool = False,
        *,
        memory_bytes: SupportsIndex = 0,
        time_limit: float | None = None,
    ) -> "Pattern":
        """A copy in which `other` replaces each match that `find` gives for `needle`.

        `other` is moved and turned as the needle was. If `other` is periodic, it is also advanced
        by the match's phase. It wraps round the joined edges of a grid. Raises ValueError if
        `other` has a different rule from this pattern.
        """
        handles = unwrap(needle), unwrap(other)
        return wrap(self._handle.replace(*handles, bool(exact), memory_bytes, time_limit))

    def __contains__(self, cell: Iterable[SupportsIndex]) -> bool:
        """Whether the cell (x, y) is alive. A mark is not, and nor is a cell outside the grid."""
        try:
            x, y = map(index, cell)
        except (TypeError, ValueError):
            raise TypeError(
                "a cell is a pair (x, y) of integers; to look for a pattern, use find()"
            ) from None
        return self._handle.contains(x, y)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The same as `board()`. The array is always new, so `copy=False` raises ValueError."""
        if copy is False:
            raise ValueError("a Pattern holds no array, so NumPy cannot have one without a copy")
        return np.asarray(self.board(), dtype)

    def __or__(self, other: "Pattern") -> "Pattern":
        return combine(self, other, "or") if isinstance(other, _OPERANDS) else NotImplemented

    def __and__(self, other: "Pattern") -> "Pattern":
        return combine(self, other, "and") if isinstance(other, _OPERANDS) else NotImplemented

    def __xor__(self, other: "Pattern") -> "Pattern":
        return combine(self, other, "xor") if isinstance(other, _OPERANDS) else NotImplemented

    def __sub__(self, other: "Pattern") -> "Pattern":
        return combine(self, other, "minus") if isinstance(other, _OPERANDS) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._handle.equals(other._handle) if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.population, self.bounds))

    def __repr__(self) -> str:
        name = f" {self.metadata.name!r}" if self.metadata.name else ""
        return (
            f"<Pattern{name}: population {_digits(self.population)}, "
            f"generation {_digits(self.generation)}, {self.rule}{self.topology}>"
        )

    def _repr_png_(self) -> bytes:
        return _core.preview(self._handle)

    def __reduce__(self) -> tuple[Callable[[], "Pattern"], tuple[()], tuple[Any, ...]]:
        return Pattern, (), _pickling.state_of(self._handle)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._handle = _pickling.from_state(state)


# NumPy would answer `pattern | array` if it were asked. So arrays go to `combine`, to be refused.
_OPERANDS = (Pattern, np.ndarray, np.generic)

wrap = Pattern._from_handle


class Components(list[Pattern]):
    """The list that `Pattern.components` returns."""

    __slots__ = ()

    def to_json(self) -> str:
        """The line that `vivace components --json` prints."""
        return _core.components_json([unwrap(component) for component in self])


def combine(
    a: Pattern,
    b: Pattern,
    operation: Operation,
    *,
    memory_bytes: SupportsIndex = 0,
    time_limit: float | None = None,
) -> Pattern:
    """`a | b`, `a & b`, `a ^ b` or `a - b`, for the operation "or", "and", "xor" or "minus".

    The result has the grid and the generation of `a`, and no metadata. Raises ValueError if the
    rules or B0 backgrounds differ, or if `b` is on a different grid. The empty `Pattern()` can be
    combined with a pattern of any rule.
    """
    return wrap(_core.combine(unwrap(a), unwrap(b), operation, memory_bytes, time_limit))


def builtin(name: str) -> Pattern:
    """The built-in pattern of this name, in any letter case.

    The names that `analyze` gives to objects work too. Raises ValueError for an unknown name.
    """
    require_text(name=name)
    return wrap(_core.builtin(name))


def builtin_names() -> list[str]:
    """The names of the built-in patterns: "glider", "acorn", "gosper-gun", ..."""
    return _core.builtin_names()


def unwrap(pattern: Pattern) -> _core.Pattern:
    if not isinstance(pattern, Pattern):
        raise TypeError(
            f"expected a Pattern, not {type(pattern).__name__}: "
            "make one with Pattern(board), load(path) or builtin(name)"
        )
    return pattern._handle


def _digits(number: int) -> str:
    # Python can be set to refuse to print an integer of over 640 digits.
    return str(number) if number.bit_length() <= 2000 else f"about 2**{number.bit_length() - 1}"
