"""A rule and a count for each board of a batch, against one board at a time."""

import numpy as np
import pytest

import vivace

RANDOM = np.random.default_rng(5)
ODD_RULES = ["b36s23", "HighLife", "23/3", "B0/S8", "B32/S", "B2-a/S12", "W110", "B2/S34H"]


def counts_rule():
    births, survivals = ("".join(map(str, np.flatnonzero(RANDOM.random(9) < 0.4))) for _ in "BS")
    return f"B{births}/S{survivals}"


def one_by_one(call, boards, generations, rules, **options):
    shape = boards.shape[:-2]
    generations, rules = np.broadcast_to(generations, shape), np.broadcast_to(rules, shape)
    results = [
        call(boards[at], generations[at], rule=rules[at], **options) for at in np.ndindex(shape)
    ]
    return np.reshape(results, shape + results[0].shape)


def neighbors_step(board, rule):
    counts = vivace.neighbor_counts(board)
    births, survivals = ([int(digit) for digit in half[1:]] for half in rule.split("/"))
    return np.where(board, np.isin(counts, survivals), np.isin(counts, births))


def test_rules_by_counts_match_numpy():
    boards = RANDOM.integers(0, 2, (700, 9, 11), np.uint8)
    rules = [counts_rule() for _ in boards]
    expected = [neighbors_step(board, rule) for board, rule in zip(boards, rules, strict=True)]
    vivace.step(boards, rule=rules)
    assert np.array_equal(boards, expected)


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("more", [[], ["345/2/4", "R2,C0,M0,S3..6,B4..5,NM", "WireWorld"]])
def test_any_rules_in_any_shape(edges, more):
    boards = RANDOM.integers(0, 2, (4, 10, 13, 17))[:, ::2, :, ::-1]
    rules = RANDOM.choice([*ODD_RULES, *more, counts_rule()], (4, 5))
    counts = RANDOM.integers(0, 9, (4, 5))
    for generations, rule in ((counts, rules), (3, rules.tolist()), (counts.tolist(), rules[0, 0])):
        expected = one_by_one(vivace.evolve, boards, generations, rule, edges=edges)
        assert np.array_equal(vivace.evolve(boards, generations, rule=rule, edges=edges), expected)
    for call in (vivace.trajectory, vivace.populations):
        expected = np.moveaxis(one_by_one(call, boards, 6, rules, every=2, edges=edges), 2, 0)
        assert np.array_equal(call(boards, 6, every=2, rule=rules, edges=edges), expected)


def test_long_runs_compile_their_rules_and_skip_periods():
    boards = RANDOM.integers(0, 2, (120, 24, 24), np.uint8)
    rules = ["B3/S23", "B36/S23", "B3/S2-i34q"] * 39 + ["B3/S238", "B37/S23", "B3/S23-a"]
    counts = [10**15 + number for number in range(119)] + [0]
    expected = one_by_one(vivace.evolve, boards, counts, rules)
    assert np.array_equal(vivace.evolve(boards, counts, rule=rules, time_limit=60), expected)


def test_reverse():
    rules, counts = ["B3/S23", "B36/S23", "B3/S23"], [1, 2, 0]
    boards = vivace.evolve(RANDOM.integers(0, 2, (3, 5, 5)), counts, rule=rules)
    found = vivace.reverse(boards, counts, rule=rules)
    assert np.array_equal(vivace.evolve([it.board for it in found], counts, rule=rules), boards)
    assert "B36/S23" in found[1].to_json()


@pytest.mark.parametrize(
    ("generations", "rule", "error", "words"),
    [
        ([1, 2], "B3/S23", ValueError, r"shape \(2,\), but the batch has the shape \(3,\)"),
        (1, [["B3/S23"] * 3], ValueError, "shape"),
        (1, [], ValueError, "shape"),
        ([1, -1, 1], "B3/S23", ValueError, "board 1: generations must be from 0"),
        ([1, 2**63, 1], "B3/S23", ValueError, "from 0"),
        ([1, 1.5, 1], "B3/S23", TypeError, "one integer for each board"),
        ([1, 1, [1]], "B3/S23", TypeError, "one integer for each board"),
        (1, ["B3/S23", None, "B3/S23"], TypeError, "board 1: a rule must be a string"),
        (1, ["B3/S23", "B39/S23", "B3/S23"], ValueError, "board 1"),
        (1, ["345/2/4", "345/2/4", "B3/S23"], ValueError, "board 2, row 0, column 1"),
    ],
)
def test_a_mistake_changes_no_board(generations, rule, error, words):
    boards = np.ones((3, 4, 4), int)
    boards[2, 0, 1] = 2
    before = boards.copy()
    with pytest.raises(error, match=words):
        vivace.step(boards, generations, rule=rule)
    assert np.array_equal(boards, before)


@pytest.mark.parametrize("call", [vivace.trajectory, vivace.populations])
def test_frames_need_one_count(call):
    with pytest.raises(TypeError, match="one number of generations"):
        call(np.ones((2, 3, 3), int), [1, 2])


def test_one_board_takes_no_sequence():
    with pytest.raises(ValueError, match="only for a batch"):
        vivace.evolve([[1, 1]], [1])
    with pytest.raises(TypeError):
        vivace.reverse(vivace.builtin("block"), [1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"rule": [["B3/S23"] * 2, ["B3/S23", "B39/S"]]}, r"board \(1, 1\)"),
        ({"generations": [[1, -1], [1, 1]]}, r"board \(0, 1\)"),
        ({"rule": [["B3/S23"] * 2, ["B3/S23"]]}, "equal length"),
    ],
)
def test_a_mistake_in_a_nested_batch_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        vivace.step(np.ones((2, 2, 4, 4), int), **arguments)


def test_the_boards_share_their_edges():
    with pytest.raises(TypeError, match="edges must be a string, not list"):
        vivace.step(np.ones((2, 4, 4), int), edges=["wrap", "dead"])
