"""History and Super patterns keep their marks, and are counted by their live cells."""

import pickle

import numpy as np
import pytest

import vivace

BOARD = [[4, 0, 0, 0, 0], [0, 1, 3, 5, 0], [0, 0, 0, 0, 2]]


def marked():
    return vivace.Pattern(BOARD, rule="LifeHistory")


@pytest.mark.filterwarnings("error")
def test_a_file_keeps_its_marks():
    pattern = vivace.parse(vivace.to_string(marked()))
    assert (pattern.board().tolist(), pattern.rule) == (BOARD, "LifeHistory")
    assert (pattern.population, pattern.bounds) == (3, (1, 1, 3, 1))
    assert pattern.with_rule("Life").board().tolist() == (np.array(BOARD) % 2).tolist()


def test_a_pickle_keeps_marks_in_the_corners_of_its_frame():
    for board in (BOARD, np.pad(BOARD, ((0, 2), (0, 1)))):
        pattern = vivace.Pattern(board, rule="LifeSuper")
        copy = pickle.loads(pickle.dumps(pattern))
        assert (copy, copy.frame) == (pattern, pattern.frame)


def test_a_universe_has_the_states_of_a_board():
    board = np.random.default_rng(27).choice([0, 0, 0, 1, 1, 2, 3, 4, 5], (20, 30))
    expected = vivace.evolve(board, 9, rule="LifeHistory", edges="wrap")
    universe = vivace.Universe(vivace.Pattern(board, rule="LifeHistory:T30,20"))
    universe.advance(4)
    universe = pickle.loads(pickle.dumps(universe))
    universe.advance(5)
    assert universe.population == (expected % 2).sum()
    assert universe.pattern().board().tolist() == expected.tolist()
    counts = vivace.populations(board, 9, rule="LifeHistory", edges="wrap")
    assert counts[-1] == universe.population


def test_analysis_goes_by_live_cells():
    assert vivace.analyze(marked()).name == vivace.identify(marked()).name == "blinker"
