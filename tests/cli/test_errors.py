"""Each way for a file or a rule to be wrong is named in one line, and costs no output file."""

import gzip
from pathlib import Path

import pytest
from command import error

RLE = b"x = 3, y = 3\nbo$2bo$3o!\n"
MACROCELL = b"[M2]\n"
ZIPPED = gzip.compress(RLE, mtime=0)

BAD_FILES = [
    (b"#CXRLE Pos=1\n" + RLE, "invalid Pos"),
    (b"#CXRLE Gen=soon\n" + RLE, "invalid Gen"),
    (b"x = 3, y = many\n3o!\n", "needs 'y =' and a whole number"),
    (b"x = 3, y = 3\n0o!\n", "a count cannot be 0"),
    (b"x = 3, y = 3\n3o2!\n", "has no cell"),
    (b"x = 3, y = 3\n3o$2", "truncated"),
    (b"x = 9999999999999999999, y = 1\no!\n", "over the limit"),
    (MACROCELL + b"*o$\n", "is not a leaf"),
    (MACROCELL + b"*********$\n", "larger than 8 x 8"),
    (MACROCELL + b"*$\n4 1 0\n", "is not a node"),
    (MACROCELL + b"*$\n5 1 0 0 0\n", "but its child"),
    (MACROCELL + b"*$\n**$\n", "has no parent"),
    (MACROCELL + b"#G soon\n*$\n", "generation must be a whole number"),
    (b"#Life 1.06\n1 two\n", "is not a pair of coordinates"),
    (b"#Life 1.06\n1 4611686018427387904\n", "over the limit"),
    (b"#MCell 4.20\n#BOARD wide\n#L AAA\n", "is not the size of a board"),
    (b"#MCell 4.20\n#L AAA\nAAA\n", "lacks a tag"),
    (b"[[0,1],1]", "must be an array"),
    (b"[[0,1],[1,0]] more", "after the matrix"),
    (b"P4\n8", "header is truncated"),
    (b"P4\n8 2\n\x01", "it has 1 of 2 rows"),
    (b"P4\n8 1\n\x01\x02\x03", "more bytes follow"),
    (b"P4\n8 x\n\x01", "in the PBM header"),
    (b"P4\n# position 1\n8 1\n\x01", "position must be two whole numbers"),
    (b"xs5_33", "but has 4 cells"),
    (b"xs4_", "ends with '_'"),
    (b"xs4_33y", "ends with 'y'"),
    (b"xs4_33 more", "unexpected ' more'"),
    (ZIPPED[:-12], "gzip data is truncated"),
    (ZIPPED[:-8] + bytes(8), "gzip data is damaged"),
]

BAD_RULES = [
    ("MAPabc", "base64 characters"),
    ("W31", "an even number"),
    ("B9/S23", "neighbour count"),
    ("B2a/S2V", "takes no letters"),
    ("B1k/S23", "no arrangement"),
    ("B2a2-c/S23", "with and without a minus"),
    ("B3/S23:Q4,4", "bad grid"),
]


@pytest.mark.parametrize(("content", "cause"), BAD_FILES, ids=[cause for _, cause in BAD_FILES])
def test_bad_file(content, cause):
    Path("input").write_bytes(content)
    Path("kept.rle").write_bytes(RLE)
    message = error("convert", "input", "kept.rle", status=3 if "limit" in cause else 1)
    assert message.startswith("vivace: input")
    assert cause in message
    assert Path("kept.rle").read_bytes() == RLE


@pytest.mark.parametrize(("rule", "cause"), BAD_RULES)
def test_bad_rule(rule, cause):
    assert cause in error("step", "glider", "--rule", rule, status=2)


@pytest.mark.parametrize("extension", ["rle", "lif", "cells", "json", "pbm"])
def test_pattern_too_large_for_its_format(extension):
    kept = Path(f"kept.{extension}")
    kept.write_bytes(RLE)
    assert "large" in error("step", "gosper-gun", "-g", "2^40", "-o", kept, status=3)
    assert kept.read_bytes() == RLE
