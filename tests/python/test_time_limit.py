"""`time_limit=`, which means the same on every long call."""

import json

import numpy as np
import pytest

import vivace
from vivace import Pattern, Universe

# This rule keeps a soup boiling for ever, so no engine can skip to the end.
CHAOS = "B34/S34"
SOUP = Pattern.soup(256, 256).with_rule(CHAOS).with_edges("wrap")
LARGE = Pattern.soup(3000, 3000)
BLOCK = vivace.builtin("block")
FOREVER = 2**60
LONG = 10**6
WRAPPED = {"rule": CHAOS, "edges": "wrap"}

WITH_NO_PARTIAL_RESULT = {
    "step": lambda **limit: vivace.step(SOUP.board(), LONG, **WRAPPED, **limit),
    "evolve": lambda **limit: vivace.evolve(SOUP.board(), LONG, **WRAPPED, **limit),
    "trajectory": lambda **limit: vivace.trajectory(
        SOUP.board(), LONG, every=LONG, **WRAPPED, **limit
    ),
    "populations": lambda **limit: vivace.populations(
        SOUP.board(), LONG, every=LONG, **WRAPPED, **limit
    ),
    "pattern populations": lambda **limit: vivace.populations(SOUP, 10**5, **limit),
    "pattern evolve": lambda **limit: SOUP.evolve(FOREVER, **limit),
    "advance": lambda **limit: Universe(SOUP).advance(FOREVER, **limit),
    "transformed": lambda **limit: LARGE.transformed("rotate-90", **limit),
    "cropped": lambda **limit: LARGE.cropped((1, 1, 2900, 2900), **limit),
    "digest": LARGE.digest,
    "components": LARGE.components,
    "find": lambda **limit: LARGE.find(BLOCK, **limit),
    "replace": lambda **limit: LARGE.replace(BLOCK, Pattern(), **limit),
    "combine": lambda **limit: vivace.combine(LARGE, BLOCK, "xor", **limit),
    "parse": lambda **limit: vivace.parse("ob" * 10**6 + "!", **limit),
    "read_input": lambda **limit: vivace.read_input("ob" * 10**6 + "!", **limit),
    "read_combined": lambda **limit: vivace.read_combined(["glider", "block"], "or", **limit),
    "to_string": lambda **limit: vivace.to_string(LARGE, **limit),
    "to_png": lambda **limit: vivace.to_png(LARGE, **limit),
    "show": lambda **limit: vivace.show(SOUP, generations=FOREVER, **limit),
}

WITH_A_PARTIAL_RESULT = {
    "run": lambda **limit: vivace.run(Universe(SOUP), FOREVER, **limit),
    "analyze": lambda **limit: vivace.analyze(SOUP, **limit),
    "identify": lambda **limit: vivace.identify(Pattern.soup(300, 300), **limit),
    "reverse": lambda **limit: vivace.reverse(BLOCK, 12, **limit),
    "search": lambda **limit: vivace.search(16, 16, period=19, **limit),
    "census": lambda **limit: vivace.census(FOREVER, **limit),
}

EVERY_CALL = WITH_NO_PARTIAL_RESULT | WITH_A_PARTIAL_RESULT


@pytest.mark.parametrize("name", WITH_NO_PARTIAL_RESULT)
def test_a_call_with_no_partial_result_raises(name):
    with pytest.raises(TimeoutError, match="the time limit was reached"):
        EVERY_CALL[name](time_limit=0)


@pytest.mark.parametrize("name", WITH_A_PARTIAL_RESULT)
def test_a_partial_result_gives_its_reason(name):
    result = EVERY_CALL[name](time_limit=0)
    assert result.reason == "time-limit"
    assert name == "census" or json.loads(result.to_json())["reason"] == "time-limit"


@pytest.mark.parametrize("name", EVERY_CALL)
def test_a_bad_limit_is_refused(name):
    for seconds in (-1, float("nan")):
        with pytest.raises(ValueError, match="time_limit"):
            EVERY_CALL[name](time_limit=seconds)
    with pytest.raises(TypeError, match="time_limit"):
        EVERY_CALL[name](time_limit="1s")


@pytest.mark.parametrize(
    ("save", "name", "options"),
    [
        (vivace.save, "old.rle", {}),
        (vivace.save_png, "old.png", {}),
        (vivace.save_gif, "old.gif", {"generations": FOREVER}),
        (vivace.save_html, "old.html", {"generations": FOREVER}),
    ],
)
def test_an_existing_file_is_intact(tmp_path, save, name, options):
    path = tmp_path / name
    path.write_text("old")
    with pytest.raises(TimeoutError, match="intact"):
        save(LARGE, path, time_limit=0, **options)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_board_is_unchanged():
    board = SOUP.board()
    with pytest.raises(TimeoutError):
        vivace.step(board, LONG, **WRAPPED, time_limit=0)
    assert np.array_equal(board, SOUP.board())


def test_a_universe_is_whole():
    universe = Universe(SOUP)
    with pytest.raises(TimeoutError):
        universe.advance(FOREVER, time_limit=0.01)
    assert universe.pattern() == SOUP.evolve(universe.generation)


@pytest.mark.parametrize("seconds", [3600, float("inf")])
def test_a_limit_that_is_not_reached_changes_nothing(seconds):
    acorn = vivace.builtin("acorn")
    assert acorn.evolve(100, time_limit=seconds) == acorn.evolve(100)
    assert vivace.analyze(BLOCK, time_limit=seconds) == vivace.analyze(BLOCK)
    assert vivace.census(3, time_limit=seconds).reason == ""
