"""Calls a Python solution for `check`. src/check/solution.hpp describes the answers.

The library also holds this file's text, and runs it as a script with the user's own Python. So it
imports nothing from the package, and keeps to what Python 3.8 has.
"""

from __future__ import annotations

import importlib
import json
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

# LeetCode imports everything from these modules, and then the modules themselves.
SUPPLIED = (
    *("string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("statistics", "itertools", "functools", "operator", "io", "sys", "json", "builtins"),
    "typing",
)
# The ring of cells round a board in which a set of cells is drawn.
MARGIN = 2
NEEDED = "It needs def gameOfLife(self, board) in a class Solution, or def gameOfLife(board)."


def failure(cause: str, error: BaseException) -> str:
    """The error as Python would print it, from the first frame that is the solution's own."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    return f"!{cause}\n" + "".join(traceback.format_exception(type(error), error, frames))


def plain(value: Any, depth: int = 2) -> Any:
    """A board as lists of numbers, whatever holds its rows. Anything else becomes a string."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if depth > 0 and hasattr(value, "__len__") and not isinstance(value, (str, dict, set)):
        return [plain(item, depth - 1) for item in value]
    return value if isinstance(value, (int, float)) else repr(value)


def step_board(step: Callable[[Any], Any], board: list[list[int]]) -> str:
    returned = step(board)
    cells = json.dumps(plain(board))
    return cells if returned is None else f"{cells}\t{json.dumps(plain(returned))}"


def step_cells(step: Callable[[Any], Any], board: list[list[int]]) -> str:
    rows, columns = range(-MARGIN, len(board) + MARGIN), range(-MARGIN, len(board[0]) + MARGIN)
    live = {(row, column) for row, line in enumerate(board) for column, on in enumerate(line) if on}
    returned = step(live)
    cells = {tuple(cell) for cell in (live if returned is None else returned)}
    for cell in cells:
        if len(cell) != 2 or cell[0] not in rows or cell[1] not in columns:
            return f"!bad-output\nThe cell {cell} is far from every live cell."
    return json.dumps([[int((row, column) in cells) for column in columns] for row in rows])


def find_step(owner: Any, is_infinite: bool) -> Callable[[list[list[int]]], str] | None:
    """What answers a board, if the class, object or module has a function of the right name."""
    names = ["gameOfLife", "game_of_life"]
    if is_infinite:
        names = ["gameOfLifeInfinite", "game_of_life_infinite", *names]
    for holder in (getattr(owner, "Solution", None), owner):
        for name in names:
            if hasattr(holder, name):
                return bind(holder, name)
    return None


def bind(holder: Any, name: str) -> Callable[[list[list[int]]], str]:
    def step(argument: Any) -> Any:
        # As on LeetCode, each board gets a new object.
        return getattr(holder() if isinstance(holder, type) else holder, name)(argument)

    return answerer(step, name)


def answerer(step: Callable[[Any], Any], name: str) -> Callable[[list[list[int]]], str]:
    """A function's name says whether it takes a board or a set of cells."""
    call = step_cells if name in ("gameOfLifeInfinite", "game_of_life_infinite") else step_board

    def answer(board: list[list[int]]) -> str:
        try:
            return call(step, board)
        except (Exception, SystemExit) as error:
            return failure("crash", error)

    return answer


def load(path: str, is_infinite: bool) -> Callable[[list[list[int]]], str] | str:
    """What answers a board, or else why the file cannot be run."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__package__ = ""
    names = vars(module)
    exec("".join(f"from {name} import *\n" for name in SUPPLIED), names)
    names.update({name: importlib.import_module(name) for name in SUPPLIED}, __file__=path)
    sys.path[0] = str(Path(path).absolute().parent)
    sys.argv = [path]
    try:
        code = compile(Path(path).read_bytes(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return failure("compile-error", error)
    try:
        exec(code, names)
    except (Exception, SystemExit) as error:
        return failure("load-error", error)
    return find_step(module, is_infinite) or f"!missing-function\n{NEEDED}"


def main(path: str, edges: str, boards: str, answers: str) -> None:
    lines = Path(boards).read_text().splitlines()
    with Path(answers).open("wb", buffering=0) as file:
        answer = load(path, edges == "infinite")
        for line in lines:
            text = answer if isinstance(answer, str) else answer(json.loads(line))
            file.write(f"{text}\n".encode(errors="backslashreplace"))
            if text.startswith("!"):
                break


if __name__ == "__main__":
    main(*sys.argv[1:])
