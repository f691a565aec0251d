"""Files that a release saved must open for good. Never write them again; add a folder instead."""

import pickle
from pathlib import Path

import pytest

import vivace

SAVED = Path(__file__).parent / "1.0.0"

GLIDER = "010 001 111"
AROUND_GLIDER = "01110 01111 10101 11001 11011"
OURS = ("Café glider", "The Vivace authors", ("First line.", "Second line."))
BUILT_IN = ("glider", "Richard Guy", ("The smallest spaceship, c/4 diagonal.",))
NONE = ("", "", ())

# Names: the cells, their corner, the rule with its grid, the generation, and the metadata.
GROUPS = {
    "glider.rle glider.rle.gz glider.mc glider.mc.gz": (GLIDER, (-7, 5), "B36/S23", 12, OURS),
    "glider.pbm": (GLIDER, (-7, 5), "B36/S23", 12, OURS),
    "glider.lif": (GLIDER, (-7, 5), "B36/S23", 0, NONE),
    "glider.cells": (GLIDER, (0, 0), "B3/S23", 0, OURS),
    "glider.apgcode": ("111 001 010", (0, 0), "B3/S23", 0, NONE),
    "glider.json glider.csv glider.tsv glider.txt": (GLIDER, (-1, -1), "B3/S23:P3,3", 0, NONE),
    "torus.rle torus.mc torus.pbm": (GLIDER, (0, 0), "B3/S23:T8,6", 4, BUILT_IN),
    "klein.rle": (GLIDER, (0, 0), "B3/S23:K8*,6", 4, BUILT_IN),
    "b0.rle b0.mc": (AROUND_GLIDER, (-1, -1), "B03/S23", 1, BUILT_IN),
    "far.rle far.mc": (GLIDER, (2**78, 2**78), "B3/S23", 2**80, BUILT_IN),
}
EXPECTED = {name: facts for names, facts in GROUPS.items() for name in names.split()}


def test_every_file_is_checked():
    assert {path.name for path in SAVED.iterdir()} == {*EXPECTED, "census.json", "values.pickle"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXPECTED)
def test_file_opens_whole(name):
    pattern = vivace.load(SAVED / name)
    cells = " ".join("".join(map(str, row)) for row in pattern.board(pattern.bounds))
    rule = pattern.rule + pattern.topology
    assert (cells, pattern.bounds[:2], rule, pattern.generation, pattern.metadata) == EXPECTED[name]


@pytest.mark.parametrize("name", ["b0.rle", "b0.mc"])
@pytest.mark.filterwarnings("ignore:under a B0 rule")
def test_b0_goes_on_from_an_odd_generation(name):
    resumed = vivace.Universe(vivace.load(SAVED / name))
    resumed.advance(3)
    unbroken = vivace.Universe(vivace.builtin("glider").with_rule("B03/S23"))
    unbroken.advance(4)
    assert resumed.pattern() == unbroken.pattern()


def test_pickles_open_whole():
    pattern, universe, analysis, census = pickle.loads((SAVED / "values.pickle").read_bytes())
    assert pattern.board().tolist() == [[0, 0, 0, 0], [0, 1, 1, 1]]
    assert (pattern.rule, pattern.generation, pattern.metadata) == ("B36/S23", 12, OURS)
    assert (universe.pattern(), universe.engine) == (pattern, "hashlife")
    assert analysis == vivace.analyze(vivace.builtin("glider"))
    assert census == vivace.census(3, seed=5, width=8, height=8)
