"""Pattern, the value that files, engines, analysis and pictures exchange."""

import warnings
from collections.abc import Callable, Iterable
from operator import index
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core, _pickling
from ._rules import LIFE, step_options
from ._types import (
    Bounds,
    Edges,
    FilePath,
    Match,
    Metadata,
    Operation,
    Region,
    Transform,
    folders,
    require_text,
    to_bounds,
)


@final
class Pattern:
    """Live cells, with their position, rule, grid, generation and metadata.

    x grows to the east and y to the south. A Pattern is immutable: the `with_` methods return a
    changed copy. Patterns are equal when their cells, position, rule and grid are.

    `a | b`, `a & b`, `a ^ b` and `a - b` combine cells, as `combine` does. They and the
    other calls of the algebra raise ValueError if a live cell would be outside the grid.
    """

    __slots__ = ("_handle",)

    def __init__(self, board: ArrayLike | None = None, *, rule: str = LIFE) -> None:
        """No cells, or `board[row][column]` at x = column, y = row on the infinite plane.

        The board may hold the states of `rule`.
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
    def from_cells(cells: _arrays.Cells) -> "Pattern":
        """The listed pairs (x, y), in any order; repeats are harmless."""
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
        return wrap(_core.soup(index(width), index(height), index(seed), density))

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
        """The smallest rectangle that holds every live cell; None if there are none."""
        sides = self._handle.bounds()
        return None if sides is None else Bounds(*sides)

    @property
    def frame(self) -> Bounds:
        """Its finite grid, or else the rectangle that it came in, grown to hold every state."""
        return Bounds(*self._handle.frame())

    @property
    def rule(self) -> str:
        """The rule's canonical spelling, such as "B3/S23"."""
        return self._handle.rule()

    @property
    def states(self) -> int:
        """How many states the rule has.

        The live cells are those in any but 0, or under History and Super those in the odd ones.
        """
        return len(self._handle.colors())

    @property
    def colors(self) -> NDArray[np.uint8]:
        """Each state's red, green and blue, so that `colors[board()]` is a picture."""
        packed = np.array(self._handle.colors())[:, None]
        return np.array(packed >> np.array([16, 8, 0]) & 0xFF, np.uint8)

    @property
    def state_names(self) -> tuple[str, ...]:
        """What the rule calls each state, or ""."""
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

    def cells(self) -> NDArray[np.int64]:
        """The live cells as an n x 2 array of (x, y), in reading order."""
        return self._handle.cells().view(np.int64)  # Not its twin, np.longlong.

    def board(self, region: Region | None = None) -> NDArray[np.uint8]:
        """The states of `region`, which is (x, y, width, height) and by default the `frame`."""
        return self._handle.board(self.frame if region is None else to_bounds(region))

    def with_rule(self, rule: str, *, rules: FilePath | Iterable[FilePath] = ()) -> "Pattern":
        """Under another rule. A grid suffix ("B3/S23:T64,64") also replaces the grid.

        `rule` may be the text of a `.rule` file, or the name of one in the folders `rules`. A
        two-state rule drops the marks of a History or Super pattern.
        """
        require_text(rule=rule)
        options = _core.load_options(rule, None, 0, None, folders(rules), None)
        handle = _core.with_options(self._handle, options)
        if handle.has_b0() and not self._handle.has_b0():
            warnings.warn(
                "under a B0 rule, a Pattern's cells are those that differ from the background, "
                "as in Golly; step() and evolve() on an array keep the true cells",
                stacklevel=2,
            )
        return wrap(handle)

    def with_topology(self, topology: str) -> "Pattern":
        """Centred in another grid, such as ":T64,64". Raises ValueError if it does not fit."""
        return wrap(self._handle.with_topology(topology))

    def with_edges(self, edges: Edges) -> "Pattern":
        """Says what lies beyond the `frame`. "dead" and "wrap" make it a grid around (0, 0)."""
        return wrap(self._handle.with_edges(edges))

    def with_cells(self, cells: _arrays.Cells, alive: bool = True) -> "Pattern":
        """With the listed pairs (x, y) made alive, or dead."""
        return self.with_state(cells, bool(alive))

    def with_state(self, cells: _arrays.Cells, state: SupportsIndex) -> "Pattern":
        """With the listed pairs (x, y) in one of the rule's states."""
        return wrap(self._handle.with_state(_arrays.coordinates(cells), int(index(state))))

    def with_generation(self, generation: SupportsIndex) -> "Pattern":
        """The same cells, said to be at another generation."""
        return wrap(self._handle.with_generation(index(generation)))

    def with_metadata(self, metadata: Metadata) -> "Pattern":
        """With another name, author and comments."""
        name, author, comments = metadata
        if isinstance(comments, str) or not all(
            isinstance(text, str) for text in (name, author, *comments)
        ):
            raise TypeError("a Metadata holds a name, an author and a list of comments, all as str")
        return wrap(self._handle.with_metadata(name, author, comments))

    def translated(
        self, dx: SupportsIndex, dy: SupportsIndex, *, memory_bytes: SupportsIndex = 0
    ) -> "Pattern":
        """Moved `dx` cells east and `dy` south."""
        return wrap(self._handle.translated(index(dx), index(dy), index(memory_bytes)))

    def cropped(self, bounds: Region, *, memory_bytes: SupportsIndex = 0) -> "Pattern":
        """The cells within `bounds`, which is (x, y, width, height), where they are."""
        return wrap(self._handle.cropped(to_bounds(bounds), index(memory_bytes)))

    def transformed(self, transform: Transform, *, memory_bytes: SupportsIndex = 0) -> "Pattern":
        """Turned or mirrored about the origin. "rotate-90" is clockwise: (x, y) to (-y, x).

        A grid turns with its cells, about its middle.
        """
        if not isinstance(transform, str):
            raise TypeError('a transform is a name, such as "rotate-90" or "flip-x"')
        return wrap(self._handle.transformed(transform, index(memory_bytes)))

    def digest(self, *, memory_bytes: SupportsIndex = 0) -> int:
        """A hash of the live cells alone, wherever they are. It is the same in every release."""
        return self._handle.digest(index(memory_bytes))

    def components(self, *, memory_bytes: SupportsIndex = 0) -> list["Pattern"]:
        """The groups of cells that touch, each in place, in reading order.

        Cells touch at corners and across joined edges too.
        """
        return [wrap(handle) for handle in self._handle.components(index(memory_bytes))]

    def find(
        self, needle: "Pattern", exact: bool = False, *, memory_bytes: SupportsIndex = 0
    ) -> list[Match]:
        """Each set of cells that is the needle's, with dead cells all round, in reading order.

        Unless `exact`, the needle may be in any orientation and, if it repeats within 4,096
        generations under this pattern's rule, in any phase. A match may cross a joined edge.
        """
        found = self._handle.find(unwrap(needle), bool(exact), index(memory_bytes))
        return [Match(*match) for match in found]

    def replace(
        self,
        needle: "Pattern",
        other: "Pattern",
        exact: bool = False,
        *,
        memory_bytes: SupportsIndex = 0,
    ) -> "Pattern":
        """With `other` for each match of `find`, moved and turned as the needle was.

        If `other` repeats too, it is also advanced by the match's phase. It wraps round joined
        edges, and must have this pattern's rule, as for `combine`.
        """
        handles = unwrap(needle), unwrap(other)
        return wrap(self._handle.replace(*handles, bool(exact), index(memory_bytes)))

    def __or__(self, other: "Pattern") -> "Pattern":
        return combine(self, other, "or") if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: "Pattern") -> "Pattern":
        return combine(self, other, "and") if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: "Pattern") -> "Pattern":
        return combine(self, other, "xor") if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: "Pattern") -> "Pattern":
        return combine(self, other, "minus") if isinstance(other, Pattern) else NotImplemented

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
        return _core.to_png(self._handle, _core.PictureOptions())

    def __reduce__(self) -> tuple[Callable[[], "Pattern"], tuple[()], tuple[Any, ...]]:
        return Pattern, (), _pickling.state_of(self._handle)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._handle = _pickling.from_state(state)


