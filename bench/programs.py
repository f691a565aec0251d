"""How to drive each program that is measured, and the workloads that they are given."""

import csv
import functools
import json
import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from jobs import TIME_LIMIT_SECONDS, Job, JobError, Reading, execute

BENCH = Path(__file__).resolve().parent
BUILD = BENCH.parent / "build"
SCRATCH = BUILD / "bench"
PROGRAMS = BUILD / "release"
VIVACE = str(PROGRAMS / "vivace")
VIVACE_MPI = str(PROGRAMS / "vivace-mpi")
VIVACE_BENCH = str(PROGRAMS / "vivace-bench")
PATTERNS = Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns"))
# A folder of further macrocell files, such as Gemini.
LARGE_PATTERNS = os.environ.get("LARGE_PATTERNS")
MEMORY_MEBIBYTES = 4096
# With the module that is built beside the command.
MODULE_PYTHON = ("env", f"PYTHONPATH={PROGRAMS / 'python'}", sys.executable)


@dataclass(frozen=True)
class Workload:
    # A file of Golly's collection, or `soup:WxH`, which `:RULE` may follow.
    source: str
    # The generation to reach. A power of two lets bgolly get there in a single step.
    generations: str

    @property
    def name(self) -> str:
        return (self.source if self.soup_size else Path(self.source).name.split(".")[0]).replace(
            ":", " "
        )

    @property
    def soup_size(self) -> str | None:
        return self.source.split(":")[1] if self.source.startswith("soup:") else None

    @property
    def path(self) -> str:
        file = self.source.replace(":", "-").replace("/", "") + ".rle"
        return str(SCRATCH / file if self.soup_size else PATTERNS / self.source)

    @property
    def setup(self) -> tuple[str, ...]:
        if not self.soup_size:
            return ()
        rule = (self.source + ":B3/S23").split(":")[2]
        soup = ("--soup", self.soup_size, "--seed", "1", "--rule", rule)
        return (VIVACE, "run", *soup, "-g", "0", "-o", self.path)


