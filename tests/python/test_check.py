"""`vivace.check`. tests/cli/test_check.py tries the diagnoses themselves."""

import json
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import vivace

EXAMPLES = Path(__file__).parents[2] / "examples/solutions"


def wraps(board):
    vivace.step(board, edges="wrap")


def spins(board):
    while True:
        try:
            sum(range(99))
        except Exception:
            continue


def test_a_function(capsys):
    def talks(board):
        print(board)
        board[:] = vivace.evolve(np.array(board))

    verdict = vivace.check(talks)
    assert (verdict.status, verdict.cause, bool(verdict)) == ("right", None, True)
    assert capsys.readouterr().out == ""
    assert vivace.check(wraps, edges="wrap")
    assert vivace.check(vivace.step, rule="HighLife").cause == "wrong-rule"


def test_a_verdict_has_the_fields_of_the_json():
    verdict = vivace.check(wraps)
    assert not verdict
    assert (verdict.cause, verdict.expected) == (
        "wraps-edges",
        np.asarray(vivace.evolve(verdict.board)).tolist(),
    )
    fields = json.loads(verdict.to_json())
    assert {name: getattr(verdict, name) for name in fields} == fields
    assert str(verdict).startswith("wrong: wraps-edges\n")


def test_a_class_an_object_a_file_and_a_program():
    solution = runpy.run_path(str(EXAMPLES / "infinite.py"))["Solution"]
    for given in (solution, solution(), solution().gameOfLife, EXAMPLES / "infinite.py"):
        assert vivace.check(given)
    for given in (solution, solution().gameOfLifeInfinite):
        assert vivace.check(given, edges="infinite")
    assert vivace.check(["cat"]).cause == "unchanged"


def test_a_claimed_answer():
    board = np.random.default_rng(1).integers(0, 2, (20, 30))
    assert vivace.check(input=board, answer=vivace.evolve(board, 3), generations=3)
    wrapped = vivace.evolve(board, edges="wrap")
    assert vivace.check(input=board, answer=wrapped, edges="wrap")
    assert vivace.check(input=board, answer=wrapped).cause == "wraps-edges"


def test_a_function_that_fails():
    assert "returns a new board, which is right" in vivace.check(vivace.evolve).advice
    crash = vivace.check(lambda board: board[1])
    assert (crash.cause, crash.board, crash.got) == ("crash", [[0]], None)
    assert "IndexError" in crash.message
    assert "_harness" not in crash.message
    assert vivace.check(lambda board: sys.exit()).cause == "crash"


def test_an_endless_loop_is_interrupted_on_any_thread():
    with ThreadPoolExecutor() as pool:
        verdicts = [
            vivace.check(spins, timeout=0.1),
            pool.submit(vivace.check, spins, timeout=0.1).result(),
        ]
    assert [(it.cause, "in spins" in it.message) for it in verdicts] == [("timeout", True)] * 2


def test_ctrl_c_reaches_the_caller():
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        vivace.check(interrupted)


def test_bad_arguments():
    for arguments in ({}, {"solution": 3}, {"input": [[1]]}, {"solution": wraps, "generations": 2}):
        with pytest.raises(TypeError):
            vivace.check(**arguments)
    with pytest.raises(ValueError, match="timeout"):
        vivace.check(wraps, timeout=0)
    with pytest.raises(FileNotFoundError):
        vivace.check("missing.py")


def test_a_claimed_answer_is_read_with_the_symbols_that_are_named(tmp_path):
    files = {"input": tmp_path / "input.txt", "answer": tmp_path / "answer.txt"}
    files["input"].write_text("q,q,q\nz,z,z\nq,q,q\n")
    files["answer"].write_text("q,z,q\n" * 3)
    assert vivace.check(**files, alive="z").status == "right"
    assert vivace.check(**files, alive="q").status == "wrong"
