"""Files of each kind that 1.1.0 added, as it saved them. Never write them again."""

import pickle
from pathlib import Path

import pytest

import vivace

SAVED = Path(__file__).parent / "1.1.0"
OURS = ("Café", "The Vivace authors", ("A comment.",))
BITS = [[0, 1, 1], [1, 0, 1]]
STATES = [[0, 1, 2], [2, 0, 1]]
GROUPS = {
    "generations.rle generations.mc": (STATES, "345/2/4"),
    "wireworld.rle wireworld.mc": (STATES, "WireWorld"),
    "embedded.rle embedded.mc": (STATES, "Drift"),
    "history.rle history.mc": (STATES, "LifeHistory"),
    "range.rle range.mc": (STATES, "R2,C3,M0,S2..5,B3..4,NM"),
    "hrot.rle": (BITS, "R2,C0,S2-3,5,B3,N+"),
    "super.rle": ([[0, 1, 25], [2, 0, 1]], "LifeSuper"),
}
PATTERNS = {name: facts for names, facts in GROUPS.items() for name in names.split()}
BOARDS = {
    "board.npy": (BITS, None),
    "states.npy": (STATES, "345/2/4"),
    "states.json": (STATES, "345/2/4"),
}


def test_every_file_is_checked():
    others = {"census.json", "haul.txt", "values.pickle"}
    assert {path.name for path in SAVED.iterdir()} == {*PATTERNS, *BOARDS, *others}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PATTERNS)
def test_pattern_opens_whole(name):
    pattern = vivace.load(SAVED / name)
    assert (pattern.board().tolist(), pattern.rule) == PATTERNS[name]
    assert (pattern.frame, pattern.generation, pattern.metadata) == ((-7, 5, 3, 2), 12, OURS)


@pytest.mark.filterwarnings("ignore:.*the first row counts up")
@pytest.mark.parametrize("name", BOARDS)
def test_board_opens_whole(name):
    cells, rule = BOARDS[name]
    assert vivace.load(SAVED / name, rule=rule).board().tolist() == cells


@pytest.mark.parametrize("name", ["embedded.rle", "embedded.mc"])
def test_an_embedded_rule_runs(name):
    pattern = vivace.load(SAVED / name)
    assert vivace.evolve(pattern, 3) == pattern.translated(3, 0)


def test_pickles_open_whole():
    values = pickle.loads((SAVED / "values.pickle").read_bytes())
    glider, blinker = vivace.builtin("glider"), vivace.builtin("blinker")
    assert values["pattern"] == vivace.load(SAVED / "embedded.rle")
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


def test_digests_and_soups():
    assert vivace.builtin("glider").digest() == 1159460921731409280
    assert vivace.Pattern(STATES, rule="345/2/4").digest() == 3732426503463014828
    digests = [vivace.hashsoup("k_test42", name).digest() for name in ("C1", "D2_+1", "D8_4")]
    assert digests == [94929027922726747, 6172713018795206605, 3963630897258471669]
