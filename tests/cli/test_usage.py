"""Option values, and the errors for bad ones."""

from pathlib import Path

import pytest
from command import error, summary


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0", 0),
        ("010", 10),
        ("1,000", 1000),
        ("12,345,678", 12345678),
        ("1e6", 10**6),
        ("25E2", 2500),
        ("2^40", 2**40),
        ("10^30", 10**30),
        ("1^99999999999999999999", 1),
        pytest.param("2^4000", 2**4000, id="largest"),
    ],
)
def test_counts(text, value):
    saved = f"#CXRLE Pos=0,0 Gen={value}\nx = 1, y = 1\no!\n"
    result = summary("-", "--until", text, stdin=saved)
    assert (result["generation"], result["population"]) == (str(value), "1")


@pytest.mark.parametrize(
    "text",
    [
        *["", " 1", "-1", "+1", "ten", "10k", "0x10", "1_000", "1 000", "1.5", "1.000", "1.5e3"],
        *["1,00", "1,0000", "1000,000", ",100", "100,", "0,500", "1e", "e3", "1e-3", "2^", "2^3^4"],
        *["2^4001", "3^2524", "1e1205", "1e99999999999999999999", "9^99999999999999999999"],
        pytest.param(str(2**4000 + 1), id="just-too-large"),
    ],
)
def test_bad_counts(text):
    assert "--generations: expected" in error("run", "glider", "-g", text, status=2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "name a command"),
        ("walk", "'walk' is not a command"),
        ("run glider", "-g N"),
        ("run -g 1", "INPUT"),
        ("run glider -g", "--generations"),
        ("run glider -g 1 -g 2", "--generations"),
        ("run glider -g 1 --until 2", "not both"),
        ("run glider acorn -g 1", "acorn"),
        ("run glider -g 1 --format rle", "-o"),
        ("run glider -g 1 --save-every 1s", "-o FILE"),
        ("run glider -g 1 --save-every 1s -o -", "-o FILE"),
        ("run glider -g 1 --time-limit -1", "--time-limit"),
        ("run glider -g 1 --save-every 0 -o saved.rle", "--save-every"),
        ("run glider -g 1 --time-limit soon", "--time-limit"),
        ("step glider --fast 3", "'--fast' was not expected"),
        ("render glider -o a.gif --from 40 --until 20", "--until is before --from"),
        ("step glider --soup 8x8", "not both"),
        ("step glider --seed 1", "--soup"),
        ("step --soup 8", "--soup"),
        ("step --soup 0x8", "--soup"),
        ("step --soup 8x2000000001", "--soup"),
        ("step --soup 8x8 --seed 2^64", "--seed"),
        ("step --soup 8x8 --density 50", "--density"),
        ("step --soup 8x8 --density nan", "--density"),
        ("step glider -r B9/S", "--rule"),
        ("step glider --edges round", "dead, wrap or infinite"),
        ("step glider --edges infinite -r B3/S23:T8,8", "not both"),
        ("step glider --engine warp", "--engine"),
        ("step glider --format doc", "--format"),
        ("step glider --threads 0", "--threads"),
        ("step glider --memory 0", "--memory"),
        ("step glider --memory 4X", "--memory"),
        ("step glider --memory 1e30G", "--memory"),
    ],
)
def test_bad_usage(line, cause):
    assert cause in error(*line.split(), status=2)


def test_bad_input_is_named():
    Path("broken.json").write_text("[[0,1],\n[0,2]]")
    assert "broken.json" in error("step", "broken.json", status=1)
    assert "missing.rle" in error("step", "missing.rle", status=1)
    assert "vivace patterns" in error("step", "glidr", status=1)


def test_control_characters_in_a_name_stay_text():
    message = error("step", "é\x1b[2J\x9b\n", status=1)
    assert "é\\x1b[2J\\x9b\\x0a" in message
