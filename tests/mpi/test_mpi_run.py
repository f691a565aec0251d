import json
import os
import re
import signal
from pathlib import Path

import pytest
from launcher import alone, finish, ranks_of, spread, started, wait_until

SOUP = "--soup 200x151 --seed 7 --edges wrap"
ENDLESS = f"run {SOUP} -g 1e15 -o board.pbm --json"


def facts(summary):
    return {key: json.loads(summary)[key] for key in ("generation", "population", "bounds", "rule")}


def assert_same_as_alone(ranks, line):
    output, errors = spread(ranks, f"run {line} -o spread.pbm --json")
    assert not errors
    assert facts(output) == facts(alone(f"run {line} -o alone.pbm --json"))
    assert Path("spread.pbm").read_bytes() == Path("alone.pbm").read_bytes()


def assert_saved_board_is_right():
    """Returns its generation."""
    generation = facts(alone("run board.pbm -g 0 --json"))["generation"]
    alone(f"run {SOUP} -g {generation} -o alone.pbm")
    assert Path("board.pbm").read_bytes() == Path("alone.pbm").read_bytes()
    return generation


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize(
    ("ranks", "line"),
    [
        (1, "--soup 333x401 -g 101"),
        (2, "--soup 333x401 -g 101"),
        (3, "--soup 5003x1201 -g 71 --threads 2 --density 0.3"),
        (4, "--soup 333x401 -g 101 -r B36/S23"),
        # Inner bands in several rounds, and a file in several batches.
        (2, "--soup 3001x25013 -g 35 --threads 1"),
        # Slabs shorter than a halo, of one row, and of none.
        (4, "--soup 97x23 -g 17"),
        (3, "--soup 130x5 -g 6"),
        (4, "--soup 70x3 -g 3 -r B34/S34"),
        (2, "--soup 9x1 -g 2 -r B1/S1"),
        (3, "--soup 65x100 -g 37 -r B017/S1"),
        (2, "--soup 64x99 -g 37 -r B2-a/S12"),
        # Most ranks have no live cell to bound.
        (4, "--soup 40x40 --density 0.001 -g 3 -r B/S012345678"),
    ],
)
def test_cells_are_those_of_one_process(ranks, line, edges):
    assert_same_as_alone(ranks, f"{line} --edges {edges}")


def test_an_empty_board_has_no_bounds():
    assert_same_as_alone(2, "--soup 40x41 -g 1 -r B/S:T40,41")


def test_a_checkpoint_resumes_on_other_ranks_at_an_odd_generation_under_b0():
    spread(3, f"run {SOUP} -r B017/S1 -g 33 -o at:33.pbm")
    spread(2, "run at:33.pbm --until 70 -o at:33.pbm")
    alone(f"run {SOUP} -r B017/S1 -g 70 -o alone.pbm")
    assert Path("at:33.pbm").read_bytes() == Path("alone.pbm").read_bytes()


@pytest.mark.parametrize(
    ("comments", "ending", "options"),
    [
        ("", b"\n", "--alive dark"),
        ("", b"", "--alive light"),
        ("# rule B3/S23\n# position 5 -9\n# a remark\n", b"", "--edges wrap"),
        (f"# rule B3/S23:K13*,9\n# generation {2**70 + 1}\n", b"", "--edges dead -r B36/S23"),
    ],
)
def test_a_picture_means_what_it_does_to_one_process(comments, ending, options):
    # The padding at the end of each row is not blank.
    rows = bytes(37 * index % 256 for index in range(18))
    Path("picture").write_bytes(f"P4\n{comments}13 9\n".encode() + rows + ending)
    assert_same_as_alone(3, f"picture -g 4 {options}")


def test_a_long_path():
    path = Path("d" * 200, "e" * 200, "board.pbm")
    path.parent.mkdir(parents=True)
    spread(2, f"run {SOUP} -g 5 -o {path}")
    assert_same_as_alone(2, f"{path} -g 5")


def test_a_population_past_two_to_the_31():
    output, _ = spread(2, "run --soup 50000x50000 --density 1 --edges dead -g 0 --json")
    assert facts(output)["population"] == "2500000000"


