"""Uses a flag of a command, and checks that it has an effect."""

import contextlib
import http.client
import os
import pty
import re
import socket
import subprocess
import sys
import tempfile
import termios
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

sys.path.append(str(Path(__file__).parents[1] / "mpi"))
from launcher import MPIRUN, TIMEOUT, wait_until

HERE = Path(__file__).parent
VIVACE = Path(os.environ.get("VIVACE", HERE.parents[1] / "build/release/vivace")).resolve()

LONG_NAMES = {"-r": "--rule", "-g": "--generations", "-o": "--output", "-h": "--help"}
FILES = {
    "board.txt": "aaaaaa\nabaaaa\naaabba\naaabba\naaaaaa\n",
    "own/Fade.rule": "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n"
    "1,1,0,0,0,0,0,0,0,0\n",
    "wide.rle": "x = 0, y = 0\n" + "".join(f"{gap}b2o" for gap in range(2, 200)) + "!\n",
    "two.txt": "3 3\n0 1\n1 1\n2 1\n",
    "idle.py": "def gameOfLife(board):\n    pass\n",
    "slow.py": "import time\ndef gameOfLife(board):\n    time.sleep(0.5)\n    raise SystemExit\n",
    "idle.cpp": "",
    # The viewer's browser.
    "bin/xdg-open": "#!/bin/sh\n: >opened\n",
}

# A line of settings has NAME=VALUE for each flag, NAME alone for a switch, and NAME= to drop one.
# A name in capitals is a positional argument. Each command has a quick job to begin from.
JOBS = {
    "": "",
    "step": "INPUT=glider",
    "run": "INPUT=glider --generations=1 --output=-",
    "convert": "INPUT=glider --output=-",
    "combine": "INPUT=glider OTHER=o! --output=-",
    "find": "NEEDLE=o! INPUT=o5bo!",
    "replace": "NEEDLE=o! REPLACEMENT=2o! INPUT=o5bo! --output=-",
    "components": "INPUT=o5bo!",
    "check": "--input=[[1,1,1]] --answer=[[0,1,0]]",
    "analyze": "INPUT=glider --generations=200",
    "identify": "INPUT=glider --generations=200",
    "reverse": "INPUT=glider --threads=1 --output=-",
    "search": "--size=4x4 --threads=1 --output=-",
    "render": "INPUT=glider --generations=2 --output=out.gif",
    "view": "INPUT=glider --no-open",
    "play": "INPUT=glider",
    "census": "--soups=2 --threads=1",
    "patterns": "",
    "mpi run": "INPUT=glider --edges=wrap --generations=1 --output=out.pbm",
    "mpi census": "--soups=2 --threads=1",
}


class Use(NamedTuple):
    """The `change` must alter what the job does in that `context`, and end it with `status`."""

    change: str
    context: str = ""
    status: int = 0


SOUP = "INPUT= --soup=7x7"
HASHSOUP = "INPUT= --hashsoup=k_test2"
LONG_RUN = "INPUT= --soup=200x150 --edges=wrap --engine=dense --generations=1e15"
BY_SPEED = "--size= --speed=2c/4"
SOLUTION = "--input= --answer= FILE=idle.py"

