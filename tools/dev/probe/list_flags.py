#!/usr/bin/env python3
"""Writes models/jvm/known_flags.inc: which -XX names real JVMs take, and which their ergonomics sets."""

import argparse
import re
import subprocess
import textwrap
from collections import defaultdict
from pathlib import Path

TARGET = Path(__file__).parents[3] / "models/jvm/known_flags.inc"
UNLOCK = ["-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"]
LENIENT = "-XX:+IgnoreUnrecognizedVMOptions"
ROW = re.compile(r"^ *(\w+) +(\w+) +(:?)= .*?\{(.*)", re.MULTILINE)
# Older names and aliases, which some JVMs take although none lists them.
UNLISTED = ["PermSize=1m", "MaxPermSize=1m", "+UseSplitVerifier", "+UseStringCache", "+UseCompressedStrings",
            "+UseSpinning", "+CMSPermGenSweepingEnabled", "+UseVMInterruptibleIO", "+HandlePromotionFailure",
            "DefaultMaxRAMFraction=4", "+CreateMinidumpOnCrash", "ParallelCMSThreads=1", "+TraceClassLoading",
            "+TraceClassUnloading", "+UseAppCDS", "+UseSharedSpaces", "+RequireSharedSpaces"]


def start(home: Path, words: list[str]) -> subprocess.CompletedProcess[str]:
    command = [str(home / "bin/java"), *words, "-version"]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)


def rows(home: Path, words: list[str]) -> list[tuple[str, str, str, str]]:
    return ROW.findall(start(home, [*UNLOCK, *words, "-XX:+PrintFlagsFinal"]).stdout)


def ergonomic_names(home: Path, selectors: list[str]) -> set[str]:
    """Those that end up set although they were not given, on a small and on a large machine."""
    names = set()
    for selector in selectors:
        for machine in (["-XX:MaxRAM=1g"], ["-XX:ActiveProcessorCount=32", "-XX:MaxRAMPercentage=50"]):
            words = [f"-XX:+{selector}", *machine]
            given = " ".join([*UNLOCK, *words, "PrintFlagsFinal"])
            for _, name, changed, rest in rows(home, words):
                if (changed or "ergonomic" in rest) and not re.search(rf"\b{name}\b", given):
                    names.add(name)
    return names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homes", nargs=5, type=Path, help="JDK 8, 11, 17, 21 and 25")
    homes: list[Path] = parser.parse_args().homes
    types = {re.sub(r"^\+|=.*", "", word): "b" if word[0] == "+" else "n" for word in UNLISTED}
    kinds: list[dict[str, str]] = [{} for _ in homes]
    chosen = {"UseFastUnorderedTimeStamps", "UseLargePagesIndividualAllocation"}  # on other machines
    for home, kind in zip(homes, kinds):
        for type_name, name, _, rest in rows(home, []):
            types[name] = "b" if type_name == "bool" else "t" if type_name[:2] in ("cc", "do") else "n"
            kind[name] = "e" if "experimental" in rest else "d" if "diagnostic" in rest else "p"
        selectors = [name for name in kind if re.fullmatch(r"Use(G1|Z|[PS]\w+[lh]|Conc\w+)GC", name)]
        chosen |= ergonomic_names(home, selectors)
    for home, kind in zip(homes, kinds):
        absent = [f"-XX:+{name}" for name in types if name not in kind]
        for name in re.findall(r"gnoring option \+?(\w+)", start(home, [LENIENT, *absent]).stdout):
            kind[name] = "o"
        for word in UNLISTED:
            name = re.sub(r"^\+|=.*", "", word)
            if name not in kind and start(home, [f"-XX:{word}"]).returncode == 0:
                kind[name] = "o"
    groups = defaultdict(list)
    for name in sorted(types):
        releases = "".join(kind.get(name, "-") for kind in kinds)
        groups[releases, types[name], name in chosen].append(name)
    lines = ["// Written by tools/dev/probe/list_flags.py from what real JVMs answer."]
    for (releases, type_letter, ergonomic), names in sorted(groups.items()):
        lines.append(f"{{\"{releases}\", '{type_letter}', {str(ergonomic).lower()},")
        lines += [f' "{line} "' for line in textwrap.wrap(" ".join(names), 104)]
        lines[-1] += "},"
    TARGET.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
