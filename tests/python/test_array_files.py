"""Boards as NumPy and painting programs save them."""

import struct
import zlib

import numpy as np
import pytest

import vivace

BOARD = (np.random.default_rng(3).random((7, 70)) < 0.3).astype("u1")


def png(pixels, depth=8):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows, columns, channels = pixels.shape
    header = struct.pack(">IIBBBBB", columns, rows, depth, {1: 0, 3: 2, 4: 6}[channels], 0, 0, 0)
    data = zlib.compress(
        b"".join(b"\0" + row.astype(f">u{depth // 8}").tobytes() for row in pixels)
    )
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")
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


def test_what_would_mislead_is_said(tmp_path):
    with pytest.raises(ValueError, match="two colours"):
        vivace.parse(vivace.to_png(BOARD))
    with pytest.raises(ValueError, match=r"ends in \.svg"):
        vivace.save_png(BOARD, tmp_path / "board.SVG")
    assert not list(tmp_path.iterdir())
    with pytest.warns(UserWarning, match="background"):
        vivace.builtin("glider").with_rule("B03/S23")
