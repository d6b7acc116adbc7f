"""A search for a rule that misses the pause goal less often than JDK 25's, at no more time in pauses."""

import itertools
import os
from pathlib import Path
from typing import Any

from common import Finding, heapcast, svg_of, table, two_panels

Score = dict[str, Any]  # of one program or of all, as `heapcast judge --json` gives it

FEWER_MISSES_WANTED = 0.25
WORST_LOSS_ALLOWED = 0.05
MISSES, TIME, P99 = "pauses_over_goal", "pause_total_ms", "pause_p99_ms"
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
FAMILIES = {
    "a tighter goal": [tighter_goal(factor) for factor in (1.05, 1.1, 1.2, 1.3)],
    "feedback": feedback(1),
    "feedback that may loosen": feedback(0.7),
    "with fitted_curve": [f"survivor_predictor=fitted_curve {rule}" for rule in ("", *feedback(1))],
    "other margins": ["-XX:G1ConfidencePercent=25", "survivor_predictor=hotspot:margin=2",
                      "survivor_predictor=last_value", "survivor_predictor=window_quantile:quantile=1"],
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
            if max(change(score, MISSES), change(score, TIME)) > WORST_LOSS_ALLOWED]


def verdict(judged: Any) -> str:
    misses, time, worse = change(judged["overall"], MISSES), change(judged["overall"], TIME), losers(judged)
    met = misses <= -FEWER_MISSES_WANTED and time <= 0 and not worse
    return (f"**The rule {'meets' if met else 'does not meet'} the aim on these programs.** Missed goals "
            f"change by {misses:+.0%} and the time paused by {time:+.1%}, and {len(worse)} of "
            f"{len(judged['programs'])} programs lose over {WORST_LOSS_ALLOWED:.0%} in one of the two.")


def report(judged: dict[str, Any], chosen: str, by_program: bool) -> str:
    ours, trivial = ([*judged[rule]["programs"], judged[rule]["overall"]] for rule in (chosen, TRIVIAL))
    rows = [[a["program"], cell(a, MISSES), cell(a, TIME), f"{change(a, P99):+.0%}",
             f"{change(b, MISSES):+.0%}", f"{change(b, TIME):+.1%}"] for a, b in zip(ours, trivial)]
    headings = ["Program", "Missed goals", "Time paused", "Pause p99", "Tighter goal: missed", "and paused"]
    return f"{table(headings, rows if by_program else rows[-1:])}\n\n{verdict(judged[chosen])}\n"


def picture(tried: dict[str, Any], chosen: str, held_out: Any) -> str:
    def points(scores: list[Score]) -> tuple[list[float], list[float]]:
        return [100 * change(s, TIME) for s in scores], [100 * change(s, MISSES) for s in scores]

    figure, left, right = two_panels()
    for family, rules in FAMILIES.items():
        left.scatter(*points([tried[rule]["overall"] for rule in rules]), s=18, label=family)
    left.scatter(*points([tried[chosen]["overall"]]), s=120, facecolors="none", edgecolors="black",
                 label="chosen")
    left.legend(frameon=True)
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

{report(judge(paths, [chosen, TRIVIAL], "--seeds=2", "--heaps=1"), chosen, by_program=False)}"""


def run(_scratch: str) -> Finding:
    tried = judge(CHOOSING, [rule for rules in FAMILIES.values() for rule in rules], *CHOOSING_SEEDS)
    overall = {rule: judged["overall"] for rule, judged in tried.items()}
    enough = [rule for rule, score in overall.items() if change(score, MISSES) <= -FEWER_MISSES_WANTED]
    chosen = min(enough or overall, key=lambda rule: change(overall[rule], TIME if enough else MISSES))
    held_out = judge(HELD_OUT, [chosen, TRIVIAL], *REPORTING_SEEDS)
    return Finding(f"""## A better rule than HotSpot's?

The aim is {FEWER_MISSES_WANTED:.0%} fewer missed pause goals than G1 on JDK 25, at no more time in pauses,
and no program worse by over {WORST_LOSS_ALLOWED:.0%}. `heapcast judge` runs each program of the library in
its own heap and in twice that, with goals of 50% and 80% of its p90 pause.

We tried {len(tried)} rules on every second program of the library, and chose the one that spends the least
time in pauses among those that miss the goal seldom enough. It is `{chosen}`. There it changes missed goals
by {change(overall[chosen], MISSES):+.0%} and the time paused by {change(overall[chosen], TIME):+.1%}. The
table shows it on the other programs, with other seeds and 80% ranges. The last two columns are the trivial
rule, which divides the goal by 1.1.

{report(held_out, chosen, by_program=True)}
![Missed goals against time paused; the aim is shaded](search.svg)
{outside_report(chosen)}""", picture(tried, chosen, held_out[chosen]))
