"""Runs the manual's examples, page by page. `tests/docs.cmake` has those in C++.

A block marked `sh` or `python` must succeed, and `console` or `pycon` must also print what it
shows. One marked `bash` is not run: it builds, installs, or needs a terminal or a cluster. A block
that follows "save this as `NAME`:" is saved too.
"""

import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest

import vivace

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
VIVACE = Path(os.environ.get("VIVACE", ROOT / "build/release/vivace")).resolve()
BLOCK = re.compile(r"^```(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
WRONG = re.compile(r'wrong: |\{"status":"wrong"')


def shell(script):
    environment = os.environ | {"PATH": f"{VIVACE.parent}:{os.environ['PATH']}"}
    command = ["bash", "-ec", f"exec 2>&1; {script}"]
    result = subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, text=True, timeout=120
    )
    assert result.returncode == (4 if WRONG.match(result.stdout) else 0), (script, result.stdout)
    return result.stdout


def check_console(block):
    def steady(text):
        """Drops a run's time and engine, which may differ from one run to the next."""
        text = re.sub(r'"(seconds|engine)":[^,}]*', "", text)
        return re.sub(r"^(time|engine)  .*", r"\1", text, flags=re.MULTILINE)

    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        assert steady(shell(command)) == steady(shown)


def check_script(block):
    """A comment that is a board is what its line prints."""
    printed = shell(block)
    for board in re.findall(r"# (\[\[.*\]\])$", block, re.MULTILINE):
        assert board in printed.splitlines()


def check_session(block, names):
    examples = doctest.DocTestParser().get_doctest(block, names, "the manual", None, 0)
    result = doctest.DocTestRunner().run(examples, clear_globs=False)
    names.update(examples.globs)
    assert (result.attempted > 0, result.failed) == (True, 0)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text()], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for name, code in re.findall(r"save this as `(\S+)`:\n\n```.*\n([^`]*)```", page.read_text()):
        Path(name).write_text(code)
    for language, block in BLOCK.findall(page.read_text()):
        match language:
            case "sh":
                check_script(block)
            case "console":
                check_console(block)
            case "python":
                exec(block, names)
            case "pycon":
                check_session(block, names)
            case _:
                assert language in {"", "bash", "c++", "cmake", "cpp", "html", "json", "text"}


def test_the_manual_shows_the_solutions_whole():
    blocks = [code for _, code in BLOCK.findall((ROOT / "docs/in-place.md").read_text())]
    files = [path.read_text() for path in ROOT.glob("examples/solutions/*.*")]
    assert sorted(code for code in blocks if "class Solution" in code) == sorted(files)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_name_and_command_is_in_the_manual():
    text = (ROOT / "docs/python.md").read_text()
    assert [name for name in vivace.__all__ if name not in text] == []
    text = (ROOT / "docs/command.md").read_text()
    commands = re.findall(r"^  ([a-z]+)  ", shell("vivace --help"), re.MULTILINE)
    assert "step" in commands
    assert [name for name in commands if f"`{name}" not in text] == []
