#!/usr/bin/env python3
"""Tries the advice of `heapcast tune` on real JVMs, and prints predicted beside measured figures as CSV.

Each program is logged once. From that log alone, tune is asked for a pause goal (p99 under two thirds of the
logged one, without Full GCs, at the least GC CPU) and for the smallest heap without Full GCs. Where the log
has marking cycles, and so shows the live set, real runs then bisect for the smallest heap that works.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from real_runs import Program, compile_programs, fixed_heap

Json = dict[str, Any]
MIB = 1 << 20
BISECTIONS = 4
PROGRAMS = [
    Program("Cache", "4000000", 21, 512),
    Program("Compile", "2", 21, 320),
    Program("Orders", "60000", 17, 240),
    Program("Uploads", "4300", 21, 224),
]


@dataclass(frozen=True)
class Trial:
    program: Program
    java: str
    heapcast: str
    folder: Path

    def ask(self, *words: str) -> Json:
        answer = subprocess.run([self.heapcast, *words, "--json"], stdout=subprocess.PIPE, check=True)
        return dict(json.loads(answer.stdout))

    def run(self, flags: list[str], name: str) -> Json:
        """The figures of a real run, and whether it `works`: it completes without a Full GC."""
        log = self.folder / f"{self.program.name}-{name}.log"
        completed = self.program.run(self.java, flags, self.folder, log)
        figures = self.ask("inspect", str(log))
        return figures | {"log": str(log), "works": completed and figures["full_gcs"] == 0}

    def smallest_heap(self, flags: list[str], advised_mib: int, advice_works: bool) -> int | None:
        low, high = (advised_mib // 2, advised_mib) if advice_works else (advised_mib, advised_mib * 2)
        smallest = advised_mib if advice_works else None
        for _ in range(BISECTIONS):
            middle = (low + high) // 4 * 2
            if self.run(flags + fixed_heap(middle), f"{middle}m")["works"]:
                high = smallest = middle
            else:
                low = middle
        return smallest

    def try_advice(self, logged: Json, flags: list[str], pause_bound: int | None) -> Json:
        goal = ["--require=full_gcs=0", "--minimize=gc_cpu" if pause_bound else "--minimize=heap"]
        goal += [f"--require=pause_p99<{pause_bound}ms"] if pause_bound else []
        start = time.monotonic()
        advice = self.ask("tune", logged["log"], "--logged-flags=" + " ".join(flags), *goal)
        seconds = time.monotonic() - start
        real = self.run(advice["flags"], "pause" if pause_bound else "heap")
        heap_mib = real["max_heap_bytes"] // MIB
        shows_live_set = not pause_bound and logged["cycles"] > 0
        p99 = advice["advised"]["pause_p99_ms"] or {}
        return {
            "program": self.program.name,
            "jdk": self.program.jdk,
            "goal": f"pause_p99<{pause_bound}ms" if pause_bound else "smallest heap",
            "verdict": advice["verdict"],
            "advice": " ".join(advice["added"]),
            "tune_s": round(seconds, 1),
            **{f"predicted_p99_{part}_ms": round(p99.get(part, 0), 1) for part in ("low", "median", "high")},
            "measured_p99_ms": round(real["pause_p99_ms"], 1),
            "predicted_collections": (advice["advised"]["collections"] or {}).get("median"),
            "measured_collections": real["collections"],
            "measured_full_gcs": real["full_gcs"],
            "met": real["works"] and (not pause_bound or real["pause_p99_ms"] < pause_bound),
            "heap_mib": heap_mib,
            "smallest_real_heap_mib": (
                self.smallest_heap(advice["flags"], heap_mib, real["works"]) if shows_live_set else None
            ),
        }

    def rows(self) -> list[Json]:
        flags = ["-XX:+UseG1GC", "-XX:+AlwaysPreTouch", *fixed_heap(self.program.heap_mib)]
        logged = self.run(flags, "logged")
        pause_bound = round(logged["pause_p99_ms"] * 2 / 3)
        return [self.try_advice(logged, flags, pause_bound), self.try_advice(logged, flags, None)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--java17", required=True, help="the java of a JDK 17")
    parser.add_argument("--java21", required=True, help="the java of a JDK 21")
    parser.add_argument("--heapcast", default="build/heapcast")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the GC logs")
    parser.add_argument("--only", choices=[program.name for program in PROGRAMS], help="one program")
    arguments = parser.parse_args()
    chosen = [program for program in PROGRAMS if arguments.only in (None, program.name)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        compile_programs(folder)
        javas = {17: arguments.java17, 21: arguments.java21}
        rows = [row for p in chosen for row in Trial(p, javas[p.jdk], arguments.heapcast, folder).rows()]
    writer = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)


if __name__ == "__main__":
    main()
