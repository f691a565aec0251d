"""Measures Vivace against its goals, and prints one table of ratios.

A ratio is the median over rounds in which the two sides take turns; its spread is the range over
that median. Against the last release, and for two threads or ranks against one, it is the ratio of
each side's best round instead. The exit status is 1 if a program fails or two answers differ, but
not for a missed goal.
"""

import argparse
import os
import platform
import sys
from dataclasses import replace
from pathlib import Path

import released
from chart import as_svg
from compare import Group, Measurements
from jobs import JobError
from programs import SCRATCH, vector_target
from report import as_json, as_markdown, as_text
from suites import SUITES


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        metavar="SUITE[/TEXT]",
        help=f"{', '.join(SUITES)}; TEXT keeps the rows that have it in their name or heading",
    )
    add("--repeats", type=int, default=3, metavar="N", help="rounds (default: %(default)s)")
    add("--ours", action="store_true", help="run no peer: quick, but with no check against one")
    add("--markdown", action="store_true", help="print the table as Markdown")
    add("--chart", type=Path, metavar="FILE.svg", help="also draw the speed ratios")
    add("--json", type=Path, metavar="FILE", default=SCRATCH / "results.json", help="the samples")
    arguments = parser.parse_args()
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    for name in arguments.names:
        if name.partition("/")[0] not in SUITES:
            parser.error(f"'{name}' is not one of the suites: {', '.join(SUITES)}")
    for path in filter(None, (arguments.chart, arguments.json)):
        if not path.parent.is_dir():
            parser.error(f"there is no directory {path.parent}")
    return arguments


def select(names: list[str]) -> list[Group]:
    wanted: dict[str, list[str]] = {}
    for name in names or SUITES:
        suite, _, text = name.partition("/")
        wanted.setdefault(suite, []).append(text)
    groups = []
    for suite, texts in wanted.items():
        for group in SUITES[suite]():
            rows = [r for r in group.rows if any(t in r.name or t in group.title for t in texts)]
            if rows:
                mean_goal = group.mean_goal if rows == group.rows else None
                title = f"{suite}: {group.title}"
                groups.append(replace(group, title=title, rows=rows, mean_goal=mean_goal))
    return groups


def describe_run(repeats: int) -> dict[str, str]:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return {
        "processor": next(models, platform.machine()),
        "cores": str(len(os.sched_getaffinity(0))),
        "target": vector_target(),
        "rounds": str(repeats),
    }


def main() -> int:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    arguments = parse_arguments()
    try:
        context = describe_run(arguments.repeats)
    except (JobError, OSError) as error:
        sys.exit(f"bench: cannot run vivace-bench, which `make bench` builds: {error}")
    groups = select(arguments.names)
    if not groups:
        sys.exit("bench: no row has such a name")

    rows = [row for group in groups for row in group.rows]
    if not arguments.ours and any(released.runs(row.baseline) for row in rows):
        try:
            released.build()
        except JobError as error:
            sys.exit(f"bench: {error}")

    measurements = Measurements(ours_only=arguments.ours)
    measurements.take(rows, arguments.repeats)
    table = {group.title: measurements.results(group) for group in groups}

    print("; ".join(f"{key}: {value}" for key, value in context.items()), end="\n\n")
    print(as_markdown(table) if arguments.markdown else as_text(table))
    arguments.json.write_text(as_json(table, context))
    if arguments.chart:
        arguments.chart.write_text(as_svg(table))
    return int(any(result.error for results in table.values() for result in results))


if __name__ == "__main__":
    sys.exit(main())
