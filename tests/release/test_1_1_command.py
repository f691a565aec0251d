"""The flags and JSON keys that 1.1.0 added. More may be added, but none may change."""

import json
from pathlib import Path

import pytest
from flag_uses import HERE, check_use, each_flag
from test_released_command import ENGINE, INPUT, OUTPUT, holds, output

SAVED = HERE / "1.1.0"
LOADING = "--alive --rules"
SOURCE = f"{INPUT} {LOADING} --hashsoup --symmetry"
SOLVING = f"{OUTPUT} --json --time-limit --threads --memory"
HAULING = "--root --symmetry --haul"
FLAGS = {
    "step": f"{SOURCE} --stream",
    "run": SOURCE,
    "convert": f"{SOURCE} --crop --transform --move",
    "combine": f"{LOADING} {OUTPUT} --op -r --rule --edges --memory",
    "find": f"{SOURCE} --exact --json",
    "analyze": f"{SOURCE} --places",
    "identify": f"{SOURCE} --json --period -g --generations --threads",
    "reverse": f"{SOURCE} {SOLVING} -g --generations --margin --minimize",
    "search": f"{SOLVING} --size --period --move --symmetry --count -r --rule",
    "render": f"{SOURCE} --caption",
    "view": f"{SOURCE} {ENGINE} --no-open --port",
    "play": SOURCE,
    "census": HAULING,
}
CENSUS = "census --root k_test --symmetry D2_+1"
SUMMARIES = {
    "run glider -g 4 --engine streams": '{"engine": "streams", "status": "done"}',
    "find glider glider": """{"count": 1,
        "matches": [{"x": "0", "y": "0", "transform": "identity", "phase": 0}]}""",
    "analyze blinker --places": """{"places": [{"apgcode": "xp2_7", "name": "blinker",
        "x": "0", "y": "0", "width": "3", "height": "1"}]}""",
    "identify gosper-gun": """{"kind": "gun", "period": "30", "dx": "0", "dy": "0", "proved": true,
        "emits": [{"apgcode": "xq4_153", "name": "glider", "count": 1}], "output_period": "30"}""",
    "identify space-rake": '{"kind": "rake", "period": "20", "speed": "c/2 orthogonal"}',
    "identify blinker-puffer": '{"kind": "puffer", "period": "8"}',
    "identify blinker": """{"kind": "oscillator", "apgcode": "xp2_7", "name": "blinker",
        "min_population": "3", "max_population": "3", "mod": "1", "heat": 4.0, "volatility": 0.8,
        "strict_volatility": 0.8, "symmetry": "D4_+1",
        "rules": {"least": "B3i/S2i", "greatest": "B2-a345678/S01c2345678"}}""",
    "identify r-pentomino": """{"kind": "settles", "settles_at": "1103",
        "objects": [{"apgcode": "xs4_33", "name": "block", "count": 8}]}""",
    "identify o! -r B12345678/S012345678 -g 1000": """{"kind": "grows", "order": "quadratic",
        "proved": false}""",
    "reverse blinker --minimize": """{"status": "found", "population": "3", "minimal": true,
        "margin": "3"}""",
    "reverse blinker --margin 0": '{"status": "none", "garden_of_eden": false}',
    "search --size 2x2 --count 2": """{"status": "found", "population": "4", "size": "2x2",
        "complete": true, "patterns": [{"population": "4", "apgcode": "xs4_33", "name": "block",
        "rle": "x = 2, y = 2, rule = B3/S23\\n2o$2o!\\n"}]}""",
    f"{CENSUS} --soups 3": (SAVED / "census.json").read_text(),
}


@pytest.mark.parametrize(
    ("command", "flag"), each_flag(FLAGS) + each_flag({"run": SOURCE, "census": HAULING}, "mpi ")
)
def test_flags(command, flag):
    check_use(command, flag)


@pytest.mark.parametrize("line", SUMMARIES)
def test_json(line):
    actual = json.loads(output(line, "--json"))
    assert holds(actual, json.loads(SUMMARIES[line])), actual


def test_saved_census_resumes():
    resumed = output("census --soups 6 --json --resume", SAVED / "census.json")
    assert resumed == output(f"{CENSUS} --soups 6 --json")


def test_haul():
    output(f"{CENSUS} --soups 3 --haul haul.txt")
    version, *rest = Path("haul.txt").read_text().splitlines()
    assert version.startswith("@VERSION vivace-")
    assert rest == (SAVED / "haul.txt").read_text().splitlines()[1:]
