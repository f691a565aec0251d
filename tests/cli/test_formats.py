"""Files as people bring them, and convert."""

import csv
import gzip
import resource
import subprocess

import pytest
from command import COMMAND, IS_WINDOWS, ROOT, VIVACE, error, summary, vivace

CASES = ROOT / "tests/cases"
EXPECTED = list(csv.DictReader((CASES / "expected.tsv").read_text().splitlines(), delimiter="\t"))
CAUSES = {
    "name-bugs.rle": "B3567/S15678",
    "xlife-named-block.life": "named parts",
    "xlife-include.life": "named parts",
    "enlarged-cells.png": "solid squares",
    "monochrome.bmp": "BMP",
    "one-array.npz": ".npz archive",
    "kaggle-first-row.csv": "the first column could hold labels",
    "wireworld-letters.txt": "not 'H'",
    "size-line-coordinates.txt": "--read-as sized-coordinates",
}


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_case(case):
    path = CASES / case["file"]
    if case["result"] == "error":
        message = error("run", path, "-g", "0", status=1)
        assert case["file"] in message
        assert CAUSES.get(case["file"], "") in message
        return
    result = summary(path, "-g", case["generations"])
    assert result["population"] == case["population"]
    assert "{width}x{height}".format(**result["bounds"]) == case["bbox"]


@pytest.mark.parametrize(
    ("dead", "alive", "separator"),
    [
        ("0", "1", ","),
        ("0", "1", ", "),
        ("0", "1", "\t"),
        ("0", "1", ""),
        ("0,0", "1,0", ";"),
        ("FALSE", "TRUE", ","),
        ("0.000e+00", "1.000e+00", " "),
        (".", "O", ""),
        (".", "*", ""),
    ],
)
def test_step_answers_in_the_form_given(dead, alive, separator):
    def text(*rows):
        return "".join(separator.join((dead, alive)[cell] for cell in row) + "\n" for row in rows)

    result = vivace("step", stdin=text((0, 0, 0), (1, 1, 1), (0, 0, 0)))
    assert (result.stdout, result.stderr) == (text(*[(0, 1, 0)] * 3), "")


@pytest.mark.parametrize(
    "extension", ["rle", "mc.gz", "lif", "cells", "apgcode", "csv", "tsv", "txt", "json", "pbm.gz"]
)
def test_convert_keeps_the_cells(extension, tmp_path):
    path = tmp_path / f"ship.{extension}"
    result = vivace("convert", "xq4_6frc", path)
    is_matrix = extension in ("csv", "tsv", "txt", "json")
    notice = "does not record the infinite plane: a matrix is read with dead edges"
    assert result.stdout == ""
    assert result.stderr == (f"vivace: the {extension} format {notice}\n" if is_matrix else "")
    assert vivace("convert", path, "-", "--format", "apgcode").stdout == "xq4_6frc\n"


def test_step_answers_in_the_letters_given():
    assert vivace("step", "--alive", "O", stdin="XXX\nOOO\nXXX\n").stdout == "XOX\n" * 3
    assert vivace("step", "--alive", "X", stdin="...\nXXX\n..O\n").stdout == ".X.\n" * 3
    assert "no cell is 'o'" in vivace("step", "--alive", "o", stdin="OOO\n").stderr


def test_convert_takes_a_soup():
    arguments = ("--soup", "3x2", "--density", "1", "-", "--format", "txt")
    assert vivace("convert", *arguments).stdout == "111\n111\n"


def test_convert_says_what_it_drops(tmp_path):
    result = vivace("convert", "glider", tmp_path / "a.csv", "-r", "B36/S23:T8,8")
    assert "B36/S23:T8,8" in result.stderr


def test_convert_needs_one_output():
    assert "OUTPUT" in error("convert", "glider", status=2)
    assert "OUTPUT" in error("convert", "glider", "-", "-o", "-", status=2)


def test_a_refused_conversion_leaves_the_output_alone(tmp_path):
    path = tmp_path / "old.apgcode"
    path.write_text("xs4_33\n")
    assert "does not recur" in error("convert", "acorn", path, status=1)
    assert path.read_text() == "xs4_33\n"


def test_bgolly_reads_our_macrocell(tmp_path):
    ours, theirs = tmp_path / "ours.mc", tmp_path / "theirs.mc"
    source = "#CXRLE Pos=-70,3 Gen=9\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"
    vivace("convert", "-", ours, stdin=f"{source[:23]}#C {'long ' * 5000}\n{source[23:]}")
    subprocess.run(["bgolly", "-a", "HashLife", "-m", "0", "-o", theirs, ours], check=True)
    assert vivace("convert", theirs, "-", "--format", "rle").stdout == source


@pytest.mark.parametrize("extension", ["rle", "mc", "lif"])
def test_bgolly_reads_margins_and_comments(extension, tmp_path):
    ours, theirs = tmp_path / f"ours.{extension}", tmp_path / "theirs.rle"
    source = "#N Name\nx = 20, y = 9, rule = B36/S23\n2$4bo$5bo$3b3o!\n#C Rule B2/S\n3o\n"
    vivace("convert", "-", ours, stdin=source)
    subprocess.run(["bgolly", "-a", "HashLife", "-m", "0", "-o", theirs, ours], check=True)
    assert theirs.read_text().endswith("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n")


@pytest.mark.parametrize(
    ("start", "filler"),
    [(b"x = 1, y = 1\n", b" "), (b"!\n", b"\n"), (b"o!", b"text"), (b"[M2]\n", b"$")],
)
def test_a_gzip_bomb_is_refused(start, filler, tmp_path):
    def limit_memory():
        program = VIVACE.read_bytes()
        # Sanitizers and Wine map far more than that.
        if b"__asan_init" not in program and b"__tsan_init" not in program and not IS_WINDOWS:
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    path = tmp_path / "bomb.gz"
    path.write_bytes(gzip.compress(start) + gzip.compress(filler * (1 << 22)) * 1000)
    assert "bomb.gz" in error("convert", path, "-", status=3, preexec_fn=limit_memory)


def test_a_piped_gzip_bomb_is_refused():
    bomb = gzip.compress(b"x = 1, y = 1\n") + gzip.compress(b"b" * (1 << 24)) * 100
    result = subprocess.run([*COMMAND, "step"], input=bomb, capture_output=True)
    assert (result.returncode, b"400-fold" in result.stderr) == (3, True)


def test_our_own_emptiest_gzip_file_is_no_bomb():
    vivace("convert", "--soup", "6000x6000", "--density", "0", "empty.csv.gz")
    assert summary("empty.csv.gz", "-g", "0")["rule"] == "B3/S23:P6000,6000"


def test_what_a_format_loses_is_said():
    assert "read with dead edges" in vivace("convert", "pulsar", "pulsar.csv").stderr
    assert "cannot record" in error("step", "glider", "-r", "B03/S23", "-o", "odd.lif", status=1)
    assert "the generation" in vivace("run", "acorn", "-g", "5", "-o", "five.lif").stderr
    checkpoints = ("-g", "5", "-o", "five.cells", "--save-every", "1s")
    assert "records the generation" in error("run", "acorn", *checkpoints, status=2)
    assert vivace("step", "pulsar.csv", "--edges", "wrap").stderr == ""


def test_a_history_never_overwrites_the_input(tmp_path):
    board = tmp_path / "board.csv"
    board.write_text("1,1,1\n")
    assert "the input" in error("run", board, "-g", "2", "--history", "board.csv", status=2)
    assert board.read_text() == "1,1,1\n"