def test_a_time_limit_saves_the_generation_reached():
    output, errors = spread(3, f"{ENDLESS} --time-limit 50ms", status=3)
    assert facts(output)["generation"] == assert_saved_board_is_right()
    assert "time limit" in errors


@pytest.mark.parametrize("target", ["launcher", "one rank"])
def test_a_signal_saves_the_generation_reached(target):
    with started(2, f"{ENDLESS} --save-every 50ms") as launcher:
        wait_until(Path("board.pbm").exists)
        os.kill(launcher.pid if target == "launcher" else ranks_of(launcher)[1], signal.SIGUSR1)
        output, _ = finish(launcher, 128 + signal.SIGTERM)
    assert json.loads(output)["status"] == "interrupted"
    assert facts(output)["generation"] == assert_saved_board_is_right()


def test_a_killed_rank_leaves_the_checkpoint_whole():
    with started(3, f"{ENDLESS} --save-every 1ms") as launcher:
        wait_until(Path("board.pbm").exists)
        os.kill(ranks_of(launcher)[1], signal.SIGKILL)
        finish(launcher, 128 + signal.SIGKILL)
    assert_saved_board_is_right()


def test_a_write_that_fails_on_one_rank_leaves_the_old_file():
    Path("board.pbm").write_text("old")
    # The limit leaves room for MPI's shared memory, and for the first rank's rows.
    line = "run --soup 16000x6000 --edges dead -g 0 -o board.pbm"
    output, errors = spread(2, line, status=1, wrapper=("prlimit", "--fsize=9000000"))
    assert "population" in output
    assert "vivace: rank 1: cannot write board.pbm" in errors
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("board.pbm", "old")]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("play", 2, "not a command"),
        ("run -g 1", 2, "give a file"),
        (f"run {SOUP} -g 1 --history h.csv", 2, "--history"),
        (f"run {SOUP} -g 1 --engine hashlife", 2, "only the dense engine"),
        (f"run {SOUP} -g 1 -o board.rle", 2, "FILE.pbm"),
        (f"run {SOUP} -g 1 -o board.pbm.gz", 2, "uncompressed"),
        (f"run {SOUP} -g 1 -o missing/board.pbm", 1, "cannot write"),
        ("run --soup 9x9 -g 1", 1, "infinite plane"),
        ("run --soup 9x9 -g 1 -r B3/S23:K9*,9", 1, "cannot run the grid"),
        ("run --soup 9x9 -g 1 -r B3/S23:T20,20", 1, "fill their grid"),
        ("run --soup 1000000x1000000 --edges wrap -g 1 --memory 1G", 3, "memory limit"),
        ("run missing.pbm -g 1", 1, "No such file"),
        ("run text.rle -g 1", 1, "the infinite plane"),
        ("run short.pbm -g 1", 1, "it has 2 of 3 rows"),
        ("run long.pbm -g 1", 1, "more bytes follow"),
        ("run black.pbm -g 1", 1, "--alive"),
    ],
)
def test_bad_input_ends_all_ranks_with_one_message(line, status, cause):
    Path("text.rle").write_text("3o!")
    Path("short.pbm").write_text("P4\n8 3\nab")
    Path("black.pbm").write_bytes(b"P4\n8 3\n\xff\xef\xff")
    Path("long.pbm").write_text("P4\n8 3\nabcd")
    output, errors = spread(3, line, status)
    assert not output
    assert re.fullmatch(r"vivace: .+\n", errors)
    assert cause in errors


@pytest.mark.parametrize("name", ["board.csv", "board.rle.gz"])
def test_other_formats(name):
    alone(f"convert --soup 131x70 --edges wrap {name}")
    assert_same_as_alone(3, f"{name} -g 40")


def test_a_built_in_pattern_on_a_grid():
    assert_same_as_alone(2, "acorn -r B3/S23:T101,64 -g 300")


def test_help_is_printed_once():
    assert spread(2, "run --help")[0].count("Usage:") == 1