def combine(
    a: Pattern, b: Pattern, operation: Operation, *, memory_bytes: SupportsIndex = 0
) -> Pattern:
    """`a | b`, `a & b`, `a ^ b` or `a - b`, by name.

    The result has the grid and the generation of `a`, and no metadata. Raises ValueError if the
    rules or B0 backgrounds differ, or `b` has another grid. `Pattern()` goes with any rule.
    """
    return wrap(_core.combine(unwrap(a), unwrap(b), operation, index(memory_bytes)))


def builtin(name: str) -> Pattern:
    """A built-in pattern, or an object by the name that `analyze` gives it, in any letter case.

    Raises ValueError if there is none.
    """
    require_text(name=name)
    return wrap(_core.builtin(name))


def builtin_names() -> list[str]:
    """The names of the built-in patterns: "glider", "acorn", "gosper-gun", ..."""
    return _core.builtin_names()


def wrap(handle: _core.Pattern) -> Pattern:
    pattern = Pattern.__new__(Pattern)
    pattern._handle = handle
    return pattern


def unwrap(pattern: Pattern) -> _core.Pattern:
    if not isinstance(pattern, Pattern):
        raise TypeError(
            f"expected a Pattern, not {type(pattern).__name__}: "
            "make one with Pattern(board), load(path) or builtin(name)"
        )
    return pattern._handle


def _digits(number: int) -> str:
    # Python may be set to refuse decimals of over 640 digits.
    return str(number) if number.bit_length() <= 2000 else f"about 2**{number.bit_length() - 1}"
