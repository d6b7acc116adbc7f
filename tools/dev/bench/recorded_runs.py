"""A folder of real runs, as tools/dev/probe/record_runs.py writes it.

It holds runs.csv, with the columns workload, case, jdk, flags, settings and outcomes, and the logs as
logs/WORKLOAD/CASE.N.log.gz. A workload is fitted to the first log of one case, and predicted for the others.
"""

import csv
import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HEAPCAST = Path(os.environ.get("BUILD_DIR", Path(__file__).resolve().parents[3] / "build")) / "heapcast"
OF_PAUSES = ["collections", "pause_total_ms", "collection_pause_p90_ms", "heap_after_gc_bytes", "elapsed_s"]
OF_CYCLES = ["collections", "cycle_time_ms", "heap_after_gc_bytes", "elapsed_s"]
METRICS = {
    "g1": OF_PAUSES,
    "parallel": OF_PAUSES,
    "serial": OF_PAUSES,
    "shenandoah": OF_CYCLES,
    "zgc": OF_CYCLES,
    "generational": OF_CYCLES,
}
# The first of these words in the flags names the collector.
CHOSEN_BY = {"generational": "generational", "Shenandoah": "shenandoah", "UseZGC": "zgc",
             "UseParallelGC": "parallel", "UseSerialGC": "serial", "UseConcMarkSweepGC": "cms", "": "g1"}
OLDEST_JDK = 17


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
        return next(name for word, name in CHOSEN_BY.items() if word in self.flags)

    @property
    def jvm(self) -> list[str]:
        return ["--jdk", self.jdk, "--jvm-flags=" + self.flags]

    def varies(self, base: "Case") -> bool:
        return (self.workload, self.settings) == (base.workload, base.settings) and self is not base


def read_cases(folder: Path) -> list[Case]:
    """Those of the collectors and JDKs that are modelled."""
    with open(folder / "runs.csv", encoding="utf-8") as table:
        cases = [
            Case(row["workload"], row["case"], row["jdk"], row["flags"], row["settings"].split(),
                 row["outcomes"].split(),
                 sorted(folder.glob(f"logs/{row['workload']}/{row['case']}.?.log.gz")))
            for row in csv.DictReader(table)
        ]
    return [case for case in cases if case.collector in METRICS and int(case.jdk) >= OLDEST_JDK]


def what_ifs(cases: list[Case], source: str) -> Iterator[tuple[Case, list[Case]]]:
    """Each workload's case of this name, with the cases that are predicted from it."""
    for base in cases:
        if base.name == source:
            yield base, [case for case in cases if case.varies(base)]