# By the flag alone, or for one command.
USES = {
    "--alive": Use("--alive=b", "INPUT=board.txt --alive=a"),
    "--answer": Use("--answer=[[1,1,1]]", status=4),
    "--caption": Use("--caption=Hello"),
    "--cell": Use("--cell=3"),
    "--changes": Use("--changes"),
    "--checkpoint": Use("--checkpoint=search.json", BY_SPEED),
    "--compiler": Use("--compiler=absent", f"{SOLUTION} FILE=idle.cpp --compiler=false", status=1),
    "--count": Use("--count=2"),
    "--crop": Use("--crop=0,0,2,3"),
    "--csv": Use("--csv"),
    "--density": Use("--density=0.2", SOUP),
    "--edges": Use("--edges=dead"),
    "--engine": Use("--engine=dense", status=1),
    "--every": Use("--every=2", "--generations=4"),
    "--exact": Use("--exact", "NEEDLE=3o! INPUT=o$o$o!"),
    "--format": Use("--format=mc"),
    "--fps": Use("--fps=5"),
    "--from": Use("--from=1"),
    "--generations": Use("--generations=3"),
    "--hashsoup": Use("--hashsoup=k_test1", HASHSOUP),
    "--haul": Use("--haul=haul.txt", "--root=k_test"),
    "--help": Use("--help"),
    "--history": Use("--history=history.csv"),
    "--input": Use("--input=[[1,1,0]]", status=4),
    "--json": Use("--json", "--output="),
    "--margin": Use("--margin=0", "INPUT=blinker"),
    "--max-cells": Use("--max-cells=3"),
    "--memory": Use("--memory=1K", "INPUT=wide.rle", status=3),
    "--minimize": Use("--minimize", "INPUT=blinker --json --output="),
    "--move": Use("--move=1,1"),
    "--nearest": Use("--nearest", "INPUT=[[1,1,1,0,1]]"),
    "--no-grid-lines": Use("--no-grid-lines"),
    "--no-open": Use("--no-open", "--no-open="),
    "--op": Use("--op=and"),
    "--output": Use("--output=other.rle"),
    "--period": Use("--period=2"),
    "--places": Use("--places"),
    "--python": Use("--python=absent", SOLUTION, status=1),
    "--read-as": Use("--read-as=sized-coordinates", "INPUT=two.txt"),
    "--region": Use("--region=0,0,9,9"),
    "--report": Use("--report=finds.html"),
    "--resume": Use(f"--resume={HERE}/1.0.0/census.json", "--soups=4"),
    "--root": Use("--root=k_test"),
    "--rotor": Use("--rotor=rotor.txt", "INPUT=blinker"),
    "--rule": Use("--rule=B3/S"),
    "--rules": Use("--rules=own", "--rule=Fade"),
    "--seed": Use("--seed=3", SOUP),
    "--size": Use("--size=3x3"),
    "--soup": Use("--soup=6x5", SOUP),
    "--soups": Use("--soups=3"),
    "--speed": Use("--speed=c/3", BY_SPEED),
    "--stream": Use("--stream", "INPUT=board.txt --alive=b --edges=wrap", status=2),
    "--symmetry": Use("--symmetry=D8_4", HASHSOUP),
    "--theme": Use("--theme=light"),
    # The cells never depend on it, so only a refusal shows that its value is read.
    "--threads": Use("--threads=many", "--threads=2", status=2),
    "--time-limit": Use("--time-limit=0.01s", LONG_RUN, status=3),
    "--timeout": Use("--timeout=0.01s", f"{SOLUTION} FILE=slow.py", status=4),
    "--transform": Use("--transform=flip-x"),
    "--until": Use("--generations= --until=3"),
    "--version": Use("--version"),
    "--width": Use("--width=4", BY_SPEED),
    "replace --edges": Use("--edges=dead", "REPLACEMENT=!"),
    "components --rule": Use("--rule=B3/S", "--json"),
    "check --edges": Use("--edges=wrap", status=4),
    "check --generations": Use("--generations=3", status=4),
    "check --rule": Use("--rule=B3/S", status=4),
    "identify --margin": Use("--margin=1", "INPUT=blinker --rotor=rotor.txt"),
    "search --minimize": Use("--minimize", "--json --output="),
    "census --output": Use("--output=census.json"),
    "run --every": Use("--every=2", "--generations=4 --history=history.csv"),
    "combine --alive": Use("--alive=b", "INPUT=board.txt OTHER=board.txt --alive=a --format=rle"),
    "convert --alive": Use("--alive=b", "INPUT=board.txt --alive=a --format=rle"),
    "find --density": Use("--density=0.1", f"{SOUP} --soup=20x20"),
    "find --seed": Use("--seed=3", f"{SOUP} --density=0.1"),
    "find --soup": Use("--soup=20x20", f"{SOUP} --density=0.1"),
    "find --edges": Use("--edges=wrap", "INPUT=o5bo!"),
    "find --rule": Use("--rule=B3/S", "NEEDLE=glider INPUT=obo$b2o$bo!"),
    "analyze --generations": Use("--generations=3", "INPUT=diehard"),
    "identify --generations": Use("--generations=1", "INPUT=gosper-gun --generations="),
    "reverse --memory": Use("--memory=1K", status=3),
    "reverse --hashsoup": Use("--hashsoup=k_test1", f"{HASHSOUP} --generations=0"),
    # It finds the rule, and says that it cannot run a table.
    "reverse --rules": Use("--rules=own", "--rule=Fade", status=1),
    "reverse --symmetry": Use("--symmetry=D8_4", f"{HASHSOUP} --generations=0"),
    "reverse --time-limit": Use(
        "--time-limit=0.01s", "INPUT=r-pentomino --generations=12", status=3
    ),
    "search --memory": Use("--memory=1K", status=3),
    "search --size": Use("--size=5x5", "--json"),
    "search --time-limit": Use("--time-limit=0.01s", "--size=16x16 --period=19", status=3),
    "render --format": Use("--format=html"),
    "render --output": Use("--output=other.png"),
    "render --size": Use("--size=90x90"),
    "search --move": Use("--move=1,1", "--size=5x5 --period=4"),
    "search --symmetry": Use("--symmetry=D8_1", "--size=5x5"),
    "identify --period": Use("--period=3", "--generations="),
    "census --memory": Use("--memory=1K", status=3),
    "census --seed": Use("--seed=3"),
    "census --symmetry": Use("--symmetry=D8_4", "--root=k_test"),
    "census --time-limit": Use("--time-limit=0.01s", "--soups=1e12", status=3),
    "mpi run --engine": Use("--engine=tiles", "--engine=dense", status=2),
    "mpi run --rules": Use("--rules=own", "--rule=Fade", status=1),
    "mpi run --format": Use("--format=pbm", "--output=out.board"),
    "mpi run --output": Use("--output=other.pbm"),
}


