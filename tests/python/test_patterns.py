"""Patterns, files, universes, analysis and pictures."""

import copy
import os
import pickle
import struct

import numpy as np
import pytest

import vivace
from vivace import Metadata, Pattern, Universe

GLIDER = vivace.builtin("glider")
# More than the 4,300 digits that Python converts to decimal.
VAST = 10**5000


def advanced(pattern, generations, **options):
    universe = Universe(pattern, **options)
    universe.advance(generations)
    return universe.pattern()


def test_arrays_and_coordinates():
    pattern = Pattern([[0, 0, 0], [0, 0, 1]])
    assert pattern == Pattern.from_cells({(2, 1)}) == Pattern.from_cells(pattern.cells())
    assert hash(pattern) == hash(Pattern.from_cells(np.array([[2, 1]], "u1")))
    assert pattern != pattern.with_rule("B36/S23")
    assert pattern != "pattern"
    assert (pattern.bounds, pattern.frame) == ((2, 1, 1, 1), (0, 0, 3, 2))
    assert pattern.board().tolist() == [[0, 0, 0], [0, 0, 1]]
    assert pattern.board((2, 1, 2, 1)).tolist() == [[1, 0]]
    assert pattern.with_cells([(2, 1)], alive=False) == Pattern() == Pattern.from_cells([])
    assert Pattern().bounds is None
    assert (Pattern().cells().shape, Pattern().board().shape) == ((0, 2), (0, 0))


@pytest.mark.parametrize("cells", [[(0.5, 1)], [(1, 2, 3)], [1, 2], [(2**63, 2**63)], [(2**70, 0)]])
def test_bad_coordinates(cells):
    with pytest.raises(ValueError, match="pairs"):
        Pattern.from_cells(cells)


def test_a_soup_on_a_torus_matches_its_array():
    soup = Pattern.soup(70, 40, seed=2**64 - 1, density=0.3)
    assert soup != Pattern.soup(70, 40, density=0.3)
    assert soup.population == pytest.approx(70 * 40 * 0.3, rel=0.1)
    later = advanced(soup.with_edges("wrap"), np.int32(50), engine="dense", threads=1)
    assert later.topology == ":T70,40"
    assert np.array_equal(later.board(), vivace.evolve(soup.board(), 50, edges="wrap"))


def test_integers_of_any_size():
    far = advanced(GLIDER.with_generation(VAST), 2**202)
    assert far.generation == VAST + 2**202
    assert far.bounds.x == GLIDER.bounds.x + 2**200
    assert far.board(far.bounds).sum() == 5
    assert "about 2**16609" in repr(far)
    assert Pattern.from_cells([(-(2**63), -17)]).bounds == (-(2**63), -17, 1, 1)


PICKLED = {
    "empty": Pattern(),
    "blank board": Pattern(np.zeros((3, 5))),
    "margins": Pattern(np.pad([[1]], 3)),
    "live corner": Pattern([[1, 0], [0, 0]]),
    "torus": Pattern.soup(9, 7).with_rule("B36/S23:T20,30"),
    "strip": GLIDER.with_topology(":T0,8"),
    "B0": advanced(vivace.parse("bo$2bo$3o!", rule="B0123478/S01234678"), 3),
    "far": advanced(Pattern(np.pad(GLIDER.board(), 2)), 2**100),
    "old": GLIDER.with_generation(VAST),
    "text": GLIDER.with_metadata(Metadata(" né ", "a\nb", ("", "#R B2/S\t"))),
}


@pytest.mark.parametrize("pattern", PICKLED.values(), ids=PICKLED)
@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_pickle_keeps_everything(pattern, protocol):
    restored = pickle.loads(pickle.dumps(pattern, protocol))
    assert restored == pattern
    for name in ("frame", "rule", "topology", "generation", "metadata"):
        assert getattr(restored, name) == getattr(pattern, name)


def test_a_copy_of_a_universe_is_its_own():
    universe = Universe(GLIDER, engine="hashlife")
    other = copy.copy(universe)
    other.advance(4)
    assert (universe.generation, other.generation, other.engine) == (0, 4, "hashlife")
    assert pickle.loads(pickle.dumps(other)).pattern() == other.pattern()


@pytest.mark.parametrize("name", ["a.rle", "né.mc.gz", os.fsdecode(b"\xff.rle")])
def test_files(tmp_path, name):
    path = tmp_path / name
    with pytest.raises(FileNotFoundError):
        vivace.load(path)
    vivace.save(GLIDER, path)
    assert vivace.load(path) == vivace.load(str(path)) == GLIDER
    assert vivace.load(path, rule="HighLife").rule == "B36/S23"
    with pytest.raises(ValueError, match="null"):
        vivace.save(Pattern(), f"{path}\0.rle")
    assert vivace.load(path) == GLIDER


