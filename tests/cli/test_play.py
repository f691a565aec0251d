"""The viewer, on a terminal that tmux provides."""

import os
import shlex
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from command import TIMEOUT, VIVACE, error, summary, wait_until

IS_LEFT_OUT = b"has no editor for the terminal" in VIVACE.read_bytes()


class Terminal:
    """A shell under a tmux server of its own."""

    def __init__(self, socket):
        self.socket = socket

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-S", self.socket, "-f", os.devnull, *arguments]
        return subprocess.check_output(command, encoding="utf-8", timeout=TIMEOUT)

    def type(self, text):
        self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in text.encode()))

    def expect(self, *texts):
        wait_until(lambda: all(text in self.tmux("capture-pane", "-p") for text in texts))

    def start(self, arguments, before=""):
        """Returns the viewer's process id."""
        play = f"sh -c 'echo $$ >pid; exec \"$@\"' - {shlex.quote(str(VIVACE))} play {arguments}"
        self.type(f"clear; stty -g >before; {before} {play}; ")
        self.type('status=$?; stty -g >after; echo "left with $status"\n')
        self.expect("Paused")
        return int(Path("pid").read_text())

    def expect_restored(self, status):
        self.expect(f"left with {status}")
        assert Path("after").read_text() == Path("before").read_text()
        assert (
            self.tmux("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}") == "001\n"
        )


@pytest.fixture
def terminal():
    # A socket's path must be shorter than pytest's directories may be.
    with tempfile.TemporaryDirectory() as directory:
        terminal = Terminal(f"{directory}/socket")
        terminal.tmux("new-session", "-d", "-x", "80", "-y", "24", "exec sh")
        yield terminal
        terminal.tmux("kill-server")


@pytest.mark.skipif(IS_LEFT_OUT, reason="this build has no play")
def test_a_sitting(terminal):
    Path("glider.rle").write_text("#N <a&b>\x1b]2;title\x07\nx = 3, y = 3\nbo$2bo$3o!\n")
    terminal.start("", before="cat glider.rle |")
    terminal.expect("Gen 0  Pop 5", "B3/S23", "· ██████· ", "<a&b>")
    assert terminal.tmux("display", "-p", "#{pane_title}") != "title\n"
    terminal.type("nnnn")
    terminal.expect("Gen 4  Pop 5")
    terminal.type("\x1b[200~x = 3, y = 3\nnnq!\x1b[201~")
    terminal.expect("the pasted text", "Gen 4  Pop 5")
    terminal.type("\x1b[200~x = 21, y = 1\no19bo!\x1b[201~")
    terminal.expect("Pasted 2 cells", "Gen 4  Pop 7")
    terminal.type("ub")
    terminal.expect("Gen 3  Pop 5")
    terminal.type("?")
    terminal.expect("rewind to the start")
    terminal.type("?r")
    terminal.expect("Gen 0  Pop 5")

    # A drag over four cells, beyond the columns that older mouse reports can name.
    terminal.tmux("resize-window", "-x", "300", "-y", "30")
    terminal.expect("· " * 149)
    terminal.type("\x1b[<0;281;2M\x1b[<32;287;2M\x1b[<0;287;2m")
    terminal.expect("Pop 9", "· ████████· ")
    terminal.type("d")
    terminal.tmux("send-keys", "Up", "Up", "Up", "Enter", "q")
    terminal.expect("Pop 10", "unsaved edits")
    terminal.type("s\n")
    terminal.expect("Saved pattern.rle")
    terminal.type("q")
    terminal.expect_restored(0)
    assert summary("pattern.rle", "-g", "0")["population"] == "10"

    # The dense engine computes every generation, so these steps never end.
    for ending in (signal.SIGINT, signal.SIGTERM):
        process = terminal.start("--soup 100x80 --edges wrap --engine dense --threads 1")
        terminal.type("}}}}}}} ")
        terminal.expect("Working", "Gen 0 ")
        terminal.type("-")
        terminal.expect("Zoom 1:2")
        os.kill(process, ending)
        terminal.expect_restored(128 + ending)


def test_needs_a_terminal():
    words, status = ("use 'vivace view'", 1) if IS_LEFT_OUT else ("needs a terminal", 2)
    assert words in error("play", "glider", status=status)
