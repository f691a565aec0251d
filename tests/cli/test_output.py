"""Where results go, and what happens when they cannot."""

import gzip
import json
import os
import resource
import signal
from pathlib import Path

import pytest
from command import (
    ENDLESS,
    IS_WINDOWS,
    SOUP,
    STOP,
    STOPPED,
    catches,
    error,
    on_terminal,
    posix_only,
    started,
    vivace,
    wait_until,
)

PRINTING = [["step", "glider"], ["run", "glider", "-g", "1"], ["patterns"], ["--help"]]


def test_format_follows_the_option_then_the_extension():
    rle = vivace("step", "glider").stdout
    matrix = vivace("step", "glider", "--format", "json").stdout
    assert sum(map(sum, json.loads(matrix))) == 5
    for options in (["a.json"], ["b.rle", "--format", "json"], ["c.rle.gz"]):
        assert vivace("step", "glider", "-o", *options).stdout == ""
    assert Path("a.json").read_text() == Path("b.rle").read_text() == matrix
    assert gzip.decompress(Path("c.rle.gz").read_bytes()).decode() == rle


def test_the_summary_makes_way_for_a_pattern_on_standard_output():
    result = vivace("run", "glider", "-g", "4", "-o", "-", "--json")
    assert result.stdout == vivace("step", "glider", "-g", "4").stdout
    assert json.loads(result.stderr)["generation"] == "4"


@pytest.mark.parametrize(("path", "status"), [("no/out.rle", 1), ("dir.rle", 1), ("out.doc", 2)])
def test_a_bad_output_is_found_before_the_run(path, status):
    Path("dir.rle").mkdir()
    assert path in error(*ENDLESS, "-o", path, status=status)
    assert list(Path().iterdir()) == [Path("dir.rle")]


def test_bad_input_leaves_the_output_intact():
    Path("out.rle").write_text("precious")
    error("step", "-o", "out.rle", stdin="[[1,2]]", status=1)
    assert Path("out.rle").read_text() == "precious"


@posix_only("ulimit")
def test_a_failed_save_keeps_the_old_file_and_the_summary():
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    Path("out.rle").write_text("precious")
    result = vivace("run", *SOUP, "-g", "1", "-o", "out.rle", status=1, preexec_fn=limit_file_size)
    assert "out.rle" in result.stderr
    assert "population" in result.stdout
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"out.rle": "precious"}


def with_no_room():
    # With a limit of 0, ThreadSanitizer would be killed as it starts.
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))


@posix_only("ulimit")
@pytest.mark.parametrize("command", [("search", "--speed", "c/3"), ("reverse", "block")])
def test_a_find_that_cannot_be_saved_is_printed(command):
    command += ("--threads", "1") if command[0] == "reverse" else ("--symmetry", "D2_+1")
    result = vivace(*command, "-o", "out.rle", status=1, preexec_fn=with_no_room)
    assert "cannot write out.rle" in result.stderr
    assert result.stdout.endswith(vivace(*command).stdout)


@posix_only("ulimit")
def test_a_search_says_that_its_checkpoint_failed_and_reports_its_proof():
    command = ("search", "--speed", "c/4", "--width", "5", "--checkpoint", "saved.json")
    result = vivace(*command, preexec_fn=with_no_room)
    assert "no checkpoint was saved: cannot write saved.json" in result.stderr
    assert "none of speed c/4 with period 4 fits in 5 columns" in result.stderr


@posix_only("ulimit")
def test_a_stopped_search_that_cannot_save_fails():
    command = ("search", "--speed", "c/7", "--width", "15", "--checkpoint", "saved.json")
    result = vivace(*command, "--time-limit", "0.2", status=1, preexec_fn=with_no_room)
    assert "cannot write saved.json" in result.stderr
    assert "checkpoint  not saved" in result.stderr
    assert "checkpoint  saved" in vivace(*command, "--time-limit", "0.2", status=3).stderr


@pytest.mark.parametrize("arguments", PRINTING)
def test_a_full_standard_output_fails(arguments):
    with Path("/dev/full").open("w") as full:
        assert "cannot write" in error(*arguments, stdout=full, status=1)


@pytest.mark.parametrize(
    ("inherits_ignore", "status"), [(False, 1 if IS_WINDOWS else -signal.SIGPIPE), (True, 1)]
)
def test_a_closed_pipe_fails_but_the_file_is_saved(inherits_ignore, status):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        arguments = ("run", "glider", "-g", "1", "-o", "out.rle")
        vivace(*arguments, stdout=pipe, status=status, restore_signals=not inherits_ignore)
    assert Path("out.rle").read_text() == vivace("step", "glider").stdout


@posix_only("exact output to a terminal")
@pytest.mark.parametrize(
    ("rows", "picture"),
    [
        (24, "┌──────┐\n│  ██  │\n│    ██│\n│██████│\n└──────┘\n"),
        (11, "┌───┐\n│ ▀▄│\n│▀▀▀│\n└───┘\n"),
        (10, ""),
    ],
)
def test_a_terminal_gets_the_largest_picture_that_fits(rows, picture):
    Path("glider.rle").write_text("x = 3, y = 3\nbo$2bo$3o!\n")
    shown = on_terminal("run", "glider.rle", "-g", "4", rows=rows)
    assert picture + "generation  4\n" in shown
    assert ("┌" in shown) == bool(picture)


def test_json_on_a_terminal_has_no_picture():
    assert "┌" not in on_terminal("run", "glider", "-g", "4", "--json")


@posix_only("exact output to a terminal")
@pytest.mark.parametrize("columns", [100, 60])
def test_the_progress_bar_fits_and_is_erased(columns):
    shown = on_terminal(*ENDLESS, columns=columns, interrupt_at="left")
    _, *bars, rest = shown.split("\r")
    assert bars
    for bar in bars:
        assert "gen/s" in bar
        assert len(bar.removesuffix("\x1b[K")) < columns
    assert rest.startswith("\x1b[Kgeneration")


def test_a_signal_while_saving_leaves_no_temporary_file():
    with started("convert", "--soup", "20000x20000", "-o", "soup.rle.gz") as process:
        wait_until(lambda: catches(process, STOP) and any(Path().iterdir()))
        process.send_signal(STOP)
        assert process.wait() == STOPPED
    assert not any(Path().iterdir())
