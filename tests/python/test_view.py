import numpy as np
import pytest

import vivace


def test_a_view_holds_a_pattern_or_a_board():
    shown = vivace.view(np.eye(4, dtype=int))
    assert (shown.pattern.population, shown.pattern.topology) == (4, ":P4,4")
    shown.pattern = vivace.builtin("acorn")
    assert shown.pattern == vivace.builtin("acorn")
    with pytest.raises(ValueError, match="engine"):
        vivace.view(engine="steam")


def test_a_page_has_each_generation(tmp_path):
    page = tmp_path / "diehard.html"
    vivace.save_html(vivace.builtin("diehard"), page, generations=130, every=13)
    assert page.read_text().count("<li ") == 11
    assert 'data-generation="130" data-population="0"' in page.read_text()
    vivace.save_html(vivace.trajectory(np.eye(4, dtype=int), 2, every=2), page, every=2)
    assert page.read_text().count("<li ") == 2
    assert 'data-generation="2" data-population="0"' in page.read_text()
    assert ":P4,4" not in page.read_text()
    vivace.save_html(np.eye(4, dtype=int), page, generations=2)
    assert "B3/S23:P4,4" in page.read_text()


def test_a_board_under_b0_is_drawn_only_by_its_trajectory():
    board = np.eye(4, dtype=int)
    for options in ({"generations": 2}, {"changes": True}):
        with pytest.raises(ValueError, match="trajectory"):
            vivace.show(board, rule="B0/S2", **options)
    assert vivace.show(vivace.trajectory(board, 2, rule="B0/S2"), rule="B0/S2").format == "gif"
    assert vivace.show(vivace.trajectory(board, 2, rule="B0/S8"), rule="B0/S8").format == "gif"
