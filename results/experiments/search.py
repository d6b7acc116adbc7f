"""A search for a rule that misses the pause goal less often than JDK 25's, at no more GC time."""

import itertools
import os
from pathlib import Path
from typing import Any

from common import Finding, heapcast, svg_of, table, two_panels

Score = dict[str, Any]  # of one program or of all, as `heapcast judge --json` gives it

FEWER_MISSES_WANTED = 0.25
WORST_LOSS_ALLOWED = 0.05
MISSES, TIME, CPU, P99 = "pauses_over_goal", "pause_total_ms", "gc_cpu_ms", "pause_p99_ms"
CHOOSING_SEEDS = ("--seeds=3",)
REPORTING_SEEDS = ("--seeds=8", "--seed=101")

LIBRARY = sorted(path.stem for path in Path("scenarios/library").glob("*.yaml"))
CHOOSING, HELD_OUT = LIBRARY[::2], LIBRARY[1::2]


def tighter_goal(factor: float) -> str:
    return f"young_sizing=feedback:least={factor}:most={factor}"


def feedback(least: float) -> list[str]:
    return [f"young_sizing=feedback:least={least}:most={most}:quantile={quantile}:window={window}"
            for most, quantile, window in itertools.product((1.2, 1.5), (0.8, 1), (10, 50))]


TRIVIAL = tighter_goal(1.1)
NO_AGEING = "-XX:MaxTenuringThreshold=0"
MORTALITY = [f"tenuring=mortality:lasting={lasting}:period={period}"
             for lasting, period in itertools.product((0.3, 0.5, 0.7, 0.9), (8, 16, 40))]
FAMILIES = {
    "a tighter goal": [tighter_goal(factor) for factor in (1.05, 1.1, 1.2, 1.3)],
    "feedback": feedback(1),
    "feedback that may loosen": feedback(0.7),
    "with fitted_curve": [f"survivor_predictor=fitted_curve {rule}" for rule in ("", *feedback(1))],
    "other margins": ["-XX:G1ConfidencePercent=25", "survivor_predictor=hotspot:margin=2",
                      "survivor_predictor=last_value", "survivor_predictor=window_quantile:quantile=1"],
    "tenuring by mortality": MORTALITY,
    "that with feedback": [f"tenuring=mortality young_sizing=feedback:most={most}" for most in (1.1, 1.2)],
    "tenuring flags": [NO_AGEING, "-XX:MaxTenuringThreshold=1", "-XX:SurvivorRatio=30"],
}


def judge(programs: list[str], rules: list[str], *options: str) -> dict[str, Any]:
    words = [f"--rule={rule}" for rule in rules]
    answer = heapcast("judge", *programs, "--jdk=25", *words, *options)
    return {each["rule"]: each for each in answer["rules"]}


def change(score: Score, key: str) -> float:
    return float((score["changes"][key] or {"mean": 0})["mean"])


def cell(score: Score, key: str) -> str:
    entry = score["changes"][key]
    return f"{entry['mean']:+.1%} ({entry['low']:+.0%} to {entry['high']:+.0%})" if entry else "none"


def losers(judged: Any) -> list[str]:
    return [score["program"] for score in judged["programs"]
            if max(change(score, key) for key in (MISSES, TIME, CPU)) > WORST_LOSS_ALLOWED]


def meets_aim_overall(judged: Any) -> bool:
    misses, time, cpu = (change(judged["overall"], key) for key in (MISSES, TIME, CPU))
    return misses <= -FEWER_MISSES_WANTED and max(time, cpu) <= 0


def verdict(judged: Any) -> str:
    overall, worse = judged["overall"], losers(judged)
    met = meets_aim_overall(judged) and not worse
    return (f"**In simulation, the rule {'meets' if met else 'misses'} the aim on these programs.** Missed "
            f"goals change by {change(overall, MISSES):+.0%}, the time paused by "
            f"{change(overall, TIME):+.1%} and GC's CPU time by {change(overall, CPU):+.1%}. "
            f"One of the three is worse by over {WORST_LOSS_ALLOWED:.0%} for {len(worse)} of the "
            f"{len(judged['programs'])} programs. "
            f"Of {overall['runs']} runs, {overall['runs_in_trouble']} have a Full GC or worse, against "
            f"{overall['hotspot_runs_in_trouble']} with HotSpot's rules.")


