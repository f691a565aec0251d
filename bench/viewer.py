"""Times the viewer's frames and its Pause, through the server as the page does.

usage: viewer.py FILE...
"""

import contextlib
import http.client
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import urlsplit

VIVACE = Path(__file__).parents[1] / "build/release/vivace"
COLUMNS, ROWS = 1920, 1080
ROUNDS = 5

Ask: TypeAlias = Callable[[dict[str, Any]], tuple[float, dict[str, Any]]]


@contextlib.contextmanager
def session(path: str) -> Iterator[Ask]:
    """Gives a call that returns the milliseconds that a request took, and its reply."""
    with subprocess.Popen([VIVACE, "view", path, "--no-open"], stdout=subprocess.PIPE) as server:
        assert server.stdout
        url = urlsplit(server.stdout.readline().decode().strip())
        connection = http.client.HTTPConnection(url.netloc)

        def ask(request: dict[str, Any]) -> tuple[float, dict[str, Any]]:
            start = time.perf_counter()
            connection.request("POST", url.path + "call", json.dumps(request).encode())
            reply = connection.getresponse().read()
            taken = 1000 * (time.perf_counter() - start)
            line, _, samples = reply.partition(b"\n")
            fields = json.loads(line) | {"samples": samples}
            if "error" in fields:
                raise RuntimeError(fields["error"])
            return taken, fields

        try:
            yield ask
        finally:
            server.kill()


def frame_times(ask: Ask) -> dict[int, float]:
    """By zoom, from the whole pattern down to single cells, each about the densest of the last."""
    bounds = {key: int(value) for key, value in ask({"do": "poll"})[1]["status"]["bounds"].items()}
    x, y = bounds["x"] + bounds["width"] // 2, bounds["y"] + bounds["height"] // 2
    times = {}
    for zoom in range(max(bounds["width"], bounds["height"]).bit_length(), -1, -1):
        request = {
            "do": "frame",
            "columns": COLUMNS,
            "rows": ROWS,
            "zoomOut": zoom,
            "lesson": False,
        }
        request |= {"x": str(x - (COLUMNS // 2 << zoom)), "y": str(y - (ROWS // 2 << zoom))}
        replies = [ask(request) for _ in range(ROUNDS)]
        times[zoom] = statistics.median(taken for taken, _ in replies)
        column, row = densest(replies[0][1]["samples"])
        x += (column - COLUMNS // 2) << zoom
        y += (row - ROWS // 2) << zoom
    return times


def densest(samples: bytes) -> tuple[int, int]:
    index, best, best_index = -1, 0, ROWS // 2 * COLUMNS + COLUMNS // 2
    for blanks, detail in zip(samples[::3], samples[2::3], strict=True):
        index += blanks + 1
        if detail > best:
            best, best_index = detail, index
    return best_index % COLUMNS, best_index // COLUMNS


def pause_time(ask: Ask) -> float:
    """The slowest answer while the engine is deep in a vast step."""
    ask({"do": "speed", "speed": 40, "doubling": False})
    times = []
    for _ in range(ROUNDS):
        ask({"do": "play"})
        time.sleep(0.4)
        times.append(ask({"do": "pause"})[0])
    return max(times)


def main() -> None:
    for path in sys.argv[1:]:
        with session(path) as ask:
            zoom, idle = max(frame_times(ask).items(), key=lambda item: item[1])
            pause = pause_time(ask)
            ask({"do": "play"})
            busy = max(frame_times(ask).values())
        print(
            f"{Path(path).name}: slowest frame {idle:.1f} ms, at 1:2^{zoom}; "
            f"{busy:.1f} ms beside the engine; Pause {pause:.1f} ms"
        )


if __name__ == "__main__":
    main()
