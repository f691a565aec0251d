"""Debian's Chromium, and viewers for it to visit. Any error in its console fails the test."""

import contextlib
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright
from screen import TIMEOUT, VIVACE, Screen

expect.set_options(timeout=1000 * TIMEOUT)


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
def view(serve, visit):
    def start(*arguments, **options):
        screen = visit(serve(*arguments), **options)
        screen.shows(generation=0)
        return screen

    return start
