"""What the experiments share: running heapcast, tables and pictures."""

import io
import json
import os
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.figure import Figure

matplotlib.rcParams.update({
    "svg.fonttype": "none",
    "svg.hashsalt": "heapcast",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
})


@dataclass
class Finding:
    """A section of the README, and the SVG text of its picture."""

    text: str
    picture: str


def heapcast(*words: str) -> Any:
    """Runs a command and returns its JSON."""
    done = subprocess.run([os.environ["HEAPCAST"], *words, "--json"], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"heapcast {' '.join(words)}\n{done.stderr}")
    return json.loads(done.stdout)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] + ["--:"] * (len(headings) - 1), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def two_panels() -> tuple[Any, Any, Any]:
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    left, right = figure.subplots(1, 2)
    return figure, left, right


def svg_of(figure: Any) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
