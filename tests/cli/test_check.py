"""`vivace check`, on files, programs and claimed answers."""

import json
import re
import signal
import sys
from pathlib import Path

import pytest
from command import IS_WINDOWS, ROOT, VIVACE, error, posix_only, started, vivace, wait_until

WRONG = 4
GLIDER = "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]"
ITSELF = f"Z:{VIVACE}" if IS_WINDOWS else str(VIVACE)
needs_languages = posix_only("Python or a compiler")

PARTS = re.split(r"^=== (.*)\n", (ROOT / "tests/cli/solutions.txt").read_text(), flags=re.MULTILINE)
SOLUTIONS = {
    heading.split()[0]: (heading.split()[1], heading.split()[2:], code)
    for heading, code in zip(PARTS[1::2], PARTS[2::2], strict=True)
}


def verdict(*arguments, status=WRONG, **options):
    return json.loads(vivace("check", "--json", *arguments, status=status, **options).stdout)


def saved(name):
    Path(name).write_text(SOLUTIONS[name][2])
    return name


def program(code):
    return "--", sys.executable, "-S", "-c", code


def life(board):
    def total(row, column):
        return sum(
            sum(it[max(column - 1, 0) : column + 2]) for it in board[max(row - 1, 0) : row + 2]
        )

    return [
        [
            int(total(row, column) == 3 or total(row, column) - cell == 3)
            for column, cell in enumerate(cells)
        ]
        for row, cells in enumerate(board)
    ]


@needs_languages
@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_solution_gets_its_verdict(name):
    cause, options, _ = SOLUTIONS[name]
    if cause == "right":
        assert verdict(saved(name), *options, status=0).keys() == {"status", "boards"}
        return
    found = verdict(saved(name), *options)
    assert (found["status"], found["cause"]) == ("wrong", cause)
    if "board" in found and not options:
        assert found["expected"] == life(found["board"]) != found.get("got")
    assert [path.name for path in Path().iterdir()] == [name]


@needs_languages
@pytest.mark.parametrize("language", ["py", "cpp"])
def test_the_examples_are_right(language):
    files = sorted(ROOT.glob(f"examples/solutions/*.{language}"))
    lines = map(json.loads, vivace("check", *files, "--json").stdout.splitlines())
    assert [(line["file"], line["status"]) for line in lines] == [
        (str(it), "right") for it in files
    ]
    assert len(files) == 5
    vivace("check", "--edges", "infinite", ROOT / f"examples/solutions/infinite.{language}")


@needs_languages
@pytest.mark.parametrize(
    ("name", "cells", "alive"),
    [
        ("naive.py", 3, 3),
        ("whole_square.py", 2, 2),
        ("born_with_eight.py", 9, 8),
        ("one_neighborhood.py", 9, 6),
        ("wide_boards.py", 18, 3),
        ("assumes_square.py", 2, 0),
    ],
)
def test_a_failure_is_shrunk(name, cells, alive):
    board = verdict(saved(name))["board"]
    assert (len(board) * len(board[0]), sum(map(sum, board))) == (cells, alive)


@needs_languages
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("assumes_square.py", ['assumes_square.py", line 4', "IndexError", "need not be square"]),
        ("no_bounds.cpp", ["Assertion", "Aborted", "An index is out of range"]),
        ("semicolon.cpp", ["semicolon.cpp:3:", "error"]),
        ("indentation.py", ["IndentationError"]),
        ("returns.py", ["returns a new board, which is right"]),
        ("negative_index.py", ["the top and left edges", "index -1"]),
        ("no_overcrowding.py", ["B3/S2345678", "more than three dies"]),
        ("two_mistakes.py", ["Two mistakes", "its own neighbours", "overwritten"]),
        ("class_variable.py", ["another answer"]),
        ("stale_changes.py", ["another answer"]),
        ("all_dead.py", ["Every cell comes out dead"]),
        ("strings.py", ["'dead'"]),
    ],
)
def test_the_report_has_the_cause_in_words(name, words):
    report = " ".join(vivace("check", saved(name), status=WRONG).stdout.split())
    assert [word for word in words if word not in report] == []
    assert "harness" not in report


