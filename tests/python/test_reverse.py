import itertools
import json
import runpy
from pathlib import Path

import numpy as np
import pytest

import vivace


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("shape", [*itertools.product((1, 2, 3), repeat=2), (2, 4), (4, 4)])
def test_small_boards_agree_with_brute_force(shape, edges):
    """bench/search.py tries every board of up to 4 x 4."""
    bits = np.arange(shape[0] * shape[1])
    boards = (np.arange(1 << bits.size)[:, None] >> bits & 1).reshape(-1, *shape)
    later = vivace.evolve(boards, edges=edges).reshape(len(boards), -1) @ (1 << bits)
    fewest = np.full(len(boards), 99)
    np.minimum.at(fewest, later, boards.sum((1, 2)))
    chosen = np.random.default_rng(1).permutation(len(boards))[:512]
    results = vivace.reverse(boards[chosen], edges=edges, minimize=True)
    assert [(result.status, result.population, result.minimal) for result in results] == [
        ("none", 0, False) if least == 99 else ("found", least, True) for least in fewest[chosen]
    ]


@pytest.mark.parametrize("dtype", [bool, np.int8, float])
def test_a_batch_keeps_its_axes_and_dtype(dtype):
    soups = np.random.default_rng(2).integers(0, 2, (2, 3, 7, 5)).astype(dtype)
    boards = vivace.evolve(soups, 2, rule="B36/S23", edges="wrap").swapaxes(2, 3)
    results = vivace.reverse(boards, 2, rule="B36/S23", edges="wrap")
    earlier = np.array([[result.board for result in row] for row in results])
    assert earlier.dtype == dtype
    assert np.array_equal(vivace.evolve(earlier, 2, rule="B36/S23", edges="wrap"), boards)


def test_a_pattern_gives_a_pattern():
    glider = vivace.builtin("glider")
    result = vivace.reverse(glider, 2, margin=2)
    assert (result.board, result.margin) == (None, 2)
    assert vivace.evolve(result.pattern, 2) == glider


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="board 1, row 0, column 0"):
        vivace.reverse([[[0]], [[2]]])
    with pytest.raises(ValueError, match="margin"):
        vivace.reverse([[0]], margin=1)
    with pytest.raises(ValueError, match="time_limit"):
        vivace.search(3, 3, time_limit=float("nan"))
    with pytest.raises(TypeError, match="its own rule"):
        vivace.reverse(vivace.builtin("glider"), edges="wrap")
    with pytest.raises(MemoryError):
        vivace.search(10**6, 10**6)


def test_each_board_of_a_batch_gets_its_nearest_parent():
    boards = np.random.default_rng(3).integers(0, 2, (6, 12, 12), bool)
    counts = [1, 2, 3, 4, 5, 40]
    found = vivace.reverse(boards, counts, edges="wrap", nearest=True, time_limit=0.01)
    later = vivace.evolve(np.array([each.board for each in found]), counts, edges="wrap")
    assert [each.errors for each in found] == (later != boards).sum((1, 2)).tolist()
    assert f'"errors":{found[0].errors},' in found[0].to_json()


def test_the_contest_example_scores_an_empty_answer_as_the_density():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/reverse_contest.py"))
    assert 0.1 < example["score"](100, 0) < 0.2


def test_a_partial_pattern_may_be_text_a_file_or_an_array(tmp_path):
    text = "O??\n??.\n"
    (tmp_path / "drawing.txt").write_text(text)
    array = np.array([[1, vivace.UNKNOWN, vivace.UNKNOWN], [vivace.UNCHANGING, vivace.UNKNOWN, 0]])
    masked = np.ma.masked_less(array, 0).astype(bool)
    for partial in (
        text,
        tmp_path / "drawing.txt",
        array,
        [array.tolist()] * 2,
        masked,
        [masked] * 2,
    ):
        found = vivace.search(partial, period=1, count=9)
        assert found.patterns == (vivace.Pattern([[1, 1], [1, 1]]),)
    assert vivace.search("O\n").contradiction == (0, 0, 1)
    with pytest.raises(ValueError, match="UNKNOWN"):
        vivace.search([[0, 2]])


def test_several_generations_repeat_only_with_a_period():
    dying = [[[1]], [[0]]]
    assert vivace.search(dying).status == "found"
    assert vivace.search(dying, period=1).status == "none"


@pytest.mark.filterwarnings("ignore:the json format does not record")
@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("rule", ["B3/S23", "B03/S238", "B03/S23"])
def test_the_json_of_a_board_holds_a_parent_on_its_grid(rule, edges):
    board = vivace.evolve(np.eye(4, 5, dtype=int) | np.eye(4, 5, 1, int), rule=rule, edges=edges)
    rle = json.loads(vivace.reverse(board, rule=rule, edges=edges).to_json())["rle"]
    child = vivace.to_string(vivace.parse(rle).evolve(1), "json")
    assert json.loads(child) == board.tolist()
