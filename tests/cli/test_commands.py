"""What step, run and patterns answer."""

import json
import re
from pathlib import Path

import pytest
from command import SOUP, error, summary, vivace

GLIDER = "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]"


def test_step_answers_a_matrix_with_a_matrix():
    result = vivace("step", stdin=GLIDER + "\n")
    assert (result.stdout, result.stderr) == ("[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n", "")


@pytest.mark.parametrize(
    ("board", "options", "expected"),
    [
        ("[[1,1,1]]", [], [[0, 1, 0]]),
        ("[[1,1,1]]", ["-g", "0"], [[1, 1, 1]]),
        ("[[1,1,1]]", ["-", "-g", "2"], [[0, 0, 0]]),
        ("[[1,1,1]]", ["--edges", "infinite"], [[0, 1, 0]] * 3),
        ("[[0,0,0],[1,1,1],[0,0,0]]", ["--edges", "wrap"], [[1, 1, 1]] * 3),
        ("[[1,0,1]]", ["-r", "B2/S"], [[0, 1, 0]]),
    ],
)
def test_step_options(board, options, expected):
    assert json.loads(vivace("step", *options, stdin=board).stdout) == expected


def test_steps_chain_through_rle_keeping_position_and_generation():
    halfway = vivace("step", "glider", "-g", "41").stdout
    assert vivace("step", "-g", "59", stdin=halfway).stdout == (
        vivace("step", "glider", "-g", "100").stdout
    )


@pytest.mark.parametrize(
    ("name", "generations", "population"),
    [("acorn", "5206", "633"), ("r-pentomino", "1103", "116"), ("diehard", "130", "0")],
)
def test_published_populations(name, generations, population):
    result = summary(name, "-g", generations)
    assert (result["generation"], result["population"]) == (generations, population)
    assert (result["rule"], result["status"]) == ("B3/S23", "done")
    assert (result["bounds"] is None) == (population == "0")


def test_text_and_json_summaries_agree():
    bounds = summary("r-pentomino", "-g", "1103")["bounds"]
    assert (bounds["width"], bounds["height"]) == ("501", "525")
    result = vivace("run", "r-pentomino", "-g", "1103")
    assert result.stdout.startswith(
        "generation  1103\npopulation  116\n"
        f"bounds      501 x 525 at ({bounds['x']}, {bounds['y']})\n"
    )
    assert result.stderr == ""


@pytest.mark.parametrize(("engine", "edges"), [("dense", "wrap"), ("tiles", "infinite")])
@pytest.mark.parametrize("threads", ["1", "3"])
def test_engine_and_threads_do_not_change_the_cells(engine, edges, threads):
    job = ("--soup", "200x150", "--edges", edges, "-g", "50")
    options = ("--engine", engine, "--threads", threads, "--memory", "0.5GiB")
    assert summary(*job, "-o", "out.rle", *options)["engine"] == engine
    assert Path("out.rle").read_text() == vivace("step", *job).stdout


def test_soups_follow_seed_and_density():
    def soup(*options):
        return vivace("step", "--soup", "40x30", "-g", "0", "--format", "json", *options).stdout

    assert soup("--seed", "1") == soup("--seed", "1") != soup("--seed", "18446744073709551615")
    assert soup("--density", "35%") == soup("--density", "0.35") != soup()
    assert json.loads(soup("--density", "1")) == [[1] * 40] * 30


def test_rule_and_grid_are_reported():
    assert summary("glider", "-g", "1", "-r", "b36/s23:t8,9")["rule"] == "B36/S23:T8,9"
    assert summary(*SOUP, "-g", "1", "-r", "23/36")["rule"] == "B36/S23:T200,150"


def test_until_is_absolute():
    vivace("run", "acorn", "-g", "100", "-o", "saved.rle")
    assert summary("saved.rle", "--until", "150")["generation"] == "150"
    assert summary("saved.rle", "-g", "150")["generation"] == "250"
    assert "already at generation 100" in error("run", "saved.rle", "--until", "99", status=1)


def test_a_file_wins_over_a_built_in_name_but_a_directory_does_not():
    Path("glider").write_text("[[1]]")
    Path("acorn").mkdir()
    assert summary("glider", "-g", "0")["population"] == "1"
    assert summary("acorn", "-g", "0")["population"] == "7"


def test_every_listed_pattern_runs():
    patterns = json.loads(vivace("patterns", "--json").stdout)["patterns"]
    names = [line.split()[0] for line in vivace("patterns").stdout.splitlines()[1:]]
    assert names == [pattern["name"] for pattern in patterns]
    assert {"glider", "acorn", "gosper-gun"} <= set(names)
    for pattern in patterns:
        assert summary(pattern["name"], "-g", "0")["population"] == pattern["population"]


@pytest.mark.parametrize(
    "command", [[], ["step"], ["run"], ["replace"], ["components"], ["patterns"]]
)
def test_help_has_examples(command):
    text = vivace(*command, "--help").stdout
    assert " ".join(["Usage: vivace", *command]) in text
    assert " ".join(["vivace", *command]) in text.partition("Examples:")[2]


def test_version_names_the_vector_target():
    assert re.fullmatch(r"vivace \d+\.\d+\.\d+ \(\S+\)\n", vivace("--version").stdout)
