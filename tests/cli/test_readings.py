"""No row is dropped on a guess, a text with two readings is refused, and answers read back."""

import json
from pathlib import Path

import pytest
from command import ROOT, error, summary, vivace


def rows_of(text, *options):
    return json.loads(vivace("step", "-g0", "--format", "json", *options, stdin=text).stdout)


@pytest.mark.parametrize("options", [(), ("--stream",)])
@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("0 0 0\n# # #\n0 0 0\n", [[0, 0, 0], [1, 1, 1], [0, 0, 0]]),
        ("# 0 #\n0 0 0\n", [[1, 0, 1], [0, 0, 0]]),
        ("X X X\n0 0 0\n0 0 0\n", [[1, 1, 1], [0, 0, 0], [0, 0, 0]]),
        ("...\n111\n...\n", [[0, 0, 0], [1, 1, 1], [0, 0, 0]]),
        ("1.\n.1\n", [[1, 0], [0, 1]]),
        ("X X\nX X\n", [[1, 1], [1, 1]]),
        ("+-+\n+-+\n", [[1, 0, 1], [1, 0, 1]]),
        ("O 0\n0 O\n", [[1, 0], [0, 1]]),
        ("3 1\n0\n1\n0\n", [[0], [1], [0]]),
        ("0 1 0\n# 1 1 1\n0 1 0\n", [[0, 1, 0], [0, 1, 0]]),
        ("Go\n010\n", [[0, 1, 0]]),
        ("x,y\n0,1\n0,1\n", [[0, 1], [0, 1]]),
        (".O\n# a note\nO.\n", [[0, 1], [1, 0]]),
        (",0,1\n0,0,1\n1,1,1\n", [[0, 1], [1, 1]]),
        ("0,1\nFalse,True\n", [[0, 1], [0, 1]]),
    ],
)
def test_a_line_that_could_be_cells_is_cells(text, board, options):
    assert rows_of(text, *options) == board


@pytest.mark.parametrize("size", ["3 1\n", "1x3\n", "3\n1\n", "1\n3\n", "3\n"])
@pytest.mark.parametrize("column", ["0\n1\n0\n", ".\nX\n.\n"])
def test_a_sized_board_of_one_column(size, column):
    assert rows_of(size + column) == [[0], [1], [0]]


TWO_READINGS = [
    ("...\n\nOOO\n\n...\n", {"plaintext": (3, 3, 5), "board": (3, 3, 3)}),
    ("O\n\nO\n\nO\n", {"plaintext": (3, 1, 5), "board": (3, 1, 3)}),
    ("010\n010\n\n000\n111\n", {"board": (5, 3, 4)}),
    ("| * |\n| * |\n| * |\n", {"plaintext": (3, 3, 3), "board": (3, 1, 3)}),
    ("7 5\n6 4\n5 4\n4 4\n", {"coordinates": (4, 4, 2), "sized-coordinates": (3, 7, 5)}),
    (
        "50 60\n10 10\n11 10\n12 10\n",
        {"coordinates": (4, 41, 51), "sized-coordinates": (3, 50, 60)},
    ),
    ("[(0, 1), (1, 1)]", {"coordinates": (2, 2, 1), "board": (3, 2, 2)}),
    ("0 0\n1 0\n2 0\n", {"coordinates": (3, 3, 1)}),
    ("id,a,b\n1,0,1\n", {"board": (2, 3, 1)}),
    ("t,c1,c2\n1,0,1\n", {"board": (2, 3, 1)}),
]


@pytest.mark.parametrize(("text", "readings"), TWO_READINGS)
def test_two_readings_are_refused_until_one_is_named(text, readings):
    message = error("step", stdin=text, status=1)
    for name, (population, width, height) in readings.items():
        assert f"--read-as {name}" in message
        rows = rows_of(text, "--read-as", name)
        assert (sum(map(sum, rows)), len(rows[0]), len(rows)) == (population, width, height)


def test_a_size_above_coordinates_gives_dead_edges():
    path = ROOT / "tests/cases/size-line-coordinates.txt"
    result = summary(path, "-g", "4", "--read-as", "sized-coordinates")
    assert (result["rule"], result["population"]) == ("B3/S23:P12,12", "5")
    assert "outside the board" in error("step", stdin="3x3\n2 2\n2 3\n2 4\n", status=1)


@pytest.mark.parametrize(
    "text",
    [
        "# rule B36/S23\n0,1\n",
        "Rule: HighLife\n.O.\n",
        "0 1\n# rule = B36/S23\n1 1\n",
        "# Rule: B36/S23\n2 3\n3 3\n4 3\n",
        '{"rule": "B36/S23", "grid": [[0, 1]]}',
        "!Rule: B36/S23\n!Rule: B2/S\nO\n",
        "!Rule: Maze with Rats\nO\n",
    ],
)
def test_a_rule_that_would_not_be_used_is_refused(text):
    assert "--rule" in error("step", stdin=text, status=1)
    assert summary("-", "-g", "0", "-r", "B2/S", stdin=text)["rule"].startswith("B2/S")


