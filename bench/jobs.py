"""Runs one process, and measures its time and peak memory."""

import contextlib
import functools
import os
import resource
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

# Far beyond most rows: it only keeps a hung program from hanging the run.
TIME_LIMIT_SECONDS = 120.0


class JobError(Exception):
    """A program failed, ran out of time, or printed something unexpected."""


@dataclass(frozen=True)
class Reading:
    """What a program says about its own run."""

    # Programs that do the same work must give the same answer.
    answer: str | None = None
    # Cell updates a second, from a program that times itself.
    rate: float | None = None
    # How long the work took, from a program that times itself.
    seconds: float | None = None
    # How many soups a search ran.
    soups: int | None = None
    # How much text a stream took.
    bytes_read: int = 0


@dataclass(frozen=True)
class Sample:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    reading: Reading

    @property
    def cost(self) -> float:
        """Seconds per cell update, or for the work, or else for the whole process."""
        return 1 / self.reading.rate if self.reading.rate else self.reading.seconds or self.seconds


@dataclass(frozen=True)
class Job:
    command: tuple[str, ...]
    read: Callable[[str], Reading]
    # Whether this is another's program or method, which `--ours` leaves out.
    peer: bool = False
    # Overrides VIVACE_TARGET.
    target: str | None = None
    # A command that writes the input, run once and not timed.
    setup: tuple[str, ...] = ()
    # For a process so short that a sample must be the median of many.
    launches: int = 1
    # In seconds.
    limit: float = field(default=TIME_LIMIT_SECONDS, compare=False)
    # Whether it is one process on one thread, so that its CPU time can stand for its time.
    serial: bool = field(default=False, compare=False)
    # Whether the last release lacks what it runs.
    is_new: bool = field(default=False, compare=False)
    # Tells it from the other jobs of its suite, where the name of its row would not.
    name: str = field(default="", compare=False)


def execute(command: tuple[str, ...], target: str | None, limit: float) -> tuple[float, str]:
    """Returns the seconds that a command took, and its output."""
    environment = os.environ | ({"VIVACE_TARGET": target} if target else {})
    start = time.perf_counter()
    with subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        errors="replace",
        process_group=0,
    ) as process:

        def stop() -> None:
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

        # The timeout of `communicate` polls, which would blur short times.
        timer = threading.Timer(limit, stop)
        try:
            timer.start()
            output, errors = process.communicate()
            seconds = time.perf_counter() - start
        finally:
            timer.cancel()
            stop()
    if process.returncode == 0:
        return seconds, output
    if seconds >= limit:
        raise JobError(f"not done in {limit:.3g} s")
    # bgolly reports its errors on standard output.
    lines = (errors.strip() or output.strip()).splitlines()
    raise JobError(lines[-1] if lines else f"exit status {process.returncode}")


@functools.cache
def set_up(command: tuple[str, ...]) -> None:
    if command:
        execute(command, None, TIME_LIMIT_SECONDS)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(job: Job, limit: float | None = None) -> Sample:
    """Takes one sample. Raises JobError."""
    set_up(job.setup)
    limit = limit or job.limit
    # A child of this process would inherit Python's peak memory; a child of `time` does not.
    with tempfile.NamedTemporaryFile("r") as usage:
        wrapper = ("/usr/bin/time", "--format=%M", f"--output={usage.name}")
        cpu_before = children_cpu_seconds()
        seconds, output = execute(wrapper + job.command, job.target, limit)
        cpu_seconds = children_cpu_seconds() - cpu_before
        peak_bytes = int(usage.read()) * 1024
    if job.launches > 1:
        # Without `time`, whose own start would pull a ratio of short times towards 1.
        seconds = statistics.median(
            execute(job.command, job.target, limit)[0] for _ in range(job.launches)
        )
    try:
        return Sample(seconds, cpu_seconds, peak_bytes, job.read(output))
    except (ValueError, LookupError) as error:
        raise JobError(f"unexpected output: {output[-80:]!r}") from error


@functools.cache
def peak_bytes(job: Job) -> int:
    return run(job).peak_bytes
