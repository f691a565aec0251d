"""A run's peak resident memory stays within --memory, plus 10% and 16 MiB."""

import json
import subprocess
from pathlib import Path

import pytest
from command import COMMAND, TIMEOUT, VIVACE, posix_only

MIB = 1 << 20
LIMIT = 32 * MIB
PROMISE = 1.1 * LIMIT + 16 * MIB
AMPLE = 1024 * MIB

pytestmark = pytest.mark.skipif(
    any(name in VIVACE.read_bytes() for name in (b"__asan_init", b"__tsan_init")),
    reason="a sanitizer's own memory would count",
)


def measure(line, limit):
    """The summary of a run, and its peak in bytes."""
    # A child of this process would inherit Python's peak memory; a child of `time` does not.
    timed = ("/usr/bin/time", "--quiet", "--format=%M", "--output=peak", *COMMAND)
    options = ("--memory", f"{limit // MIB}M", "--threads", "2", "--json")
    result = subprocess.run(
        [*timed, "run", *line.split(), *options], capture_output=True, text=True, timeout=TIMEOUT
    )
    assert result.returncode in (0, 3), result.stderr
    return json.loads(result.stdout), int(Path("peak").read_text()) * 1024


def run_within_the_limit(line):
    """The summaries with the limit and without it, for work that would pass it if it could."""
    free, free_peak = measure(line, AMPLE)
    assert free["status"] == "done"
    assert free_peak > PROMISE, "the work is too small to test the limit"
    limited, peak = measure(line, LIMIT)
    assert peak <= PROMISE
    return limited, free


def peak_of_refusal(*arguments):
    timed = ("/usr/bin/time", "--quiet", "--format=%M", "--output=peak", *COMMAND)
    command = [*timed, *arguments, "--memory", f"{LIMIT // MIB}M"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT)
    assert (result.returncode, "memory limit" in result.stderr) == (3, True), result.stderr
    return int(Path("peak").read_text()) * 1024


@pytest.mark.parametrize("name", ["x.png", "x.gif"])
def test_a_picture_keeps_the_limit(name):
    line = f"render --soup 8192x8192 -g 1 -o {name} --size 8192x8192 --changes"
    assert peak_of_refusal(*line.split()) <= PROMISE


@pytest.mark.parametrize(
    ("start", "filler", "count"), [("", "#C\n", 1_300_000), ("!\n", ".", 6 * 10**7)]
)
def test_reading_keeps_the_limit(start, filler, count):
    Path("file").write_text(start + filler * count + ("\n" if start else "o!"))
    assert peak_of_refusal("convert", "file", "out.rle") <= PROMISE


def test_a_change_of_grid_keeps_the_limit():
    subprocess.run(
        [*COMMAND, "convert", "--soup", "11000x11000", "--density", "0.01", "a.mc"], check=True
    )
    assert peak_of_refusal("convert", "a.mc", "b.mc", "-r", "B3/S23:T11111,11111") <= PROMISE


def test_dense_fills_the_limit_and_no_more():
    result, peak = measure("--soup 15500x15500 --edges wrap --engine dense -g 40", LIMIT)
    assert result["status"] == "done"
    assert 0.9 * LIMIT < peak <= PROMISE


def test_dense_stops_before_it_makes_too_large_a_grid():
    limited, _ = run_within_the_limit("r-pentomino -r B3/S23:T24000,24000 -g 2 --engine dense")
    assert limited["status"] == "limit"


def test_tiles_stop_when_the_pattern_outgrows_the_limit():
    # Lone cells, far apart, each of which grows into a large square.
    Path("seeds.rle").write_text(
        "x = 0, y = 0, rule = B1/S1\n" + ("o999b" * 40 + "1000$") * 40 + "!"
    )
    limited, _ = run_within_the_limit("seeds.rle -g 128 --engine tiles")
    assert limited["status"] == "limit"
    assert int(limited["generation"]) > 0


def test_hashlife_forgets_and_goes_on():
    limited, free = run_within_the_limit("--soup 2048x2048 --seed 1 -g 2048 --engine hashlife")
    assert limited["status"] == "done"
    assert limited["population"] == free["population"]


def test_auto_stops_when_no_engine_has_room():
    limited, _ = run_within_the_limit("--soup 10000x10000 --seed 1 -g 16 --engine auto")
    assert limited["status"] == "limit"


def test_auto_keeps_the_limit_as_it_changes_engine():
    # With ample memory the peak is about 100 MiB. That depends on the timing of the changes, so it
    # is not checked.
    result, peak = measure("--soup 3000x3000 --seed 1 -g 20000 --engine auto", LIMIT)
    assert result["status"] == "done"
    assert peak <= PROMISE


@posix_only("ulimit")
@pytest.mark.parametrize("line", ["search --size 8x8 --period 2", "reverse lwss -g 2"])
def test_threads_fit_in_a_small_address_space(line):
    script = f'ulimit -v 100000; "$@" {line} --threads 2 --json'
    result = subprocess.run(
        ["sh", "-c", script, "sh", *COMMAND], capture_output=True, timeout=TIMEOUT
    )
    assert json.loads(result.stdout)["status"] == "found", result.stderr
