"""Arrays and patterns under rules with more states."""

import pickle

import numpy as np
import pytest

import vivace

# Each cell takes the state of its western neighbour.
DRIFT = """@RULE Drift
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
a,b,c,b
@COLORS
2 10 20 30
@NAMES
2 tail
"""


def brians_brain(boards):
    on = (boards == 1).astype(int)
    count = sum(np.roll(on, (y, x), (-2, -1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
    return np.where(boards == 0, count == 2, (boards + 1) % 3)


def soups(*shape):
    return np.random.default_rng(17).integers(0, 3, shape)


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int64, np.float32])
def test_a_strided_batch_steps_in_place(dtype):
    boards = soups(5, 18, 70).astype(dtype)[:, ::2, ::-1]
    expected = brians_brain(brians_brain(boards))
    vivace.step(boards, 2, rule="BriansBrain", edges="wrap")
    assert np.array_equal(boards, expected)


def test_a_trajectory_holds_states_and_populations_count_them_all():
    board = soups(9, 12)
    frames = vivace.trajectory(board, 3, rule="/2/3", edges="wrap")
    assert np.array_equal(frames[1:], brians_brain(frames[:-1]))
    counts = vivace.populations(board, 3, rule="/2/3", edges="wrap")
    assert np.array_equal(counts, np.count_nonzero(frames, axis=(1, 2)))


def test_a_bad_state_leaves_the_whole_batch_unchanged():
    boards = soups(3, 4, 5)
    boards[2, 3, 4] = 3
    before = boards.copy()
    with pytest.raises(ValueError, match="holds 3"):
        vivace.step(boards, rule="/2/3")
    assert np.array_equal(boards, before)


def test_bools_cannot_take_states_in_place():
    board = np.ones((2, 2), bool)
    with pytest.raises((TypeError, ValueError), match="3 states"):
        vivace.step(board, rule="/2/3")
    assert vivace.evolve(board, rule="/2/3").tolist() == [[2, 2], [2, 2]]


@pytest.mark.parametrize("call", [vivace.changes, vivace.transitions])
def test_calls_on_bits_refuse_states(call):
    with pytest.raises(ValueError, match="/2/3"):
        call([[0, 1]], rule="/2/3")


def test_a_rule_file_gives_colors_and_names():
    pair = vivace.Pattern([[1, 2]], rule=DRIFT)
    assert (pair.rule, pair.states, pair.state_names[2]) == ("Drift", 3, "tail")
    assert pair.colors[2].tolist() == [10, 20, 30]
    assert vivace.evolve(pair, 2**70) == pair.translated(2**70, 0)


def test_an_edited_rule_file_is_read_again(tmp_path, monkeypatch):
    monkeypatch.setenv("VIVACE_RULES", str(tmp_path))
    (tmp_path / "Drift.rule").write_text(DRIFT)
    assert vivace.evolve([[0, 2, 0]], rule="Drift").tolist() == [[0, 0, 2]]
    (tmp_path / "Drift.rule").write_text(DRIFT.replace("a,b,c,b", "a,b,c,c"))
    assert vivace.evolve([[0, 2, 0]], rule="Drift").tolist() == [[2, 0, 0]]


@pytest.mark.parametrize("rule", [DRIFT, "/2/3:T9,8", "LifeHistory", "R9,C3,S2,B3,NN"])
def test_a_pickle_keeps_the_states_and_the_rule(rule):
    pattern = vivace.Pattern(soups(8, 9), rule=rule)
    copy = pickle.loads(pickle.dumps(pattern))
    assert copy == pattern
    assert np.array_equal(copy.board(), soups(8, 9))


def test_patterns_that_differ_in_a_state_are_not_equal():
    pair = vivace.Pattern([[1, 2]], rule="/2/3")
    assert pair.with_state([(1, 0)], 1) != pair
    with pytest.raises(ValueError, match="3"):
        pair.with_state([(1, 0)], 3)


def test_a_board_that_repeats_skips_its_periods():
    board = soups(3, 7)
    far = vivace.trajectory(board, 2 * 10**18, every=10**18, rule=DRIFT, edges="wrap")
    assert np.array_equal(far, [np.roll(board, step * 10**18 % 7, 1) for step in range(3)])
