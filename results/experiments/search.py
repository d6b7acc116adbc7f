"""A search for a rule that misses the pause goal less often than JDK 25's, at little more GC time."""

import os
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import Finding, heapcast, svg_of, table, two_panels

FEWER_MISSES_WANTED = 0.30
MORE_TIME_ALLOWED = 0.03
# Of the p90 pause under the default goal. A goal that never binds would test nothing.
GOAL_SHARES = (0.5, 0.8)
CHOOSING_SEEDS = range(1, 5)
REPORTING_SEEDS = range(101, 111)

CHOOSING = ("results/workloads/steady.yaml", "scenarios/phase-change.yaml", "scenarios/web-service.yaml",
            "scenarios/cache.yaml")
HELD_OUT = ("results/workloads/noisy.yaml", "results/workloads/stepped.yaml", "results/workloads/bursty.yaml")
LOGGED_HEAPS = {"cache": "512m", "compile": "320m", "orders": "240m"}


@dataclass(frozen=True)
class Rule:
    predictor: str = "hotspot"
    sizing: str = "hotspot"
    flags: tuple[str, ...] = ()

    def words(self) -> list[str]:
        return ["--set", f"heuristics.survivor_predictor={self.predictor}",
                "--set", f"heuristics.young_sizing={self.sizing}", *self.flags]

    def __str__(self) -> str:
        parts = (("survivor_predictor", self.predictor), ("young_sizing", self.sizing))
        settings = [f"{key}: {value}" for key, value in parts if value != "hotspot"]
        return " with ".join(f"`{setting}`" for setting in (*settings, *self.flags))


def headroom(factor: float) -> str:
    return f"{{name: feedback, least: {factor}, most: {factor}}}"


CONFIDENCE = Rule(flags=("-XX:G1ConfidencePercent=25",))
HEADROOM = Rule(sizing=headroom(1.1))
SIZINGS = ("hotspot", headroom(1.05), headroom(1.1), headroom(1.2), "feedback",
           "{name: feedback, quantile: 1, window: 50}", "{name: feedback, least: 1.05}",
           "{name: feedback, least: 1.1, most: 1.3}")
FAMILIES = {
    "HotSpot's predictor": [Rule(sizing=sizing) for sizing in SIZINGS[1:]],
    "fitted_curve": [Rule("fitted_curve", sizing) for sizing in SIZINGS],
    "last_value": [Rule("last_value", sizing) for sizing in SIZINGS],
    "wider margins": [CONFIDENCE, Rule("{name: hotspot, margin: 2}"), Rule("{name: fitted_curve, margin: 2}"),
                      Rule("{name: window_quantile, quantile: 1}"), Rule("{name: last_value, factor: 1.1}")],
}


@dataclass(frozen=True)
class Tally:
    misses: int
    pauses: int
    time_ms: float
    failures: int


@dataclass(frozen=True)
class Change:
    """Relative to JDK 25's own rule."""

    misses: float
    time: float

    def cells(self) -> list[str]:
        return [f"{self.misses:+.0%}", f"{self.time:+.1%}"]

    def meets_target(self) -> bool:
        return self.misses <= -FEWER_MISSES_WANTED and self.time <= MORE_TIME_ALLOWED


def mean_change(changes: list[Change]) -> Change:
    return Change(statistics.mean(c.misses for c in changes), statistics.mean(c.time for c in changes))


def run_once(command: tuple[str, ...]) -> Any:
    return heapcast(*command)


class Workload:
    def __init__(self, path: str, seeds: range) -> None:
        self.name = Path(path).stem
        self.command = ("run", path, "--jdk", "25", "--outputs", "none")
        self.seeds = seeds
        usual = heapcast(*self.command, "-XX:MaxGCPauseMillis=200")["collection_pause_p90_ms"]
        self.goals = [max(1, round(share * usual)) for share in GOAL_SHARES]
        self.hotspot = self.tally(Rule())

    def tally(self, rule: Rule) -> Tally:
        commands = [(*self.command, f"-XX:MaxGCPauseMillis={goal}", "--seed", str(seed), *rule.words())
                    for goal in self.goals for seed in self.seeds]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            runs = list(pool.map(run_once, commands))
        return Tally(*(sum(run[key] for run in runs)
                       for key in ("pauses_over_goal", "pauses", "pause_total_ms", "evacuation_failures")))

    def change(self, tally: Tally) -> Change:
        return Change((tally.misses - self.hotspot.misses) / max(1, self.hotspot.misses),
                      tally.time_ms / self.hotspot.time_ms - 1)


def score(rule: Rule, workloads: list[Workload]) -> Change:
    return mean_change([workload.change(workload.tally(rule)) for workload in workloads])


