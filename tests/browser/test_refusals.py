"""What the server refuses. Each request goes to a server that the test itself started."""

import contextlib
import functools
import http.client
import http.server
import json
import os
import signal
import socket
import stat
import subprocess
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from screen import VIVACE


def exchange(url, method, path, body=None, headers=None):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
    connection.request(method, path, body, headers or {})
    response = connection.getresponse()
    return response, response.read()


def call(url, request, content=b""):
    line = request if isinstance(request, bytes) else json.dumps(request).encode()
    _, reply = exchange(url, "POST", urlsplit(url).path + "call", line + b"\n" + content)
    return json.loads(reply.partition(b"\n")[0])


def test_it_listens_on_loopback_alone_with_a_new_token_each_time(serve):
    first, second = urlsplit(serve()), urlsplit(serve())
    assert first.path != second.path
    assert len(first.path) > 32
    lines = [
        line.split()
        for name in ("tcp", "tcp6")
        for line in Path("/proc/net", name).read_text().splitlines()
    ]
    listening = [
        line[1] for line in lines if line[1].endswith(f":{first.port:04X}") and line[3] == "0A"
    ]
    assert listening == [f"0100007F:{first.port:04X}"]
    again = subprocess.run(
        [VIVACE, "view", "--no-open", "--port", str(first.port)], capture_output=True, timeout=30
    )
    assert (again.returncode, b"in use" in again.stderr) == (1, True)


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1"])
def test_the_port_may_be_forwarded(serve, host):
    url = serve("glider")
    headers = {"Host": host, "Origin": f"http://{host}"}
    response, _ = exchange(url, "POST", f"{urlsplit(url).path}call", b'{"do": "poll"}', headers)
    assert response.status == 200


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/call", {}, 403),
        ("/" + "0" * 32 + "/call", {}, 403),
        ("{}call", {"Host": "example.test"}, 403),
        ("{}call", {"Origin": "http://example.test"}, 403),
        ("{}call", {"Host": "localhost.example.test:80"}, 403),
        ("{}call", {"Origin": "http://127.0.0.1:1"}, 403),
        ("{}call", {"Origin": "null"}, 403),
        ("{}call", {"Content-Length": str(2**26 + 1)}, 413),
        ("{}call", {"Content-Encoding": "gzip"}, 411),
        ("{}call", {"Transfer-Encoding": "chunked"}, 411),
        ("{}../call", {}, 404),
    ],
)
def test_a_refused_request_changes_nothing(serve, path, headers, status):
    url = serve("glider")
    response, _ = exchange(
        url, "POST", path.format(urlsplit(url).path), b'{"do": "clear"}', headers
    )
    assert response.status == status
    assert call(url, {"do": "poll"})["status"]["population"] == "5"
    assert call(url, {"do": "clear"})["status"]["population"] == "0"


def connect(url):
    return socket.create_connection((urlsplit(url).hostname, urlsplit(url).port), timeout=30)


def post(path, body, *headers):
    lines = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {len(body)}", *headers]
    return "\r\n".join([*lines, "", body])


@pytest.mark.parametrize(
    ("start", "header", "status"),
    [
        ("POST /call", "Connection: keep-alive", 403),
        ("POST {}call", "Origin: http://example.test", 403),
        ("POST {}call", "Content-Encoding: gzip", 411),
        ("POST {}call", "No name", 400),
        ("WRONG {}call", "Accept: */*", 413),
        ("GET {}viewer.css", "Accept: */*", 413),
    ],
)
def test_an_unread_body_is_never_a_request(serve, start, header, status):
    url = serve("glider")
    path = urlsplit(url).path
    body = post(f"{path}call", '{"do": "clear"}')
    head = post("/", body, header).removesuffix(body).replace("POST /", start.format(path), 1)
    with connect(url) as connection, connection.makefile("rb") as answers:
        connection.sendall(head.encode())
        assert answers.readline().split()[1] == str(status).encode()
        connection.sendall(body.encode())
        assert b"HTTP/1.1" not in answers.read()
    assert call(url, {"do": "poll"})["status"]["population"] == "5"


def test_a_connection_with_the_token_outlasts_any_number_without(serve):
    url = serve("glider")
    with contextlib.ExitStack() as stack:
        own = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
        stack.callback(own.close)

        def population():
            own.request("POST", f"{urlsplit(url).path}call", b'{"do": "poll"}')
            return json.loads(own.getresponse().read())["status"]["population"]

        assert population() == "5"
        idle = [stack.enter_context(connect(url)) for _ in range(200)]
        assert call(url, {"do": "poll"})["status"]["population"] == "5"
        assert population() == "5"
        # The oldest have made room, and the answers above did not wait for the newest to expire.
        assert idle[0].recv(1) == b""
        idle[-1].setblocking(False)
        with pytest.raises(BlockingIOError):
            idle[-1].recv(1)


