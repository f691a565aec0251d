"""The GIL, shared objects and signals."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import vivace
from vivace import Pattern, Universe

# This rule keeps a soup boiling for ever, so no engine can skip to the end.
CHAOS = "B34/S34"
SOUP = Pattern.soup(256, 256).with_rule(CHAOS).with_edges("wrap")
FOREVER = 2**60


@contextlib.contextmanager
def interrupted(handler=signal.default_int_handler, error=KeyboardInterrupt):
    """Sends Ctrl-C from another thread, which can only run if the call releases the GIL."""
    previous = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(error) as raised:  # noqa: PT012
            timer.start()
            yield raised
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, previous)


def test_ctrl_c_leaves_a_universe_whole():
    universe = Universe(SOUP)
    with interrupted():
        universe.advance(FOREVER)
    universe.advance(3)
    expected = vivace.evolve(SOUP.board(), universe.generation, rule=CHAOS, edges="wrap")
    assert np.array_equal(universe.pattern().board(), expected)


def test_ctrl_c_leaves_a_board_unchanged():
    board = SOUP.board()
    with interrupted():
        vivace.step(board, FOREVER, rule=CHAOS, edges="wrap")
    assert np.array_equal(board, SOUP.board())


def test_ctrl_c_hands_over_what_a_search_has_found():
    with interrupted() as raised:
        vivace.search(14, 14, period=19)
    assert raised.value.result.reason == "interrupted"


def test_ctrl_c_stops_a_census():
    with interrupted():
        vivace.census(FOREVER)


def test_ctrl_c_stops_analysis_and_animation(tmp_path):
    with interrupted():
        vivace.analyze(SOUP, generations=FOREVER)
    path = tmp_path / "a.gif"
    path.write_text("old")
    with interrupted():
        vivace.save_gif(SOUP, path, generations=FOREVER)
    assert path.read_text() == "old"


def test_a_signal_handler_cannot_reenter():
    universe = Universe(SOUP)
    with interrupted(lambda *_: universe.advance(), RuntimeError):
        universe.advance(FOREVER)
    assert universe.population == universe.pattern().population


def test_threads_take_turns_at_a_universe():
    universe = Universe(SOUP)

    def work(_):
        universe.advance(25)
        return universe.pattern()

    with ThreadPoolExecutor(4) as pool:
        patterns = list(pool.map(work, range(40)))
    assert universe.generation == 1000
    for pattern in patterns:
        expected = vivace.evolve(SOUP.board(), pattern.generation, rule=CHAOS, edges="wrap")
        assert np.array_equal(pattern.board(), expected)


@pytest.mark.parametrize("generations", [1, FOREVER])
def test_python_exits_while_a_daemon_thread_computes(generations):
    program = f"""
import threading, time, vivace
universe = vivace.Universe(vivace.Pattern.soup(256, 256).with_rule("{CHAOS}:T256,256"))
def work():
    while True:
        universe.advance({generations})
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")


def test_python_exits_while_a_daemon_thread_reads_a_view():
    program = """
import threading, time, vivace
shown = vivace.view(vivace.builtin("acorn"))
def work():
    while True:
        shown.pattern
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")


def test_load_waits_through_a_signal_and_stops_at_ctrl_c():
    source, sink = os.pipe()
    os.write(sink, b"bo$2b")
    main = threading.get_ident()

    def finish(*_):
        os.write(sink, b"o$3o!")
        os.close(sink)

    previous = signal.signal(signal.SIGUSR1, finish)
    threading.Timer(0.2, signal.pthread_kill, [main, signal.SIGUSR1]).start()
    assert vivace.load(f"/dev/fd/{source}") == vivace.builtin("glider")
    signal.signal(signal.SIGUSR1, signal.default_int_handler)
    threading.Timer(0.2, signal.pthread_kill, [main, signal.SIGUSR1]).start()
    with pytest.raises(KeyboardInterrupt):
        vivace.load(f"/dev/fd/{os.pipe()[0]}")
    signal.signal(signal.SIGUSR1, previous)


def test_ctrl_c_stops_saving(tmp_path):
    with interrupted():
        vivace.save(Pattern.soup(60_000, 60_000), tmp_path / "a.csv.gz")
    with interrupted():
        vivace.save_png(Pattern.soup(8192, 8192), tmp_path / "a.png", size=(8192, 8192))
    assert not list(tmp_path.iterdir())


def test_a_forked_child_has_threads_too():
    program = """
import os, resource, vivace
def run():
    return vivace.evolve(vivace.Pattern.soup(4096, 4096).with_edges("wrap"), 400, threads=2)
expected = run()
if os.fork() == 0:
    is_right = run() == expected
    whole = sum(resource.getrusage(resource.RUSAGE_SELF)[:2])
    own = sum(resource.getrusage(resource.RUSAGE_THREAD)[:2])
    os._exit(0 if is_right and whole > 1.1 * own else 1)
assert os.wait()[1] == 0
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)