def calibrated(scratch: str) -> list[str]:
    paths = [f"{scratch}/calibrated {name}.yaml" for name in LOGGED_HEAPS]
    for path, (name, heap) in zip(paths, LOGGED_HEAPS.items()):
        heapcast("calibrate", f"examples/logs/{name}-{heap}.log.gz", "--out", path,
                 f"--jvm-flags=-Xms{heap} -Xmx{heap} -XX:+AlwaysPreTouch")
    return paths


def picture(scores: dict[Rule, Change], chosen: Rule, held_out: dict[str, Change]) -> str:
    figure, left, right = two_panels()
    for family, rules in FAMILIES.items():
        left.scatter([100 * scores[r].time for r in rules], [100 * scores[r].misses for r in rules], s=18,
                     label=family)
    left.scatter(100 * scores[chosen].time, 100 * scores[chosen].misses, s=120, facecolors="none",
                 edgecolors="black", label="chosen")
    left.legend(frameon=True)
    for name, change in held_out.items():
        right.scatter(100 * change.time, 100 * change.misses, s=24, label=name)
    right.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    for axes, title in ((left, "Every rule, where it was chosen"), (right, "The chosen rule, held out")):
        axes.plot(0, 0, "k+")
        axes.update_datalim([(100 * MORE_TIME_ALLOWED - 1, -100 * FEWER_MISSES_WANTED - 5)])
        axes.autoscale_view()
        axes.autoscale(False)
        axes.fill_between([-100, 100 * MORE_TIME_ALLOWED], -110, -100 * FEWER_MISSES_WANTED, color="0.9",
                          zorder=0)
        axes.set(title=title, xlabel="GC time, % more", ylabel="missed goals, % more")
    return svg_of(figure)


def run(scratch: str) -> Finding:
    choosing = [Workload(path, CHOOSING_SEEDS) for path in CHOOSING]
    scores = {rule: score(rule, choosing) for rules in FAMILIES.values() for rule in rules}
    chosen = min(scores, key=lambda rule: (max(scores[rule].time, MORE_TIME_ALLOWED), scores[rule].misses))

    held_out = [Workload(path, REPORTING_SEEDS) for path in (*HELD_OUT, *calibrated(scratch))]
    tallies = {workload: workload.tally(chosen) for workload in held_out}
    changes = {workload.name: workload.change(tally) for workload, tally in tallies.items()}
    overall = mean_change(list(changes.values()))
    rows = [[workload.name, " and ".join(map(str, workload.goals)) + " ms",
             f"{workload.hotspot.misses:,} of {workload.hotspot.pauses:,}",
             f"{tally.misses:,} of {tally.pauses:,}", *changes[workload.name].cells()]
            for workload, tally in tallies.items()]
    rows.append(["**Mean**", "", "", "", *(f"**{cell}**" for cell in overall.cells())])
    headings = ["Held-out workload", "Goals", "Missed, JDK 25", "Missed, chosen", "Misses", "GC time"]
    plain_rows = [[label, *score(rule, held_out).cells()]
                  for label, rule in ((str(CONFIDENCE), CONFIDENCE), ("A goal divided by 1.1", HEADROOM))]
    return Finding(f"""## A better rule than HotSpot's?

The target is {FEWER_MISSES_WANTED:.0%} fewer missed pause goals than JDK 25, at no more than
{MORE_TIME_ALLOWED:.0%} more time in pauses. Each workload runs at two goals, {GOAL_SHARES[0]:.0%} and
{GOAL_SHARES[1]:.0%} of its p90 pause under the default goal, and weighs the same in a mean.

{len(scores)} rules were tried on {", ".join(workload.name for workload in choosing)}, with
{len(CHOOSING_SEEDS)} seeds. The one with the fewest misses within that time is {chosen}:
{" misses and ".join(scores[chosen].cells())} GC time. It then ran with {len(REPORTING_SEEDS)} other seeds on
other workloads, three of them calibrated from the real logs in `examples/logs/`.

{table(headings, rows)}

![Missed goals against GC time; the target is shaded](search.svg)

**In the mean, the rule {"meets" if overall.meets_target() else "does not meet"} the target on the held-out
workloads.** Taken singly, it meets it on {sum(change.meets_target() for change in changes.values())} of
{len(changes)}. Evacuation failures: {sum(tally.failures for tally in tallies.values())}, against JDK 25's
{sum(workload.hotspot.failures for workload in held_out)}. A smaller eden is nearly free where survivors grow
with eden, and dear where they do not. For comparison, what flags alone can do on the same workloads:

{table(["Without a new rule", "Misses", "GC time"], plain_rows)}
""", picture(scores, chosen, changes))
