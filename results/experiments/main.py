"""Writes results/README.md and its pictures, once every experiment has succeeded."""

import sys
import tempfile
from pathlib import Path

import predictors
import scan_states
import search

HEADING = """# Results

Experiments with the collector's [heuristics](../docs/reference/heuristics.md). Every figure is simulated, and
`results/regenerate` writes this page and its pictures again.
"""


def main() -> None:
    files = {"README.md": HEADING}
    with tempfile.TemporaryDirectory() as scratch:
        for name, experiment in (("predictors", predictors.run), ("scan-states", scan_states.run),
                                 ("search", search.run)):
            print(f"Running: {name}", file=sys.stderr)
            finding = experiment(scratch)
            files["README.md"] += "\n" + finding.text
            files[f"{name}.svg"] = finding.picture
    for name, text in files.items():
        Path("results", name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
