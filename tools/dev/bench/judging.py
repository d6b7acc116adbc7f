"""Holds predictions against real runs.

An error is max(a/b, b/a) - 1. A prediction is the median of three seeds, and the truth that of the real
repeats; where those differ by more than half, the nearest counts.
"""

import math
import statistics
from collections import defaultdict
from pathlib import Path
from typing import Any

from recorded_runs import METRICS, Case, heapcast

Run = dict[str, Any]
ROUNDED_OFF = {"heap_after_gc_bytes": 2**19}
"""What a log takes off a figure on average, by rounding it down."""
VERDICTS = ["fine", "Full GC", "out of memory"]


def forced_collections(run: Run) -> int:
    return int(max(run["forced_full_gcs"] + run["degenerated_gcs"], run["stalled_cycles"]))


def verdict_of(run: Run) -> str:
    return VERDICTS[2 if run["outcome"] == "out-of-memory" else 1 if forced_collections(run) else 0]


def real_runs(case: Case) -> list[Run]:
    return [heapcast("inspect", log) | {"outcome": "out-of-memory" if outcome == "oom" else "completed"}
            for log, outcome in zip(case.logs, case.outcomes)]


def simulated_runs(scenario: Path, case: Case, settings: list[str]) -> list[Run]:
    keys = [word for setting in settings for word in ("--set", setting)]
    command = ["run", str(scenario), *case.jvm, *keys, "--outputs", "none"]
    return [heapcast(*command, "--seed", seed) for seed in "123"]


def error(a: float, b: float) -> float:
    return max(a / b, b / a) - 1 if a > 0 and b > 0 else math.inf


class Tally:
    def __init__(self) -> None:
        self.errors: dict[str, list[float]] = defaultdict(list)
        self.wrong: dict[str, list[bool]] = defaultdict(list)
        self.cases = 0

    def add(self, case: Case, predicted: list[Run], real: list[Run]) -> None:
        self.cases += 1
        verdict = sorted(map(verdict_of, predicted), key=VERDICTS.index)[(len(predicted) - 1) // 2]
        seen = set(map(verdict_of, real))
        # On a knife's edge, with one Full GC or with repeats that disagree, no verdict is wrong.
        if seen == {"fine"}:
            self.wrong["false alarms"].append(verdict not in seen)
        elif all(verdict_of(run) == VERDICTS[2] or forced_collections(run) > 1 for run in real):
            self.wrong["trouble missed"].append(verdict not in seen)
        finished = [run for run in real if verdict_of(run) != VERDICTS[2]]
        for metric in METRICS[case.collector] if 2 * len(finished) >= len(real) else ():
            value = 0 if verdict == VERDICTS[2] else statistics.median(run[metric] or 0 for run in predicted)
            truths = [(run[metric] or 0) + ROUNDED_OFF.get(metric, 0) for run in finished]
            near = truths if max(truths) > 1.5 * min(truths) else [statistics.median(truths)]
            self.errors[metric].append(min(error(value, truth) for truth in near))

    def __str__(self) -> str:
        figures = [f"{metric} {statistics.median(errors):.1%}" for metric, errors in self.errors.items()]
        figures += [f"{name} {sum(wrong)} of {len(wrong)}" for name, wrong in sorted(self.wrong.items())]
        return f"{self.cases} cases: " + ", ".join(figures)


class Coverage:
    """How often the ranges of `heapcast validate` hold the first real run of a case, and their width."""

    def __init__(self) -> None:
        self.held: dict[str, list[bool]] = defaultdict(list)
        self.widths: dict[str, list[float]] = defaultdict(list)

    def add(self, case: Case, validation: Any) -> None:
        for metric in METRICS[case.collector]:
            estimate, real = validation["predicted"][metric], validation["real"][metric]
            given = estimate is not None and estimate["value"] > 0
            for key in (metric, "all"):
                self.held[key].append(given and estimate["low"] <= real <= estimate["high"])
                self.widths[key].append(
                    (estimate["high"] - estimate["low"]) / 2 / estimate["value"] if given else math.inf)

    def __str__(self) -> str:
        return "ranges hold: " + ", ".join(
            f"{key} {statistics.mean(self.held[key]):.0%} (±{statistics.median(self.widths[key]):.0%})"
            for key in sorted(self.held, key="all".__eq__))


def validation(scenario: Path, case: Case) -> Any:
    return heapcast("validate", scenario, case.logs[0], *case.jvm, "--jobs", "1", "--out", scenario.parent)
