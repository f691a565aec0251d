"""Files that a release saved must open for good. Never write them again; add a folder instead."""

import pickle
import shutil
from pathlib import Path

import pytest

import vivace

HERE = Path(__file__).parent

GLIDER = "010 001 111"
AROUND_GLIDER = "01110 01111 10101 11001 11011"
BITS = "011 101"
STATES = "012 201"
FIRST = ("Café glider", "The Vivace authors", ("First line.", "Second line."))
OURS = ("Café", "The Vivace authors", ("A comment.",))
BUILT_IN = ("glider", "Richard Guy", ("The smallest spaceship, c/4 diagonal.",))
NONE = ("", "", ())

# Names: the cells, their corner, the rule with its grid, the generation, and the metadata.
GROUPS = {
    "1.0.0": {
        "glider.rle glider.rle.gz glider.mc glider.mc.gz": (GLIDER, (-7, 5), "B36/S23", 12, FIRST),
        "glider.pbm": (GLIDER, (-7, 5), "B36/S23", 12, FIRST),
        "glider.lif": (GLIDER, (-7, 5), "B36/S23", 0, NONE),
        "glider.cells": (GLIDER, (0, 0), "B3/S23", 0, FIRST),
        "glider.apgcode": ("111 001 010", (0, 0), "B3/S23", 0, NONE),
        "glider.json glider.csv glider.tsv glider.txt": (GLIDER, (-1, -1), "B3/S23:P3,3", 0, NONE),
        "torus.rle torus.mc torus.pbm": (GLIDER, (0, 0), "B3/S23:T8,6", 4, BUILT_IN),
        "klein.rle": (GLIDER, (0, 0), "B3/S23:K8*,6", 4, BUILT_IN),
        "b0.rle b0.mc": (AROUND_GLIDER, (-1, -1), "B03/S23", 1, BUILT_IN),
        "far.rle far.mc": (GLIDER, (2**78, 2**78), "B3/S23", 2**80, BUILT_IN),
    },
    "1.1.0": {
        "generations.rle generations.mc": (STATES, (-7, 5), "345/2/4", 12, OURS),
        "wireworld.rle wireworld.mc": (STATES, (-7, 5), "WireWorld", 12, OURS),
        "embedded.rle embedded.mc": (STATES, (-7, 5), "Drift", 12, OURS),
        "history.rle history.mc": (STATES, (-7, 5), "LifeHistory", 12, OURS),
        "range.rle range.mc": (STATES, (-7, 5), "R2,C3,M0,S2..5,B3..4,NM", 12, OURS),
        "hrot.rle": (BITS, (-7, 5), "R2,C0,S2-3,5,B3,N+", 12, OURS),
        "super.rle": ("0125 201", (-7, 5), "LifeSuper", 12, OURS),
        "board.npy": (BITS, (-1, -1), "B3/S23:P3,2", 0, NONE),
    },
    "2.0.0": {
        "torus.cells": (GLIDER, (-1, -1), "B36/S23:T8,6", 0, OURS),
        "comments.lif": (GLIDER, (-7, 5), "B36/S23", 0, OURS),
        "torus.png": (GLIDER, (-1, -1), "B36/S23:T8,6", 12, NONE),
        "states.png": (STATES, (-7, 5), "345/2/4", 12, NONE),
    },
}
EXPECTED = {
    f"{release}/{name}": facts
    for release, groups in GROUPS.items()
    for names, facts in groups.items()
    for name in names.split()
}
# A matrix holds states, but no rule.
MATRICES = ["1.1.0/states.npy", "1.1.0/states.json"]


def test_every_file_is_checked():
    # The command's tests open the censuses and the haul, and the browser's tests follow the link.
    others = {
        f"{release}/{name}" for release in GROUPS for name in ("census.json", "values.pickle")
    }
    others |= {"1.1.0/haul.txt", "2.0.0/rotor.txt", "2.0.0/search.json", "2.0.0/link.txt"}
    saved = {path.relative_to(HERE).as_posix() for path in HERE.glob("[0-9]*/*")}
    assert saved == {*EXPECTED, *MATRICES, *others}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXPECTED)
def test_file_opens_whole(name):
    pattern = vivace.load(HERE / name)
    # The bounds leave out marks, so they serve only for two states.
    area = pattern.bounds if pattern.states == 2 else pattern.frame
    cells = " ".join("".join(map(str, row)) for row in pattern.board(area))
    rule = pattern.rule + pattern.topology
    assert (cells, area[:2], rule, pattern.generation, pattern.metadata) == EXPECTED[name]