@pytest.mark.parametrize("heading", ["", "x,y\n", "Cells\n"])
@pytest.mark.parametrize("first", ["NaN,10", "#DIV/0!,10", "#N/A,10", ",10", "11,ten", "11.5,10"])
def test_a_faulty_first_pair_is_no_title(heading, first):
    error("step", stdin=f"{heading}{first}\n12,11\n10,12\n11,12\n", status=1)


@pytest.mark.parametrize(
    "text",
    [
        "000\n!!!\n000\n",
        ". . .\n# # # // live\n. . .\n",
        "Input: 010\n010\n010\n",
        "Blinker .O.\n        .O.\n        .O.\n",
        "0 1 0 top row of the board\n0 1 0\n",
        "4\n1 2\n2 2\n3 2\n",
        '{"cells": [[2, 3], [3, 3], [4, 3]]}',
    ],
)
def test_a_row_with_more_in_it_is_not_skipped(text):
    error("step", stdin=text, status=1)


@pytest.mark.parametrize(
    ("text", "options", "board"),
    [
        ("XX X\nX XX\n", "--alive X", [[1, 1, 0, 1], [1, 0, 1, 1]]),
        ("*   \n* * \n* **\n", "--alive *", [[1, 0, 0, 0], [1, 0, 1, 0], [1, 0, 1, 1]]),
        ("Input:\nX,X\nX,X\n", "--alive X", [[1, 1], [1, 1]]),
        ("...\n!!!\n...\n", "", [[0, 0, 0], [1, 1, 1], [0, 0, 0]]),
        (" |O| \n | | \n", "", [[0, 1, 0], [0, 0, 0]]),
        ("| 1 |\n| 1 |\n", "", [[1], [1]]),
        ("..\n..\n", "--alive +", [[0, 0], [0, 0]]),
        ("XXX \nXXX \n", "", [[1, 1, 1], [1, 1, 1]]),
        ("My board\n. #\n# #\n", "", [[0, 1], [1, 1]]),
        ("Step 0\n* *\n. *\n", "", [[1, 1], [0, 1]]),
        ("Example 1:\n+---+\n|X X|\n|- X|\n+---+\n", "", [[1, 1], [0, 1]]),
        ("3\n1 2\n2 2\n3 2\n", "", [[1, 1, 1]]),
    ],
)
def test_boards_as_people_type_them(text, options, board):
    assert rows_of(text, *options.split()) == board


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "# my note\na,b,c\n0,1,0\n0,1,0\n"),
        ("a.txt", "Blinker\n# by me\n2 3\n-X-\n-X-\n"),
        ("a.txt", "# my note\nx,y\n2,3\n3,3\n"),
    ],
)
def test_a_file_keeps_the_titles_and_comments_of_a_board(name, text):
    Path(name).write_text(text)
    vivace("convert", name, name)
    assert Path(name).read_text() == text


def test_a_comment_among_the_rows_moves_to_the_top():
    vivace("step", "-o", "a.csv", stdin="1,1\n# my note\n1,0\n")
    assert Path("a.csv").read_text() == "# my note\n1,1\n1,1\n"


def test_a_sentence_about_a_rule_states_none():
    assert summary("-", "-g0", stdin="! Rule B36/S23 has it too\nOOO\n")["rule"] == "B3/S23"


def test_a_spreadsheet_error_among_pairs_is_no_comment():
    assert "#N/A" in error("step", stdin="12,11\n10,12\n#N/A,10\n11,12\n", status=1)


def test_coordinates_as_numpy_saves_them():
    assert vivace("step", stdin="2.0e+00 3.0\n3.0 3.0\n4.0 3.0\n").stdout == "3 2\n3 3\n3 4\n"


def test_two_live_symbols_in_a_bare_drawing():
    text = "#####\n#.*.#\n#####\n"
    assert "--alive '#*'" in error("step", stdin=text, status=1)
    assert sum(map(sum, rows_of(text, "--alive", "#*"))) == 13
    assert sum(map(sum, rows_of("!\n" + text))) == 13


@pytest.mark.parametrize("dead", ".-0 ")
def test_step_keeps_the_rectangle_of_any_bare_drawing(dead):
    text = "XXX\n...\n...\n".replace(".", dead)
    result = vivace("step", "-g", "2", "--format", "json", stdin=text)
    assert (json.loads(result.stdout), result.stderr) == ([[0, 0, 0]] * 3, "")


