"""Debian's Chromium, and viewers for it to visit. Any error in its console fails the test.

With $VIVACE_WEB, the viewer is the page in that folder, and otherwise it is `vivace view`.
"""

import contextlib
import functools
import http.server
import json
import shutil
import subprocess
import threading
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright
from screen import TIMEOUT, VIVACE, WEB, Screen, vivace

expect.set_options(timeout=1000 * TIMEOUT)

collect_ignore = (
    ["test_framed_page.py", "test_notebook.py", "test_refusals.py"]
    if WEB
    else ["test_element.py", "test_lesson.py", "test_links.py", "test_worker.py"]
)


@pytest.fixture(autouse=True)
def in_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def serve():
    """Starts `vivace view`, and gives its URL."""
    with contextlib.ExitStack() as stack:

        def start(*arguments):
            command = [VIVACE, "view", "--no-open", *arguments]
            server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(server.kill)
            return server.stdout.readline().decode().strip()

        yield start


@pytest.fixture(scope="session")
def site():
    """The URL of the web page, on a plain static host."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=WEB)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def visit(browser, serve):
    """Opens a URL. It depends on `serve` so that pages are closed before their servers."""
    screens = []

    def open_page(url, **options):
        options = {"viewport": {"width": 1000, "height": 640}, "color_scheme": "dark"} | options
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        screens.append(Screen(context.new_page(), url))
        return screens[-1]

    yield open_page
    for screen in screens:
        screen.page.context.close()
    assert [fault for screen in screens for fault in screen.faults] == []


@pytest.fixture
def view(serve, site, visit):
    """Shows the pattern that these arguments of the command name."""

    def start(*arguments, **options):
        url, population = site if WEB else serve(*arguments), 0
        if WEB and arguments:
            made = json.loads(vivace("run", *arguments, "-g", "0", "-o", "start.rle", "--json"))
            url, population = (
                f"{site}#rle={quote(Path('start.rle').read_text())}",
                made["population"],
            )
        screen = visit(url, **options)
        screen.shows(generation=0)
        if population:
            screen.shows(population=population)
        return screen

    return start