def test_a_notice_is_a_warning_at_the_caller():
    with pytest.warns(UserWarning, match="rule") as caught:
        vivace.to_string(GLIDER.with_rule("B36/S23"), "csv")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: vivace.parse("x = 1, y = 1\no?!"), ValueError, "2"),
        (lambda: vivace.builtin("nothing"), ValueError, "nothing"),
        (lambda: vivace.to_string(GLIDER, "pbm"), ValueError, "not text"),
        (lambda: Pattern.soup(seed=-1), ValueError, "seed"),
        (lambda: GLIDER.board((0, 0, 2**40, 2**40)), MemoryError, "board"),
        (lambda: Universe([[1]]), TypeError, "Pattern"),
        (lambda: Universe(GLIDER, engine="dense"), ValueError, "dense"),
        (lambda: Universe(GLIDER).advance(-1), ValueError, "negative"),
        (lambda: Universe(GLIDER).advance(1e6), TypeError, "integer"),
        (lambda: advanced(Pattern.soup(9999, 9999), 9, memory_bytes=2**20), MemoryError, "MiB"),
        (lambda: vivace.to_png(GLIDER, theme="blue"), ValueError, "theme"),
        (lambda: vivace.to_png(GLIDER, colour=1), TypeError, "colour"),
    ],
)
def test_errors(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_analysis():
    ship = vivace.analyze(vivace.parse("xq4_153"))
    assert (ship.kind, ship.period, abs(ship.dx), ship.name) == ("spaceship", 4, 1, "glider")
    unknown = vivace.analyze(vivace.builtin("acorn"), generations=100)
    assert unknown.kind == "unresolved"
    assert unknown.growth[-1].population == unknown.population


def test_pictures(tmp_path):
    options = {"region": (0, 0, 5, 4), "cell_pixels": 10}
    picture = vivace.to_png(GLIDER, **options)
    assert struct.unpack(">II", picture[16:24]) == (50, 40)
    for change in ({"theme": "light"}, {"grid_lines": False}, {"changes": True}):
        assert vivace.to_png(GLIDER, **options, **change) != picture
    vivace.save_png(GLIDER, tmp_path / "a.png", **options)
    assert (tmp_path / "a.png").read_bytes() == picture
    vivace.save_gif(GLIDER, tmp_path / "a.gif", generations=8, every=2, size=(64, 48))
    assert (tmp_path / "a.gif").read_bytes()[:10] == b"GIF89a" + struct.pack("<HH", 64, 48)
    for pattern in (GLIDER, Pattern(), PICKLED["far"]):
        assert pattern._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("metadata", [Metadata(comments="one comment"), Metadata(name=5)])
def test_metadata_is_text(metadata):
    with pytest.raises(TypeError, match="list of comments"):
        GLIDER.with_metadata(metadata)


def test_a_wrong_type_is_named():
    with pytest.raises(TypeError, match="rule must be a string, not int"):
        vivace.step([[0]], rule=3)


def test_evolve_is_a_method_too():
    glider = vivace.builtin("glider")
    assert glider.evolve(4) == glider.translated(1, 1)
    assert (glider.evolve().generation, glider.generation) == (1, 0)
    assert glider.evolve(2**80) == glider.translated(2**78, 2**78)
    with pytest.raises(ValueError, match="generations"):
        glider.evolve(-1)


def test_in_says_whether_a_cell_is_alive():
    soup = Pattern.soup(9, 7, seed=1)
    alive = [[x, y] for y in range(-1, 9) for x in range(-1, 11) if (x, y) in soup]
    assert alive == soup.cells().tolist()
    assert all(cell in soup for cell in soup.cells())
    far = Pattern([[1]]).translated(2**100, -(2**90))
    assert (2**100, -(2**90)) in far
    assert (0, 0) not in far


def test_a_mark_is_not_in_the_pattern():
    marked = Pattern([[1, 2, 3]], rule="LifeHistory")
    assert [(x, 0) in marked for x in range(4)] == [True, False, True, False]
    assert [marked.state_at(x, 0) for x in range(4)] == [1, 2, 3, 0]


@pytest.mark.parametrize("cell", [1, (1,), (1, 2, 3), (0.5, 1), "ab", Pattern([[1]])])
def test_in_takes_only_a_pair_of_integers(cell):
    with pytest.raises(TypeError, match="pair"):
        _ = cell in Pattern([[1]])


def test_numpy_sees_the_board():
    board = [[0, 0, 0], [0, 1, 1]]
    pattern = Pattern(board)
    assert (np.asarray(pattern).tolist(), np.asarray(pattern).dtype) == (board, np.uint8)
    assert np.asarray(pattern, float).dtype == float
    np.asarray(pattern)[:] = 1
    assert pattern.population == 2


def test_a_pattern_is_never_silently_taken_for_a_board():
    glider = vivace.builtin("glider")
    for call in (
        vivace.neighbor_counts,
        vivace.changes,
        Pattern,
        lambda it: vivace.evolve([it, it]),
    ):
        with pytest.raises(TypeError, match="Pattern"):
            call(glider)
    with pytest.raises(TypeError):
        _ = np.ones((3, 3), np.uint8) | glider


def test_apgcode():
    glider = vivace.builtin("glider")
    assert glider.apgcode == glider.evolve().transformed("flip-x").apgcode == "xq4_153"
    assert Pattern().apgcode == "xs0_0"
    with pytest.raises(ValueError, match="does not recur"):
        _ = vivace.builtin("r-pentomino").apgcode
    with pytest.raises(ValueError, match="off its grid"):
        _ = Pattern([[1] * 8, [0] * 8]).with_edges("wrap").apgcode


@pytest.mark.parametrize("rule", ["B0/S8", "B0123478/S01234678:T5,5"])
def test_a_board_is_not_taken_for_the_dead_cells_of_a_live_background(rule):
    with pytest.raises(ValueError, match="all empty space is alive"):
        vivace.Pattern([[0, 1, 0]], rule=rule)
