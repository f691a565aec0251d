"""Runs a macrocell file in python-lifelib, and prints its population.

usage: lifelib_run.py FILE GENERATIONS hashlife|streamlife MEBIBYTES
"""

import gzip
import importlib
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
    with tempfile.NamedTemporaryFile(suffix=".mc") as plain:
        plain.write(gzip.decompress(data) if path.endswith(".gz") else data)
        plain.flush()
        pattern = tree.load(plain.name)
    print(pattern.advance(int(base) ** int(exponent or 1)).population)


if __name__ == "__main__":
    main()