@pytest.mark.filterwarnings("ignore:.*the first row counts up")
@pytest.mark.parametrize("name", MATRICES)
def test_matrix_of_states_opens_whole(name):
    assert vivace.load(HERE / name, rule="345/2/4").board().tolist() == [[0, 1, 2], [2, 0, 1]]


@pytest.mark.parametrize("name", ["b0.rle", "b0.mc"])
@pytest.mark.filterwarnings("ignore:under a B0 rule")
def test_b0_goes_on_from_an_odd_generation(name):
    resumed = vivace.Universe(vivace.load(HERE / "1.0.0" / name))
    resumed.advance(3)
    unbroken = vivace.Universe(vivace.builtin("glider").with_rule("B03/S23"))
    unbroken.advance(4)
    assert resumed.pattern() == unbroken.pattern()


def test_pickles_of_1_0_open_whole():
    pattern, universe, analysis, census = pickle.loads((HERE / "1.0.0/values.pickle").read_bytes())
    assert pattern.board().tolist() == [[0, 0, 0, 0], [0, 1, 1, 1]]
    assert (pattern.rule, pattern.generation, pattern.metadata) == ("B36/S23", 12, FIRST)
    assert (universe.pattern(), universe.engine) == (pattern, "hashlife")
    assert analysis == vivace.analyze(vivace.builtin("glider"))
    assert census == vivace.census(3, seed=5, width=8, height=8)


@pytest.mark.parametrize("name", ["embedded.rle", "embedded.mc"])
def test_an_embedded_rule_runs(name):
    pattern = vivace.load(HERE / "1.1.0" / name)
    assert vivace.evolve(pattern, 3) == pattern.translated(3, 0)


def test_pickles_of_1_1_open_whole():
    values = pickle.loads((HERE / "1.1.0/values.pickle").read_bytes())
    glider, blinker = vivace.builtin("glider"), vivace.builtin("blinker")
    assert values["pattern"] == vivace.load(HERE / "1.1.0/embedded.rle")
    assert (values["pattern"].generation, values["pattern"].metadata) == (12, OURS)
    assert (values["universe"].pattern(), values["universe"].engine) == (glider, "streams")
    assert values["identity"] == vivace.identify(blinker)
    assert values["analysis"] == vivace.analyze(blinker, places=True)
    assert values["census"] == vivace.census(3, root="k_test", symmetry="D2_+1")
    assert values["matches"] == glider.find(glider)
    assert (vivace.evolve(values["reversal"].pattern), values["reversal"].minimal) == (
        blinker,
        True,
    )
    assert values["findings"].patterns == vivace.search(2, 2).patterns
    assert (values["result"].pattern, values["result"].status) == (glider.translated(1, 1), "done")


def test_pickles_of_2_0_open_whole():
    values = pickle.loads((HERE / "2.0.0/values.pickle").read_bytes())
    blinker = vivace.builtin("blinker")
    assert (values["verdict"].status, values["verdict"].expected) == ("wrong", [[1, 1], [1, 1]])
    assert (values["findings"].widths_excluded, values["findings"].partial.population) == (5, 14)
    assert values["contradiction"].contradiction == (1, -1, 1)
    assert (values["reversal"].errors, values["reversal"].board.tolist()) == (2, [[1, 1, 1, 1, 0]])
    assert values["identity"] == vivace.identify(blinker, places=True)
    assert (values["matches"], values["components"]) == (blinker.find(blinker), [blinker])
    assert values["census"] == vivace.census(3, root="k_test")
    assert values["marks"].board().tolist() == [[0, 1, 0], [2, 1, 2], [0, 1, 0]]
    assert (values["result"].pattern, values["result"].reason) == (blinker, "")
    assert '"widths_excluded":5' in values["findings"].to_json()


def test_a_saved_rotor_is_completed():
    found = vivace.search(str(HERE / "2.0.0/rotor.txt"), minimize=True)
    assert found.patterns[0].apgcode == vivace.builtin("beacon").apgcode


def test_a_saved_search_goes_on_within_its_last_width():
    options = {"speed": "c/3", "symmetry": "D2_+2", "width": 12}
    path = shutil.copy(HERE / "2.0.0/search.json", ".")
    assert vivace.search(**options, checkpoint=path, time_limit=0).widths_excluded == 10
    assert vivace.search(**options, checkpoint=path).status == "found"


def test_digests_and_soups():
    assert vivace.builtin("glider").digest() == 1159460921731409280
    assert vivace.Pattern([[0, 1, 2], [2, 0, 1]], rule="345/2/4").digest() == 3732426503463014828
    digests = [vivace.hashsoup("k_test42", name).digest() for name in ("C1", "D2_+1", "D8_4")]
    assert digests == [94929027922726747, 6172713018795206605, 3963630897258471669]
