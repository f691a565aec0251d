"""Integer arguments, which every call takes in the same way."""

import numpy as np
import pytest

import vivace

GLIDER = vivace.builtin("glider")

CALLS_WITH_AN_INTEGER = [
    lambda number: vivace.evolve([[1, 1, 1]], number).tolist(),
    lambda number: vivace.trajectory([[1, 1, 1]], 4, every=number).tolist(),
    lambda number: vivace.Pattern.soup(seed=number),
    lambda number: GLIDER.translated(0, number),
    lambda number: GLIDER.evolve(threads=number),
    lambda number: vivace.run(vivace.Universe(GLIDER), number).pattern,
    lambda number: vivace.analyze(GLIDER, generations=number),
    lambda number: vivace.census(1, threads=number),
    lambda number: vivace.search(number, 2).to_json(),
    lambda number: vivace.show(GLIDER, generations=1, frames_per_second=number),
]


@pytest.mark.parametrize("call", CALLS_WITH_AN_INTEGER)
def test_an_integer_may_be_of_numpy(call):
    assert call(np.uint8(2)) == call(2)


@pytest.mark.parametrize("call", CALLS_WITH_AN_INTEGER)
@pytest.mark.parametrize("number", [2.0, "2", None])
def test_nothing_else_is_taken_for_an_integer(call, number):
    with pytest.raises(TypeError, match="object cannot be interpreted as an integer"):
        call(number)
