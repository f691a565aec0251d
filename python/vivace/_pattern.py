"""Pattern, the value that files, engines, analysis and pictures exchange."""

from collections.abc import Callable, Sequence
from operator import index
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core

Edges: TypeAlias = Literal["dead", "wrap", "infinite"]
Region: TypeAlias = tuple[SupportsIndex, SupportsIndex, SupportsIndex, SupportsIndex]


class Bounds(NamedTuple):
    """A rectangle of cells, with (x, y) as its top-left cell."""

    x: int
    y: int
    width: int
    height: int


class Metadata(NamedTuple):
    """What people wrote about a pattern."""

    name: str = ""
    author: str = ""
    comments: Sequence[str] = ()


@final
class Pattern:
    """Live cells, with their position, rule, grid, generation and metadata.

    x grows to the east and y to the south. A Pattern is immutable: the `with_` methods return a
    changed copy. Patterns are equal when their cells, position, rule and grid are.
    """

    __slots__ = ("_handle",)

    def __init__(self, board: ArrayLike | None = None) -> None:
        """No cells, or `board[row][column]` at x = column, y = row on the infinite plane."""
        self._handle = (
            _core.Pattern() if board is None else _core.from_board(_arrays.readable(board))
        )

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
    def bounds(self) -> Bounds | None:
        """The smallest rectangle that holds every live cell; None if there are none."""
        sides = self._handle.bounds()
        return None if sides is None else Bounds(*sides)

    @property
    def frame(self) -> Bounds:
        """Its finite grid, or else the rectangle that it came in, grown to hold every live cell."""
        return Bounds(*self._handle.frame())

    @property
    def rule(self) -> str:
        """The rule's canonical spelling, such as "B3/S23"."""
        return self._handle.rule()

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
        """A new array of `region`, which is (x, y, width, height) and by default the `frame`."""
        return self._handle.board(self.frame if region is None else to_bounds(region))

    def with_rule(self, rule: str) -> "Pattern":
        """Under another rule. A grid suffix ("B3/S23:T64,64") also replaces the grid."""
        return wrap(self._handle.with_rule(rule))

    def with_topology(self, topology: str) -> "Pattern":
        """Centred in another grid, such as ":T64,64". Raises ValueError if it does not fit."""
        return wrap(self._handle.with_topology(topology))

    def with_edges(self, edges: Edges) -> "Pattern":
        """Says what lies beyond the `frame`. "dead" and "wrap" make it a grid around (0, 0)."""
        return wrap(self._handle.with_edges(edges))

    def with_cells(self, cells: _arrays.Cells, alive: bool = True) -> "Pattern":
        """With the listed pairs (x, y) made alive, or dead."""
        return wrap(self._handle.with_cells(_arrays.coordinates(cells), bool(alive)))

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
        from ._render import to_png  # That module imports this one.

        return to_png(self)

    def __reduce__(self) -> tuple[Callable[[], "Pattern"], tuple[()], tuple[Any, ...]]:
        # A file would lose the frame, and tidy the metadata, so those travel beside the text.
        text, _ = _core.to_string(
            self._handle.with_metadata("", "", ()), _core.save_options("mc", 0)
        )
        return Pattern, (), (text, self._frame_corners(), tuple(self.metadata))

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        text, corners, metadata = state
        pattern = wrap(_core.parse(text.encode(), _core.load_options(None, None, 0))[0])
        if corners:
            dead = [(x, y) for x, y in corners if not pattern.board((x, y, 1, 1)).any()]
            pattern = pattern.with_cells(dead).with_edges("infinite").with_cells(dead, alive=False)
        self._handle = pattern._handle.with_metadata(*metadata)

    def _frame_corners(self) -> list[tuple[int, int]]:
        """Two cells that span the frame, unless the grid or the live cells already do."""
        x, y, width, height = frame = self.frame
        if self.topology or frame == self.bounds or width * height == 0:
            return []

        # Where a frame passes 64 bits, it has grown around live cells, which span that side.
        def clamp(value: int) -> int:
            return min(max(value, -(2**63)), 2**63 - 1)

        corners = [(x, y), (x + width - 1, y + height - 1)]
        clamped = [(clamp(column), clamp(row)) for column, row in corners]
        inside = all(x <= column < x + width and y <= row < y + height for column, row in clamped)
        return clamped if inside else []


def builtin(name: str) -> Pattern:
    """A built-in pattern, by a name in any letter case. Raises ValueError if there is none."""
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


def to_bounds(region: Region) -> Bounds:
    if len(region) != len(Bounds._fields):
        raise ValueError("a region is (x, y, width, height)")
    return Bounds(*map(index, region))


def _digits(number: int) -> str:
    # Python may be set to refuse decimals of over 640 digits.
    return str(number) if number.bit_length() <= 2000 else f"about 2**{number.bit_length() - 1}"