@pytest.mark.parametrize(
    ("start", "more"), [(b"GET /", b"a"), (b"GET / HTTP/1.1\r\n", b"Some: header\r\n")]
)
def test_an_endless_head_is_cut_off(serve, start, more):
    url = serve("glider")
    with connect(url) as connection, pytest.raises(ConnectionError):
        connection.sendall(start + more * (2**26 // len(more)))
    assert call(url, {"do": "poll"})["status"]["population"] == "5"


def test_the_browser_gets_the_token_from_a_private_file(visit):
    opener = Path("xdg-open").resolve()
    opener.write_text('#!/bin/sh\necho "$@"\n')
    opener.chmod(0o755)
    own = {"PATH": str(opener.parent), "TMPDIR": str(opener.parent)}
    command = [VIVACE, "view", "glider"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | own) as server:
        try:
            url, argument = (server.stdout.readline().decode().strip() for _ in range(2))
            assert urlsplit(url).path.strip("/") not in argument
            assert stat.S_IMODE(Path(argument).stat().st_mode) == 0o600
            screen = visit(Path(argument).as_uri())
            screen.shows(population=5)
            screen.page.close()
            assert not Path(argument).exists()
        finally:
            server.kill()


def test_a_browser_is_refused_without_the_token_and_from_another_origin(serve, visit):
    url = serve("glider")
    stranger = visit(url.removesuffix(urlsplit(url).path))
    stranger.says("Use the whole URL")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=".")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever).start()
        try:
            stranger.page.goto(f"http://127.0.0.1:{other.server_port}/")
            stranger.page.evaluate(
                """url => fetch(url, {method: "POST", mode: "no-cors", body: '{"do": "clear"}'})
                    .catch(String)""",
                url + "call",
            )
        finally:
            other.shutdown()
    stranger.page.close()
    stranger.faults.clear()
    visit(url).shows(population=5)


def test_the_page_may_run_and_fetch_only_its_own(view):
    screen = view()
    screen.page.evaluate("""() => document.body.append(
        Object.assign(document.createElement("script"), {text: "window.ran = true"}))""")
    assert screen.page.evaluate("window.ran") is None
    assert "Content Security Policy" in screen.faults.pop()
    response, _ = exchange(screen.url, "GET", urlsplit(screen.url).path)
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none';")


def test_a_first_ctrl_c_keeps_unsaved_edits():
    terminal, device = os.openpty()
    command = [VIVACE, "view", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=device) as server:
        os.close(device)
        url = server.stdout.readline().decode().strip()
        call(url, {"do": "draw", "x": "1", "y": "1", "state": 1})
        server.send_signal(signal.SIGINT)
        with os.fdopen(terminal) as screen:
            assert any("unsaved edits" in line for line in screen)
            assert call(url, {"do": "poll"})["status"]["population"] == "1"
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == -signal.SIGINT


def test_no_request_reaches_a_path(serve):
    Path("block.rle").write_text("2o$2o!")
    Path("Mine.rule").write_text(
        "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
    )
    url = serve("glider")
    assert exchange(url, "GET", urlsplit(url).path + "block.rle")[0].status == 404
    assert call(url, {"do": "open", "name": "block.rle"}, b"3o!")["status"]["population"] == "3"
    for request in (
        {"do": "builtin", "name": "block.rle"},
        {"do": "link", "pattern": "block.rle"},
        {"do": "openRule", "name": "Other.rule"},
        {"do": "save", "format": "./out.rle"},
        {"do": "rule", "rule": str(Path("Mine").resolve()), "grid": ""},
    ):
        assert "error" in call(url, request)
    assert {path.name for path in Path().iterdir()} == {"block.rle", "Mine.rule"}


@pytest.mark.parametrize(
    "request_line",
    [
        b"",
        b"[" * 100_000,
        b"\xff",
        {"do": 3},
        {"do": "dance"},
        {"do": "draw", "x": "1", "y": "far", "state": 1},
        {"do": "draw", "x": "1", "y": "1", "state": 7},
        {"do": "goTo", "generation": "-1"},
        {"do": "select", "x": "0", "y": "0", "width": "-1", "height": "1"},
        {"do": "frame", "x": "0", "y": "0", "columns": 10**6, "rows": 10**6, "zoomOut": 0},
        {"do": "fill", "density": 0.5},
    ],
    ids=lambda line: str(line)[:30],
)
def test_a_bad_request_gets_a_message(serve, request_line):
    url = serve("glider")
    assert call(url, request_line)["error"]
    assert call(url, {"do": "poll"})["status"]["population"] == "5"
