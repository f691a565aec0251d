"""`step --stream`, against `step` on the whole board."""

import gzip
import json
import os
import random
import signal
import subprocess

import pytest
from command import COMMAND, IS_WINDOWS, TIMEOUT, catches, error, vivace, wait_until


def soup(rows, columns):
    dice = random.Random(rows * columns)
    return [[dice.randint(0, 1) for _ in range(columns)] for _ in range(rows)]


def stepped(board, *options):
    return json.loads(vivace("step", *options, stdin=json.dumps(board)).stdout)


def table(separator, cells="01"):
    return lambda board: "".join(separator.join(cells[c] for c in row) + "\n" for row in board)


FORMS = {
    "digits": table(""),
    "spaces": table(" "),
    "csv": table(","),
    "padded csv": table(", "),
    "semicolons": table(";"),
    "tsv": table("\t"),
    "words": table(",", ("FALSE", "TRUE")),
    "savetxt": table(" ", ("0.000e+00", "1.000e+00")),
    "picture": table("", ".O"),
    "stars": table("", ".*"),
    "hashes": table("", ".#"),
    "json": lambda board: json.dumps(board, separators=(",", ":")) + "\n",
    "python": lambda board: f"board = {[[bool(cell) for cell in row] for row in board]}\n",
    "indented": lambda board: "[\n  " + ",\n  ".join(map(str, board)) + "\n]\n",
    "numpy": lambda board: "[" + "\n ".join(str(row).replace(",", "") for row in board) + "]\n",
    "json lines": lambda board: "".join(f"{row}\n" for row in board),
}
BOARD = soup(9, 11)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_the_answer_keeps_the_form(form):
    for board, count in ((soup(150, 70), "3"), (soup(1, 9), "1"), (BOARD, "0")):
        result = vivace("step", "--stream", "-g", count, stdin=form(board))
        assert (result.stdout, result.stderr) == (form(stepped(board, "-g", count)), "")


@pytest.mark.parametrize("name", ["digits", "csv", "picture", "indented"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.rstrip(),
        lambda text: "\n\n" + text + "\n \n",
        lambda text: "My board [draft 2]\n# by me\n" + text,
        lambda text: f"```text\n{text}```\n",
    ],
)
def test_as_people_save_it(name, save):
    answer = vivace("step", "--stream", stdin=save(FORMS[name](BOARD))).stdout
    assert answer == FORMS[name](stepped(BOARD))


def test_a_form_feed_in_a_list_is_written_as_a_space():
    assert vivace("step", stdin="{\f{1,1},\v{1,0}\f}\n").stdout == "{ {1,1}, {1,1} }\n"


