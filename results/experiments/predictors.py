"""Survivor predictors on a workload whose survival changes."""

from typing import Any

from common import Finding, heapcast, svg_of, table, two_panels

SCENARIO = "scenarios/phase-change.yaml"
DRAWN = ("hotspot", "fitted_curve", "last_value", "oracle")
PAUSES_BEFORE_CHANGE = 4
PAUSES_AFTER_CHANGE = 16


def picture(found: Any) -> str:
    figure, by_age, over_time = two_panels()
    change = found["times_s"].index(found["phase_changes_s"][0])
    pauses = range(change - PAUSES_BEFORE_CHANGE, change + PAUSES_AFTER_CHANGE)

    def draw(name: str, curves: Any, **style: Any) -> None:
        by_age.plot(curves["rate_by_age"][:300], label=name, **style)
        over_time.plot([i - change for i in pauses],
                       [curves["over_time_bytes"][i] / 2**20 for i in pauses], **style)

    draw("simulated", found["simulated"], color="0.8", linewidth=5)
    for predictor in found["predictors"]:
        if predictor["name"] in DRAWN:
            draw(predictor["name"], predictor["predicted"], linewidth=1.2)
    by_age.set(title="By age, over the whole run", xlabel="region age", ylabel="mean share that survives",
               yscale="log")
    by_age.yaxis.set_major_formatter("{x:g}")
    by_age.legend()
    over_time.set(title="At the first change of phase", xlabel="pauses since the change",
                  ylabel="MiB that survive eden", ylim=(0, None), xticks=range(-4, PAUSES_AFTER_CHANGE, 4))
    return svg_of(figure)


def row(predictor: Any) -> list[str]:
    shadow, control = predictor["shadowing"], predictor["in_control"]
    return [f"`{predictor['name']}`", f"{shadow['bias_share']:+.1%}",
            f"{shadow['mean_absolute_error_share']:.1%}", f"{shadow['under_predicted_pauses_share']:.0%}",
            f"{shadow['recovery_pauses']:.1f}", f"{control['pauses_over_goal']:.1f}",
            f"{control['pause_total_ms'] / 1000:.2f} s"]


def run(scratch: str) -> Finding:
    found = heapcast("survival", SCENARIO, "--out", scratch)
    named = {predictor["name"]: predictor for predictor in found["predictors"]}
    misses = {name: predictor["in_control"]["pauses_over_goal"] for name, predictor in named.items()}
    headings = ["Predictor", "Bias", "Mean error", "Too low in", "Pauses to recover", "Over the goal",
                "GC time"]
    return Finding(f"""## Survivor predictors

`heapcast survival {SCENARIO}`: {found["seeds"]} seeds, and a goal of {found["pause_goal_ms"]:g} ms.
The last two columns are with the predictor in control, and the others while it shadows.

{table(headings, map(row, found["predictors"]))}

![Predicted and simulated survival, by age and at a change of phase](predictors.svg)

High ages occur only while little survives and eden is large, hence the step on the left.
With survival in eden known beforehand, the oracle misses the goal {misses["oracle"]:.0f} times a run, and
HotSpot {misses["hotspot"]:.0f} times. A better forecast of eden can win only the difference. The other
misses come from the scatter of the pauses' costs, and from the survivor regions.
""", picture(found))
