import json
import os
import secrets
import subprocess
import sys
import time
from pathlib import Path

import pytest
from screen import CELL, TIMEOUT

CELLS = [
    'import vivace\nshown = vivace.view(vivace.builtin("glider"))\nshown',
    'print("read back", shown.pattern.generation, shown.pattern.population)\n'
    'shown.pattern = vivace.builtin("pulsar")',
]


@pytest.fixture
def notebook_url(tmp_path):
    cells = [
        {
            "cell_type": "code",
            "id": str(number),
            "source": source,
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        for number, source in enumerate(CELLS)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    Path("life.ipynb").write_text(
        json.dumps({"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5})
    )
    token = secrets.token_hex()
    own = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    with subprocess.Popen(command, env=os.environ | own | {"JUPYTER_TOKEN": token}) as server:
        try:
            deadline = time.monotonic() + TIMEOUT
            while not (found := list(Path("RUNTIME").glob("jpserver-*-open.html"))):
                assert time.monotonic() < deadline
                time.sleep(0.1)
            about = Path(str(found[0]).removesuffix("-open.html") + ".json")
            yield f"{json.loads(about.read_text())['url']}notebooks/life.ipynb?token={token}"
        finally:
            server.terminate()


@pytest.fixture
def screen(notebook_url, visit):
    """The notebook, once its first cell shows the widget."""
    screen = visit(notebook_url, viewport={"width": 1200, "height": 1000})
    # The indicator also says "idle" before there is a kernel.
    screen.page.locator(".jp-Toolbar-kernelName", has_text="ipykernel").wait_for(state="attached")
    screen.page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(
        state="attached"
    )
    screen.page.locator(".jp-Cell .cm-content").first.click()
    screen.press("Control+Enter")
    screen.shows(generation=0, population=5)
    # What Jupyter logs while it starts is not the widget's.
    screen.faults.clear()
    return screen


def test_the_widget_edits_a_pattern_that_python_reads_back(screen):
    editors = screen.page.locator(".jp-Cell .cm-content")
    screen.click("Light or dark")
    screen.page.mouse.click(*screen.point(-160, 0))
    screen.shows(population=6)
    screen.comes_to(lambda picture: picture.getpixel(screen.point(-160, 0)), CELL)
    # To Jupyter, "b" would mean a new cell.
    screen.press("n", "n", "n")
    screen.shows(generation=3, population=5)
    screen.press("b")
    screen.shows(generation=2)
    screen.page.mouse.move(*screen.point(200, 0))
    screen.paste("2o$2o!")
    screen.shows(population=9)
    assert editors.count() == 2
    editors.last.click()
    screen.press("Control+Enter")
    screen.says("read back 2 9")
    screen.shows(generation=0, population=48)


def test_a_file_may_be_larger_than_a_message(screen):
    rows = 12_000
    Path("large.rle").write_text(f"x = 1001, y = {rows}\n" + ("b" * 1000 + "o$\n") * rows + "!")
    screen.page.locator(".vivace input[type=file]").set_input_files("large.rle")
    screen.shows(population=rows)


def test_a_request_has_a_time_limit_and_a_late_answer_is_shown(screen):
    editor = screen.page.locator(".jp-Cell .cm-content").last
    editor.fill("import os\nprint('at', 'work', flush=True)\nwhile not os.path.exists('go'): pass")
    screen.press("Control+Enter")
    screen.says("at work")
    # This shortens the widget's time limit.
    screen.page.evaluate("""() => {
        const usual = window.setTimeout;
        window.setTimeout = (work, delay, ...rest) =>
            usual(work, delay === 30000 ? 500 : delay, ...rest);
    }""")
    screen.click("Step")
    screen.says("does not answer")
    Path("go").touch()
    screen.shows(generation=1)
