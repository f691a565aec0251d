"""Python reads the command's INPUT, and writes the command's JSON."""

import json
import os
import pickle
import subprocess
from pathlib import Path

import pytest

import vivace
from vivace import Pattern, builtin

ROOT = Path(__file__).parents[2]
VIVACE = Path(os.environ.get("VIVACE", ROOT / "build/release/vivace")).resolve()
GUN = builtin("gosper-gun")

CALLS = {
    "analyze glider": lambda: vivace.analyze(builtin("glider")),
    "analyze r-pentomino --places": lambda: vivace.analyze(builtin("r-pentomino"), places=True),
    "analyze o! --places": lambda: vivace.analyze(vivace.parse("o!"), places=True),
    "analyze acorn -g 100": lambda: vivace.analyze(builtin("acorn"), generations=100),
    "identify gosper-gun": lambda: vivace.identify(GUN),
    "identify pulsar --places": lambda: vivace.identify(builtin("pulsar"), places=True),
    "find block gosper-gun": lambda: GUN.find(builtin("block")),
    "components gosper-gun": GUN.components,
    "replace block tub gosper-gun": lambda: GUN.replace(builtin("block"), builtin("tub")),
    "reverse glider --threads 1": lambda: vivace.reverse(builtin("glider"), threads=1),
    "search --size 4x4 --threads 1": lambda: vivace.search(4, 4, threads=1),
    "census --soups 5": lambda: vivace.census(5),
}


def command(line):
    return subprocess.check_output([VIVACE, *line.split()], text=True, timeout=60)


@pytest.mark.parametrize("line", CALLS)
def test_json_is_the_line_that_the_command_prints(line):
    result = CALLS[line]()
    assert result.to_json() == command(f"{line} --json")
    assert pickle.loads(pickle.dumps(result)).to_json() == result.to_json()


def test_json_of_a_run():
    ours = json.loads(vivace.run(vivace.Universe(GUN, engine="tiles"), 90).to_json())
    theirs = json.loads(command("run gosper-gun -g 90 --engine tiles --json"))
    assert ours | {"seconds": 0} == theirs | {"seconds": 0}


def test_json_of_a_reversed_board():
    reversal = vivace.reverse([[0, 0, 0], [1, 1, 1], [0, 0, 0]], edges="dead", minimize=True)
    answer = json.loads(reversal.to_json())
    assert (answer["population"], answer["minimal"], answer["grid"]) == ("3", True, ":P3,3")
    assert vivace.parse(answer["rle"]).population == 3


def test_identify_gives_the_places_of_analyze():
    pattern = builtin("r-pentomino")
    places = vivace.identify(pattern, places=True).places
    assert len(places) == 25
    assert places == vivace.analyze(pattern, places=True).places
    assert vivace.identify(pattern).places == ()


@pytest.mark.parametrize("source", ["glider", "xq4_153", "bo$2bo$3o!", "[[0,1,0],[0,0,1],[1,1,1]]"])
def test_each_kind_of_input(source):
    assert vivace.read_input(source, edges="infinite").apgcode == "xq4_153"
    assert vivace.read_input(source, rule="HighLife").rule == "B36/S23"


def test_a_file_comes_before_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("glider").write_text("3o!")
    assert vivace.read_input("glider") == vivace.read_input(Path("glider")) == Pattern([[1, 1, 1]])


def test_an_input_that_names_nothing():
    with pytest.raises(ValueError, match="neither a file nor a built-in pattern"):
        vivace.read_input("no-such-name")
    with pytest.raises(FileNotFoundError):
        vivace.read_input("no-such-file.rle")


def test_an_operand_takes_the_rule_that_it_is_given():
    assert vivace.read_operand("CBA!", "WireWorld").board().tolist() == [[3, 2, 1]]


def test_combined_inputs_get_one_grid_round_them_all():
    both = vivace.read_combined(["2o!", "5bo!"], "or", edges="wrap")
    assert both == vivace.parse(command("combine 2o! 5bo! --edges wrap"))
    assert both.population == 3
    with pytest.raises(TypeError, match="list"):
        vivace.read_combined("glider", "or")


def test_a_message_names_a_keyword_and_no_flag():
    with pytest.raises(ValueError, match="alive=") as raised:
        vivace.parse("ab\nba\n")
    assert "--" not in str(raised.value)
