"""Promises that each system keeps in its own way."""

import contextlib
import gzip
import http.client
import json
import os
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from command import (
    COMMAND,
    IS_WINDOWS,
    TIMEOUT,
    error,
    on_terminal,
    started,
    summary,
    vivace,
    wait_until,
)

NAMES = ["mes motifs/été.rle", "Жизнь 生命/滑翔機 🚀.rle"]


def piped(*arguments, data=b""):
    command = [*COMMAND, *arguments]
    return subprocess.run(
        command, input=data, capture_output=True, timeout=TIMEOUT, check=True
    ).stdout


@pytest.mark.parametrize("name", NAMES)
def test_a_path_may_have_spaces_and_any_letters(name):
    Path(name).parent.mkdir()
    vivace("convert", "acorn", name)
    vivace("run", name, "-g", "5206", "-o", name)
    assert list(Path(name).parent.iterdir()) == [Path(name)]
    assert summary(Path(name).resolve(), "-g", "0")["population"] == "633"


@pytest.mark.parametrize("name", NAMES)
def test_a_message_spells_a_path_as_it_was_given(name):
    assert name in error("step", name, status=1)


def test_every_byte_passes_through_a_pipe():
    # Among them are the line ends, and the Ctrl-Z at which Windows ends a text.
    image = b"P4\n2048 300\n" + bytes(range(256)) * 300
    for data in (image, gzip.compress(image)):
        assert piped("convert", "-", "-", "--format", "pbm", data=data).endswith(image[12:])


def test_a_line_ends_in_the_same_way_everywhere():
    assert piped("step", data=b"[[1,1,1]]\n") == b"[[0,1,0]]\n"


def test_output_can_be_thrown_away():
    device = "NUL" if IS_WINDOWS else "/dev/null"
    assert summary("acorn", "-g", "5206", "-o", device)["population"] == "633"
    assert not any(Path().iterdir())


def test_a_terminal_gets_whole_characters():
    assert "██████" in on_terminal("run", "glider", "-g", "4")


def test_the_viewer_serves_its_page_and_steps():
    with started("view", "glider", "--no-open") as server:
        url = urlsplit(server.stdout.readline().strip())
        with contextlib.closing(http.client.HTTPConnection(url.netloc, timeout=TIMEOUT)) as page:

            def ask(method, path, body=None):
                page.request(method, url.path + path, body)
                return page.getresponse().read()

            def status(action):
                reply = ask("POST", "call", json.dumps({"do": action}))
                return json.loads(reply.partition(b"\n")[0])["status"]

            assert b"Step back" in ask("GET", "browser.js")
            status("step")
            wait_until(lambda: status("poll")["generation"] == "1")
        assert "cannot listen" in error("view", "--no-open", "--port", str(url.port), status=1)


def test_with_no_gpu_its_engine_is_refused_and_the_output_is_intact(tmp_path):
    output = tmp_path / "kept.rle"
    output.write_text("kept")
    run = ("run", "glider", "--rule", "B3/S23:T9,9", "-g", "1", "--engine", "gpu", "-o", output)
    message = error(*run, status=1, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
    assert "the gpu engine needs an NVIDIA GPU with CUDA, but NVIDIA's driver could not" in message
    assert output.read_text() == "kept"
