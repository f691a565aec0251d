"""`render`, and `run --history`. The pixels themselves are judged in render_test.cpp."""

import csv
import signal
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
from command import (
    ENDLESS,
    SOUP,
    TIMEOUT,
    error,
    on_terminal,
    posix_only,
    started,
    summary,
    vivace,
    wait_until,
)


def picture(*arguments, name="picture.png"):
    vivace("render", *arguments, "-o", name)
    return Path(name).read_bytes()


def rows(path="history.csv"):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


def row_of(result):
    bounds = result["bounds"] or {"x": "", "y": "", "width": "0", "height": "0"}
    return {"generation": result["generation"], "population": result["population"], **bounds}


def chart(*arguments):
    """The chart's texts, and the points of its population curve."""
    vivace("run", *arguments, "--history", "chart.svg")
    root = ElementTree.parse("chart.svg").getroot()
    points = root.find("*[@id='population']").get("points").split()
    return list(root.itertext()), [tuple(map(float, point.split(","))) for point in points]


@pytest.mark.parametrize(
    ("arguments", "size"),
    [
        (("--size", "320x200"), (320, 200)),
        (("--region", "-5,-5,20,10", "--cell", "3"), (60, 30)),
        (("-g", "2^100", "--cell", "10"), (70, 70)),
    ],
)
def test_the_size_of_a_png(arguments, size):
    assert struct.unpack(">II", picture("glider", *arguments)[16:24]) == size


def test_each_option_changes_the_picture():
    options = [(), ("--theme", "light"), ("--no-grid-lines",), ("--changes",), ("--fps", "20")]
    options += [("--every", "2"), ("--from", "1"), ("-g", "8")]
    assert len({picture("glider", *option, name="A.GIF") for option in options}) == len(options)


def test_a_later_generation_is_the_one_that_run_reaches():
    vivace("run", "acorn", "-g", "100", "-o", "later.rle")
    assert picture("acorn", "-g", "100") == picture("later.rle")
    from_start = picture("acorn", "--from", "100", "--until", "105", name="a.gif")
    assert from_start == picture("later.rle", "-g", "5", name="b.gif")


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_a_picture_on_standard_output(kind):
    arguments = ("render", "toad", "-o", "-", "--format", kind)
    with Path("piped").open("wb") as file:
        vivace(*arguments, stdout=file)
    assert Path("piped").read_bytes() == picture("toad", name=f"toad.{kind}")
    assert "is a terminal" in on_terminal(*arguments)


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("render glider", 2, "-o FILE.png"),
        ("render glider -o old.csv", 2, "png, gif or html"),
        ("render glider -o old.png --fps 5", 2, "for a GIF"),
        ("render glider -o old.png --region 1,2,3", 2, "X,Y,WIDTH,HEIGHT"),
        ("render glider -o old.png --size 9000x1", 2, "8192"),
        ("render glider -o old.png --cell 5000", 3, "8192"),
        ("render glider -o old.gif -g 1e9 --every 1", 3, "100,000 frames"),
        ("render glider -o missing/new.png", 1, "cannot write"),
        ("run glider -g 1 --every 2", 2, "--history"),
        ("run glider -g 1 --history old.png", 2, ".csv or .svg"),
        ("run glider -g 1 --history old.csv --every 0", 2, "at least 1"),
        ("run glider -g 1 --history old.csv -o ./old.csv", 2, "same file"),
        ("run glider -g 1 --history missing/new.csv", 1, "cannot write"),
    ],
)
def test_a_refusal_loses_nothing(command, status, cause):
    old = {f"old.{extension}": "old" for extension in ("png", "gif", "csv")}
    for name, text in old.items():
        Path(name).write_text(text)
    assert cause in error(*command.split(), status=status)
    assert {path.name: path.read_text() for path in Path().iterdir()} == old


def interrupt_once_writing(*arguments):
    with started(*arguments) as process:
        wait_until(lambda: any(path.stat().st_size for path in temporary_files()))
        process.send_signal(signal.SIGINT)
        stderr = process.communicate(timeout=TIMEOUT)[1]
    assert process.returncode == 128 + signal.SIGINT
    assert not temporary_files()
    return stderr


def temporary_files():
    # The first is a trial of the directory, which is gone at once.
    return [path for path in Path().glob(".vivace-*.tmp") if not path.name.endswith("-0.tmp")]


def test_an_interrupted_gif_leaves_the_old_one():
    Path("old.gif").write_text("old")
    interrupt_once_writing("render", *SOUP, "-g", "99999", "--every", "1", "-o", "old.gif")
    assert Path("old.gif").read_text() == "old"


@pytest.mark.parametrize(
    ("name", "goal", "every", "generations"),
    [
        ("diehard", "135", "50", [0, 50, 100, 135]),
        ("glider", "0", "1", [0]),
        ("gosper-gun", "2^100", "2^99", [0, 2**99, 2**100]),
    ],
)
def test_a_history_agrees_with_separate_runs(name, goal, every, generations):
    vivace("run", name, "-g", goal, "--history", "history.csv", "--every", every)
    assert rows() == [row_of(summary(name, "-g", str(each))) for each in generations]


@pytest.mark.parametrize(("goal", "count"), [("300", 301), ("20,000", 2001), ("2^80", 1025)])
def test_a_history_has_a_sensible_length_by_default(goal, count):
    assert vivace("run", "glider", "-g", goal, "--history", "-").stdout.count("\n") == count + 1


def test_a_history_on_standard_output_shares_its_place_in_a_file():
    with Path("both.csv").open("w") as file:
        vivace("run", "block", "-g", "0", "--history", "-", stdout=file)
        file.write("end")
    assert Path("both.csv").read_text().splitlines()[1:] == ["0,4,0,0,2,2", "end"]


def test_a_stopped_run_writes_its_history():
    stderr = interrupt_once_writing(*ENDLESS, "--history", "history.csv", "--every", "7")
    *regular, last = rows()
    assert [int(row["generation"]) for row in regular] == list(range(0, 7 * len(regular), 7))
    assert f"generation {last['generation']}:" in stderr
    assert last == row_of(summary(*SOUP, "-g", last["generation"]))


@posix_only("/dev/full")
def test_a_history_that_cannot_be_written_does_not_lose_the_run():
    arguments = ("acorn", "-g", "5206", "--history", "/dev/full", "-o", "ash.rle")
    assert "No space left" in vivace("run", *arguments, status=1).stderr
    assert summary("ash.rle", "-g", "0")["population"] == "633"


def test_a_long_chart_is_thinned_but_keeps_its_peak():
    texts, points = chart("acorn", "-g", "20000", "--every", "1")
    assert "highest recorded 1,057 at 4,408, last 633" in texts
    assert len(points) <= 3202
    assert [x for x, _ in points] == sorted(x for x, _ in points)
    # The first population is 7, so these two points give the scale.
    first, last, peak = points[0][1], points[-1][1], min(y for _, y in points)
    assert 7 + (633 - 7) * (peak - first) / (last - first) == pytest.approx(1057, abs=2)


def test_a_chart_takes_numbers_beyond_floating_point():
    texts, points = chart("gosper-gun", "-g", "2^1100", "--every", "2^1097")
    assert "1e331" in texts
    assert len(set(points)) == 9


def test_a_name_stays_text_in_the_chart():
    Path("named.rle").write_text("#N <b>&amp; \x1b[31m\uffff]]>\nx = 3, y = 1\n3o!\n")
    assert "<b>&amp; \\x1b[31m\ufffd]]>" in chart("named.rle", "-g", "4")[0]
