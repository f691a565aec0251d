"""What is compared with what, and the goals. A suite is a function in the table at the end."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

import released
from compare import (
    BEST_CPU_SPEED,
    BEST_SHARE,
    BEST_SPEED,
    MEBIBYTES,
    MEMORY,
    SECONDS,
    SHARE,
    THROUGHPUT,
    TIME,
    Group,
    Row,
)
from jobs import Job, peak_bytes, set_up
from large import large, period, present
from programs import (
    BUILD,
    SCRATCH,
    VIVACE,
    Workload,
    analyze_loop,
    arrays,
    bgolly,
    in_page,
    large_patterns,
    micro,
    packaged,
    piped_rows,
    read_matches,
    read_nothing,
    read_summary,
    root_search,
    self_timed,
    small_soups,
    soup_search,
    torus_on_ranks,
    twice_at_once,
    vector_target,
    vivace,
    workloads,
)

# Equal speed, less the noise between two runs of the same work.
NO_SLOWER = 0.95


def board() -> Iterator[Group]:
    rows = [
        Row(f"{side}x{side}", micro("step", side), micro("scalar", side, 3, peer=True), goal)
        for side, goal in ((4096, 25), (25, 5))
    ]
    yield Group("step on nested vectors, against a scalar two-bit loop", rows)
    rows = [
        Row(
            f"at -O{level}",
            micro("header", 4096, level),
            micro("scalar", 4096, level, peer=True),
            goal,
        )
        for level, goal in ((2, 4), (3, 10))
    ]
    yield Group("life::step on 4096x4096, against that loop built alike", rows)


def stream() -> Iterator[Group]:
    """Beside a stream of 0 generations, which only reads and writes."""
    random = Random(1)
    rows = []
    for name, width, form, separator, count in (
        ("10^9 digits, 1,000 wide", 1000, "{}", "", 10**6),
        ("10^9 digits, 100,000 wide", 10**5, "{}", "", 10**4),
        ("digits, 20 wide", 20, "{}", "", 10**7),
        ("CSV", 1000, "{}", ",", 10**5),
        ("lists", 1000, "[{}]", ", ", 10**5),
        ("a picture", 1000, "{}", "", 10**5),
    ):
        cells = random.choices(".O" if name == "a picture" else "01", k=width)
        row = form.format(separator.join(cells))
        rows.append(
            Row(name, piped_rows(row, count, 1), piped_rows(row, count, 0), 100, THROUGHPUT)
        )
    yield Group("text through a pipe", rows)
    yield Group("peak memory", [replace(row, metric=MEBIBYTES, goal=16) for row in rows[:2]])


def torus(side: int, threads: int = 1, rule: str = "B3/S23", target: str | None = None) -> Job:
    # A few tenths of a second, and never so few generations that a band is left part used.
    generations = min(max(50_000_000_000 // side**2, 64), 200_000)
    return micro("dense", side, generations, threads, rule, target=target)


def against_life(*rules: str) -> Group:
    rows = [
        Row(rule, torus(4096, rule=rule), torus(4096), 0.55, SHARE, same_work=False)
        for rule in rules
    ]
    return Group("other rules at side 4096, against Life", rows)


def dense() -> Iterator[Group]:
    for target in (None, "avx2") if vector_target().startswith("avx512") else (None,):
        limit = micro("limit", target=target)
        goal = 0.45 if (target or vector_target()).startswith("avx512") else 0.75
        rows = [
            Row(
                f"side {side}", torus(side, target=target), limit, goal, BEST_SHARE, same_work=False
            )
            for side in (512, 777, 1000, 2048, 4096, 7001, 16384, 50000)
        ]
        yield Group(f"one thread on {target or vector_target()}, against the core's limit", rows)
    rows = [
        Row(f"side {side}", torus(side, threads=2), torus(side), goal, BEST_SPEED)
        for side, goal in ((256, NO_SLOWER), (4096, 1.85), (16384, 1.85), (50000, 1.85))
    ]
    yield Group("two threads, against one", rows)
    alone = {side: torus(side) for side in (4096, 16384, 50000)}
    rows = [
        Row(f"side {side}", twice_at_once(job), job, metric=TIME) for side, job in alone.items()
    ]
    yield Group("time for two such single threads at once, against one", rows)
    yield against_life("B36/S23", "B3678/S34678")


def against_quicklife(works: list[Workload]) -> Group:
    rows = [Row(w.name, vivace(w, "tiles", 1), bgolly(w, "QuickLife"), 4) for w in works]
    return Group("one thread of tiles, against bgolly's QuickLife", rows, mean_goal=7)


def against_hashlife(works: list[Workload]) -> Iterator[Group]:
    rows = [Row(w.name, vivace(w, "hashlife"), bgolly(w, "HashLife"), 4) for w in works]
    yield Group("speed, against bgolly's HashLife", rows, mean_goal=8)
    rows = [replace(row, metric=MEMORY, goal=1) for row in rows]
    yield Group("peak memory, against bgolly's HashLife", rows)


def tiles() -> Iterator[Group]:
    works = workloads("tiles")
    yield against_quicklife(works)
    soup = next(work for work in works if work.soup_size)
    small = next(work for work in works if "Methuselahs" in work.source)
    rows = [
        Row(work.name, vivace(work, "tiles", 2), vivace(work, "tiles", 1), goal, BEST_SPEED)
        for work, goal in ((soup, 1.6), (small, NO_SLOWER))
    ]
    yield Group("two threads, against one", rows)


def hashlife() -> Iterator[Group]:
    works = workloads("hashlife")
    yield from against_hashlife(works)
    alone = {work: vivace(work, "hashlife", 1) for work in works}
    rows = [
        Row(w.name, vivace(w, "hashlife", 2), alone[w], NO_SLOWER, BEST_SPEED, extra_rounds=4)
        for w in works
    ]
    yield Group("two threads, against one", rows, mean_goal=1.5)
    rows = [Row(w.name, twice_at_once(alone[w]), alone[w], metric=TIME) for w in works]
    yield Group("time for two such single threads at once, against one", rows)


def tight() -> Iterator[Group]:
    def row(work: Workload, part: int) -> Row:
        free = vivace(work, "hashlife")
        limited = vivace(work, "hashlife", mebibytes=peak_bytes(free) // part >> 20)
        return Row(work.name, limited, free, 3, TIME)

    for name, part in (("half", 2), ("a quarter", 4)):
        rows = [row(work, part) for work in workloads("hashlife") + present("large")]
        yield Group(f"HashLife's time in {name} of the memory that it likes", rows, mean_goal=3)


def auto() -> Iterator[Group]:
    rows = [
        Row(w.name, vivace(w, "auto"), vivace(w, usual), 1.25, TIME, vivace(w, other), 0.02)
        for usual, other in (("tiles", "hashlife"), ("hashlife", "tiles"))
        for w in workloads(usual)
    ]
    yield Group("time, against our better engine (the goal allows 20 ms more)", rows)


def under_hensel_rules(works: list[Workload]) -> Iterator[Group]:
    for engine, least in (("auto", 1.2), ("tiles", None)):
        rows = [Row(w.name, vivace(w, engine, 1), bgolly(w, "QuickLife"), least) for w in works]
        yield Group(f"{engine} under Hensel rules, against bgolly's QuickLife", rows, mean_goal=1.5)


def hensel() -> Iterator[Group]:
    yield from under_hensel_rules(workloads("hensel"))


def states() -> Iterator[Group]:
    for family, algorithm, least, goal in (
        ("generations", "Generations", 1, 10),
        ("ltl", "Larger than Life", 3, 5),
        ("rules", "RuleLoader", 1, 5),
    ):
        works = workloads(family)
        rows = [Row(w.name, vivace(w, "auto", 1), bgolly(w, algorithm), least) for w in works]
        yield Group(f"one thread, against bgolly's {algorithm}", rows, mean_goal=goal)


def laps() -> Iterator[Group]:
    rows = []
    for ship, grid in (
        ("glider", "T1000,1001"),
        ("glider", "T22000000,22000000"),
        ("glider", "T100003,100019"),
        ("glider", "T1000+1,1000"),
        ("glider", "T0,1000003"),
        ("glider", "K1000*,1001"),
        ("lwss", "T1000000,20"),
    ):
        options = ("--rule", f"B3/S23:{grid}", "-g", "2^40", "--json")
        job = Job((VIVACE, "run", ship, *options), read_summary)
        rows.append(Row(f"{ship} on {grid}", job, job, 1, SECONDS))
    yield Group("time for a lone ship to reach generation 2^40", rows)


def startup() -> Iterator[Group]:
    matrix, glider = SCRATCH / "board.json", SCRATCH / "glider.rle"
    matrix.write_text("[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]\n")
    glider.write_text("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    ours = Job((VIVACE, "step", str(matrix)), read_nothing, launches=100)
    theirs = Job(("bgolly", "-m", "1", str(glider)), read_nothing, peer=True, launches=100)
    yield Group("time, against bgolly on a glider", [Row("vivace step", ours, theirs, 2, TIME)])


def python() -> Iterator[Group]:
    rows = [
        Row(f"{call} by {count}", arrays(call, 2048, count), arrays("roll", 2048, count), goal)
        for count, goal in ((1000, 200), (1, 10))
        for call in ("step", "evolve")
    ]
    yield Group("one thread on a 2048 x 2048 uint8 torus, against np.roll", rows)
    rows = [
        Row(
            f"{call} by {count}",
            arrays(call, 25, count, 10**5),
            arrays("roll", 25, count, 10**5),
            goal,
        )
        for count, goal in ((1, 5), (5, 15))
        for call in ("step", "evolve")
    ]
    yield Group("one thread on 100,000 tori of 25 x 25, against np.roll on the batch", rows)
    own, common = arrays("rules", 25, 1, 1000), arrays("step", 25, 1, 1000)
    yield Group(
        "1,000 such tori with a rule each, against Life on all",
        [Row("step by 1", own, common, 0.5, same_work=False)],
    )
    rows = [
        Row(f"{call} by 1", arrays(call, 25, 1), arrays("roll", 25, 1), 3)
        for call in ("step", "evolve")
    ]
    yield Group("one torus of 25 x 25, against np.roll", rows)
    # A rate counts generations, so with no cliff one more never lowers it by much.
    rows = [
        Row(
            f"side {side}, {count + 1} against {count}",
            arrays("step", side, count + 1),
            arrays("step", side, count),
            0.75,
            same_work=False,
        )
        for side in (25, 250)
        for count in (1, 2, 3, 4)
    ]
    yield Group("speed, with one more generation", rows)


def census() -> Iterator[Group]:
    has_avx512 = vector_target().startswith("avx512")
    searches = [
        (root_search(50_000), 3 if has_avx512 else 2),
        *([(root_search(50_000, target="avx2"), 2)] if has_avx512 else []),
        (root_search(20_000, "--symmetry", "D8_1"), 2),
        (root_search(20_000, "--rule", "B3/S2-i34q"), 2),
        (root_search(1000, "--rule", "B36/S23"), 2),
    ]
    rows = [
        Row(job.name, job, released.same_job(job), goal, BEST_CPU_SPEED, extra_rounds=6)
        for job, goal in searches
    ]
    yield Group(f"one thread, against {released.VERSION}", rows)
    calls = [small_soups("evolve"), small_soups("analyze")]
    rows = [
        Row(job.name, job, released.same_job(job), 2, BEST_SPEED, extra_rounds=4) for job in calls
    ]
    yield Group(f"from Python, against {released.VERSION}", rows)
    yield Group(
        "two threads, against one",
        [Row("10,000 soups", soup_search(10_000, 2), soup_search(10_000, 1), 1.8, BEST_SPEED)],
    )
    yield Group(
        "one thread, against a loop of `vivace analyze` processes",
        [Row("1,000 soups", soup_search(1000, 1), analyze_loop(1000), 20)],
    )


def mpi() -> Iterator[Group]:
    rows = [
        Row(
            f"side {side}",
            torus_on_ranks(2, side, count),
            torus_on_ranks(1, side, count),
            1.7,
            BEST_SPEED,
        )
        for side, count in ((4096, 4096), (50000, 64))
    ]
    yield Group("two single-threaded ranks, against one", rows)
    # Half of the cells, and MPI's own memory.
    share = replace(rows[-1], metric=MEMORY, goal=0.6)
    yield Group("peak memory of a rank among two, against one alone", [share])


def scaling() -> Iterator[Group]:
    def soup(engine: str, edges: str, side: int, generations: int) -> Job:
        options = f"--soup {side}x{side} --seed 1 --edges {edges} -g {generations}"
        options += f" --engine {engine} --threads 1 --json"
        name = f"{engine}, side {side}"
        return Job((VIVACE, "run", *options.split()), read_summary, serial=True, name=name)

    # Each side grows by the square root of ten.
    rows = [
        Row(
            f"{engine}, side {side}",
            soup(engine, edges, round(side * 10**0.5), generations),
            soup(engine, edges, side, generations),
            metric=TIME,
            same_work=False,
        )
        for engine, edges, side, generations in (
            ("dense", "wrap", 16384, 64),
            ("tiles", "infinite", 2048, 512),
            ("hashlife", "infinite", 256, 1024),
        )
    ]
    yield Group("time, with ten times the cells", rows)
    yield Group("peak memory, with ten times the cells", [replace(r, metric=MEMORY) for r in rows])


def algebra() -> Iterator[Group]:
    """Whole processes, beside one that only loads the pattern and saves it."""
    gun, result = str(SCRATCH / "gun.mc"), str(SCRATCH / "result.mc")
    set_up((VIVACE, "run", "gosper-gun", "-g", "2^100", "-o", gun))
    inputs = [("gun at 2^100", gun), *((work.name, work.path) for work in large_patterns())]
    edits, searches = [], []
    for name, path in inputs:
        convert, moved = (VIVACE, "convert", path), str(SCRATCH / f"{name}, moved.mc")
        copy = Job((*convert, result), read_nothing)
        move = Job((*convert, moved, "--move", "1,1"), read_nothing)
        turn = replace(copy, command=(*copy.command, "--transform", "rotate-90"))
        combine = (VIVACE, "combine", path, moved, "--op", "xor", "-o", result)
        xor = Job(combine, read_nothing, setup=move.command)
        for verb, job in (("move", move), ("turn", turn), ("XOR", xor)):
            edits.append(Row(f"{verb} {name}", job, copy, 1, SECONDS))
        if path != gun:
            find = Job((VIVACE, "find", "glider", path, "--json"), read_matches)
            searches.append(Row(name, find, copy, 5, SECONDS, same_work=False))
    yield Group("time to move by (1, 1), to turn, and to XOR with the moved copy", edits)
    yield Group("peak memory of those", [replace(r, metric=MEBIBYTES, goal=200) for r in edits])
    yield Group("time to find every glider", searches)


def holdout() -> Iterator[Group]:
    """Workloads that are kept out of tuning, to show whether the gains are general."""
    yield against_quicklife(workloads("holdout-tiles"))
    yield from against_hashlife(workloads("holdout-hashlife"))
    yield from under_hensel_rules(workloads("holdout-hensel"))
    yield against_life("B35678/S5678", "B345/S4567", "B357/S1358", "B1257/S0368")


def archives() -> Iterator[Group]:
    """The programs that `make dist` builds, against this machine's own build."""
    jobs = [torus(side) for side in (1000, 4096, 16384)] + [torus(4096, rule="B36/S23")]
    jobs += [self_timed(vivace(work, "tiles", 1)) for work in workloads("tiles")]
    others = [self_timed(vivace(work, "hashlife")) for work in workloads("hashlife")]
    others += [soup_search(10_000, 2)]
    for platform in ("windows-x86_64", "linux-x86_64"):
        if any((BUILD / platform / "build").glob("vivace-bench*")):
            for title, work, goal in (("dense and tiles", jobs, 0.8), ("other work", others, None)):
                rows = [Row(j.name, packaged(j, platform), j, goal, BEST_SPEED) for j in work]
                yield Group(f"{title} in the archive for {platform}", rows)