@needs_languages
def test_a_bad_file_does_not_stop_the_rest():
    names = saved("naive.py"), "missing.py", "life.java", saved("signs.py")
    result = vivace("check", *names, status=WRONG)
    assert re.findall(r"^(\S+): (right|wrong)", result.stdout, re.MULTILINE) == [
        ("naive.py", "wrong"),
        ("signs.py", "right"),
    ]
    lines = vivace("check", *names, "--json", status=WRONG).stdout.splitlines()
    assert [json.loads(it)["status"] for it in lines] == ["wrong", "error", "error", "right"]
    assert "cannot read missing.py" in result.stderr
    assert "life.java does not end in .py or .cpp" in result.stderr


@needs_languages
@pytest.mark.parametrize("name", ["signs.py", "own_main.cpp"])
def test_a_file_as_windows_saves_it(name):
    path = Path(f'my "é" {name.upper()}')
    path.write_text(SOLUTIONS[name][2], encoding="utf-8-sig", newline="\r\n")
    vivace("check", path)


@needs_languages
def test_a_missing_language_is_not_the_solutions_fault():
    assert "--python" in error("check", saved("signs.py"), "--python", "./none", status=1)
    assert "not Python" in error("check", "signs.py", "--python", "false", status=1)
    assert "--compiler" in error("check", saved("throws.cpp"), "--compiler", "./none", status=1)


def test_a_program_in_any_language():
    assert verdict("--", ITSELF, "step", status=0)["boards"] > 100
    found = verdict("--", ITSELF, "step", "--edges", "wrap")
    assert found["cause"] == "wraps-edges"


@posix_only("so many processes in good time")
@pytest.mark.parametrize(
    "options",
    [("--edges", "wrap"), ("--edges", "infinite"), ("-r", "B2-a/S12"), ("-r", "B0123/S4")],
)
def test_other_exercises(options):
    vivace("check", *options, "--", ITSELF, "step", *options)
    vivace("check", *options, "--", ITSELF, "step", status=WRONG)


def test_a_programs_arguments_arrive_whole():
    word = '[a, "b"] \\"c\\ --json \\'
    found = verdict("--", ITSELF, word)
    assert found["cause"] == "crash"
    assert "exit status 2" in found["advice"]
    assert f"'{word}' is not a command" in found["message"]


def test_a_program_that_fails_to_answer():
    assert verdict("--", ITSELF, "--version")["cause"] == "bad-output"
    endless = ITSELF, "run", "--soup", "99x99", "--edges", "wrap", "--engine", "dense", "-g", "1e15"
    assert verdict("--timeout", "300ms", "--", *endless)["cause"] == "timeout"
    assert "time limit" in error("check", "--time-limit", "300ms", "--", *endless, status=3)
    assert "cannot run 'no-such-program'" in error("check", "--", "no-such-program", status=1)


@posix_only("a shell")
def test_a_programs_last_matrix_is_its_answer():
    spread = f'echo "$b" | {VIVACE} step | sed "s/,/,\\n/g"'
    script = f'b=$(cat); echo "got $b [[oops"; {spread}; echo "[done]"'
    vivace("check", "--", "sh", "-c", script)


@needs_languages
def test_output_and_memory_are_bounded():
    flood = verdict("--timeout", "100s", "--", "yes", "[[")
    assert (flood["cause"], len(flood["message"]) < 2500) == ("timeout", True)
    assert "64 MiB" in flood["advice"]
    Path("greedy.py").write_text("def gameOfLife(b):\n  while True: b.append(bytes(9999) + b'x')")
    assert "MemoryError" in verdict("greedy.py", "--memory", "200M")["message"]


