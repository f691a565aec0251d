"""The algebra from Python, with integers of any size."""

import pickle
import random

import pytest

import vivace
from vivace import Match, Pattern

GLIDER, BLOCK = vivace.builtin("glider"), vivace.builtin("block")
TURNS = {
    "identity": lambda x, y: (x, y),
    "rotate-90": lambda x, y: (-y, x),
    "rotate-180": lambda x, y: (-x, -y),
    "rotate-270": lambda x, y: (y, -x),
    "flip-x": lambda x, y: (-x, y),
    "flip-y": lambda x, y: (x, -y),
    "transpose": lambda x, y: (y, x),
    "anti-transpose": lambda x, y: (-y, -x),
}


def cells(pattern):
    """As Python's own integers, which `Pattern.cells` cannot give."""
    if pattern.empty:
        return set()
    x, y, _, _ = pattern.bounds
    rows, columns = pattern.board(pattern.bounds).nonzero()
    return {(x + int(column), y + int(row)) for row, column in zip(rows, columns, strict=True)}


@pytest.mark.parametrize("name", TURNS)
def test_operations_agree_with_sets_beyond_64_bits(name):
    dice = random.Random(name)
    dx, dy = (dice.randrange(-(2**200), 2**200) for _ in "xy")
    soups = [Pattern.soup(45, 37, seed=dice.randrange(99)) for _ in "ab"]
    a, b = soups[0].translated(dx, dy), soups[1].translated(dx + 9, dy - 20)
    first, second = cells(a), cells(b)
    assert first == {(x + dx, y + dy) for x, y in cells(soups[0])}
    assert cells(a.transformed(name)) == {TURNS[name](*cell) for cell in first}
    assert cells(a.cropped((dx + 3, dy, 2**300, 7))) == {
        (x, y) for x, y in first if x >= dx + 3 and y < dy + 7
    }
    assert [cells(p) for p in (a | b, a & b, a ^ b, a - b)] == [
        first | second,
        first & second,
        first ^ second,
        first - second,
    ]
    assert vivace.combine(a, b, "minus") == a - b
    assert a.digest() == soups[0].digest() != b.digest()
    assert set().union(*map(cells, a.components())) == first


def test_matches_say_how_to_rebuild_them():
    ash = vivace.evolve(vivace.builtin("acorn"), 10**30)
    matches = ash.find(GLIDER)
    assert len(matches) == 13
    gliders = Pattern()
    for x, y, transform, phase in matches:
        shape = vivace.evolve(GLIDER, phase).transformed(transform)
        gliders |= shape.translated(x - shape.bounds.x, y - shape.bounds.y)
    assert ash.replace(GLIDER, Pattern()) == ash - gliders
    assert (ash - gliders).bounds.width < 1000
    assert GLIDER.translated(3, -8).find(GLIDER, exact=True) == [Match(3, -8, "identity", 0)]


def test_too_many_matches_are_counted_and_refused():
    with pytest.raises(MemoryError, match=r"over 2\^95 matches"):
        vivace.evolve(vivace.builtin("gosper-gun"), 2**100).find(GLIDER)


def test_a_pickle_keeps_a_far_frame():
    board = Pattern([[0, 0, 0], [0, 1, 0]]).translated(2**100, -(2**70))
    assert pickle.loads(pickle.dumps(board)).frame == board.frame == (2**100, -(2**70), 3, 2)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: GLIDER.transformed("rotate-45"), ValueError, "rotate-90, rotate-180"),
        (lambda: GLIDER.transformed(90), TypeError, "is a name"),
        (lambda: GLIDER.translated(0.5, 0), TypeError, "integer"),
        (lambda: GLIDER.cropped((0, 0, 3)), ValueError, "width, height"),
        (lambda: GLIDER | [[1]], TypeError, "unsupported operand"),
        (lambda: GLIDER.find("glider"), TypeError, "expected a Pattern"),
        (lambda: GLIDER.find(Pattern()), ValueError, "no live cells"),
        (lambda: GLIDER.with_edges("wrap") | BLOCK.translated(5, 5), ValueError, "grid"),
        (lambda: Pattern.soup(999, 999).digest(memory_bytes=9999), MemoryError, "memory limit"),
        (lambda: vivace.evolve(GLIDER, -1), ValueError, "negative"),
        (lambda: vivace.evolve(GLIDER, 1, rule="B3/S23"), TypeError, "with_rule"),
        (lambda: vivace.evolve(GLIDER, 1, edges="dead"), TypeError, "with_edges"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()
