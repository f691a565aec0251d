import json
import signal
from pathlib import Path

import pytest
from command import catches, error, on_terminal, posix_only, started, vivace, wait_until

LONG = ("search", "--speed", "c/7", "--symmetry", "D2_+1")


def answer(*arguments, **options):
    return json.loads(vivace("search", *arguments, "--json", **options).stdout)


def test_a_ship_is_saved_heading_north():
    found = answer("--speed", "2c/5", "--symmetry", "gutter", "-o", "ship.rle")
    assert (found["status"], found["widths_excluded"]) == ("found", 13)
    assert found["patterns"][0]["rle"] == Path("ship.rle").read_text()
    identity = json.loads(vivace("identify", "ship.rle", "--json").stdout)
    assert [int(identity[key]) for key in ("period", "dx", "dy")] == [5, 0, -2]


def test_none_has_a_partial_and_keeps_the_file():
    Path("ship.rle").write_text("old")
    arguments = ("--speed", "c/4", "--width", "5", "-r", "HighLife", "-o", "ship.rle")
    none = answer(*arguments)
    assert (none["status"], none["complete"], none["widths_excluded"]) == ("none", True, 5)
    assert "rule = B36/S23" in none["partial"]
    report = vivace("search", *arguments).stdout
    assert "none of speed c/4 with period 4 fits in 5 columns" in report
    assert report.endswith(none["partial"])
    assert Path("ship.rle").read_text() == "old"


def test_several_ships_fly_side_by_side():
    found = answer("--speed", "c/3", "--count", "3", "-o", "ships.rle")
    later = json.loads(vivace("run", "ships.rle", "-g", "30", "--json").stdout)
    assert int(later["population"]) == sum(int(ship["population"]) for ship in found["patterns"])


def test_a_search_goes_on_after_ctrl_c():
    def saved():
        return json.loads(Path("c7.json").read_text())

    with started(*LONG, "--checkpoint", "c7.json", "--save-every", "0.01s", "--json") as process:
        wait_until(lambda: catches(process, signal.SIGINT) and Path("c7.json").exists())
        wait_until(lambda: saved()["widths_excluded"] >= 7)
        process.send_signal(signal.SIGINT)
        stopped = json.loads(process.communicate()[0])
    assert (stopped["status"], stopped["reason"]) == ("unknown", "interrupted")
    again = answer(*LONG[1:], "--checkpoint", "c7.json", "--time-limit", "0.001s", status=3)
    assert again["widths_excluded"] >= stopped["widths_excluded"] >= 7


@posix_only("a terminal")
def test_a_terminal_sees_the_depth_and_the_partial():
    shown = on_terminal(*LONG, "--threads", "1", interrupt_at="#C The longest partial")
    assert "D2_+1: depth " in shown


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--speed c/4d", 2, "--move"),
        ("--speed (2,1)c/6", 2, "--move"),
        ("--speed c/4 --move 1,1", 2, "--move"),
        ("--speed 2/5", 2, "2c/5"),
        ("--speed c/3 --size 9x9", 2, "--width"),
        ("--speed c/3 --minimize", 2, "--minimize"),
        ("--speed c/3 -r B03/S23", 2, "B0"),
        ("--speed c/3 --symmetry D4_+1", 2, "gutter"),
        ("--speed c/3 --width 34", 3, "33"),
        ("--speed c/3 --save-every 1m", 2, "--checkpoint"),
        ("--speed c/3 --checkpoint a.rle -o a.rle", 2, "different"),
        ("--speed c/3 --checkpoint no/such.json", 1, "such.json"),
        ("--size 5x5 --width 5", 2, "--speed"),
        ("--size 5x5 --checkpoint a", 2, "speed"),
    ],
)
def test_refusals_name_their_cause(arguments, status, cause):
    assert cause in error("search", *arguments.split(), status=status)
