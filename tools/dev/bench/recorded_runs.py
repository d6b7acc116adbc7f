"""A folder of real runs, as tools/dev/probe/record_runs.py writes it.

It holds runs.csv, with the columns workload, case, jdk, flags, settings and outcomes, and the logs as
logs/WORKLOAD/CASE.N.log.gz. A workload is fitted to base.1, and predicted for its other cases.
"""

import csv
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HEAPCAST = Path(os.environ.get("BUILD_DIR", Path(__file__).resolve().parents[3] / "build")) / "heapcast"
METRICS = {
    "g1": ["collections", "pause_total_ms", "collection_pause_p90_ms", "heap_after_gc_bytes", "elapsed_s"],
    "shenandoah": ["collections", "cycle_time_ms", "heap_after_gc_bytes", "elapsed_s"],
}


def heapcast(*words: str | Path) -> Any:
    return json.loads(subprocess.run([HEAPCAST, *words, "--json"], check=True, capture_output=True).stdout)


@dataclass(frozen=True)
class Case:
    workload: str
    name: str
    jdk: str
    flags: str
    settings: list[str]
    """Scenario keys, as PATH=VALUE, in which the program differs from the base's."""
    outcomes: list[str]
    logs: list[Path]

    @property
    def collector(self) -> str:
        return "shenandoah" if "Shenandoah" in self.flags else "g1"

    @property
    def jvm(self) -> list[str]:
        return ["--jdk", self.jdk, "--jvm-flags=" + self.flags]

    def varies(self, base: "Case") -> bool:
        return (self.workload, self.settings) == (base.workload, base.settings) and self is not base


def read_cases(folder: Path) -> list[Case]:
    """Without those of generational Shenandoah, which is not modelled."""
    with open(folder / "runs.csv", encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table) if "generational" not in row["flags"]]
    return [
        Case(row["workload"], row["case"], row["jdk"], row["flags"], row["settings"].split(),
             row["outcomes"].split(), sorted(folder.glob(f"logs/{row['workload']}/{row['case']}.?.log.gz")))
        for row in rows
    ]
