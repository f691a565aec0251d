"""Boards in a GPU's memory, for each library that is installed and has a GPU.

`make test` also runs these on the host, with the stand-ins of host/ for CuPy and the driver.
"""

import base64
import importlib
import os
import pickle
import re
from types import SimpleNamespace

import numpy as np
import pytest

import vivace

# JAX would otherwise take most of the GPU's memory for itself.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

EDGES = ["dead", "wrap"]


def load(name):
    try:
        module = importlib.import_module(name)
    except ImportError:
        pytest.skip(f"this test needs {name} and a GPU")
    if not (module.default_backend() == "gpu" if name == "jax" else module.cuda.is_available()):
        pytest.skip(f"{name} has no GPU")
    return module


def library_named(name):
    module = load(name)
    if name == "torch":
        return SimpleNamespace(
            put=lambda cells: module.tensor(cells, device="cuda"),
            get=lambda cells: cells.cpu().numpy(),
            broadcast=module.broadcast_to,
        )
    if name == "cupy":
        return SimpleNamespace(put=module.array, get=module.asnumpy, broadcast=module.broadcast_to)
    return SimpleNamespace(put=module.numpy.array, get=np.array)


@pytest.fixture(params=["torch", "cupy", "jax"])
def gpu(request):
    return library_named(request.param)


@pytest.fixture(params=["torch", "cupy"])
def mutable(request):
    return library_named(request.param)


def soup(*shape, seed=1):
    return np.random.default_rng(seed).integers(0, 2, shape, np.uint8)


def oracle(cells, generations, edges):
    """Life, by adding up shifted copies."""
    rows, columns = cells.shape[-2:]
    margins = [(0, 0)] * (cells.ndim - 2) + [(1, 1)] * 2
    for _ in range(generations):
        wide = np.pad(cells, margins, "wrap" if edges == "wrap" else "constant")
        total = sum(wide[..., y : y + rows, x : x + columns] for y in range(3) for x in range(3))
        cells = ((total == 3) | ((total == 4) & (cells == 1))).astype(np.uint8)
    return cells


def count_rules(count, seed):
    choices = np.random.default_rng(seed).integers(0, 2, (count, 2, 9))
    digits = (["".join(map(str, np.flatnonzero(half))) for half in rule] for rule in choices)
    return [f"B{birth}/S{survival}" for birth, survival in digits]


def table_rules(count, seed):
    random = np.random.default_rng(seed)
    return ["MAP" + base64.b64encode(random.bytes(64)).decode() for _ in range(count)]


@pytest.mark.parametrize("edges", EDGES)
def test_every_call_matches_the_oracle_at_odd_shapes(gpu, edges):
    for shape in (
        (1, 1),
        (1, 70),
        (70, 1),
        (2, 3),
        (33, 97),
        (301, 25, 25),
        (2, 3, 7, 5),
        (3, 40, 65),
    ):
        cells = soup(*shape)
        board = gpu.put(cells)
        frames = np.array([oracle(cells, count, edges) for count in (0, 13, 26)])
        result = vivace.evolve(board, 26, edges=edges)
        assert (type(result), result.dtype) == (type(board), board.dtype)
        assert np.array_equal(gpu.get(result), frames[2])
        assert np.array_equal(gpu.get(vivace.trajectory(board, 27, every=13, edges=edges)), frames)
        counts = vivace.populations(board, 27, every=13, edges=edges)
        assert np.array_equal(gpu.get(counts), frames.sum((-2, -1)))
        assert np.array_equal(gpu.get(board), cells)


@pytest.mark.parametrize("edges", EDGES)
def test_a_large_batch_matches_the_host_under_each_form_of_rule(gpu, edges):
    cells = soup(3, 1801, 3203)
    for rule in "B3/S23", "B036/S23", "B2-a/S12":
        result = vivace.evolve(gpu.put(cells), 2, rule=rule, edges=edges)
        assert np.array_equal(gpu.get(result), vivace.evolve(cells, 2, rule=rule, edges=edges))


@pytest.mark.parametrize("dtype", ["?", "i1", "i2", "i4", "i8", "f2", "f4", "f8"])
def test_step_changes_a_board_of_any_type(mutable, dtype):
    cells = soup(5, 9, 11)
    typed = cells.astype(dtype)
    if dtype[0] == "f":
        typed[cells == 0] = -0.0
    board = mutable.put(typed)
    assert vivace.step(board, 3) is None
    assert np.array_equal(mutable.get(board), oracle(cells, 3, "dead"))
    frames = mutable.get(vivace.trajectory(mutable.put(typed), 3))
    assert frames.dtype == dtype
    assert np.array_equal(frames, vivace.trajectory(cells, 3))


@pytest.mark.parametrize(
    "view",
    [
        lambda cells: cells[1, 1],
        lambda cells: cells[1:],
        lambda cells: cells[:, :2, 1:-1, 2:],
        lambda cells: cells[::2, :, ::2, ::3],
        lambda cells: cells.swapaxes(2, 3),
        lambda cells: cells.swapaxes(0, 3),
        lambda cells: cells[:, 1:2, :, 4:5],
    ],
)
def test_step_changes_a_view_and_nothing_round_it(mutable, view):
    cells = soup(3, 3, 21, 37)
    board = mutable.put(cells)
    vivace.step(view(board), 2, edges="wrap")
    view(cells)[...] = oracle(view(cells), 2, "wrap")
    assert np.array_equal(mutable.get(board), cells)