def workloads(set_name: str) -> list[Workload]:
    with (BENCH / "workloads.tsv").open(newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [Workload(r["input"], r["generations"]) for r in rows if r["set"] == set_name]


def read_summary(output: str) -> Reading:
    return Reading(answer=json.loads(output)["population"])


def read_bgolly(output: str) -> Reading:
    _, population = output.splitlines()[-1].split(": ")
    return Reading(answer=str(int(population.replace(",", ""))))


def read_benchmark(output: str) -> Reading:
    result = json.loads(output)["benchmarks"][0]
    if result.get("error_occurred"):
        raise JobError(result["error_message"])
    return Reading(answer=result.get("label"), rate=result["items_per_second"])


def read_arrays(output: str) -> Reading:
    return Reading(**json.loads(output))


def read_census(output: str) -> Reading:
    found = json.loads(output)
    return Reading(answer=count_objects([found]), soups=found["soups"])


def read_analyses(output: str) -> Reading:
    analyses = [json.loads(line) for line in output.splitlines()]
    return Reading(answer=count_objects(analyses), soups=len(analyses))


def count_objects(results: list[dict[str, Any]]) -> str:
    return str(sum(item["count"] for result in results for item in result.get("objects", [])))


def read_matches(output: str) -> Reading:
    return Reading(answer=str(json.loads(output)["count"]))


def read_nothing(_: str) -> Reading:
    return Reading()


def vivace(
    work: Workload, engine: str, threads: int | None = None, mebibytes: int = MEMORY_MEBIBYTES
) -> Job:
    command = [VIVACE, "run", work.path, "--until", work.generations, "--engine", engine]
    command += ["--memory", f"{mebibytes}M", "--json"]
    command += ["--threads", str(threads)] if threads else []
    name = f"{work.name}, {engine}" + (f", threads {threads}" if threads else "")
    return Job(tuple(command), read_summary, setup=work.setup, serial=threads == 1, name=name)


def self_timed(job: Job) -> Job:
    """A `vivace run` as it times itself, which leaves out the start of the process."""

    def read(output: str) -> Reading:
        return replace(job.read(output), seconds=json.loads(output)["seconds"])

    return replace(job, read=read)


def packaged(job: Job, platform: str) -> Job:
    """The same job with the programs of a platform's archive. Wine runs those for Windows."""
    program = str(BUILD / platform / "build" / Path(job.command[0]).name)
    start = ("wine", f"{program}.exe") if platform.startswith("windows") else (program,)
    return replace(job, command=(*start, *job.command[1:]))


def twice_at_once(job: Job) -> Job:
    """Shows what a second core is worth just now, which on a shared host varies."""
    script = '"$@" >/dev/null & "$@"; wait'
    return replace(job, command=("sh", "-c", script, "sh", *job.command), serial=False, is_new=True)


def large_patterns() -> list[Workload]:
    found = sorted(Path(LARGE_PATTERNS).resolve().glob("*.mc*")) if LARGE_PATTERNS else []
    return [Workload(str(path), "0") for path in found]


def soup_search(soups: int, threads: int) -> Job:
    command = (VIVACE, "census", "--soups", str(soups), "--threads", str(threads), "--json")
    return Job(
        command, read_census, serial=threads == 1, name=f"{soups:,} soups, threads {threads}"
    )


def root_search(soups: int, *options: str, target: str | None = None) -> Job:
    """apgsearch's soups, on one thread."""
    command = (VIVACE, "census", "--root", "k_test", "--soups", str(soups), *options)
    prefix = ("env", f"VIVACE_TARGET={target}") if target else ()
    name = " ".join((f"{soups:,} soups", *options[1::2], *([target] if target else [])))
    return Job((*prefix, *command, "--threads", "1", "--json"), read_census, name=name)


def analyze_loop(soups: int) -> Job:
    """The soups of `soup_search`, with a process for each."""
    script = 'for seed in $(seq 0 "$1"); do "$0" analyze --soup 16x16 --seed "$seed" --json; done'
    return Job(("sh", "-ec", script, VIVACE, str(soups - 1)), read_analyses, peer=True)


def torus_on_ranks(ranks: int, side: int, generations: int) -> Job:
    """Single-threaded ranks on this machine. The peak memory is that of the largest."""

    def read(output: str) -> Reading:
        summary = json.loads(output)
        return Reading(summary["population"], side**2 * generations / summary["seconds"])

    launch = f"mpirun -n {ranks} --host localhost --oversubscribe --allow-run-as-root --quiet"
    launch += " --bind-to none --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo"
    run = f"run --soup {side}x{side} --seed 1 --edges wrap -g {generations} --threads 1 --json"
    command = (*launch.split(), VIVACE_MPI, *run.split())
    return Job(command, read, name=f"side {side}, ranks {ranks}")


def in_page(action: str, work: Workload | None = None) -> Job:
    """One run of page_run.py."""

    def read(output: str) -> Reading:
        found = json.loads(output)
        return Reading(answer=found.get("population"), seconds=found["seconds"])

    command = (sys.executable, str(BENCH / "page_run.py"), action)
    if work is None:
        return Job(command, read, is_new=True)
    return Job((*command, work.path, work.generations), read, setup=work.setup, is_new=True)


def bgolly(work: Workload, algorithm: str) -> Job:
    # With `-m` alone it takes the largest steps that it can, and counts cells only after each.
    command = ("bgolly", "-a", algorithm, "-M", str(MEMORY_MEBIBYTES), "-m", work.generations)
    rules = ("-s", f"{PATTERNS.parent}/Rules/")
    return Job((*command, *rules, work.path), read_bgolly, peer=True, setup=work.setup)


def micro(*words: str | int, target: str | None = None, peer: bool = False) -> Job:
    """One benchmark of vivace-bench."""
    options = ("--benchmark_format=json", "--benchmark_min_time=0.2")
    name = " ".join(map(str, words)) + (f" on {target}" if target else "")
    return Job(
        (VIVACE_BENCH, *map(str, words), *options),
        read_benchmark,
        peer,
        target,
        name=name,
        is_new=words[0] == "header",
    )


def arrays(method: str, side: int, generations: int, *batch: int) -> Job:
    """One run of arrays.py."""
    command = (
        *MODULE_PYTHON,
        str(BENCH / "arrays.py"),
        method,
        *map(str, (side, generations, *batch)),
    )
    return Job(
        command, read_arrays, peer=method == "roll", name=" ".join(command[4:]), is_new=bool(batch)
    )


def small_soups(call: str) -> Job:
    """One run of small.py."""
    command = (*MODULE_PYTHON, str(BENCH / "small.py"), call)
    return Job(command, read_arrays, name=f"{call} of 6 x 6 soups")


def piped_rows(row: str, rows: int, generations: int) -> Job:
    """`step --stream` between two pipes. The peak memory is that of the largest process."""
    script = 'yes "$1" | head -n "$2" | "$0" step --stream -g "$3" | wc -c'
    command = ("sh", "-c", script, VIVACE, row, str(rows), str(generations))

    def read(output: str) -> Reading:
        if int(output) != rows * (len(row) + 1):
            raise JobError(f"the answer has {int(output)} bytes")
        return Reading(bytes_read=int(output))

    return Job(command, read, is_new=True)


@functools.cache
def vector_target() -> str:
    _, output = execute(micro("dense", 1, 1, 1, "B3/S23").command, None, TIME_LIMIT_SECONDS)
    return str(json.loads(output)["context"]["vector_target"])