def test_comments_and_banners():
    assert vivace("step", "--stream", stdin="\f\n1,1\n1,0\n").stdout == "1,1\n1,1\n"
    banner = vivace("step", "--stream", stdin="#####\n# hi\n#\n#####\n0 1 0\n0 1 0\n0 1 0\n")
    assert banner.stdout == "0 0 0\n1 1 1\n0 0 0\n"
    lists = vivace("step", "--stream", stdin="[[0,1,0], # top\n[0,1,0], // middle\n[0,1,0]]")
    assert json.loads(lists.stdout) == [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    assert "heading" in vivace("step", "--stream", stdin="Title\n.O\nOO\n").stderr


@pytest.mark.parametrize("name", ["numpy", "python", "json lines"])
def test_json_when_asked_for_is_json(name):
    answer = vivace("step", "--stream", "--format", "json", stdin=FORMS[name](BOARD)).stdout
    assert json.loads(answer) == stepped(BOARD)


@pytest.mark.parametrize("rule", ["B36/S23", "B2-a/S12", "B0123/S01"])
def test_other_rules(rule):
    options = ("-r", rule, "-g", "5")
    assert stepped(BOARD, "--stream", *options) == stepped(BOARD, *options)


def test_many_more_generations_than_rows():
    assert stepped(BOARD, "--stream", "-g", "5000") == stepped(BOARD, "-g", "5000")
    assert "memory" in error("step", "--stream", "-g", "2^70", stdin="01\n10\n", status=3)


@pytest.mark.parametrize("name", ["digits", "csv", "picture", "indented", "json lines"])
def test_each_row_comes_as_soon_as_it_is_known(name):
    lines, answer = (FORMS[name](b).splitlines(True) for b in (BOARD, stepped(BOARD, "-g", "2")))
    opening = 1 if name == "indented" else 0
    command = ["timeout", str(TIMEOUT), *COMMAND, "step", "--stream", "-g", "2"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as pipe:
        for number, line in enumerate(lines[: opening + len(BOARD)]):
            pipe.stdin.write(line)
            pipe.stdin.flush()
            if number == opening + 2 and opening:
                assert pipe.stdout.readline() == answer[0]
            if number >= opening + 2:
                assert pipe.stdout.readline() == answer[number - 2]
        pipe.stdin.write("]\n" * opening)


@pytest.mark.parametrize(
    ("text", "known", "words"),
    [
        ("010\n010\n010\n0x0\n", "000\n111\n", ":4: row 3, column 1"),
        ("0,1\n1,1\n1\n", "1,1\n", ":3: row 2, column 1"),
        ("0,1,1\n1,2,1\n", "", ":2: row 1, column 1"),
        (".O\nOO\n.*\n", "OO\n", "row 2, column 1"),
        (".O\nOO\n\n.O\n", "OO\n", "row 2: the line is empty"),
        ("[[0,1],[1,1],[1,7]]", "[[1,1],[", "row 2, column 1"),
        ("[[0,1],[1,1],[1,", "[[1,1],[", "row 2: the matrix is truncated"),
        ("[[0,1],[1,1]", "[[1,1],[", "truncated"),
        ("[[0,1],[1,1]] * 2", "[[1,1],[", "after the matrix"),
        ("[[[0,1]]]", "", "row 0"),
        ("x = 3, y = 1\n3o!\n", "", "only rows of cells"),
        ("#Life 1.06\n0 1\n1 0\n", "", "only rows of cells"),
        ("..0.\n..O.\n..O.\n", "", ":1: either '.' or '0'"),
        ("!\n2.O\n.O.\n.O.\n", "", ":2: row 0, column 0"),
        ("#####\n#   #\n# # #\n#####\n", "", "a stream cannot tell"),
        ("** \n **\n** \n", "", "a stream cannot tell"),
        ("!x\n\nOOO\n...\n", "", "row 0: the line is empty"),
        ("!x\n", "", "only rows of cells"),
        ("", "", "empty"),
    ],
)
def test_a_bad_row_stops_it_after_the_known_ones(text, known, words):
    result = vivace("step", "--stream", stdin=text, status=1)
    assert result.stdout == known
    assert words in result.stderr


@pytest.mark.parametrize(
    "options", ["--edges wrap", "-r B3/S23:T9,9", "--soup 9x9", "--format rle"]
)
def test_what_cannot_be_streamed(options):
    assert "stream" in error("step", "--stream", *options.split(), stdin="01\n", status=2)


def test_comments_do_not_pile_up():
    text = "111\n" + f"# {'note ' * 1000}\n" * 1000 + "111\n"
    assert vivace("step", "--stream", stdin=text).stdout == "101\n101\n"


def test_files(tmp_path):
    source, target = tmp_path / "in.txt.gz", tmp_path / "out.json"
    source.write_bytes(gzip.compress(FORMS["digits"](BOARD).encode()))
    vivace("step", "--stream", source, "-o", target)
    assert json.loads(target.read_text()) == stepped(BOARD)
    error("step", "--stream", "-o", target, stdin="01\n10\n11\n2\n", status=1)
    assert json.loads(target.read_text()) == stepped(BOARD)


def test_an_interrupted_board_is_not_saved(tmp_path):
    command = [*COMMAND, "step", "--stream", "-o", tmp_path / "out.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        os.write(process.stdin.fileno(), b"01\n11\n10\n")
        wait_until(lambda: catches(process, signal.SIGINT))
        process.send_signal(signal.SIGINT)
        if IS_WINDOWS:
            process.wait(TIMEOUT)  # Ctrl-C comes on a new thread, which the input's end could beat.
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "cause"), [("x,y\n0,1\n1,1\n1,0\n", "coordinates"), ("3 3\n010\n010\n", "has 2 rows")]
)
def test_a_stream_refuses_what_step_reads_otherwise(text, cause):
    assert cause in vivace("step", "--stream", stdin=text, status=1).stderr


@pytest.mark.parametrize("rows", ["010\n" * 3, "0,1,0\r\n" * 300])
def test_an_empty_line_may_begin_another_board(rows):
    text = rows + "\n" + rows
    assert "could part two boards" in vivace("step", "--stream", stdin=text, status=1).stderr
    joined = vivace("step", "--stream", "--read-as", "board", stdin=text).stdout
    assert joined == vivace("step", stdin=rows * 2).stdout


@pytest.mark.parametrize("stream", [(), ("--stream",)])
@pytest.mark.parametrize("member", ['"generation":{}', '"generation" : "{}"'])
@pytest.mark.parametrize("form", ['{{{},"board":[[0],[0]]}}\n', '{{"board":[[0],[0]],{}}}\n'])
def test_the_generation_of_an_object_advances(form, member, stream):
    answer = vivace("step", "-g", "3", *stream, stdin=form.format(member.format(8))).stdout
    assert answer == form.format(member.format(11))