@needs_languages
def test_a_message_stays_text():
    code = r"import os; os.write(2, b'\x1b[2J\xff\xc2\x9b'); os._exit(3)"
    report = vivace("check", *program(code), status=WRONG).stdout
    assert "\\x1b[2J" in report
    assert all(line.isprintable() for line in report.splitlines())


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@posix_only("process groups")
@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_child_outlives_the_check(ending, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    script = "trap '' INT TERM HUP; sleep 999 & echo $$ $! > p; mv p pids; wait"
    timeout = "100s" if ending else "1s"
    with started("check", "--timeout", timeout, "--", "sh", "-c", script) as process:
        wait_until(Path("pids").exists)
        if ending:
            process.send_signal(ending)
        assert process.wait() == (-ending if ending else WRONG)
    wait_until(lambda: not any(map(is_running, Path("pids").read_text().split())))
    assert ending == signal.SIGKILL or not list(tmp_path.glob("vivace-*"))


def claim(board, answer, *options, status=WRONG):
    return verdict("--input", board, "--answer", answer, *options, status=status)


def test_a_claimed_answer():
    right = {"status": "right", "boards": 1}
    assert claim(GLIDER, "[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]", status=0) == right
    Path("answer.txt").write_text("My answer\r\n0 0 0\r\n0 0 1\r\n1 0 1\r\n0 1 1\r\n")
    assert claim(GLIDER, "answer.txt", "-g", "2", status=0) == right
    assert claim("glider", "glider", "-g", "400", status=0) == right
    assert claim("[[1,1,1]]", "[[1],[1],[1]]", "--edges", "infinite", status=0) == right
    assert claim(GLIDER, GLIDER)["cause"] == "unchanged"
    assert claim(GLIDER, "[[0,1,0],[2,0,3],[1,3,3],[0,2,0]]")["cause"] == "leftover-codes"
    assert claim(GLIDER, "[[0,0,0],[1,0]]")["cause"] == "wrong-size"
    slip = claim(GLIDER, "[[0,0,0],[1,0,1],[0,1,1],[0,1,1]]")
    assert (slip["cause"], slip["row"], slip["column"]) == ("unknown", 3, 2)
    assert "has 2 live neighbours: above left and above." in slip["explanation"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--edges", "wrap"), "wraps-edges"),
        (("-g", "2"), "wrong-generation"),
        (("--rule", "B3/S12"), "counts-itself"),
        (("--rule", "B34/S23"), "wrong-rule"),
    ],
)
def test_one_large_board_shows_its_cause(options, cause):
    vivace("run", "--soup", "40x30", "--edges", "dead", "-g", "0", "-o", "board.json")
    vivace("step", "board.json", *options, "-o", "answer.csv")
    assert claim("board.json", "answer.csv")["cause"] == cause
    report = vivace("check", "--input", "board.json", "--answer", "answer.csv", status=WRONG).stdout
    assert max(map(len, report.splitlines())) <= 80
    assert report.count("[") == 3


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ((), 2, "give one of these"),
        (("a.py", "--", "b"), 2, "give one of these"),
        (("--input", GLIDER), 2, "go together"),
        (("a.py", "-g", "2"), 2, "only with --input"),
        (("a.py", "--rule", "B3/S23:T9,9"), 2, "not a grid"),
        (("a.py", "--rule", "WireWorld"), 1, "two"),
        (("--input", "glider", "--answer", "glider", "-g", "1e9"), 3, "at most"),
        (("--input", "glider", "--answer", "glider", "-r", "B3/S23:K9*,9"), 1, "not the grid"),
    ],
)
def test_bad_requests(arguments, status, words):
    assert words in error("check", *arguments, status=status)


def test_the_board_to_try_on_the_plane_is_the_one_that_failed():
    report = vivace("check", "--edges", "infinite", "--", ITSELF, "step", status=WRONG).stdout
    board = re.search(r"To try it yourself: (.*)", report)[1]
    answer = vivace("step", stdin=board).stdout.strip()
    assert verdict("--edges", "infinite", "--input", board, "--answer", answer)["status"] == "wrong"


def test_an_answer_may_follow_the_label_of_an_example():
    Path("answer.txt").write_text("Output: [[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n")
    assert verdict("--input", GLIDER, "--answer", "answer.txt", status=0)["status"] == "right"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_solution_in_utf16_is_not_called_wrong(encoding):
    Path("solution.py").write_text("def gameOfLife(board): pass", encoding)
    assert "is UTF-16; save the file as UTF-8" in error("check", "solution.py", status=1)
