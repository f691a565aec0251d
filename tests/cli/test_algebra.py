"""`convert --crop --transform --move`, `combine`, `find`, `replace` and `components`."""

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


def test_a_grid_turns_with_its_cells():
    turn = ("convert", "-", "-", "--transform", "rotate-90")
    for edges in (), ("--edges", "infinite"):
        whole = vivace(*turn, *edges, stdin="[[1,1,0,0],[0,0,0,0]]")
        assert (json.loads(whole.stdout), whole.stderr) == ([[0, 1], [0, 1], [0, 0], [0, 0]], "")
    torus = vivace(*turn, stdin="x = 4, y = 2, rule = B3/S23:T4+1,2\n2o!").stdout
    assert "rule = B3/S23:T2,4-1" in torus
    assert "no grid has" in error(*turn, stdin="x = 2, y = 1, rule = B3/S23:S8\n2o!", status=1)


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


def test_combine_keeps_the_first_grid_and_a_failure_keeps_the_output(tmp_path):
    torus, out = tmp_path / "torus.rle", tmp_path / "out.rle"
    vivace("convert", "glider", torus, "-r", "B3/S23:T8,8")
    vivace("combine", torus, "block", "-o", out)
    before = out.read_text()
    assert "B3/S23:T8,8" in before
    assert "8 x 8 grid" in error("combine", torus, "pulsar", "-o", out, status=1)
    assert out.read_text() == before


@pytest.mark.parametrize("grid", [("-r", "B3/S23:T40,40"), ("--edges", "wrap")])
def test_a_new_grid_goes_round_the_result(grid):
    far = vivace("convert", "block", "-", "--move", "6,6").stdout
    both = vivace("combine", "glider", "-", stdin=far).stdout
    expected = vivace("convert", "-", "-", *grid, stdin=both).stdout
    assert vivace("combine", "glider", "-", *grid, stdin=far).stdout == expected


def test_combine_drops_no_rule_and_no_grid():
    other = vivace("convert", "block", "-", "-r", "HighLife").stdout
    message = error("combine", "glider", "-", stdin=other, status=1)
    assert all(words in message for words in ("B3/S23", "B36/S23", "--rule"))
    assert not vivace("combine", "glider", "-", "-r", "Life", stdin=other).stderr
    torus = vivace("convert", "block", "-", "-r", "Life:T8,8").stdout
    assert ":T8,8" in error("combine", "glider", "-", stdin=torus, status=1)
    assert ":T9,9" in vivace("combine", "glider", "-", "-r", "Life:T9,9", stdin=torus).stdout


def test_a_combination_has_no_name_or_author():
    assert "Gosper" in vivace("convert", "gosper-gun", "-").stdout
    assert "osper" not in vivace("combine", "gosper-gun", "block").stdout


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


def test_find_looks_across_joined_edges():
    for generations in range(0, 36, 3):
        torus = vivace("run", "glider", "-r", "Life:T9,9", "-g", str(generations), "-o", "-").stdout
        found = vivace("find", "glider", "-", "--json", stdin=torus)
        assert (json.loads(found.stdout)["count"], found.stderr) == (1, "")


def test_a_needle_is_read_under_the_haystacks_rule(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/Still.rule").write_text(
        "@RULE Still\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n"
    )
    (tmp_path / "needle.rle").write_text("x = 2, y = 1, rule = Still\nAC!")
    for rule, needle in ("Still", "needle.rle"), ("Still", "AC!"), ("WireWorld", "AC!"):
        haystack = f"x = 5, y = 1, rule = {rule}\nAC.AB!"
        found = vivace("find", needle, "-", "--rules", "rules", "--exact", stdin=haystack)
        assert found.stdout.endswith("\n1 match\n")


def test_a_printed_name_is_an_input():
    assert json.loads(vivace("analyze", "jam", "--json").stdout)["name"] == "jam"
    assert summary("Kok's galaxy", "-g", "8")["population"] == "48"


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


def test_combining_different_backgrounds_is_refused():
    for generations in "012":
        vivace("run", "xp2_104", "-r", "B017/S1", "-g", generations, "-o", f"{generations}.rle")
    assert "background" in error("combine", "0.rle", "1.rle", status=1)
    assert "background" not in vivace("combine", "0.rle", "2.rle").stderr


def test_replace_moves_and_turns_the_replacement_as_the_needle():
    haystack = "3o5bo$8bo$8bo3$2o$2o!"
    block = {(0, 5), (1, 5), (0, 6), (1, 6)}
    assert cells("replace", "3o!", "bo!", haystack) == {(1, 0), (8, 1)} | block
    assert cells("replace", "3o!", "!", haystack, "--exact") == {(8, 0), (8, 1), (8, 2)} | block


def test_replace_answers_a_matrix_with_a_matrix():
    result = vivace("replace", "o!", "2o!", "-", stdin="[[0,0,0,0],[0,1,0,0]]")
    assert json.loads(result.stdout) == [[0, 0, 0, 0], [0, 1, 1, 0]]


def test_replace_reads_its_operands_under_the_rule_of_the_input():
    result = vivace(
        "replace", "block", "beehive", "block", "-r", "B36/S23", "--json", "-o", "a.rle"
    )
    described = json.loads(result.stdout)
    assert (described["population"], described["rule"]) == ("6", "B36/S23")
    assert described.items() <= summary("a.rle", "-g", "0").items()


def test_replace_needs_all_its_patterns():
    assert "REPLACEMENT" in error("replace", "block", status=2)
    assert "INPUT" in error("replace", "block", "beehive", status=2)
    assert "only once" in error("replace", "block", "-", "-", status=2)


def test_components_are_listed_in_reading_order():
    table = "x  y  size  cells\n0  0  2x2   2\n5  0  1x1   1\n2 components\n"
    assert vivace("components", "o4bo$bo!").stdout == table
    assert vivace("components", "o4bo$bo!", "--edges", "wrap").stdout.endswith("\n1 component\n")
    assert vivace("components", "!").stdout == "0 components\n"


def test_the_components_in_json_make_up_the_pattern():
    listed = json.loads(vivace("components", "gosper-gun", "--json").stdout)
    parts = [cells("convert", "-", "-", stdin=part["rle"]) for part in listed["components"]]
    assert listed["count"] == len(parts) > 1
    assert [len(part) for part in parts] == [int(c["population"]) for c in listed["components"]]
    assert set().union(*parts) == cells("convert", "gosper-gun", "-")


@pytest.mark.parametrize("needle", ["block", "2o$2o!", "[[1,1],[1,1]]", "[[1,1,0,0],[1,1,0,0]]"])
@pytest.mark.parametrize("other", ["block", "[[1,1],[1,1]]", "[[1,1],[1,1],[0,0],[0,0]]"])
def test_a_needle_and_a_replacement_line_up_whatever_their_forms(needle, other):
    board = "[[0,0,0,0],[0,1,1,0],[0,1,1,0],[0,0,0,0]]"
    assert vivace("replace", needle, other, board).stdout.strip() == board


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("[[2,3],[3,3],[4,3]]", "[[3,2],[3,3],[3,4]]"),
        ("[[true,true,true]]", "[[false,true,false]]"),
    ],
)
def test_a_text_as_the_argument_is_answered_in_its_own_form(text, answer):
    assert vivace("step", text).stdout.strip() == answer


def test_replace_says_what_it_lacks():
    assert "a NEEDLE, a REPLACEMENT and an INPUT" in error("replace", "block", "acorn", status=2)