def report(judged: dict[str, Any], chosen: str, by_program: bool) -> str:
    def misses_and_time(score: Score) -> str:
        return f"{change(score, MISSES):+.0%}, {change(score, TIME):+.0%}"

    scores = ([*judged[rule]["programs"], judged[rule]["overall"]] for rule in (chosen, TRIVIAL, NO_AGEING))
    rows = [[ours["program"], cell(ours, MISSES), cell(ours, TIME), f"{change(ours, CPU):+.0%}",
             f"{change(ours, P99):+.0%}", misses_and_time(tighter), misses_and_time(no_ageing)]
            for ours, tighter, no_ageing in zip(*scores)]
    headings = ["Program", "Missed goals", "Time paused", "GC CPU", "Pause p99", "Tighter goal", "No ageing"]
    return f"{table(headings, rows if by_program else rows[-1:])}\n\n{verdict(judged[chosen])}\n"


def picture(tried: dict[str, Any], chosen: str, held_out: Any) -> str:
    def points(scores: list[Score]) -> tuple[list[float], list[float]]:
        return [100 * change(s, TIME) for s in scores], [100 * change(s, MISSES) for s in scores]

    figure, left, right = two_panels()
    figure.set_figheight(4.6)  # for the legend below
    for family, rules in FAMILIES.items():
        left.scatter(*points([tried[rule]["overall"] for rule in rules]), s=18, label=family)
    left.scatter(*points([tried[chosen]["overall"]]), s=120, facecolors="none", edgecolors="black",
                 label="chosen")
    left.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2, fontsize="small")
    for score in held_out["programs"]:
        right.scatter(*points([score]), s=24, label=score["program"])
    right.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    for axes, title in ((left, "Every rule, where it was chosen"), (right, "The chosen rule, held out")):
        axes.plot(0, 0, "k+")
        axes.update_datalim([(-1, -100 * FEWER_MISSES_WANTED - 5)])
        axes.autoscale_view()
        axes.autoscale(False)
        axes.fill_between([-100, 0], -110, -100 * FEWER_MISSES_WANTED, color="0.9", zorder=0)
        axes.set(title=title, xlabel="time paused, % more", ylabel="missed goals, % more")
    return svg_of(figure)


def outside_report(chosen: str) -> str:
    folder = os.environ.get("OUTSIDE_SCENARIOS")
    if not folder:
        return ""
    paths = sorted(str(path) for path in Path(folder).glob("*.yaml"))
    return f"""
The last check is on {len(paths)} programs that are not ours: scenarios fitted to the 2 GB G1 logs of the
[benchmark suite](../docs/accuracy.md). They are not in the repository. `results/regenerate` takes them from
the folder that `OUTSIDE_SCENARIOS` names.

{report(judge(paths, [chosen, TRIVIAL, NO_AGEING], "--seeds=2", "--heaps=1"), chosen, by_program=False)}"""


def run(_scratch: str) -> Finding:
    tried = judge(CHOOSING, [rule for rules in FAMILIES.values() for rule in rules], *CHOOSING_SEEDS)
    overall = {rule: judged["overall"] for rule, judged in tried.items()}
    chosen = min(tried, key=lambda rule: (not meets_aim_overall(tried[rule]), len(losers(tried[rule])),
                                          change(overall[rule], MISSES)))
    held_out = judge(HELD_OUT, [chosen, TRIVIAL, NO_AGEING], *REPORTING_SEEDS)
    return Finding(f"""## A better rule than HotSpot's?

The aim is {FEWER_MISSES_WANTED:.0%} fewer missed pause goals than G1 on JDK 25, at no more time in pauses or
CPU time, and no program worse by over {WORST_LOSS_ALLOWED:.0%}. `heapcast judge` runs each program of the
library in its own heap and in twice that, with goals of 50% and 80% of its p90 pause.

We tried {len(tried)} rules on every second program of the library. Among those that meet the aim with the
fewest losers, we chose the one that misses the goal least often. It is `{chosen}`. There it changes missed
goals by {change(overall[chosen], MISSES):+.0%} and the time paused by {change(overall[chosen], TIME):+.1%}.
The table shows it on the other programs, with other seeds and 80% confidence intervals. The last two columns
give missed goals and time paused for two trivial rules: dividing the goal by 1.1, and `{NO_AGEING}`.

**Real JVMs confirm this only in part.** The second trivial rule does much the same as the chosen one, and
needs no new JVM, so it [has been run for real](../docs/accuracy.md#a-heuristic-on-real-jvms). Most programs
gained, though less than here, and one lost badly where the simulation shows a gain.

{report(held_out, chosen, by_program=True)}
![Missed goals against time paused; the aim is shaded](search.svg)
{outside_report(chosen)}""", picture(tried, chosen, held_out[chosen]))
