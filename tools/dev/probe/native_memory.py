#!/usr/bin/env python3
"""Measures what real JVMs hold beside the heap, and prints it as CSV with sizes in MiB.

  native_memory.py collectors JAVA...   each collector's own structures, in a small and a large heap
  native_memory.py programs JAVA        the rest of the process, for programs with few and with many classes

The heap is pre-touched, so `resident` is the peak resident size less the heap. The other columns are what
-XX:NativeMemoryTracking calls committed at exit.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from real_runs import fixed_heap

COLLECTORS = [
    "-XX:+UseSerialGC",
    "-XX:+UseParallelGC",
    "-XX:+UseG1GC",
    "-XX:+UseShenandoahGC",
    "-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational",
    "-XX:+UseZGC",
]
PROGRAMS = {"Cache": "1000000", "Compile": "1", "Documents": "300000", "Reports": "60", "Transform": "150"}
TRACKING = ["-XX:NativeMemoryTracking=summary", "-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintNMTStatistics"]
CATEGORY = re.compile(r"^-\s+(.+?) \(reserved=\w+, committed=(\d+)(KB)?\)", re.MULTILINE)
MIB = 2**20


def measure(java: str, flags: list[str], heap_mib: int, program: list[str]) -> str | None:
    """None where the JVM does not take the flags."""
    command = [java, *flags, *fixed_heap(heap_mib), "-XX:+AlwaysPreTouch", *TRACKING, *program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        return None
    categories = CATEGORY.findall(output)
    committed = {name: int(size) * (1024 if unit else 1) / MIB for name, size, unit in categories}
    collector = sum(size for name, size in committed.items() if name.startswith("GC"))
    metaspace = committed.get("Class", 0) + committed.get("Metaspace", 0)
    tracking = committed["Native Memory Tracking"]
    resident = usage.ru_maxrss / 1024 - heap_mib - tracking
    return f"{heap_mib},{resident:.1f},{collector:.1f},{metaspace:.1f},{committed['Code']:.1f}"


def measure_collectors(javas: list[str], classes: str) -> None:
    source = Path(__file__).with_name("Footprint.java")
    subprocess.run(["javac", "--release", "8", "-d", classes, source], check=True)
    print("java,flags,system_gc,heap,resident,collector,metaspace,code")
    for java in javas:
        for flags in COLLECTORS:
            for heap_mib, system_gc in [(256, "true"), (1280, "true"), (1280, "false")]:
                program = ["-cp", classes, "Footprint", "48", str(heap_mib * 3 // 2), system_gc]
                if row := measure(java, flags.split(), heap_mib, program):
                    print(f"{java},{flags},{system_gc},{row}", flush=True)


def measure_programs(java: str, classes: str) -> None:
    sources = [Path(__file__).with_name("programs") / f"{name}.java" for name in PROGRAMS]
    subprocess.run(["javac", "-d", classes, *sources], check=True)
    print("program,heap,resident,collector,metaspace,code")
    for name, argument in PROGRAMS.items():
        row = measure(java, COLLECTORS[:1], 512, ["-cp", classes, name, argument])
        print(f"{name},{row}", flush=True)


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in ("collectors", "programs"):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as classes:
        if sys.argv[1] == "collectors":
            measure_collectors(sys.argv[2:], classes)
        else:
            measure_programs(sys.argv[2], classes)


if __name__ == "__main__":
    main()
