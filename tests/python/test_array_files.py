"""Boards as NumPy and painting programs save them."""

import struct
import zlib

import numpy as np
import pytest

import vivace

BOARD = (np.random.default_rng(3).random((7, 70)) < 0.3).astype("u1")
ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]


def png(pixels, depth=8, interlaced=False):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows, columns, channels = pixels.shape
    kind = {1: 0, 2: 4, 3: 2, 4: 6}[channels]
    header = struct.pack(">IIBBBBB", columns, rows, depth, kind, 0, 0, interlaced)
    passes = [pixels[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [pixels]
    lines = [row for part in passes for row in part if row.size]
    data = zlib.compress(b"".join(b"\0" + row.astype(f">u{depth // 8}").tobytes() for row in lines))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"gAMA", struct.pack(">I", 45455))
        + chunk(b"IDAT", data)
        + chunk(b"IEND", b"")
    )


@pytest.mark.parametrize("dtype", ["?", "u1", ">i2", "<i8", "f2", ">f4", "f8"])
@pytest.mark.parametrize("order", "CF")
def test_npy(dtype, order, tmp_path):
    np.save(tmp_path / "in.npy", BOARD.astype(dtype, order))
    pattern = vivace.load(tmp_path / "in.npy")
    assert pattern.topology == ":P70,7"
    vivace.save(pattern, tmp_path / "out.npy")
    assert np.array_equal(np.load(tmp_path / "out.npy"), BOARD)


@pytest.mark.parametrize(
    ("array", "words"),
    [
        (np.array([[0, 1], [0.5, 0]]), "row 1, column 0"),
        (np.array([[0, 1], [255, 0]]), "row 1, column 0: a cell must be 0 or 1"),
        (np.array([[0, 255], [0, 1]]), "row 1, column 1: a cell must be 0 or 255"),
        (np.zeros((2, 3, 4)), r"\(2, 3, 4\)"),
        (np.array([["0"]]), "<U1"),
        (np.zeros((1, 1), "i1,i1"), "records"),
    ],
)
def test_an_array_that_is_no_board(array, words, tmp_path):
    np.save(tmp_path / "in.npy", array)
    with pytest.raises(ValueError, match=words):
        vivace.load(tmp_path / "in.npy")


@pytest.mark.parametrize(
    ("dead", "alive", "words", "shade"),
    [
        ([255], [0], "black, the rarer", "dark"),
        ([0, 0, 40], [0, 255, 0], "#00ff00, the rarer", "light"),
        ([9, 0], [20, 255], "clear", "dark"),
        ([9, 9, 9, 0], [200, 0, 0, 255], "clear", "black"),
    ],
)
def test_png(dead, alive, words, shade):
    picture = png(np.array([dead, alive])[BOARD])
    with pytest.warns(UserWarning, match=words):
        assert np.array_equal(vivace.parse(picture).board(), BOARD)
    assert np.array_equal(vivace.parse(picture, alive=shade).board(), BOARD)
    other = vivace.parse(picture, alive="dark" if shade == "light" else "light")
    assert (other.population, other.board().tolist()) == ((1 - BOARD).sum(), (1 - BOARD).tolist())


def test_a_png_of_16_bits():
    assert np.array_equal(vivace.parse(png(BOARD[..., None], 16), alive="light").board(), BOARD)


@pytest.mark.parametrize("columns", [1, 3, 70])
def test_an_interlaced_png(columns):
    board = BOARD[:, :columns]
    picture = png(255 * board[..., None], interlaced=True)
    assert np.array_equal(vivace.parse(picture, alive="light").board(), board)


@pytest.mark.parametrize("dtype", ["u1", "i8", "f4"])
def test_an_array_of_0_and_255(dtype, tmp_path):
    path = tmp_path / "in.npy"
    np.save(path, BOARD.astype(dtype) * 255)
    assert np.array_equal(vivace.load(path).board(), BOARD)
    np.save(path, (1 - BOARD).astype(dtype) * 255)
    with pytest.raises(ValueError, match='alive="dark"'):
        vivace.load(path)
    assert np.array_equal(vivace.load(path, alive="dark").board(), BOARD)


def test_an_archive_of_arrays(tmp_path):
    np.savez(tmp_path / "in.npz", BOARD)
    with pytest.raises(ValueError, match=r"numpy\.save"):
        vivace.load(tmp_path / "in.npz")


def test_what_would_mislead_is_said(tmp_path):
    with pytest.raises(ValueError, match=r"ends in \.svg"):
        vivace.save_png(BOARD, tmp_path / "board.SVG")
    assert not list(tmp_path.iterdir())
    with pytest.warns(UserWarning, match="background"):
        vivace.builtin("glider").with_rule("B03/S23")
