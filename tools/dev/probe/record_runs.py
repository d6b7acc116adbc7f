#!/usr/bin/env python3
"""Runs programs on real JVMs under many settings, and keeps their GC logs to hold predictions against.

The folder gets runs.csv, with a row for each setting, and logs/PROGRAM/SETTING.REPEAT.log.gz.
"""

import argparse
import csv
import gzip
import tempfile
from dataclasses import dataclass
from pathlib import Path

from real_runs import Program, compile_programs, fixed_heap

PROGRAMS = [
    Program("Archive", "110", 17, 112),
    Program("Broker", "3000", 17, 256),
    Program("Documents", "1200000", 25, 256),
    Program("Ranks", "2", 21, 256),
    Program("Reload", "6", 21, 224),
    Program("Reports", "220", 25, 192),
    Program("Routes", "700", 21, 128),
    Program("Scripts", "300", 17, 256),
    Program("Search", "20", 21, 192),
    Program("Sessions", "2200", 25, 224),
    Program("Timeouts", "1200", 25, 192),
    Program("Transform", "400", 25, 128),
    Program("Versions", "2000000", 17, 192),
    Program("Windows", "20000000", 25, 256),
]


@dataclass(frozen=True)
class Setting:
    name: str
    jdk: int
    flags: list[str]


def settings_of(program: Program) -> list[Setting]:
    def setting(name: str, *flags: str, heap: float = 1, collector: str = "G1", jdk: int = 0) -> Setting:
        size = fixed_heap(round(program.heap_mib * heap / 8) * 8)
        common = [f"-XX:+Use{collector}GC", *size, "-XX:+AlwaysPreTouch"]
        return Setting(name, jdk or program.jdk, [*common, *flags])

    return [
        setting("base"),
        setting("half-heap", heap=0.5),
        setting("smaller-heap", heap=0.7),
        setting("triple-heap", heap=3),
        setting("short-pauses", "-XX:MaxGCPauseMillis=10"),
        setting("small-young", f"-Xmn{program.heap_mib // 8}m"),
        setting("early-tenuring", "-XX:MaxTenuringThreshold=2"),
        setting("large-survivors", "-XX:SurvivorRatio=3"),
        setting("large-regions", "-XX:G1HeapRegionSize=4m"),
        setting("one-worker", "-XX:ParallelGCThreads=1"),
        setting("early-marking", "-XX:-G1UseAdaptiveIHOP", "-XX:InitiatingHeapOccupancyPercent=25"),
        setting("other-jdk", jdk=25 if program.jdk == 17 else 17),
        Setting("growing", program.jdk, ["-XX:+UseG1GC", "-Xms16m", f"-Xmx{program.heap_mib * 3}m"]),
        setting("shenandoah", collector="Shenandoah", heap=2),
        setting("shenandoah-tight", collector="Shenandoah"),
    ]


def record(program: Program, setting: Setting, java: str, classes: Path, kept: Path) -> str:
    log = classes / "gc.log"
    completed = program.run(java, setting.flags, classes, log)
    kept.parent.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(gzip.compress(log.read_bytes()))
    return "ok" if completed else "oom"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for jdk in (17, 21, 25):
        parser.add_argument(f"--java{jdk}", required=True, help=f"the java of a JDK {jdk}")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=[program.name for program in PROGRAMS])
    arguments = parser.parse_args()
    chosen = [program for program in PROGRAMS if program.name in (arguments.only or [program.name])]
    arguments.folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, (arguments.folder / "runs.csv").open("w") as table:
        compile_programs(Path(scratch))
        writer = csv.writer(table, lineterminator="\n")
        writer.writerow(["workload", "case", "jdk", "flags", "settings", "outcomes"])
        for program in chosen:
            logs = arguments.folder / "logs" / program.name.lower()
            for setting in settings_of(program):
                java = getattr(arguments, f"java{setting.jdk}")
                kept = [logs / f"{setting.name}.{repeat + 1}.log.gz" for repeat in range(arguments.repeats)]
                outcomes = [record(program, setting, java, Path(scratch), log) for log in kept]
                flags = " ".join(setting.flags)
                writer.writerow([logs.name, setting.name, setting.jdk, flags, "", " ".join(outcomes)])
                table.flush()


if __name__ == "__main__":
    main()
