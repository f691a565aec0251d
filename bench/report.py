"""The results as a table for a terminal, as Markdown, and as JSON."""

import json
import statistics
from dataclasses import asdict

from compare import Metric, Result
from jobs import Sample

# The results under each heading.
Table = dict[str, list[Result]]

COLUMNS = ["Work", "Ratio", "Goal", "Spread", "Ours", "Baseline", "Our peak", "Its peak", "Verdict"]


def figure(value: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def ratio_text(result: Result, value: float | None) -> str:
    if value is None:
        return ""
    return figure(value * 100 if result.metric.unit == "%" else value) + result.metric.unit


def pace_text(samples: list[Sample], metric: Metric) -> str:
    if not samples:
        return ""
    if metric.least:
        cost = min(map(metric.least, samples))
    else:
        cost = statistics.median(sample.cost for sample in samples)
    if samples[0].reading.rate:
        return f"{figure(1e-9 / cost)} Gcell/s"
    if soups := samples[0].reading.soups:
        return f"{figure(soups / cost)} soups/s"
    return f"{figure(cost)} s" if cost >= 1 else f"{figure(cost * 1000)} ms"


def peak_text(samples: list[Sample]) -> str:
    return f"{figure(max(s.peak_bytes for s in samples) / 2**20)} MiB" if samples else ""


def cells(result: Result) -> list[str]:
    goal = ratio_text(result, result.goal)
    verdict = {True: "met", False: "missed", None: ""}[result.met]
    return [
        result.name,
        ratio_text(result, result.ratio),
        goal and f"{'≥' if result.metric.higher_is_better else '≤'} {goal}",
        "" if result.spread is None else f"{result.spread:.0%}",
        pace_text(result.ours, result.metric),
        pace_text(result.baseline, result.metric),
        peak_text(result.ours),
        peak_text(result.baseline),
        f"FAILED: {result.error}" if result.error else verdict,
    ]


def as_text(table: Table) -> str:
    rows = [COLUMNS, *(cells(result) for results in table.values() for result in results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(row: list[str]) -> str:
        figures = map(str.rjust, row[1:-1], widths[1:])
        return "  ".join(["", row[0].ljust(widths[0]), *figures, row[-1]]).rstrip()

    lines = [line(COLUMNS)]
    for heading, results in table.items():
        lines += [heading, *(line(cells(result)) for result in results)]
    return "\n".join(lines)


def as_markdown(table: Table) -> str:
    rows = [COLUMNS, ["---", *["--:"] * (len(COLUMNS) - 2), "---"]]
    for heading, results in table.items():
        rows += [[f"**{heading}**", *[""] * (len(COLUMNS) - 1)], *map(cells, results)]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in row)} |" for row in rows)


def as_json(table: Table, context: dict[str, str]) -> str:
    groups = {
        heading: [asdict(result) | {"metric": result.metric.name} for result in results]
        for heading, results in table.items()
    }
    return json.dumps({"context": context, "groups": groups}, indent=2) + "\n"
