"""Boards in the symbols and layouts that courses, contests and programs use."""

import json

import pytest
from command import error, summary, vivace

BOARD = [[0, 1, 0, 0, 0], [0, 0, 1, 0, 0], [1, 1, 1, 0, 0], [0, 0, 0, 0, 0]]
NEXT = [[0, 0, 0, 0, 0], [1, 0, 1, 0, 0], [0, 1, 1, 0, 0], [0, 1, 0, 0, 0]]


def layout(cells="01", separator="", start="", row="{}", between="\n", end="\n"):
    def text(board):
        rows = (row.replace("{}", separator.join(cells[cell] for cell in line)) for line in board)
        return start + between.join(rows) + end

    return text


def braces(start, end, cells="01", row="{{}}"):
    return layout(cells, ", ", start + "\n  ", row, ",\n  ", "\n" + end + "\n")


LAYOUTS = {
    "size": layout(".*", start="4 5\n"),
    "size, columns first": layout(".x", start="5,4\n"),
    "size on two lines": layout("-X", start="4\n5\n"),
    "size in words": layout(".#", start="rows = 4, cols = 5\n"),
    "size with a cross": layout("_O", start="5x4\n"),
    "size above digits": layout("01", " ", start="4 5\n"),
    "width above digits": layout(start="5\n"),
    "spaced dashes": layout("-*", " "),
    "spaced hashes": layout(".#", " "),
    "plus and minus": layout("-+"),
    "shades": layout("░█"),
    "squares": layout("□■", " "),
    "emoji": layout(("⬜", "⬛\ufe0f")),
    "green emoji": layout("⬜🟩"),
    "letters in a table": layout("FT", ","),
    "words": layout(("dead", "alive"), "\t"),
    "capital words": layout(("OFF", "ON"), ";"),
    "a stranger among dots": layout(".B"),
    "blank cells": layout(("", "1"), ","),
    "blank cells and tabs": layout(("", "x"), "\t"),
    "C": braces("static const int board[4][5] = {", "};"),
    "C++": braces("std::vector<std::vector<int>> board{", "};"),
    "Python": braces("board = [", "]", ("False", "True"), "[{}]"),
    "a frame": layout(".#", row="|{}|", start="+-----+\n", end="\n+-----+\n"),
    "a frame round spaces": layout(" *", row="|{}|", start="+-----+\n", end="\n+-----+\n"),
    "a grid of lines": layout(" X", " | ", "+---+\n", "| {} |", "\n+---+\n", "\n+---+\n"),
    "Java": braces("boolean[][] b = new boolean[][] {", "};", ("false", "true")),
    "Go": braces("board := [][]int{", "}"),
    "Rust": braces("let board = vec![", "];", row="vec![{}]"),
    "Kotlin": braces("val board = arrayOf(", ")", row="intArrayOf({})"),
    "tuples": braces("board = (", ")", row="({})"),
    "characters": braces("board = [", "]", ("'.'", "'#'"), "[{}]"),
    "strings": layout(".#", "", "board = [\n  ", '"{}"', ",\n  ", ",\n]\n"),
    "MATLAB": layout("01", " ", "A = [", "{}", "; ", "];\n"),
    "MATLAB on lines": layout("01", ", ", "A = [", "{}", "\n     ", "];\n"),
    "rbind": braces("m <- rbind(", ")", row="c({})"),
    "R": layout(
        "01", ", ", "m <- matrix(c(", "{}", ",\n" + " " * 14, "), nrow = 4, byrow = TRUE)\n"
    ),
    "indented JSON": lambda board: json.dumps(board, indent=2) + "\n",
    "JSON object": lambda board: json.dumps({"tags": ["a [["], "grid": board, "n": 1}) + "\n",
    "JSON lines": layout("01", ",", row="[{}]"),
}
SAVES = {
    "clean": lambda text: text,
    "Notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n").removesuffix("\r\n"),
    "titled": lambda text: "\nMy first board\n==============\n\n" + text + "\n",
    "fenced": lambda text: f"Look at this:\n```\n{text}```\nNice.\n",
}


@pytest.mark.parametrize("form", LAYOUTS.values(), ids=LAYOUTS)
def test_step_answers_in_the_layout_given(form):
    for name, save in SAVES.items():
        assert vivace("step", stdin=save(form(BOARD))).stdout == form(NEXT), name


