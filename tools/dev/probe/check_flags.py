#!/usr/bin/env python3
"""Compares `heapcast flags` with what real JVMs print for -XX:+PrintFlagsFinal.

For each case both must start or both refuse, and every modelled flag must have the same value.
"""

import argparse
import itertools
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Flags = dict[str, bool | int | float | str]

G1 = "-XX:+UseG1GC"
SHENANDOAH = "-XX:+UseShenandoahGC"
PARALLEL = "-XX:+UseParallelGC"
SERIAL = "-XX:+UseSerialGC"
ZGC = "-XX:+UseZGC"
UNLOCK = ["-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"]
INT64_MAX = 2**63 - 1
CASES = Path(__file__).with_name("flag_cases.txt")
MEMORY_SIZES = ["96m", "250m", "512m", "1g", "3g", "8g", "9000m", "33g", "120g", "126g", "512g"]
CPU_COUNTS = [1, 2, 3, 6, 8, 9, 14, 48, 128]


@dataclass(frozen=True)
class Jdk:
    java: str
    release: int
    memory: int
    cpus: int


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    clean = {name: value for name, value in os.environ.items() if "JAVA_" not in name}
    return subprocess.run(command, capture_output=True, text=True, env=clean, timeout=120, check=False)


def parse_value(kind: str, text: str) -> bool | int | float | str:
    if kind == "bool":
        return text == "true"
    if kind == "double":
        return float(text)
    return text if kind.startswith("ccstr") else min(int(text), INT64_MAX)


def real_flags(java: str, words: list[str]) -> Flags | None:
    """None if the JVM does not start."""
    # The unlock flags come last, where they show every flag but excuse none.
    quick = ["-Xint", "-XX:-UsePerfData", "-Xlog:gc+init", "-XX:+SuppressFatalErrorMessage"]
    listing = ["-XX:-CreateCoredumpOnCrash", "-XX:+PrintFlagsFinal", "-version"]
    result = run([java, *words, *UNLOCK, *quick, *listing])
    if result.returncode != 0:
        return None
    rows = re.findall(r"^ *(\w+) (\w+) +:?= (\S*) +\{", result.stdout, re.MULTILINE)
    flags = {name: parse_value(kind, text) for kind, name, text in rows}
    region = re.search(r"Heap Region Size: (\d+)([KM])", result.stdout)
    if flags["UseShenandoahGC"] and region:  # Shenandoah logs its choice, and leaves the flag at 0
        flags["ShenandoahRegionSize"] = int(region[1]) << (10 if region[2] == "K" else 20)
    return flags


def simulated_flags(heapcast: str, jdk: Jdk, words: list[str]) -> Flags | None:
    """None if heapcast refuses the words. Leaves out the flags of other collectors."""
    machine = [f"--jdk={jdk.release}", f"--cpus={jdk.cpus}", f"--memory={jdk.memory}b"]
    result = run([heapcast, "flags", "--json", "--all", *machine, "--jvm-flags=" + " ".join(words)])
    if result.returncode == 2:
        return None
    result.check_returncode()
    answer = json.loads(result.stdout)
    return {name: value for name, value in answer["flags"].items() if answer["table"][name]["read"]}


def describe_jdk(path: str) -> Jdk:
    java = str(Path(path, "bin", "java")) if Path(path).is_dir() else path
    log = run([java, G1, "-Xlog:gc+init", "-version"])
    release = re.search(r'version "(\d+)', log.stderr)
    cpus = re.search(r"(\d+) available", log.stdout)
    flags = real_flags(java, [G1, "-XX:MaxRAMPercentage=25"])  # which makes MaxRAM the machine's memory
    if not (release and cpus and flags):
        sys.exit(f"{path} is not a JDK that runs G1")
    return Jdk(java, int(release[1]), int(flags["MaxRAM"]), int(cpus[1]))


def cases(full_grid: bool) -> Iterator[list[str]]:
    diagonal = zip(MEMORY_SIZES, itertools.cycle(CPU_COUNTS))
    grid = list(itertools.product(MEMORY_SIZES, CPU_COUNTS) if full_grid else diagonal)
    for collector, (memory, cpus) in itertools.product([G1, SHENANDOAH, PARALLEL, SERIAL, ZGC], grid):
        yield [collector, f"-XX:MaxRAM={memory}", f"-XX:ActiveProcessorCount={cpus}"]
    for line in CASES.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            short = {"G1": [G1], "Shenandoah": [SHENANDOAH], "Parallel": [PARALLEL], "Serial": [SERIAL],
                     "ZGC": [ZGC], "unlock": UNLOCK}
            yield [flag for word in line.split() for flag in short.get(word, [word])]


def differences(real: Flags | None, simulated: Flags | None) -> list[str]:
    if real is None or simulated is None:
        starter = "heapcast" if real is None else "the JVM"
        return [] if real is simulated else [f"only {starter} starts"]
    found = []
    for name, ours in simulated.items():
        theirs = real.get(name)
        near = isinstance(ours, float) and isinstance(theirs, float) and abs(ours - theirs) <= 1e-6
        if ours != theirs and not near:
            found.append(f"{name}: JVM {theirs}, heapcast {ours}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jdks", nargs="+", metavar="JDK", help="a JDK's folder, or its java program")
    parser.add_argument("--heapcast", default="build/heapcast", help="default: %(default)s")
    parser.add_argument("--quick", action="store_true", help="one CPU count for each memory size, not all")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the cases that hold this text")
    arguments = parser.parse_args()

    chosen = [words for words in cases(not arguments.quick) if arguments.only in " ".join(words)]
    if not chosen:
        parser.error("no case holds that text")
    failures = 0
    for jdk in map(describe_jdk, arguments.jdks):
        agreed = 0
        for words in chosen:
            found = differences(real_flags(jdk.java, words), simulated_flags(arguments.heapcast, jdk, words))
            if found:
                print(f"JDK {jdk.release} {' '.join(words)}\n  " + "\n  ".join(found), flush=True)
            else:
                agreed += 1
        print(f"JDK {jdk.release}: {agreed} of {len(chosen)} cases agree", flush=True)
        failures += len(chosen) - agreed
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
