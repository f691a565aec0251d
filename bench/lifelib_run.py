"""Runs a macrocell file in python-lifelib until a generation, and prints its population.

usage: lifelib_run.py FILE GENERATIONS hashlife|streamlife MEBIBYTES
"""

import gzip
import importlib
import re
import sys
import tempfile
from pathlib import Path


def main() -> None:
    path, generations, algorithm, mebibytes = sys.argv[1:]
    base, _, exponent = generations.partition("^")
    session = importlib.import_module("lifelib").load_rules("b3s23")
    layers = {"hashlife": 1, "streamlife": -1}[algorithm]
    tree = session.lifetree(memory=int(mebibytes), n_layers=layers)
    data = Path(path).read_bytes()
    text = gzip.decompress(data) if path.endswith(".gz") else data
    stated = re.search(rb"^#G (\d+)", text, re.MULTILINE)
    first = int(stated[1]) if stated else 0
    with tempfile.NamedTemporaryFile(suffix=".mc") as plain:
        plain.write(text)
        plain.flush()
        pattern = tree.load(plain.name)
    print(pattern.advance(max(int(base) ** int(exponent or 1) - first, 1)).population)


if __name__ == "__main__":
    main()
