"""Runs the release build of vivace-mpi under the real mpirun, on shared memory and loopback."""

import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build/release"
TIMEOUT = 120
MPIRUN = (
    *("mpirun", "--quiet", "--oversubscribe", "--allow-run-as-root", "--host", "localhost"),
    *("--bind-to", "none", "--mca", "pml", "ob1", "--mca", "btl", "self,vader"),
    *("--mca", "oob_tcp_if_include", "lo", "--mca", "mpi_yield_when_idle", "1"),
    # Containers often forbid one process to read another's memory.
    *("--mca", "btl_vader_single_copy_mechanism", "none"),
    # By default mpirun lingers for two seconds after a rank has failed.
    *("--mca", "odls_base_sigkill_timeout", "0"),
)


@contextlib.contextmanager
def started(ranks, line, wrapper=()):
    # Launchers that share Open MPI's scratch folder race to make it and to remove it.
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(
            [*MPIRUN, "-n", str(ranks), *wrapper, BUILD / "vivace-mpi", *line.split()],
            env=os.environ | {"OMPI_MCA_orte_tmpdir_base": scratch},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as process,
    ):
        try:
            yield process
        finally:
            # Unlike a kill, this takes the ranks along.
            process.terminate()


def finish(process, status):
    output, errors = process.communicate(timeout=TIMEOUT)
    assert process.returncode == status, errors
    return output, errors


def spread(ranks, line, status=0, wrapper=()):
    """What vivace-mpi prints to standard output and standard error."""
    with started(ranks, line, wrapper) as process:
        return finish(process, status)


def alone(line):
    """What the ordinary command prints."""
    return subprocess.check_output([BUILD / "vivace", *line.split()], text=True, timeout=TIMEOUT)


def ranks_of(launcher):
    """The process IDs of the ranks, in order."""
    tasks = Path(f"/proc/{launcher.pid}/task")
    return sorted(int(n) for file in tasks.glob("*/children") for n in file.read_text().split())


def catches(process_id, signal):
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(status.partition("SigCgt:")[2].split()[0], 16) >> (signal - 1) & 1


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
