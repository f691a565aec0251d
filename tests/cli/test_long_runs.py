"""However a run ends, what it saved is a true generation."""

import json
import signal
from pathlib import Path

import pytest
from command import (
    ENDLESS,
    SOUP,
    STOP,
    TIMEOUT,
    catches,
    error,
    started,
    summary,
    vivace,
    wait_until,
)

SAVED = Path("saved.rle")


def check_resumes_like_an_unbroken_run(source=SOUP):
    """Returns the saved generation."""
    generation = int(summary(SAVED, "-g", "0")["generation"])
    until = ("--until", str(generation + 10))
    assert vivace("step", SAVED, *until).stdout == vivace("step", *source, *until).stdout
    return generation


@pytest.mark.parametrize("number", sorted({signal.SIGINT, STOP}))
def test_a_signal_stops_summarizes_and_saves(number):
    with started(*ENDLESS, "-o", SAVED, "--json") as process:
        wait_until(lambda: catches(process, number))
        process.send_signal(number)
        stdout, stderr = process.communicate(timeout=TIMEOUT)
    assert process.returncode == 128 + number
    generation = check_resumes_like_an_unbroken_run()
    result = json.loads(stdout)
    assert (result["generation"], result["status"]) == (str(generation), "interrupted")
    assert stderr == f"vivace: stopped at generation {generation}: interrupted\n"


@pytest.mark.parametrize("engine", ["hashlife", "auto"])
def test_a_macrocell_checkpoint_resumes_on_the_plane(engine):
    source = ("--soup", "300x300", "-r", "B34/S34")
    checkpoint = Path("saved.mc.gz")
    arguments = ("-g", "1e9", "--engine", engine, "-o", checkpoint, "--save-every", "50ms")
    with started("run", *source, *arguments) as process:
        wait_until(checkpoint.exists)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=TIMEOUT)
    assert process.returncode == 128 + signal.SIGINT
    generation = int(summary(checkpoint, "-g", "0")["generation"])
    until = ("--until", str(generation + 10), "--format", "rle", "--engine", "tiles")
    assert vivace("step", checkpoint, *until).stdout == vivace("step", *source, *until).stdout


def test_an_interrupted_step_prints_no_board():
    with started("step", *ENDLESS[1:]) as process:
        wait_until(lambda: catches(process, signal.SIGINT))
        process.send_signal(signal.SIGINT)
        stdout, _ = process.communicate(timeout=TIMEOUT)
    assert (process.returncode, stdout) == (130, "")


def test_the_time_limit_stops_and_saves():
    options = ("--time-limit", "100ms", "--save-every", "30ms", "-o", SAVED)
    result = summary(*ENDLESS[1:], *options, status=3)
    assert result["status"] == "time-limit"
    assert result["generation"] == str(check_resumes_like_an_unbroken_run())


def test_a_distant_time_limit_changes_nothing():
    assert summary("acorn", "-g", "5206", "--time-limit", "1e300d")["population"] == "633"


def test_a_checkpoint_survives_a_kill():
    with started(*ENDLESS, "-o", SAVED, "--save-every", "20ms") as process:
        wait_until(SAVED.exists)
        first = SAVED.read_text()
        wait_until(lambda: SAVED.read_text() != first)
        process.kill()
    assert check_resumes_like_an_unbroken_run() > 0


def test_outgrowing_the_memory_limit_saves_a_true_generation():
    explosion = ("r-pentomino", "-r", "B1/S012345678", "--engine", "tiles")
    result = summary(*explosion, "-g", "1e9", "--memory", "2M", "-o", SAVED, status=3)
    assert result["status"] == "limit"
    assert result["generation"] == str(check_resumes_like_an_unbroken_run(explosion))


def test_an_input_beyond_the_memory_limit_is_refused():
    vast = ("--soup", "1e6x1e6", "--edges", "wrap")
    assert "memory" in error("step", *vast, "--memory", "64M", status=3)
