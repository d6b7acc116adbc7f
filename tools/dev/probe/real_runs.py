"""The programs of programs/, and how a real JVM is started on one with its GC log on."""

import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

# As the probe group of tools/dev/packages.txt installs them.
LIBRARIES = ":".join([
    "/usr/share/java/h2.jar",
    "/usr/share/java/rhino.jar",
    "/usr/share/maven-repo/org/apache/lucene/lucene-core/8.x/lucene-core-8.x.jar",
])


def log_flag(log: Path) -> str:
    return f"-Xlog:gc*,gc+age=trace:file={log}::filecount=0"


@dataclass(frozen=True)
class Program:
    """With the JDK and the heap of its first log, from which its other runs are predicted."""

    name: str
    argument: str
    jdk: int
    heap_mib: int

    def stretched(self, factor: int) -> "Program":
        return replace(self, argument=str(int(self.argument) * factor))

    def run(self, java: str, flags: list[str], classes: Path, log: Path) -> bool:
        """Returns whether it completed."""
        command = [java, *flags, log_flag(log)]
        command += ["-cp", f"{classes}:{LIBRARIES}", self.name, self.argument]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0


def fixed_heap(mib: int) -> list[str]:
    return [f"-Xms{mib}m", f"-Xmx{mib}m"]


def compile_programs(classes: Path) -> None:
    sources = sorted(Path(__file__).with_name("programs").glob("*.java"))
    subprocess.run(["javac", "--release", "17", "-cp", LIBRARIES, "-d", classes, *sources], check=True)