class Outcome(NamedTuple):
    status: int
    shown: bytes
    files: dict[str, bytes]


def words_of(settings: str) -> list[str]:
    words = {word.partition("=")[0]: word for word in settings.split()}
    return [
        word if name.startswith("-") else word.partition("=")[2]
        for name, word in words.items()
        if not word.endswith("=")
    ]


@contextlib.contextmanager
def started(command: str, words: list[str], terminal: int | None = None) -> Iterator:
    """The process, and the new folder that it runs in."""
    name = command.removeprefix("mpi ")
    program = [VIVACE] if name == command else [*MPIRUN, "-n", "1", VIVACE.with_name("vivace-mpi")]
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as work:
        for file, text in FILES.items():
            Path(work, file).parent.mkdir(exist_ok=True)
            Path(work, file).write_text(text)
        Path(work, "bin/xdg-open").chmod(0o755)
        variables = {"PATH": f"{work}/bin:{os.environ['PATH']}", "TERM": "xterm"}
        with subprocess.Popen(
            [*program, *name.split(), *words],
            cwd=work,
            env=os.environ | variables | {"OMPI_MCA_orte_tmpdir_base": scratch},
            stdin=terminal or subprocess.DEVNULL,
            stdout=terminal or subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            try:
                yield process, Path(work)
            finally:
                process.terminate()


def first_screen(words: list[str]) -> Outcome:
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 80))
    shown = b""
    with started("play", words, device) as (process, _):
        os.close(device)
        # Linux reports the end of a pseudo-terminal as an error.
        with os.fdopen(screen, "r+b", buffering=0) as terminal, contextlib.suppress(OSError):
            while chunk := terminal.read(4096):
                if b"Paused" not in shown and b"Paused" in shown + chunk:
                    terminal.write(b"q")
                shown += chunk
        return Outcome(process.wait(TIMEOUT), shown, {})


def served_pattern(words: list[str]) -> Outcome:
    with started("view", words) as (process, folder):
        line = process.stdout.readline()
        if not line.startswith(b"http"):
            return Outcome(process.wait(TIMEOUT), line, {})
        if "--no-open" not in words:
            wait_until((folder / "opened").exists)
        url = urlsplit(line.decode().strip())
        with contextlib.closing(http.client.HTTPConnection(url.netloc, timeout=TIMEOUT)) as server:
            server.request("POST", f"{url.path}call", b'{"do": "save", "format": "rle"}\n')
            saved = server.getresponse().read().partition(b"\n")[2]
        return Outcome(0, saved, files_in(folder))


def files_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def outcome_of(command: str, words: list[str]) -> Outcome:
    if command in ("play", "view"):
        return first_screen(words) if command == "play" else served_pattern(words)
    with started(command, words) as (process, folder):
        shown, _ = process.communicate(timeout=TIMEOUT)
        timeless = re.sub(rb'(?m)^time .*|"seconds":[^,}]*', b"", shown)
        return Outcome(process.returncode, timeless, files_in(folder))


def check_checkpoints(command: str) -> None:
    job = {
        "run": f"{LONG_RUN} --output=saved.pbm",
        "census": "--soups=1e12 --output=saved.json",
        "search": f"{BY_SPEED} --speed=c/9 --checkpoint=saved.json",
    }[command.removeprefix("mpi ")]
    words = words_of(f"{JOBS[command]} {job} --save-every=0.01s")
    with started(command, words) as (process, folder):
        wait_until(lambda: any(folder.glob("saved.*")) or process.poll() is not None)
        assert process.poll() is None


def check_port(command: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with started(command, words_of(f"{JOBS[command]} --port={port}")) as (process, _):
        assert urlsplit(process.stdout.readline().decode()).port == port


def check_use(command: str, flag: str) -> None:
    """For vivace-mpi, `command` begins with "mpi "."""
    long_name = LONG_NAMES.get(flag, flag)
    if check := {"--save-every": check_checkpoints, "--port": check_port}.get(flag):
        check(command)
        return
    keys = (f"{command} {long_name}", f"{command.removeprefix('mpi ')} {long_name}", long_name)
    use = next(USES[key] for key in keys if key in USES)
    before = words_of(f"{JOBS[command]} {use.context}")
    after = []
    for word in words_of(f"{JOBS[command]} {use.context} {use.change}"):
        name, *value = word.split("=", 1)
        after += [flag, *value] if name == long_name else [word]
    assert flag in after
    changed = outcome_of(command, after)
    assert changed.status == use.status, after
    # The jobs that get a time limit would never end without it.
    assert flag == "--time-limit" or changed != outcome_of(command, before), after


def each_flag(flags: dict[str, str], prefix: str = "") -> list[tuple[str, str]]:
    return [(prefix + command, flag) for command, line in flags.items() for flag in line.split()]