def web() -> Iterator[Group]:
    """The page that `make web` builds, in Chromium."""

    def rows_of(name: str, algorithm: str) -> list[Row]:
        return [Row(w.name, in_page("run", w), bgolly(w, algorithm), 1) for w in workloads(name)]

    if not (BUILD.parent / "dist/web").is_dir():
        return
    life = rows_of("tiles", "QuickLife") + rows_of("hashlife", "HashLife")
    yield Group("Life, against native bgolly", life, mean_goal=2)
    yield Group("other two-state rules, likewise", rows_of("hensel", "QuickLife"), mean_goal=1)
    rows = rows_of("generations", "Generations") + rows_of("ltl", "Larger than Life")
    yield Group("more states, likewise", rows, mean_goal=1)
    rows = [Row("the first frame", in_page("start"), in_page("start"), 0.5, SECONDS)]
    for action, goal in (("open", 3), ("pan", 1 / 30), ("pause", 0.2)):
        jobs = {f"{action} {work.name}": in_page(action, work) for work in large_patterns()}
        rows += [Row(name, job, job, goal, SECONDS) for name, job in jobs.items()]
    yield Group("waits", rows)


def release() -> Iterator[Group]:
    """Each job of ours in the other suites, once. A challenger is left out, as it may never end."""

    def against_release(job: Job, name: str) -> Row:
        metric = BEST_CPU_SPEED if job.serial else BEST_SPEED
        return Row(job.name or name, job, released.same_job(job), NO_SLOWER, metric, extra_rounds=6)

    # The gate limit measures the processor, and none of the library.
    seen = {micro("limit", target=target) for target in (None, "avx2")}
    for name, suite in SUITES.items():
        # The release lacks what these run, or would take hours.
        if suite in (release, archives, web, algebra, tight, large, period, states, laps):
            continue
        rows = []
        for row in (row for group in suite() for row in group.rows):
            for job in (row.ours, row.baseline):
                if not job.peer and not job.is_new and job not in seen:
                    seen.add(job)
                    rows.append(against_release(job, row.name))
        yield Group(f"the jobs of {name}, against {released.VERSION}", rows, mean_goal=NO_SLOWER)


SUITES: dict[str, Callable[[], Iterator[Group]]] = {
    suite.__name__: suite
    for suite in (
        board,
        stream,
        dense,
        tiles,
        hashlife,
        tight,
        large,
        period,
        auto,
        hensel,
        states,
        laps,
        startup,
        python,
        census,
        mpi,
        scaling,
        algebra,
        holdout,
        archives,
        web,
        release,
    )
}