@pytest.mark.parametrize(
    "name", ["shades", "words", "blank cells", "Java", "strings", "MATLAB", "R"]
)
def test_a_stream_does_too(name):
    assert vivace("step", "--stream", stdin=LAYOUTS[name](BOARD)).stdout == LAYOUTS[name](NEXT)


@pytest.mark.parametrize(
    "text",
    [
        "4,5,,,\n" + layout("01", ",")(BOARD),
        layout(('"-"', '"X"'), ";")(BOARD),
        "| a | b | c | d | e |\n|---|---|---|---|---|\n" + layout("01", " | ", row="| {} |")(BOARD),
        "   0  1  2  3  4\n"
        + "".join(f"{n}  {'  '.join(map(str, r))}\n" for n, r in enumerate(BOARD)),
        f"matrix(c({', '.join(str(row[x]) for x in range(5) for row in BOARD)}), ncol = 5)",
        layout(("0L", "1L"), ",", "/* a */\nx = { // b\n", "{{}}", ", /* c, d */", "};")(BOARD),
        layout(".#", row="|{}|", start="+-----+\n", end="\n+-----+\n")(BOARD),
        layout(" *", row="|{}|", start="+-----+\n", end="\n+-----+\n")(BOARD),
        layout(" X", " | ", "+---+\n", "| {} |", "\n+---+\n", "\n+---+\n")(BOARD),
        layout("0O")(BOARD),
        "     [,1] [,2] [,3] [,4] [,5]\n"
        + "".join(f"[{n + 1},]    {'    '.join(map(str, r))}\n" for n, r in enumerate(BOARD)),
        json.dumps([["░█"[cell] for cell in row] for row in BOARD]),
        json.dumps(["".join("░█"[cell] for cell in row) for row in BOARD]),
        layout("-#", start='board = """\n', end='\n"""\n')(BOARD),
        f"Example 1:\nInput: board = {BOARD}\nOutput: {NEXT}\nExplanation: none",
        json.dumps({"rows": ["".join(".O"[cell] for cell in row) for row in BOARD]}),
    ],
)
def test_other_spellings_of_the_board(text):
    assert json.loads(vivace("convert", "-", "-", "--format", "json", stdin=text).stdout) == BOARD


def test_a_stream_knows_the_dead_symbol_from_its_first_row_on():
    assert vivace("step", "--stream", stdin="XXX\nXXX\nXXX\n-X-\n").stdout == "X-X\n---\n---\nXXX\n"


def test_margins_of_spaces_count():
    assert vivace("step", stdin=" █ \n █ \n █ \n").stdout == "   \n███\n   \n"
    assert "blanks" in error("step", "--stream", stdin=" * \n * \n", status=1)
    assert "an array" in vivace("step", "--stream", stdin="g = {0,1,0,0}", status=1).stderr


def test_a_kata_counts_its_generations():
    kata = "Generation 9:\n1 3\n***\n"
    assert vivace("step", stdin=kata).stdout == "Generation 10:\n1 3\n.*.\n"
    grown = vivace("step", "--edges", "infinite", stdin=kata)
    assert grown.stdout == "Generation 10:\n3 3\n.*.\n.*.\n.*.\n"


def test_a_size_that_looks_like_a_row():
    board = "10\n" + "0000000000\n" * 9 + "0000000111\n"
    assert summary("-", "-g", "0", stdin=board)["rule"] == "B3/S23:P10,10"
    assert summary("-", "-g", "0", stdin="10\n11\n01\n")["rule"] == "B3/S23:P2,3"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("2 3\n3 3\n4 3\n", "3 2\n3 3\n3 4\n"),
        ("row,col\n2,3\n3,3\n4,3\n", "row,col\n3,2\n3,3\n3,4\n"),
        ("x;y\r\n-1;0\r\n0;0\r\n1;0\r\n", "x;y\n0;-1\n0;0\n0;1\n"),
        ("live = {(2, 3), (3, 3), (4, 3)}", "live = {(3, 2), (3, 3), (3, 4)}\n"),
        ("[[2,3],[3,3],[4,3]]", "[[3,2],[3,3],[3,4]]\n"),
        ("b = {(0, 0), (1, 0), (0, 1)}", "b = {(0, 0), (1, 0), (0, 1), (1, 1)}\n"),
        ("9x9\n2,0\n3,0\n4,0\n", "size 9 x 9\n# x,y\n3,0\n3,1\n"),
        ("[(0, 0), (0, 2), (1, 2)]", "# x,y\n[(0, 1), (1, 1)]\n"),
        ("# x,y\n[(0, 1), (1, 1)]\n", "[]\n"),
        ("2 3\n7 3\n4 9\n", "# x,y\n"),
        ("# x,y\n", "# x,y\n"),
    ],
)
def test_coordinates(text, answer):
    result = vivace("step", stdin=text)
    assert sorted(result.stdout.splitlines(True)) == sorted(answer.splitlines(True))
    assert not result.stderr


