"""History and Super patterns keep their marks, and are counted by their live cells."""

import json
from pathlib import Path

import pytest
from command import error, summary, vivace

GLIDER = ("glider", "-r", "LifeHistory")
# A glider, with marks far outside it.
MARKED = "x = 9, y = 6, rule = LifeHistory\nD$3.A$4.C$2.3A2$8.B!\n"


def body(text):
    return text.partition("rule = ")[2]


@pytest.mark.parametrize("name", ["ck.rle", "ck.mc"])
def test_a_checkpoint_resumes_with_its_marks(name):
    vivace("run", *GLIDER, "-g", "8", "-o", name)
    vivace("run", name, "--until", "16", "-o", name)
    unbroken = vivace("step", *GLIDER, "-g", "16").stdout
    assert "B" in body(unbroken)
    assert body(vivace("convert", name, "-", "--format", "rle").stdout) == body(unbroken)


@pytest.mark.parametrize(
    "line", ["convert in.rle -", "step in.rle -g 0", "combine in.rle in.rle -o -"]
)
def test_marks_pass_through(line):
    Path("in.rle").write_text(MARKED)
    result = vivace(*line.split())
    assert (body(result.stdout), result.stderr) == (body(MARKED), "")


@pytest.mark.parametrize("output", [(), ("-o", "out.rle")])
def test_a_run_counts_only_live_cells(output):
    def facts(*more):
        found = summary("-", "-g", "9", "--history", "h.csv", *more, stdin=MARKED)
        return found["population"], found["bounds"], Path("h.csv").read_text()

    assert facts(*output) == facts("-r", "Life")
    assert facts(*output)[0] == "5"


def test_marks_that_are_not_written_are_not_run():
    # Only two-state rules have this engine.
    soup = ("--soup", "90x70", "--edges", "wrap", "-g", "50")
    marked = summary(*soup, "-r", "LifeHistory", "--engine", "dense")
    assert (marked["rule"], marked["population"]) == (
        "LifeHistory:T90,70",
        summary(*soup)["population"],
    )


@pytest.mark.parametrize("command", ["analyze", "identify"])
def test_a_marked_glider_is_a_glider(command):
    assert json.loads(vivace(command, "-", "--json", stdin=MARKED).stdout)["name"] == "glider"


def test_walls_are_never_ignored():
    doomed = "x = 3, y = 2, rule = LifeHistory\n2A$2AF!"
    assert summary("-", "-g", "2", stdin=doomed)["population"] == "0"
    assert json.loads(vivace("analyze", "-", "--json", stdin=doomed).stdout)["kind"] == "dies"
    assert "state 6" in error("reverse", "-", stdin=doomed, status=1)


def test_a_format_without_states_needs_the_two_state_rule():
    assert "B3/S23" in error("convert", "-", "out.cells", stdin=MARKED, status=1)
    vivace("convert", "-", "out.cells", "-r", "Life", stdin=MARKED)
    assert summary("out.cells", "-g", "0")["population"] == "5"
