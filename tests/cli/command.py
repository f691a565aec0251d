"""Runs the real command: $VIVACE, or else the release build. An `.exe` runs under Wine."""

import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import termios
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
VIVACE = Path(os.environ.get("VIVACE", ROOT / "build/release/vivace")).resolve()
IS_WINDOWS = VIVACE.suffix == ".exe"
COMMAND = ["wine", VIVACE] if IS_WINDOWS else [VIVACE]
TIMEOUT = 120

# The signal with which a test asks for a stop. Wine passes on only SIGINT, as Ctrl-C.
STOP = signal.SIGINT if IS_WINDOWS else signal.SIGTERM
# The status of a process that this signal ends.
STOPPED = 128 + STOP if IS_WINDOWS else -STOP


def posix_only(what):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Wine cannot test {what}")


# The dense engine computes every generation, so this run goes on until it is stopped.
SOUP = ("--soup", "200x150", "--seed", "7", "--edges", "wrap")
ENDLESS = ("run", *SOUP, "--engine", "dense", "-g", "1e15")


def vivace(*arguments, stdin="", status=0, stdout=subprocess.PIPE, **options):
    result = subprocess.run(
        [*COMMAND, *arguments],
        input=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        timeout=TIMEOUT,
        **options,
    )
    assert result.returncode == status, result.stderr
    return result


def summary(*arguments, **options):
    return json.loads(vivace("run", *arguments, "--json", **options).stdout)


def error(*arguments, status, **options):
    """The one line that a failing command prints."""
    result = vivace(*arguments, status=status, **options)
    assert not result.stdout
    assert re.fullmatch(r"vivace: .+\n", result.stderr), result.stderr
    return result.stderr


@contextlib.contextmanager
def started(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
    with subprocess.Popen(
        [*COMMAND, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=stderr,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def catches(process, number):
    """Whether the command has come far enough to catch that signal."""
    if IS_WINDOWS:
        # Nothing outside shows that, but start-up takes far less time than this.
        time.sleep(2)
        return True
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("SigCgt:")[2].split()[0], 16) >> (number - 1) & 1


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def on_terminal(*arguments, columns=80, rows=24, interrupt_at=None):
    """All that the command writes to a terminal. It is terminated once `interrupt_at` shows."""
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (rows, columns))
    shown = b""
    with started(*arguments, stdout=device, stderr=device) as process:
        os.close(device)
        # Linux reports the end of a pseudo-terminal as an error.
        with os.fdopen(screen, "rb", buffering=0) as reader, contextlib.suppress(OSError):
            while chunk := reader.read(4096):
                shown += chunk
                if interrupt_at and interrupt_at.encode() in shown:
                    process.send_signal(STOP)
    return shown.decode().replace("\r\n", "\n")