@pytest.mark.parametrize("edges", EDGES)
@pytest.mark.parametrize(
    "rules", [count_rules(60, 1), table_rules(40, 2) + count_rules(20, 3)], ids=["counts", "tables"]
)
def test_each_board_may_have_its_own_rule_and_generations(gpu, rules, edges):
    cells = soup(60, 19, 45)
    counts = np.random.default_rng(4).integers(0, 40, 60)
    board = gpu.put(cells)
    result = vivace.evolve(board, gpu.put(counts), rule=rules, edges=edges)
    assert np.array_equal(gpu.get(result), vivace.evolve(cells, counts, rule=rules, edges=edges))
    for call in vivace.trajectory, vivace.populations:
        for rule in rules, rules[0], rules[1]:
            expected = call(cells, 3, rule=rule, edges=edges)
            assert np.array_equal(gpu.get(call(board, 3, rule=rule, edges=edges)), expected)


@pytest.mark.parametrize(
    ("dtype", "bad"),
    [("u1", 2), ("i1", -1), ("i8", 2**32), ("f4", 0.5), ("f4", -1), ("f2", np.nan)],
)
def test_the_first_bad_cell_is_named_and_every_board_is_unchanged(mutable, dtype, bad):
    cells = soup(2, 50, 25, 25).astype(dtype)
    cells[1, 7, 3, 20] = cells[1, 7, 3, 21] = cells[1, 49, 24, 24] = bad
    board = mutable.put(cells)
    message = f"board (1, 7), row 3, column 20: {cells.item(1, 7, 3, 20)!r} is not 0 or 1"
    for call in vivace.step, vivace.evolve, vivace.trajectory, vivace.populations:
        with pytest.raises(ValueError, match=re.escape(message)):
            call(board, 5)
    assert np.array_equal(mutable.get(board), cells, equal_nan=True)


def test_a_time_limit_leaves_the_board_unchanged(mutable):
    cells = soup(40, 40)
    board = mutable.put(cells)
    with pytest.raises(TimeoutError, match="no board was changed"):
        vivace.step(board, 10**15, time_limit=0.01)
    assert np.array_equal(mutable.get(board), cells)


def test_too_little_memory_is_an_error_that_passes(mutable):
    board = mutable.put(soup(1, 16384))
    with pytest.raises(MemoryError, match="needs 1 TiB on the GPU, but only"):
        vivace.populations(mutable.broadcast(board, (2**28, 16384)), 1)
    assert mutable.get(vivace.populations(board, 0)) == [mutable.get(board).sum()]


def test_what_cannot_be_stepped_is_refused(mutable):
    board = mutable.put(soup(2, 4, 4))
    for message, call in {
        "is broadcast": lambda: vivace.step(mutable.broadcast(board[0], (3, 4, 4))),
        "copy the board to the host": lambda: vivace.step(board, rule="B2/S/C3"),
        r"has the shape \(4,\)": lambda: vivace.step(board[0, 0]),
        r"the batch has the shape \(2,\)": lambda: vivace.step(board, [1, 2, 3]),
        "a board cannot grow": lambda: vivace.step(board, edges="infinite"),
        "holds bools, integers": lambda: vivace.step(mutable.put(np.zeros((2, 2), np.complex64))),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()
    assert np.array_equal(mutable.get(board), soup(2, 4, 4))


@pytest.mark.parametrize("shape", [(0, 5), (3, 0, 4), (0, 4, 4)])
def test_a_board_may_have_no_cells(gpu, shape):
    cells = soup(*shape)
    for call in vivace.evolve, vivace.trajectory, vivace.populations:
        assert np.array_equal(gpu.get(call(gpu.put(cells), 2)), call(cells, 2))


@pytest.mark.usefixtures("mutable")
def test_a_pickled_universe_does_not_ask_for_a_gpu():
    universe = vivace.Universe(vivace.Pattern.soup(9, 9).with_edges("wrap"), engine="gpu")
    universe.advance(5)
    copy = pickle.loads(pickle.dumps(universe))
    assert (copy.engine, copy.pattern()) == ("dense", universe.pattern())


def test_an_array_of_jax_is_not_changed_in_place():
    with pytest.raises(ValueError, match="is read-only; evolve"):
        vivace.step(library_named("jax").put(soup(4, 4)))


def test_a_long_job_has_its_rule_compiled():
    torch, cells = load("torch"), soup(2048, 4096)
    for rule in "B036/S23", "B2-a/S12":
        result = vivace.evolve(torch.tensor(cells, device="cuda"), 17_001, rule=rule)
        assert np.array_equal(result.cpu().numpy(), vivace.evolve(cells, 17_001, rule=rule))


def test_the_work_follows_what_is_queued_on_the_callers_stream():
    torch, cells = load("torch"), soup(500, 25, 25)
    source = torch.tensor(cells, device="cuda", dtype=torch.bfloat16)
    board = torch.zeros_like(source)
    vivace.step(board)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(10**8)
        board.copy_(source)
        vivace.step(board, 5)
        assert np.array_equal(board.byte().cpu().numpy(), oracle(cells, 5, "dead"))


def test_autograd_hears_of_the_change():
    torch = load("torch")
    board = torch.ones(4, 4, device="cuda")
    weights = torch.ones(4, 4, device="cuda", requires_grad=True)
    loss = (weights * board).sum()
    vivace.step(board)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
    with pytest.raises(ValueError, match="cannot share its memory"):
        vivace.evolve(weights)
