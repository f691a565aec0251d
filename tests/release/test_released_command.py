"""The released flags, JSON keys, columns and soups. More may be added, but none may change."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest
from flag_uses import HERE, VIVACE, check_use, each_flag

LOADING = "-r --rule --edges --alive --read-as --rules --memory"
INPUT = f"--soup --seed --density --hashsoup --symmetry {LOADING}"
SPAN = "-g --generations --until"
OUTPUT = "-o --output --format"
ENGINE = "--engine --threads"
SOLVING = f"{OUTPUT} --json --time-limit --threads --minimize"
FLAGS = {
    "": "--version",
    "step": f"{INPUT} {SPAN} {OUTPUT} {ENGINE} --stream --time-limit",
    "run": f"{INPUT} {SPAN} {OUTPUT} {ENGINE} --json --time-limit --save-every --history --every",
    "check": "--input --answer -g --generations -r --rule --edges --json --timeout --python "
    "--compiler",
    "convert": f"{INPUT} {OUTPUT} --crop --transform --move",
    "combine": f"{LOADING} {OUTPUT} --op",
    "find": f"{INPUT} --exact --json",
    "replace": f"{INPUT} {OUTPUT} --exact --json",
    "components": f"{INPUT} --json",
    "analyze": f"{INPUT} -g --generations --json --places",
    "identify": f"{INPUT} --json --period -g --generations --threads --places --rotor --margin",
    "reverse": f"{INPUT} {SOLVING} -g --generations --margin --nearest",
    "search": f"{SOLVING} --memory --size --period --move --symmetry --count -r --rule --max-cells "
    "--speed --width --checkpoint --save-every",
    "render": f"{INPUT} {SPAN} {OUTPUT} {ENGINE} --region --size --cell --theme --no-grid-lines "
    "--changes --from --every --fps --caption",
    "view": f"{INPUT} {ENGINE} --no-open --port",
    "play": f"{INPUT} {ENGINE}",
    "census": "--soups --seed --size -r --rule -g --generations --resume --json --csv "
    "--time-limit --threads --memory --root --symmetry --haul -o --output --save-every --report",
    "patterns": "--json",
}

MPI_FLAGS = {
    "run": f"{INPUT} {SPAN} {OUTPUT} {ENGINE} --json --time-limit --save-every",
    "census": FLAGS["census"],
}

ROOTED = "census --root k_test --symmetry D2_+1"
SUMMARIES = {
    "run glider -g 4 --engine tiles": """{"generation": "4", "population": "5", "rule": "B3/S23",
        "engine": "tiles", "bounds": {"x": "1", "y": "1", "width": "3", "height": "3"}}""",
    "run diehard --until 130": '{"population": "0", "bounds": null}',
    "analyze glider": """{"kind": "spaceship", "period": "4", "population": "5",
        "min_population": "5", "max_population": "5", "dx": "1", "dy": "1",
        "speed": "c/4 diagonal", "apgcode": "xq4_153", "name": "glider"}""",
    "analyze block": '{"kind": "still-life", "period": "1", "apgcode": "xs4_33"}',
    "analyze blinker": '{"kind": "oscillator", "period": "2", "dx": "0", "dy": "0"}',
    "analyze r-pentomino": """{"kind": "settles", "settles_at": "1103", "population": "116",
        "objects": [{"apgcode": "xs4_33", "name": "block", "count": 8}]}""",
    "analyze diehard": '{"kind": "dies", "settles_at": "130", "population": "0", "objects": []}',
    "analyze gosper-gun -g 100": """{"kind": "unresolved", "reason": "budget",
        "generation": "100", "population": "63",
        "growth": [{"generation": "0", "population": "36"}]}""",
    "census --soups 2 -g 1": '{"soups": 2, "unresolved": ["0", "1"]}',
    "census --soups 3 --seed 5 --size 8x8 -g 1000": (HERE / "1.0.0/census.json").read_text(),
    "patterns": """{"patterns": [{"name": "block", "population": "4", "width": "2", "height": "2",
        "description": "The commonest still life."}]}""",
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
    f"{ROOTED} --soups 3": (HERE / "1.1.0/census.json").read_text(),
    "census --root k_test --soups 3 -r W110 -g 50": (HERE / "2.0.0/census.json").read_text(),
    "check --input [[1,1],[1,0]] --answer [[1,1],[1,1]]": '{"status": "right", "boards": 1}',
    "components block": """{"count": 1, "components": [{"x": "0", "y": "0", "width": "2",
        "height": "2", "population": "4", "rle": "x = 2, y = 2, rule = B3/S23\\n2o$2o!\\n"}]}""",
    "replace glider block glider": '{"population": "4"}',
    "identify blinker --places": '{"places": [{"apgcode": "xp2_7", "x": "0", "y": "0"}]}',
    "reverse [[1,1,1,0,1]] --nearest": '{"status": "none", "errors": 2, "grid": ":P5,1"}',
    "search --size 4x4 --minimize": '{"population": "4", "minimal": true}',
    "search --speed c/3 --symmetry D2_+2": '{"status": "found", "widths_excluded": 10}',
    "search --speed c/3 --width 7": '{"status": "none", "widths_excluded": 7, "complete": true}',
}


def output(line, *more, status=0):
    result = subprocess.run([VIVACE, *line.split(), *more], capture_output=True, timeout=120)
    assert result.returncode == status, result.stderr
    return result.stdout.decode()


def holds(actual, pinned):
    if type(actual) is not type(pinned):
        return False
    if isinstance(pinned, dict):
        return all(key in actual and holds(actual[key], pinned[key]) for key in pinned)
    if isinstance(pinned, list) and pinned:
        return all(any(holds(item, wanted) for item in actual) for wanted in pinned)
    return actual == pinned


@pytest.mark.parametrize(
    ("command", "flag"),
    each_flag(FLAGS)
    + each_flag(MPI_FLAGS, "mpi ")
    + each_flag(dict.fromkeys(FLAGS, "-h --help"))
    + each_flag(dict.fromkeys(MPI_FLAGS, "-h --help"), "mpi "),
)
def test_flags(command, flag):
    check_use(command, flag)


@pytest.mark.parametrize("line", SUMMARIES)
def test_json(line):
    actual = json.loads(output(line, "--json"))
    assert holds(actual, json.loads(SUMMARIES[line])), actual


def test_csv_columns():
    assert output("census --soups 1 --csv").startswith("kind,apgcode,name,count,seed,settles_at")
    output("run glider -g 1 --history history.csv")
    assert Path("history.csv").read_text().startswith("generation,population,x,y,width,height")


def test_exit_statuses():
    assert not output("run absent.rle -g 1", status=1)
    assert not output("run glider -g many", status=2)
    assert not output("step gosper-gun -g 2^40 --format json", status=3)


def test_a_wrong_solution():
    Path("idle.py").write_text("def gameOfLife(board):\n    pass\n")
    verdict = json.loads(output("check idle.py --json", status=4))
    pinned = {"status": "wrong", "cause": "unchanged", "board": [[1]], "expected": [[0]]}
    assert holds(verdict, {**pinned, "got": [[1]], "row": 0, "column": 0})


@pytest.mark.parametrize(
    ("release", "line"),
    [
        ("1.0.0", "census --seed 5 --size 8x8 -g 1000"),
        ("1.1.0", ROOTED),
        ("2.0.0", "census --root k_test -r W110 -g 50"),
    ],
)
def test_saved_census_resumes(release, line):
    resumed = output("census --soups 6 --json --resume", HERE / release / "census.json")
    assert resumed == output(f"{line} --soups 6 --json")


def test_haul():
    output(f"{ROOTED} --soups 3 --haul haul.txt")
    version, *rest = Path("haul.txt").read_text().splitlines()
    assert version.startswith("@VERSION vivace-")
    assert rest == (HERE / "1.1.0/haul.txt").read_text().splitlines()[1:]


@pytest.mark.parametrize(
    ("soup", "digest"),
    [
        ("16x16", "2ef2e7d97c8222c6"),
        ("200x130 --seed 7 --density 0.3", "52aeeb1654fe2328"),
        (f"1000x777 --seed {2**64 - 1} --density 0.97", "84c7e6ed57a1ead6"),
    ],
)
def test_soups(soup, digest):
    rows = json.loads(output(f"convert --soup {soup} -o - --format json"))
    assert hashlib.sha256(b"".join(map(bytes, rows))).hexdigest().startswith(digest)