def test_only_a_pattern_file_grows():
    Path("line.cells").write_text("OOO\n")
    assert vivace("step", "line.cells").stdout == "!\n.O.\n.O.\n.O.\n"
    assert vivace("step", stdin="!\nOOO\n").stdout == "!\n.O.\n.O.\n.O.\n"
    assert vivace("step", stdin="OOO\n").stdout == ".O.\n"
    # Other commands take it for the pattern that it would be in Golly.
    assert summary("-", "-g", "40", stdin=".O.\n..O\nOOO\n")["population"] == "5"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("X X\nX -\n", ""),
        ("+---+\n|XXX|\n|...|\n|...|\n+---+\n", ""),
        ("+---+\n|XXX|\n|...|\n+---+\n", "--edges wrap"),
        ("!Name: a\n!Rule: B36/S23\nOOO\nO..\nO.O\n", ""),
        ("!Rule: B3/S23:T5,4\nOOO\nO..\n.O.\n", ""),
        ("!Rule: B3/S23:P0,5\nOOO\nO..\n.O.\n", ""),
        ("111\n100\n010\n", "-r B3/S23:P0,5"),
        ("[[0,0,0],[0,1,0],[0,0,0]]", "-r B0/S"),
        ("...\n.O.\n...\n", "-r B01/S1"),
        ("2 3\n3 3\n4 3\n4 4\n", "--edges wrap"),
        ("1\n1\nX\n", ""),
        ("[0,0]\n[2,0]\n[1,3]\n[0,2]\n", ""),
        ("[0,0]\n[2,0]\n[2,1]\n[2,2]\n", "-r B3/S23:T30,30"),
        (",1\n,\n", ""),
        ('{"generation": 7, "grid": [[1, 1, 1], [0, 0, 0]]}', ""),
    ],
)
def test_an_answer_reads_back(text, options):
    once = vivace("step", *options.split(), stdin=text).stdout
    twice = vivace("step", *options.split(), stdin=once).stdout
    at_once = vivace("step", "-g", "2", *options.split(), stdin=text).stdout
    assert rows_of(twice) == rows_of(at_once)
    results = [summary("-", "-g0", *options.split(), stdin=answer) for answer in (twice, at_once)]
    assert len({(result["rule"], result["generation"]) for result in results}) == 1


def test_a_frame_grows_with_its_board():
    answer = vivace("step", "--edges", "infinite", stdin="+-+\n|X|\n|X|\n|X|\n+-+\n").stdout
    assert answer == "+---+\n|...|\n|XXX|\n|...|\n+---+\n"


def test_code_is_answered_as_code():
    assert vivace("step", stdin="b = [[1, 1], [1, 0],]").stdout == "b = [[1, 1], [1, 1],]\n"
    vivace("step", "-o", "next.json", stdin="[[True  True]\n [True False]]")
    assert json.loads(Path("next.json").read_text()) == [[1, 1], [1, 1]]


@pytest.mark.parametrize("options", [(), ("--stream",)])
def test_a_matrix_holds_the_true_cells_under_b0(options):
    result = vivace("step", "-r", "B0/S", *options, stdin="[[0,0,0,0],[0,1,0,0]]")
    assert (result.stdout, result.stderr) == ("[[0,0,0,1],[0,0,0,1]]\n", "")


def test_a_board_under_b0_keeps_its_dead_edges_in_a_checkpoint():
    Path("board.csv").write_text("0,0,0,0,0\n0,1,0,0,0\n0,0,0,0,1\n")
    assert "Golly" in vivace("run", "board.csv", "-r", "B02/S1", "-g", "3", "-o", "a.rle").stderr
    resumed = vivace("step", "a.rle", "-g", "4", "--format", "csv").stdout
    assert resumed == vivace("step", "board.csv", "-r", "B02/S1", "-g", "7").stdout


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("[[0,1]]", "-r B0/S --edges infinite"),
        ("[[0,1]]", "-r B0/S8 --edges infinite"),
        ("!Rule: B0/S\nO\n", ""),
        ("2 3\n3 3\n4 3\n", "-r B0/S"),
    ],
)
def test_an_answer_that_would_lose_its_background_is_refused(text, options):
    assert "alive" in error("step", *options.split(), stdin=text, status=1)


@pytest.mark.parametrize("half", [",3", "3,"])
def test_half_a_pair_is_not_the_count_of_the_pairs(half):
    error("step", stdin=f"x,y\n{half}\n1,2\n2,2\n3,2\n", status=1)


@pytest.mark.parametrize("heading", ["x,y,alive", "id,row,col", "X;Y;State"])
def test_coordinates_with_a_third_column_are_no_matrix(heading):
    text = f"{heading}\n" + "0,0,1\n0,1,1\n1,0,1\n".replace(",", ";" if ";" in heading else ",")
    assert "a third column" in error("step", stdin=text, status=1)
    assert summary("-g", "0", "--read-as", "board", "-", stdin=text)["population"] == "5"


def test_a_long_heading_still_puts_the_row_first():
    heading = "row_" + "n" * 90 + ",col\n"
    cells = "5,2\n5,3\n5,4\n"
    assert summary("-g", "0", "-", stdin=heading + cells)["bounds"]["width"] == "3"


def test_two_headings_must_agree_on_the_order():
    cells = "5,2\n5,3\n5,4\n"
    for headings in ("x,y\nrows,cols\n", "row,col\nx,y\n", "# x,y\nrow,col\n"):
        assert "puts the row first" in error("step", stdin=headings + cells, status=1)
    assert vivace("step", "-g", "0", stdin="row,col\nrow,c\n" + cells).stdout == "row,col\n" + cells
