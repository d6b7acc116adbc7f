#!/usr/bin/env python3
"""Tries the advice of `heapcast tune` on real JVMs, and prints a CSV row for each piece of advice.

Each program is logged once. From that log alone, tune is asked for the smallest heap that meets a goal. The
advice then runs on the real JVM for three times as long, and `inspect --check` judges that run's log.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from real_runs import Program, compile_programs, fixed_heap
from tomcat import Tomcat

Json = dict[str, Any]
STRETCH = 3
MEASURED = ["elapsed_s", "full_gcs", "degenerated_gcs", "stalled_cycles", "pause_p99_ms", "pause_share"]
COLUMNS = ["program", "jdk", "collector", "logged_heap_mib", "logged_s", "goal", "verdict", "advice"]


def no_full_gcs(_: Json) -> list[str]:
    return ["full_gcs=0"]


def no_stalls(_: Json) -> list[str]:
    return ["stalled_cycles=0"]


def no_failed_cycles(_: Json) -> list[str]:
    return ["full_gcs=0", "degenerated_gcs=0"]


def shorter_pauses(logged: Json) -> list[str]:
    return ["full_gcs=0", f"pause_p99<{logged['pause_p99_ms'] * 2 / 3:.0f}ms"]


def less_time_paused(logged: Json) -> list[str]:
    return [f"pause_share<{logged['pause_share'] * 100 * 2 / 3:.1f}%"]


@dataclass(frozen=True)
class Question:
    program: Program | Tomcat
    collector: str
    goal: Callable[[Json], list[str]]


QUESTIONS = [
    Question(Tomcat(6, 17, 256), "G1", no_full_gcs),
    Question(Tomcat(6, 21, 256), "G1", shorter_pauses),
    Question(Tomcat(6, 21, 192), "Parallel", less_time_paused),
    Question(Tomcat(6, 17, 192), "Serial", less_time_paused),
    Question(Tomcat(6, 21, 384), "Shenandoah", no_failed_cycles),
    Question(Tomcat(6, 25, 512), "Z", no_stalls),
    Question(Program("Orders", "60000", 17, 240), "G1", shorter_pauses),
    Question(Program("Uploads", "4300", 21, 224), "G1", no_full_gcs),
    Question(Program("Cache", "4000000", 21, 512), "Parallel", less_time_paused),
    Question(Program("Documents", "1200000", 25, 256), "Serial", less_time_paused),
    Question(Program("Timeouts", "1200", 25, 384), "Shenandoah", no_failed_cycles),
    Question(Program("Sessions", "2200", 25, 448), "Z", no_stalls),
]


def ask(heapcast: str, *words: str) -> tuple[Json, bool]:
    """The answer, and whether the command succeeded."""
    answer = subprocess.run([heapcast, *words, "--json"], stdout=subprocess.PIPE, check=False)
    return dict(json.loads(answer.stdout or "{}")), answer.returncode == 0


def try_advice(question: Question, java: str, heapcast: str, folder: Path) -> Json:
    program = question.program
    first, second = (folder / f"{program.name}-{program.jdk}-{question.collector}-{n}.log" for n in (1, 2))
    flags = [f"-XX:+Use{question.collector}GC", *fixed_heap(program.heap_mib)]
    program.run(java, flags, folder, first)
    logged, _ = ask(heapcast, "inspect", str(first))
    goal = question.goal(logged)
    bounds = [f"--require={bound}" for bound in goal]
    advice, _ = ask(heapcast, "tune", str(first), "--logged-flags=" + " ".join(flags), *bounds)
    row = {"program": program.name, "jdk": program.jdk, "collector": question.collector}
    row |= {"logged_heap_mib": program.heap_mib, "logged_s": round(logged["elapsed_s"], 1)}
    row |= {"goal": " ".join(goal), "verdict": advice["verdict"], "advice": " ".join(advice["added"])}
    if advice["verdict"] not in ("change", "keep"):
        return row
    completed = program.stretched(STRETCH).run(java, advice["flags"], folder, second)
    real, met = ask(heapcast, "inspect", str(second), "--check", *bounds)
    return row | {"completed": completed, "met": completed and met} | {key: real.get(key) for key in MEASURED}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for jdk in (17, 21, 25):
        parser.add_argument(f"--java{jdk}", required=True, help=f"the java of a JDK {jdk}")
    parser.add_argument("--heapcast", default="build/heapcast")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the GC logs")
    parser.add_argument("--only", type=int, nargs="+", help="the questions to try, counted from 0")
    arguments = parser.parse_args()
    writer = csv.DictWriter(sys.stdout, [*COLUMNS, "completed", "met", *MEASURED], lineterminator="\n")
    writer.writeheader()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        compile_programs(folder)
        for number in arguments.only or range(len(QUESTIONS)):
            question = QUESTIONS[number]
            java = getattr(arguments, f"java{question.program.jdk}")
            writer.writerow(try_advice(question, java, arguments.heapcast, folder))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
