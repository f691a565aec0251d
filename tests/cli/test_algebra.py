"""`convert --crop --transform --move`, `combine` and `find`."""

import json

import pytest
from command import error, summary, vivace


def cells(*arguments, **options):
    lines = vivace(*arguments, "--format", "life", **options).stdout.splitlines()
    return {tuple(map(int, line.split())) for line in lines if not line.startswith("#")}


def test_convert_crops_then_turns_then_moves():
    reshaping = ("--move", "-10,20", "--transform", "rotate-90", "--crop", "1,0,5,2")
    assert cells("convert", "glider", "-", *reshaping) == {(-10, 21), (-11, 22)}


@pytest.mark.parametrize("name", ["far.rle", "far.mc"])
def test_a_far_move_is_saved(tmp_path, name):
    vivace("convert", "glider", tmp_path / name, "--move", "2^100,-1e30")
    bounds = summary(tmp_path / name, "-g", "0")["bounds"]
    assert (int(bounds["x"]), int(bounds["y"])) == (2**100, -(10**30))


def test_a_board_turns_whole_only_off_its_grid():
    turn = ("convert", "-", "-", "--transform", "rotate-90")
    whole = vivace(*turn, "--edges", "infinite", stdin="[[1,1,0,0],[0,0,0,0]]")
    assert (json.loads(whole.stdout), whole.stderr) == ([[0, 1], [0, 1], [0, 0], [0, 0]], "")
    assert "--edges infinite" in error(*turn, stdin="[[1,1,0,0],[0,0,0,0]]", status=1)
    assert "grid did not turn" in vivace(*turn, stdin="[[0,0,1,0],[0,0,0,0]]").stderr
    square = vivace(*turn, stdin="[[1,1,0],[0,0,0],[0,0,0]]")
    assert (json.loads(square.stdout), square.stderr) == ([[0, 0, 1], [0, 0, 1], [0, 0, 0]], "")


@pytest.mark.parametrize(
    ("name", "operation"),
    [
        ("or", set.union),
        ("and", set.intersection),
        ("xor", set.symmetric_difference),
        ("minus", set.difference),
    ],
)
def test_combine_goes_from_left_to_right(name, operation):
    a, b, c = (cells("convert", each, "-") for each in ("pulsar", "lwss", "glider"))
    combined = cells("combine", "pulsar", "lwss", "glider", "--op", name, "-o", "-")
    assert combined == operation(operation(a, b), c)


def test_combine_keeps_the_first_rule_and_a_failure_keeps_the_output(tmp_path):
    torus, out = tmp_path / "torus.rle", tmp_path / "out.rle"
    vivace("convert", "glider", torus, "-r", "B36/S23:T8,8")
    vivace("combine", torus, "block", "-o", out)
    before = out.read_text()
    assert "B36/S23:T8,8" in before
    assert "8 x 8 grid" in error("combine", torus, "pulsar", "-o", out, status=1)
    assert out.read_text() == before


@pytest.mark.parametrize("grid", [("-r", "B3/S23:T40,40"), ("--edges", "wrap")])
def test_a_new_grid_goes_round_the_result(grid):
    far = vivace("convert", "block", "-", "--move", "6,6").stdout
    both = vivace("combine", "glider", "-", stdin=far).stdout
    expected = vivace("convert", "-", "-", *grid, stdin=both).stdout
    assert vivace("combine", "glider", "-", *grid, stdin=far).stdout == expected


def test_combine_says_when_a_rule_is_dropped():
    other = vivace("convert", "block", "-", "-r", "HighLife").stdout
    assert "B36/S23 gives way" in vivace("combine", "glider", "-", stdin=other).stderr
    assert not vivace("combine", "glider", "-", "-r", "Life", stdin=other).stderr


def test_find():
    moved = vivace("convert", "lwss", "-", "--transform", "flip-x", "--move", "7,-8").stdout
    assert json.loads(vivace("find", "lwss", "-", "--json", stdin=moved).stdout) == {
        "count": 1,
        "matches": [{"x": "3", "y": "-8", "transform": "flip-x", "phase": 0}],
    }
    assert vivace("find", "lwss", "-", stdin=moved).stdout.split() == (
        ["x", "y", "transform", "phase", "3", "-8", "flip-x", "0", "1", "match"]
    )
    exact = vivace("find", "lwss", "-", "--exact", "--json", stdin=moved)
    assert json.loads(exact.stdout) == {"count": 0, "matches": []}


def test_find_lists_many_matches_and_refuses_countless_ones():
    def gun(generations):
        return vivace("run", "gosper-gun", "-g", generations, "-o", "-", "--format", "mc").stdout

    found = json.loads(vivace("find", "xq4_153", "-", "--json", stdin=gun("90000")).stdout)
    assert found["count"] == len(found["matches"]) == 3000
    assert "matches needs" in error("find", "glider", "-", stdin=gun("2^100"), status=3)


def test_find_says_when_a_joined_edge_could_matter():
    assert "joined edges" in vivace("find", "glider", "glider", "--edges", "wrap").stderr
    assert not vivace("find", "glider", "glider", "-r", "B3/S23:T9,9").stderr
    assert not vivace("find", "glider", "glider", "--edges", "dead").stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("convert glider - --transform left", "rotate-90"),
        ("convert glider - --move 3", "DX,DY"),
        ("convert glider - --crop 0,0,0,5", "WIDTH"),
        ("combine glider", "two or more"),
        ("combine glider block --op plus", "minus"),
        ("convert glider - --move 1.5,2", "DX,DY"),
        ("combine - -", "only once"),
        ("find - -", "only once"),
        ("find", "NEEDLE"),
        ("find glider", "INPUT"),
    ],
)
def test_bad_usage(arguments, words):
    assert words in error(*arguments.split(), status=2)


def test_combining_different_backgrounds_gets_a_notice():
    for generations in "012":
        vivace("run", "xp2_104", "-r", "B017/S1", "-g", generations, "-o", f"{generations}.rle")
    assert "background" in vivace("combine", "0.rle", "1.rle").stderr
    assert "background" not in vivace("combine", "0.rle", "2.rle").stderr
