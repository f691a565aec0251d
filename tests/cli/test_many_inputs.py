"""Several inputs in one call, and RLE as an argument."""

import json
import subprocess
from pathlib import Path

from command import COMMAND, TIMEOUT, error, summary, vivace


def test_rle_as_the_argument():
    for text in ("bo$2bo$3o!", "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!"):
        assert json.loads(vivace("analyze", text, "--json").stdout)["name"] == "glider"
    assert "the RLE argument" in error("analyze", "bo$2?o!", status=1)


def test_analyze_goes_on_after_a_bad_file():
    Path("bad.rle").write_text("x = 1, y = 1\n?!")
    result = vivace("analyze", "glider", "bad.rle", "none.rle", "block", "--json", status=1)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["file"], line["apgcode"]) for line in lines] == [
        ("glider", "xq4_153"),
        ("block", "xs4_33"),
    ]
    assert ["bad.rle" in result.stderr, "none.rle" in result.stderr] == [True, True]
    assert vivace("analyze", "glider", "block").stdout.count("file  ") == 2


def test_convert_into_a_folder():
    Path("out").mkdir()
    for name in ("a.rle.gz", "a.lif", "b.cells"):
        vivace("convert", "glider", name)
    names = ("a.rle.gz", "none.rle", "a.lif", "b.cells")
    result = vivace("convert", *names, "out", "--format", "mc", "--move", "5,0", status=1)
    assert len(result.stderr.splitlines()) == 2
    assert sorted(path.name for path in Path("out").iterdir()) == ["a.mc", "b.mc"]
    assert summary("out/b.mc", "-g", "0")["bounds"]["x"] == "5"
    assert "also an input" in error("convert", "b.cells", "-o", ".", "--format", "cells", status=1)
    assert "--format" in error("convert", "a.lif", "out", status=2)
    assert "folder" in error("convert", "a.lif", "b.cells", "c.rle", status=2)


def test_a_closed_pipe_does_not_cost_the_result():
    script = '"$@" run acorn -g 20000 --every 1 --history - -o p.rle | head -1'
    subprocess.run(
        ["sh", "-c", script, "sh", *COMMAND], capture_output=True, timeout=TIMEOUT, check=True
    )
    assert summary("p.rle", "-g", "0")["generation"] == "20000"
