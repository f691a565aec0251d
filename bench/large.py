"""The suites for Life's largest machines, which are in the folder that LARGE_PATTERNS names."""

import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from compare import BEST_SPEED, MEBIBYTES, MEMORY, SECONDS, Group, Row
from jobs import Job, JobError, Reading
from programs import (
    BENCH,
    LARGE_PATTERNS,
    MEMORY_MEBIBYTES,
    MODULE_PYTHON,
    Workload,
    bgolly,
    vivace,
    workloads,
)

# An interpreter that has python-lifelib.
LIFELIB_PYTHON = os.environ.get("LIFELIB_PYTHON", sys.executable)


def present(set_name: str) -> list[Workload]:
    if not LARGE_PATTERNS:
        return []
    folder = Path(LARGE_PATTERNS).resolve()
    works = (replace(work, source=str(folder / work.source)) for work in workloads(set_name))
    return [work for work in works if Path(work.path).exists()]


def has_lifelib() -> bool:
    probe = "import importlib.util as u, sys; sys.exit(u.find_spec('lifelib') is None)"
    return subprocess.run([LIFELIB_PYTHON, "-c", probe], check=False).returncode == 0


def read_last_line(output: str) -> Reading:
    return Reading(answer=output.splitlines()[-1])


def lifelib(work: Workload, algorithm: str) -> Job:
    """It compiles itself on first use, which the set-up keeps out of the samples."""
    script = (LIFELIB_PYTHON, str(BENCH / "lifelib_run.py"), work.path)
    options = (algorithm, str(MEMORY_MEBIBYTES))
    command = (*script, work.generations, *options)
    return Job(command, read_last_line, peer=True, setup=(*script, "1", *options))


def digest(work: Workload, engine: str, threads: int) -> Job:
    script = (*MODULE_PYTHON, str(BENCH / "digest_run.py"))
    options = (engine, str(threads), str(MEMORY_MEBIBYTES))
    return Job((*script, work.path, work.generations, *options), read_last_line)


def large() -> Iterator[Group]:
    works, streams = present("large"), present("streams")
    rows = [
        Row(w.name, vivace(w, "hashlife", 2), vivace(w, "hashlife", 1), metric=BEST_SPEED)
        for w in works
    ]
    yield Group("HashLife on two threads, against one", rows)
    rows = [Row(w.name, vivace(w, "auto"), bgolly(w, "HashLife")) for w in works]
    yield Group("auto, against bgolly's HashLife", rows)
    if works and has_lifelib():
        rows = [Row(w.name, vivace(w, "auto"), lifelib(w, "hashlife")) for w in works]
        yield Group("auto, against lifelib's HashLife", rows)
        rows = [Row(w.name, vivace(w, "streams"), lifelib(w, "streamlife"), 1) for w in streams]
        yield Group("streams, against lifelib's StreamLife", rows)
        yield Group("peak memory, against it", [replace(row, metric=MEMORY) for row in rows])
    rows = [Row(w.name, vivace(w, "auto"), vivace(w, "streams"), 520, MEBIBYTES) for w in streams]
    yield Group("peak memory of auto, beside that of streams", rows)
    rows = [
        Row(f"{w.name}, {engine}, threads {threads}", digest(w, engine, threads), plain)
        for w in present("digests")
        for plain in [digest(w, "hashlife", 1)]
        for engine, threads in (
            ("hashlife", 2),
            ("hashlife", 7),
            ("streams", 1),
            ("streams", 2),
            ("tiles", 1),
            ("tiles", 2),
            ("auto", 2),
        )
    ]
    yield Group("the same digest and place as one thread of HashLife; speed against it", rows)


def period() -> Iterator[Group]:
    def read(output: str) -> Reading:
        if not output.startswith("itself"):
            raise JobError("the ship has not come back")
        return read_last_line(output)

    jobs = {w.name: replace(digest(w, "auto", 2), read=read, limit=900) for w in present("period")}
    rows = [Row(name, job, job, metric=SECONDS) for name, job in jobs.items()]
    yield Group("time for a whole period, after which the ship must equal itself moved", rows)
