"""`--time-limit`, which means the same on every command."""

import json
import os
from pathlib import Path

import pytest
from command import (
    ENDLESS,
    STOP,
    STOPPED,
    TIMEOUT,
    catches,
    error,
    started,
    vivace,
    wait_until,
)

# As in Python and C++, this limit is reached before any work begins.
LIMIT = ("--time-limit", "0")
REACHED = "the time limit was reached"
LARGE = ("--soup", "3000x3000")


@pytest.mark.parametrize(
    "line",
    [
        ("step", *ENDLESS[1:], "-o", "old.rle"),
        ("step", "--stream", "board.txt", "-o", "old.rle", "--format", "txt"),
        ("convert", *LARGE, "old.rle"),
        ("combine", "glider", "block", "-o", "old.rle"),
        ("replace", "block", "tub", *LARGE, "-o", "old.rle"),
        ("render", *ENDLESS[1:], "-o", "old.rle", "--format", "png"),
        ("render", *LARGE, "-o", "old.rle", "--format", "png"),
        ("render", *ENDLESS[1:], "-o", "old.rle", "--format", "gif"),
        ("find", "block", *LARGE),
        ("components", *LARGE),
    ],
)
def test_with_no_partial_result_an_existing_file_is_intact(line):
    Path("board.txt").write_text("0110\n" * 1000)
    Path("old.rle").write_text("o!\n")
    assert REACHED in error(*line, *LIMIT, status=3)
    assert Path("old.rle").read_text() == "o!\n"
    assert sorted(path.name for path in Path().iterdir()) == ["board.txt", "old.rle"]


@pytest.mark.parametrize(
    "line",
    [
        ENDLESS,
        ("analyze", "--soup", "300x300"),
        ("identify", "--soup", "300x300"),
        ("reverse", "block", "-g", "12"),
        ("search", "--size", "16x16", "--period", "19"),
    ],
)
def test_a_partial_result_gives_its_reason(line):
    assert json.loads(vivace(*line, *LIMIT, "--json", status=3).stdout)["reason"] == "time-limit"
    result = vivace(*line, *LIMIT, status=3)
    assert REACHED in result.stdout + result.stderr


def test_a_small_input_is_read_however_short_the_limit():
    result = vivace("run", "-", "-g", "0", "--json", *LIMIT, stdin="3o!")
    assert json.loads(result.stdout)["population"] == "3"


def test_the_limit_covers_an_input_that_never_ends():
    os.mkfifo("pipe")
    with Path("pipe").open("r+b", buffering=0):
        assert REACHED in error("analyze", "./pipe", *LIMIT, status=3)


def test_the_limit_covers_all_inputs_together():
    result = vivace("analyze", "acorn", "glider", "block", "--json", *LIMIT, status=3)
    assert json.loads(result.stdout)["file"] == "acorn"
    assert result.stderr == f"vivace: stopped before glider: {REACHED}\n"


def test_a_limit_that_is_not_reached_changes_nothing():
    line = ("find", "block", "gosper-gun")
    assert vivace(*line, "--time-limit", "1h").stdout == vivace(*line).stdout


def test_a_signal_ends_a_command_with_no_partial_result():
    with started("replace", "block", "tub", "--soup", "20000x20000", "-o", "new.rle") as process:
        wait_until(lambda: catches(process, STOP))
        process.send_signal(STOP)
        assert process.communicate(timeout=TIMEOUT) == ("", "")
    assert (process.returncode, list(Path().iterdir())) == (STOPPED, [])
