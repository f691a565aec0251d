"""Runs with checkpoints."""

import pytest

import vivace

TORUS = vivace.Pattern.soup(64, 48).with_edges("wrap")


def test_records():
    seen = []
    result = vivace.run(vivace.Universe(TORUS), 25, record_every=10, record=seen.append)
    assert seen == [vivace.evolve(TORUS, count) for count in (0, 10, 20, 25)]
    assert (result.status, result.pattern, result.engine) == ("done", seen[-1], "dense")


def test_a_time_limit_keeps_the_work():
    result = vivace.run(vivace.Universe(TORUS, engine="dense"), 10**15, time_limit=0)
    assert result.status == "time-limit"
    assert result.pattern == vivace.evolve(TORUS, result.pattern.generation) != TORUS


def test_a_callback_may_end_the_run():
    saved = []

    def save(pattern):
        saved.append(pattern)
        raise OSError("full")

    universe = vivace.Universe(TORUS, engine="dense")
    with pytest.raises(OSError, match="full"):
        vivace.run(universe, 10**15, save_every=0, save=save)
    assert [universe.pattern()] == saved


def test_an_interval_needs_its_callback():
    with pytest.raises(ValueError, match="save goes with save_every"):
        vivace.run(vivace.Universe(TORUS), 1, save_every=60)


@pytest.mark.parametrize("name", ["save", "record", "time_limit", "save_every"])
def test_a_wrong_type_is_named_at_once(name):
    with pytest.raises(TypeError, match=f"{name} is a"):
        vivace.run(vivace.Universe(TORUS), 1, **{name: "10m"})
