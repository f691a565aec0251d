"""Runs a pattern, and prints its digest, and how far it has moved if it is the same as before.

usage: digest_run.py FILE GENERATIONS ENGINE THREADS MEBIBYTES
"""

import sys

import vivace


def main() -> None:
    path, generations, engine, threads, mebibytes = sys.argv[1:]
    base, _, exponent = generations.partition("^")
    start = vivace.load(path)
    universe = vivace.Universe(
        start,
        engine=engine,  # type: ignore[arg-type]
        threads=int(threads),
        memory_bytes=int(mebibytes) << 20,
    )
    universe.advance(int(base) ** int(exponent or 1))
    end = universe.pattern()
    if start.bounds is None or end.bounds is None:
        sys.exit("the pattern is empty")
    east, south = end.bounds.x - start.bounds.x, end.bounds.y - start.bounds.y
    print("itself" if end == start.translated(east, south) else end.digest(), east, south)


if __name__ == "__main__":
    main()