@pytest.mark.parametrize(
    ("cells", "separator"),
    [("ab", ""), ("XO", ","), ("🌑🌕", ""), ("10", " "), (("0", "255"), " ")],
)
def test_alive_chooses(cells, separator):
    form = layout(cells, separator)
    for mode in ((), ("--stream",)):
        assert vivace("step", *mode, "--alive", cells[1], stdin=form(BOARD)).stdout == form(NEXT)
    if cells != "10":
        assert "--alive" in error("step", stdin=form(BOARD), status=1)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("emoji", ""),
        ("blank cells", ""),
        ("JSON object", "other members"),
        ("shades", ""),
        ("size", ""),
    ],
)
def test_only_what_has_no_effect_gets_a_notice(name, words):
    notices = vivace("step", stdin=LAYOUTS[name](BOARD)).stderr
    assert words in notices
    assert bool(notices) == bool(words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 5\n.....\n..*..\n", "the size above the board is '3 5', but the board has 2 rows"),
        ("Title\n---\n-X-\n-X\n", ":4: row 2"),
        ("░░█\n░▒█\n", ":2: row 1, column 1: a cell must be '░' or '█', not '▒'"),
        (layout("⬛⬜")(BOARD), "--alive"),
        ("x = {{0, 1},\n{1, 0}", ":2: row 2: the matrix is truncated: a '}' is missing"),
        ("int[][] b = new int[][] 0, 1},\n};", "opening bracket is missing"),
        ("A = [0 1; 1 0]';", "after the matrix"),
        ("matrix(c(0, 1, 1), nrow = 2)", "nrow"),
        ('{"a": [[0]],\n"b": [[1]]}', "exactly one member"),
        ("int g[5][3] = {{0,0,0},{1,1,1}};", "declared with a side of 5"),
        ("0 l 0\n0 1 0\n", "must be 0 or 1, not 'l'"),
        ('{"a": 1}', "exactly one member"),
        ("2 3\n3 3\n4 3\n5\n", ":4: a list of cells has pairs"),
    ],
)
def test_a_refusal_names_the_cause(text, words):
    assert words in error("step", stdin=text, status=1)


def rows_of(text, *options):
    return json.loads(vivace("step", "-g0", "--format", "json", *options, stdin=text).stdout)


@pytest.mark.parametrize(
    "form",
    [
        layout("01", "\u00a0"),
        layout("01", " \u00a0", row="{}\u200b"),
        layout("01", ",\u00a0", "[", "[{}]", ",\u00a0", "]"),
        layout("01", ", ", "[\n", "\u00a0\u00a0[{}]", ",\n", "\n]\u200b"),
    ],
)
def test_the_blanks_of_web_pages(form):
    assert rows_of(form(BOARD)) == BOARD


@pytest.mark.parametrize("options", [(), ("--stream",)])
@pytest.mark.parametrize("board", [[[1, 0, 0], [0, 1, 0], [1, 1, 0]], [[0, 0, 0], [1, 0, 0]]])
def test_a_row_that_begins_with_a_live_hash_is_no_comment(board, options):
    text = layout("0#", " ", start="# my board\n")(board)
    assert rows_of(text, "--alive", "#", *options) == board


def test_errors_point_to_the_right_option():
    assert "--rule" in error("step", stdin="0 0 2\n0 1 0\n", status=1)
    assert "vivace render" in error("step", "glider", "-o", "glider.png", status=2)
