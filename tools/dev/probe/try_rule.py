#!/usr/bin/env python3
"""Tries a rule that is made of JVM flags on a real JVM, beside what `heapcast judge` says of it.

Each program runs under G1 with a pause goal of 80% of its p90 pause, in turns with and without the rule.
The simulated side is the program's scenario in the library, which was fitted to a log without a goal.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from real_runs import Program, compile_programs, fixed_heap

# The half of the library that had no say in the search for a rule.
PROGRAMS = [
    Program("Broker", "3000", 25, 256),
    Program("Compile", "2", 25, 320),
    Program("Orders", "60000", 25, 240),
    Program("Reload", "6", 25, 224),
    Program("Routes", "700", 25, 128),
    Program("Search", "20", 25, 192),
    Program("Timeouts", "1200", 25, 192),
    Program("Uploads", "4300", 25, 224),
    Program("Windows", "20000000", 25, 256),
]
GOAL_SHARE = 0.8
FIGURES = ["pauses_over_goal", "pause_total_ms"]


class Trial:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch

    def heapcast(self, *words: str) -> Any:
        command = [self.options.heapcast, *words, "--json", "--out", str(self.scratch / "out")]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    def real(self, program: Program, *more: str) -> Any:
        flags = ["-XX:+UseG1GC", *fixed_heap(program.heap_mib), "-XX:+AlwaysPreTouch", *more]
        log = self.scratch / "gc.log"
        if not program.run(self.options.java, flags, self.scratch, log):
            raise SystemExit(f"{program.name} failed with {' '.join(flags)}")
        return self.heapcast("inspect", str(log), "--no-simulation", f"--logged-flags={' '.join(flags)}")

    def row(self, program: Program) -> str:
        goal = max(1, round(GOAL_SHARE * self.real(program)["collection_pause_p90_ms"]))
        rules: tuple[list[str], list[str]] = ([], self.options.rule.split())
        turns = [[self.real(program.stretched(2), f"-XX:MaxGCPauseMillis={goal}", *rule) for rule in rules]
                 for _ in range(self.options.repeats)]
        judged = self.heapcast("judge", f"real-{program.name.lower()}", "--jdk=25", "--heaps=1",
                               f"--goals={GOAL_SHARE}", f"--rule={self.options.rule}")
        cells = [program.name, f"{goal} ms"]
        for key in FIGURES:
            before, after = (statistics.mean(run[key] for run in runs) for runs in zip(*turns))
            simulated = judged["rules"][0]["overall"]["changes"][key]["mean"]
            real = after / max(before, 1) - 1
            cells += [f"{before:.0f} to {after:.0f}", f"{real:+.0%}", f"{simulated:+.0%}"]
        cells.append(" to ".join(str(sum(run["full_gcs"] for run in runs)) for runs in zip(*turns)))
        return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--java", required=True, help="of JDK 25")
    parser.add_argument("--rule", default="-XX:MaxTenuringThreshold=0")
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--heapcast", default="build/heapcast")
    options = parser.parse_args()
    print("| Program | Goal | Missed goals | Real | Simulated | Paused, ms | Real | Simulated | Full GCs |")
    with tempfile.TemporaryDirectory() as scratch:
        compile_programs(Path(scratch))
        for program in PROGRAMS:
            print(Trial(options, Path(scratch)).row(program), flush=True)


if __name__ == "__main__":
    main()
