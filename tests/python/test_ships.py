import json
import pickle

import pytest

import vivace


def test_a_ship_by_its_speed():
    found = vivace.search(speed="c/3", symmetry="D2_+2")
    assert (found.status, found.widths_excluded, found.partial) == ("found", 10, None)
    assert found.patterns[0].evolve(3).cells().tolist() == [
        [x, y - 1] for x, y in found.patterns[0].cells().tolist()
    ]


def test_none_has_a_partial_that_can_be_kept():
    none = vivace.search(speed="c/4", width=5, rule="HighLife")
    assert (none.status, none.complete, str(none.partial.rule)) == ("none", True, "B36/S23")
    assert pickle.loads(pickle.dumps(none)) == none
    assert vivace.parse(json.loads(none.to_json())["partial"]) == none.partial


def test_a_checkpoint_lets_the_search_go_on(tmp_path):
    path = tmp_path / "search.json"
    vivace.search(speed="c/4", width=6, checkpoint=path)
    stopped = vivace.search(speed="c/4", checkpoint=path, time_limit=0)
    assert (stopped.status, stopped.reason, stopped.widths_excluded) == ("unknown", "time-limit", 6)


def test_another_direction_points_to_the_keywords():
    with pytest.raises(ValueError, match="dx= and dy="):
        vivace.search(speed="c/4d")


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({}, TypeError),
        ({"speed": 0.4}, TypeError),
        ({"speed": ""}, ValueError),
        ({"speed": "c/3", "width": 0}, ValueError),
        ({"speed": "c/3", "width": 9, "height": 9}, ValueError),
        ({"speed": "c/3", "period": 3}, ValueError),
        ({"speed": "c/3", "save_every": -1}, ValueError),
    ],
)
def test_refusals(options, kind):
    with pytest.raises(kind):
        vivace.search(**options)
