"""The released flags, JSON keys, columns and soups. More may be added, but none may change."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest
from flag_uses import HERE, VIVACE, check_use, each_flag

INPUT = "--soup --seed --density -r --rule --edges --memory"
SPAN = "-g --generations --until"
OUTPUT = "-o --output --format"
ENGINE = "--engine --threads"
FLAGS = {
    "": "--version",
    "step": f"{INPUT} {SPAN} {OUTPUT} {ENGINE}",
    "run": f"{INPUT} {SPAN} {OUTPUT} {ENGINE} --json --time-limit --save-every --history --every",
    "convert": f"{INPUT} {OUTPUT}",
    "analyze": f"{INPUT} -g --generations --json",
    "render": f"{INPUT} {SPAN} {OUTPUT} {ENGINE} --region --size --cell --theme --no-grid-lines "
    "--changes --from --every --fps",
    "play": f"{INPUT} {ENGINE}",
    "census": "--soups --seed --size -r --rule -g --generations --resume --json --csv "
    "--time-limit --threads --memory",
    "patterns": "--json",
}

MPI_FLAGS = {
    "run": f"{INPUT} {SPAN} {OUTPUT} {ENGINE} --json --time-limit --save-every",
    "census": FLAGS["census"],
}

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


def test_saved_census_resumes():
    resumed = output("census --soups 6 --json --resume", HERE / "1.0.0/census.json")
    assert resumed == output("census --soups 6 --json --seed 5 --size 8x8 -g 1000")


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
