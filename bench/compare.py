"""Turns pairs of jobs into ratios, from interleaved runs."""

import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from jobs import Job, JobError, Sample, run

MEAN = "geometric mean"


@dataclass(frozen=True)
class Metric:
    name: str
    # Of our sample and the baseline's.
    ratio: Callable[[Sample, Sample], float]
    higher_is_better: bool
    # If there is one, each side is judged by its round with the least of this cost, since noise
    # only ever adds to a time. Otherwise the median of the rounds' ratios counts.
    least: Callable[[Sample], float] | None = None
    unit: str = "x"


def speed_by_least(name: str, cost: Callable[[Sample], float]) -> Metric:
    return Metric(name, lambda ours, base: cost(base) / cost(ours), True, cost)


SPEED = Metric("speed", lambda ours, base: base.cost / ours.cost, True)
BEST_SPEED = speed_by_least("best speed", lambda sample: sample.cost)
BEST_CPU_SPEED = speed_by_least("best speed by CPU time", lambda sample: sample.cpu_seconds)
SHARE = Metric("share", SPEED.ratio, True, unit="%")
BEST_SHARE = replace(BEST_SPEED, name="best share", unit="%")
TIME = Metric("time", lambda ours, base: ours.cost / base.cost, False)
MEMORY = Metric("memory", lambda ours, base: ours.peak_bytes / base.peak_bytes, False)
# For goals that are set outright, where the baseline is only there to be seen.
SECONDS = Metric("seconds", lambda ours, _: ours.cost, False, unit=" s")
THROUGHPUT = Metric(
    "MB/s", lambda ours, _: ours.reading.bytes_read / ours.seconds / 1e6, True, unit=" MB/s"
)
MEBIBYTES = Metric("mebibytes", lambda ours, _: ours.peak_bytes / 2**20, False, unit=" MiB")


@dataclass(frozen=True)
class Row:
    name: str
    ours: Job
    baseline: Job
    goal: float | None = None
    metric: Metric = SPEED
    # Takes the baseline's place if it proves faster. It is stopped as soon as it cannot.
    challenger: Job | None = None
    # Allowed on top of a goal for TIME.
    slack_seconds: float = 0
    # Whether the two jobs must give the same answer.
    same_work: bool = True
    # How many more rounds it may take while it misses its goal, to tell noise from a real loss.
    extra_rounds: int = 0


@dataclass(frozen=True)
class Group:
    """Rows that make the same comparison."""

    title: str
    rows: list[Row]
    # If there is one, the geometric mean is reported.
    mean_goal: float | None = None


@dataclass
class Result:
    name: str
    metric: Metric
    goal: float | None
    ratio: float | None = None
    # The range of the rounds' ratios, as a share of their median.
    spread: float | None = None
    met: bool | None = None
    error: str | None = None
    ours: list[Sample] = field(default_factory=list)
    baseline: list[Sample] = field(default_factory=list)

    def judge(self, ratio: float, allowance: float = 0) -> None:
        self.ratio = ratio
        if self.goal is not None:
            higher = self.metric.higher_is_better
            self.met = ratio >= self.goal if higher else ratio <= self.goal + allowance


class Measurements:
    """Samples each job once a round, however many rows share it."""

    def __init__(self, ours_only: bool) -> None:
        self._ours_only = ours_only
        self._samples: dict[Job, list[Sample]] = {}
        self._errors: dict[Job, str] = {}
        self._baselines: dict[Row, Job] = {}

    def take(self, rows: list[Row], rounds: int) -> None:
        for number in range(1, rounds + 1):
            for index, row in enumerate(rows, 1):
                show_progress(f"round {number}/{rounds}, row {index}/{len(rows)}: {row.name}")
                self._sample(row.ours, number)
                if row.ours in self._errors:
                    continue
                if row not in self._baselines:
                    self._baselines[row] = self._choose_baseline(row)
                self._sample(self._baselines[row], number)
        for extra in range(1, max(row.extra_rounds for row in rows) + 1):
            for row in rows:
                if extra <= row.extra_rounds and self.result(row).met is False:
                    show_progress(f"extra round {extra}: {row.name}")
                    self._sample(row.ours, rounds + extra)
                    self._sample(self._baselines[row], rounds + extra)
        show_progress("")

    def _sample(self, job: Job, number: int) -> None:
        samples = self._samples.setdefault(job, [])
        if len(samples) >= number or job in self._errors or (job.peer and self._ours_only):
            return
        try:
            samples.append(run(job))
        except JobError as error:
            self._errors[job] = str(error)

    def _choose_baseline(self, row: Row) -> Job:
        self._sample(row.baseline, 1)
        if row.challenger is None or not self._samples[row.baseline]:
            return row.baseline
        to_beat = self._samples[row.baseline][0].seconds
        try:
            wins = run(row.challenger, to_beat).seconds < to_beat
        except JobError:
            wins = False
        return row.challenger if wins else row.baseline

    def result(self, row: Row) -> Result:
        result = Result(row.name, row.metric, row.goal)
        baseline = self._baselines.get(row, row.baseline)
        result.ours = self._samples.get(row.ours, [])
        result.baseline = self._samples.get(baseline, [])
        result.error = self._errors.get(row.ours) or self._errors.get(baseline)
        checked = result.ours + (result.baseline if row.same_work else [])
        answers = {sample.reading.answer or "none" for sample in checked}
        if not result.error and len(answers) > 1:
            result.error = f"the answers differ: {', '.join(sorted(answers))}"
        if result.error or not result.baseline:
            return result
        ratios = list(map(row.metric.ratio, result.ours, result.baseline))
        median = ratio = statistics.median(ratios)
        if cost := row.metric.least:
            ratio = row.metric.ratio(min(result.ours, key=cost), min(result.baseline, key=cost))
        baseline_seconds = statistics.median(sample.seconds for sample in result.baseline)
        result.judge(ratio, row.slack_seconds / baseline_seconds)
        if len(ratios) > 1:
            result.spread = (max(ratios) - min(ratios)) / median
        return result

    def results(self, group: Group) -> list[Result]:
        results = [self.result(row) for row in group.rows]
        ratios = [result.ratio for result in results if result.ratio is not None]
        # A mean over only the rows that worked would flatter.
        if group.mean_goal is not None and len(ratios) == len(results):
            mean = Result(MEAN, results[0].metric, group.mean_goal)
            mean.judge(statistics.geometric_mean(ratios))
            results.append(mean)
        return results


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
