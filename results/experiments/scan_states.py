"""The serial "Other" time of a young pause, with eager and with lazy scan states."""

import re
import statistics
from pathlib import Path

from common import Finding, heapcast, svg_of, table, two_panels

SCENARIO = "scenarios/scan-states.yaml"
WORKERS = (8, 32, 64, 128, 256)
YOUNG_REGIONS = (256, 1024, 4096)


def other_ms(scratch: str, mode: str, workers: int, regions: int) -> float:
    heapcast("run", SCENARIO, "--set", f"heuristics.scan_states={mode}", f"-XX:ParallelGCThreads={workers}",
             f"-Xmn{regions}m", "--outputs", "log", "--out", scratch)
    log = Path(scratch, "gc.log").read_text(encoding="utf-8")
    return statistics.median(float(time) for time in re.findall(r" Other: ([0-9.]+)ms", log))


def run(scratch: str) -> Finding:
    other = {(mode, workers, regions): other_ms(scratch, mode, workers, regions)
             for mode in ("eager", "lazy") for workers in WORKERS for regions in YOUNG_REGIONS}
    figure, eager, lazy = two_panels()
    for mode, axes in (("eager", eager), ("lazy", lazy)):
        for regions in YOUNG_REGIONS:
            axes.plot(WORKERS, [other[mode, workers, regions] for workers in WORKERS], marker="o",
                      label=f"{regions:,} young regions")
        axes.set(title=mode.capitalize(), xlabel="GC workers", ylabel='"Other" time, ms', xticks=WORKERS,
                 ylim=(0, 1.05 * max(other.values())))
    eager.legend()

    def cell(workers: int, regions: int) -> str:
        return f"{other['eager', workers, regions]:.1f} / {other['lazy', workers, regions]:.1f}"

    headings = ["Workers", *(f"{regions:,} young regions" for regions in YOUNG_REGIONS)]
    rows = ([workers, *(cell(workers, regions) for regions in YOUNG_REGIONS)] for workers in WORKERS)
    ratio = other["eager", 128, 1024] / other["lazy", 128, 1024]
    return Finding(f"""## Eager and lazy scan states

K-means as in `{SCENARIO}`: the median "Other" time in `gc.log`, in ms, eager / lazy.

{table(headings, rows)}

![Other time by workers and young regions](scan-states.svg)

When eager, it grows with workers times young regions. When lazy, only the flush of the states that were
built is left. With 128 workers and 1,024 regions, eager takes {ratio:.1f} times as long. The shape follows
from the mechanism; the milliseconds rest on guessed costs.
""", svg_of(figure))
