import json
import signal
from pathlib import Path

import pytest
from command import catches, error, started, vivace, wait_until

HARD = ("search", "--size", "14x14", "--period", "19")


def answer(*arguments, **options):
    return json.loads(vivace(*arguments, "--json", **options).stdout)


@pytest.mark.parametrize("board", ["[[0,0,0],[1,1,1],[0,0,0]]\n", "0;0;0\n1;1;1\n0;0;0\n"])
def test_a_board_is_answered_in_its_own_form(board):
    result = vivace("reverse", "--minimize", stdin=board)
    assert vivace("step", stdin=result.stdout).stdout == board
    assert "3, proved the fewest on this 3 x 3 grid" in result.stderr


def test_a_predecessor_is_saved_where_it_lies():
    found = answer("reverse", "lwss", "-g", "2", "-o", "before.rle")
    assert (found["status"], found["margin"]) == ("found", "4")
    assert found["rle"] == Path("before.rle").read_text()
    vivace("run", "before.rle", "-g", "2", "-o", "after.rle")
    difference = vivace("combine", "after.rle", "lwss", "--op", "xor", "-o", "-").stdout
    assert answer("run", "-", "-g", "0", stdin=difference)["population"] == "0"


def test_none_names_what_it_is_about_and_keeps_the_file():
    Path("out.rle").write_text("old")
    assert answer("reverse", "blinker", "--margin", "0", "-o", "out.rle") == {
        "status": "none",
        "garden_of_eden": False,
        "margin": "0",
    }
    assert Path("out.rle").read_text() == "old"
    assert answer("reverse", stdin="[[1]]")["grid"] == ":P1,1"
    assert "Garden of Eden" in vivace("reverse", "obo!", "-r", "B/S8").stderr


@pytest.mark.parametrize("generations", ["1", "2"])
def test_a_matrix_steps_back_to_itself_on_a_flashing_background(generations):
    world = ("-r", "B03/S23", "-g", generations)
    board = vivace("step", *world, stdin="[[0,0,0,0],[0,1,1,0],[0,1,1,0],[0,0,0,0]]").stdout
    before = vivace("reverse", *world, stdin=board).stdout
    assert vivace("step", *world, stdin=before).stdout == board


def test_a_proof_says_all_that_was_asked():
    ship = vivace("search", "--size", "5x5", "--period", "2", "--move", "1,0")
    assert "none of period 2 that moves by (1, 0) fits in 5 x 5" in ship.stdout + ship.stderr
    said = vivace("search", "--size", "3x3", "--period", "3", "--symmetry", "D2_x", "-o", "x.rle")
    assert "none of period 3 and symmetry D2_x that stays in place fits in 3 x 3" in said.stdout
    assert "nothing was written" in said.stdout
    assert "whole grid" in vivace("reverse", "--margin", "9", stdin="[[1]]").stderr


def test_several_results_do_not_meet():
    found = answer("search", "--size", "4x4", "--period", "2", "--count", "9", "-o", "all.rle")
    assert found["complete"]
    codes = sorted(result["apgcode"] for result in found["patterns"])
    assert codes == ["xp2_2a54", "xp2_318c", "xp2_7", "xp2_7e"]
    assert answer("analyze", "all.rle")["period"] == "2"


def test_a_time_limit_is_unknown():
    found = answer(*HARD, "--time-limit", "50ms", status=3)
    assert (found["status"], found["reason"]) == ("unknown", "time-limit")


def test_two_commands_shrink_a_stator():
    vivace("identify", "beacon", "--rotor", "rotor.txt", "--margin", "2")
    found = answer("search", "rotor.txt", "--minimize", "-o", "small.rle")
    assert (found["minimal"], found["patterns"][0]["name"]) == (True, "beacon")
    assert answer("identify", "small.rle")["period"] == "2"
    assert answer("search", "rotor.txt", "--max-cells", "5")["status"] == "none"


def test_a_result_stays_in_its_place_in_the_drawing():
    vivace("search", "-", "-o", "found.rle", stdin="....\n..O?\n..??\n")
    Path("block.rle").write_text("#CXRLE Pos=2,1\nx = 2, y = 2\n2o$2o!")
    vivace("combine", "found.rle", "block.rle", "--op", "xor", "-o", "difference.rle")
    assert answer("run", "difference.rle", "-g", "0")["population"] == "0"


def test_the_rule_option_replaces_the_drawings():
    domino = "!Rule: B3/S1\nO?\n"
    assert answer("search", "-", stdin=domino)["status"] == "found"
    assert answer("search", "-", "-r", "Life", stdin=domino)["status"] == "none"


def test_a_contradiction_is_named():
    assert answer("search", "-", stdin="O\n")["contradiction"] == {"x": 0, "y": 0, "generation": 1}
    assert "x = 1, y = -1 in generation 1" in vivace("search", "-", stdin="OOO\n???\n").stderr


def test_a_bad_drawing_names_its_line():
    Path("bad.txt").write_text("???\n?X?\n")
    assert "bad.txt:2: " in error("search", "bad.txt", status=1)


def test_the_nearest_board_is_written_even_if_none_is_exact():
    found = answer("reverse", "--nearest", "-o", "near.json", stdin="[[1,1,1,0,1]]")
    later = json.loads(vivace("step", "near.json").stdout)
    wrong = sum(a != b for a, b in zip(later[0], [1, 1, 1, 0, 1], strict=True))
    assert (found["status"], found["errors"], wrong) == ("none", 2, 2)


def test_ctrl_c_is_unknown():
    with started(*HARD, "--json") as process:
        wait_until(lambda: catches(process, signal.SIGINT))
        process.send_signal(signal.SIGINT)
        assert json.loads(process.communicate()[0])["reason"] == "interrupted"
        assert process.returncode == 128 + signal.SIGINT


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("reverse --soup 100000x100000 --edges wrap", 3, "memory limit"),
        ("reverse r-pentomino -g 1e9", 3, "memory limit"),
        ("reverse [[1,0],[0,0]] -r B03/S23 -g 1e9 --nearest", 3, "memory limit"),
        ("reverse glider -r WireWorld", 1, "two-state"),
        ("search --size 9x9 --period 1e9", 3, "memory limit"),
        ("search --period 2", 2, "--size"),
        ("search x.txt --size 5x5", 2, "not both"),
        ("identify glider --rotor x.txt", 1, "oscillator"),
        ("identify blinker --margin 2", 2, "--rotor"),
        ("search --size 5x5 --period 0", 2, "--period"),
        ("search --size 5x5 --symmetry D3", 2, "D8_4"),
        ("search --size 5x5 --move 2,0", 2, "faster"),
    ],
)
def test_refusals_name_their_cause(arguments, status, cause):
    assert cause in error(*arguments.split(), status=status)
