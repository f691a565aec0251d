"""The last release, built from git in its own way, so that our jobs can be run on it too."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

from jobs import Job, JobError
from programs import BENCH, PROGRAMS, SCRATCH

VERSION = "1.1.0"
COMMIT = "53f57592c31affc7897e4ec518f75ef8d2182d76"
SOURCE = SCRATCH / VERSION
RELEASED_PROGRAMS = SOURCE / "build" / "release"
# Holds the commit. It is written last, so that a broken-off build is not taken for a whole one.
STAMP = SOURCE / "built"


def same_job(job: Job) -> Job:
    """The job with the release's programs in place of ours. The two share their input."""
    command = tuple(word.replace(str(PROGRAMS), str(RELEASED_PROGRAMS)) for word in job.command)
    if command == job.command:
        raise ValueError(f"this job runs none of our programs: {' '.join(command)}")
    return replace(job, command=command, peer=True)


def runs(job: Job) -> bool:
    return any(str(RELEASED_PROGRAMS) in word for word in job.command)


def build() -> None:
    """Does nothing if the release is built already. Raises JobError."""
    if STAMP.exists() and STAMP.read_text().strip() == COMMIT:
        return
    print(f"bench: building release {VERSION} in {SOURCE}", file=sys.stderr)
    shutil.rmtree(SOURCE, ignore_errors=True)
    SOURCE.mkdir(parents=True)
    options = ["-DVIVACE_BUILD_BENCHMARKS=ON", "-DVIVACE_BUILD_PYTHON=ON"]
    options += [f"-DPython_EXECUTABLE={sys.executable}"]
    targets = ["vivace_command", "vivace_mpi", "vivace-bench", "_core"]
    cores = str(len(os.sched_getaffinity(0)))
    archive = str(SOURCE / "source.tar")
    for command in (
        ["git", "-C", str(BENCH.parent), "archive", "--output", archive, COMMIT],
        ["tar", "-xf", archive],
        ["cmake", "--preset", "release", "--log-level=WARNING", *options],
        ["cmake", "--build", "--preset", "release", "-j", cores, "--target", *targets],
    ):
        # Standard output is kept for the table.
        if subprocess.run(command, cwd=SOURCE, stdout=sys.stderr, check=False).returncode != 0:
            raise JobError(f"cannot build release {VERSION}: `{' '.join(command)}` failed")
    STAMP.write_text(f"{COMMIT}\n")
