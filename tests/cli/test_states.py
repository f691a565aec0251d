"""Rules with more states, through the command. The engines are judged in the C++ tests."""

import json
import os
from pathlib import Path

import pytest
from command import IS_WINDOWS, error, summary, vivace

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
"""
PAIR = "x = 2, y = 1, rule = Drift\nAB!\n"
BRAIN = "x = 2, y = 2, rule = /2/3\n2A$2B!\n"
STARS = ("--soup", "60x40", "--seed", "3", "--rule", "345/2/4:T80,60")


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


def left_edge(*arguments, **options):
    return summary(*arguments, "-g", "5", **options)["bounds"]["x"]


def test_a_matrix_is_answered_in_its_states():
    assert vivace("step", "-r", "WireWorld", stdin="2;1;3;3\n").stdout == "3;2;1;3\n"
    assert "0 to 3" in error("step", "-r", "WireWorld", stdin="[[2,1,4]]", status=1)


@pytest.mark.parametrize("folder", ["named", "listed", "patterns"])
def test_a_rule_file_is_found(folder):
    write(f"{folder}/drift.RULE", DRIFT)
    write("patterns/pair.rle", PAIR)
    Path("named").mkdir(exist_ok=True)
    environment = os.environ | {"VIVACE_RULES": "absent;listed" if IS_WINDOWS else "absent:listed"}
    assert left_edge("patterns/pair.rle", "--rules", "named", env=environment) == "5"


def test_a_rule_file_in_utf_16_is_named_as_that():
    Path("Drift.rule").write_text(DRIFT, encoding="utf-16")
    write("pair.rle", PAIR)
    assert "Drift.rule is UTF-16" in error("step", "pair.rle", status=1)


def test_a_named_folder_comes_before_the_patterns_own():
    write("west/Drift.rule", DRIFT.replace("a,b,c,b", "a,b,c,c"))
    write("Drift.rule", DRIFT)
    write("pair.rle", PAIR)
    assert left_edge("pair.rle", "--rules", "west") == "-5"


@pytest.mark.parametrize("name", ["saved.rle", "saved.mc"])
def test_a_saved_file_needs_no_rule_file(name):
    write("rules/Drift.rule", DRIFT)
    vivace("convert", "-", name, "--rules", "rules", stdin=PAIR)
    assert left_edge(name) == "5"


def test_a_rules_name_stays_in_its_folder():
    write("Drift.rule", DRIFT)
    write("patterns/pair.rle", PAIR.replace("Drift", "../Drift"))
    assert "name alone" in error("run", "patterns/pair.rle", "-g", "1", status=1)


def test_a_fault_in_a_rule_file_names_its_line():
    write("rules/Drift.rule", DRIFT + "0,1,2,3\n")
    message = error("run", "-", "-g", "1", "--rules", "rules", stdin=PAIR, status=1)
    assert "Drift.rule:10:" in message


@pytest.mark.parametrize("name", ["old.pbm", "old.cells", "old.lif", "old.apgcode"])
def test_a_format_of_bits_refuses_states_before_the_run(name):
    write(name, "precious")
    assert "345/2/4" in error("run", *STARS, "-g", "2^90", "-o", name, status=1)
    assert Path(name).read_text() == "precious"


def test_a_census_refuses_states():
    assert "WireWorld" in error("census", "-r", "WireWorld", status=1)


@pytest.mark.parametrize("name", ["half.rle", "half.mc.gz"])
def test_a_run_resumes_from_its_file(name):
    vivace("run", *STARS, "-g", "31", "-o", name)
    whole = vivace("run", *STARS, "-g", "70", "-o", "-").stdout
    resumed = vivace("run", name, "--until", "70", "-o", "-", "--format", "rle").stdout
    assert resumed == whole
    assert "C" in whole.splitlines()[-2]


def test_a_run_that_outgrows_its_memory_is_saved_whole():
    soup = ("--soup", "30x30", "--seed", "1", "--rule", "/2/3")
    limits = ("--memory", "8M", "--engine", "tiles")
    reached = summary(*soup, "-g", "1e9", *limits, "-o", "full.mc", status=3)["generation"]
    vivace("run", *soup, "-g", reached, "-o", "free.mc")
    assert int(reached) > 0
    assert summary("full.mc", "-g", "1")["bounds"] == summary("free.mc", "-g", "1")["bounds"]
    assert vivace("convert", "full.mc", "-").stdout == vivace("convert", "free.mc", "-").stdout


def test_analyze_finds_a_ship():
    found = json.loads(vivace("analyze", "-", "--json", stdin=BRAIN).stdout)
    assert (found["kind"], int(found["period"]), int(found["dy"])) == ("spaceship", 1, -1)


def test_a_rule_file_with_a_two_state_rules_name_is_refused():
    maze = DRIFT.replace("Drift", "Maze")
    dot = "x = 1, y = 1, rule = Maze\nA!\n"
    assert "B3/S12345" in error("step", stdin=dot + maze, status=1)
    write("rules/Maze.rule", maze)
    assert "B3/S12345" in error("step", "--rules", "rules", stdin=dot, status=1)


def test_a_rule_file_takes_over_a_generations_rules_name():
    pair = PAIR.replace("Drift", "StarWars")
    assert summary("-", "-g", "0", stdin=pair)["rule"] == "345/2/4"
    assert left_edge("-", stdin=pair + DRIFT.replace("Drift", "StarWars")) == "5"


@pytest.mark.parametrize(
    ("board", "answer"),
    [
        ("213\n333\n", "321\n111\n"),
        ("2 1 3\n3 3 3\n", "3 2 1\n1 1 1\n"),
        ("2\n1\n3\n", "3\n2\n1\n"),
    ],
)
def test_a_matrix_of_states_needs_no_zero(board, answer):
    assert vivace("step", "-r", "WireWorld", stdin=board).stdout == answer


def test_a_drawing_in_letters_is_not_guessed_at():
    assert "0 to 3" in error("step", "-r", "WireWorld", stdin=".BA.\n.CC.\n", status=1)


def test_rle_with_states_needs_no_header():
    assert vivace("step", "BA2C!", "-r", "WireWorld").stdout.endswith("CBAC!\n")


def test_combine_finds_a_rule_in_its_folder():
    write("rules/Drift.rule", DRIFT)
    both = vivace("combine", "A!", ".B!", "-r", "Drift", "--rules", "rules").stdout
    assert "\nAB!\n" in both


@pytest.mark.parametrize("cells", ["L$M!", "A$M!", "L!"])
def test_one_column_of_high_states_is_not_read_as_digits(cells):
    vivace("convert", cells, "column.csv", "-r", "23/3/20")
    copy = vivace("convert", "column.csv", "-", "--format", "rle", "-r", "23/3/20").stdout
    assert copy.endswith(f"\n{cells}\n")


def test_a_format_that_cannot_embed_a_rule_says_so():
    write("Drift.rule", DRIFT.replace("n_states:3", "n_states:2").replace("0,1,2", "0,1"))
    write("dot.rle", "x = 1, y = 1, rule = Drift\no!\n")
    assert "cannot embed" in vivace("convert", "dot.rle", "dot.pbm").stderr
    assert left_edge("dot.pbm") == "5"
