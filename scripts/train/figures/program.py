"""Runs the program that is being measured."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def run(binary: Path, calibration: list[object], command: list[object]) -> list[Json]:
    """Calibrates, and gives the lines that `command` prints for that table."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table"
        subprocess.run([binary, "calibrate", *map(str, calibration), "--out", table], check=True, capture_output=True)
        done = subprocess.run([binary, *map(str, command), "--table", table, "--json"], check=True, capture_output=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def size_flags(truth: Json) -> list[object]:
    return ["--size", "{}x{}".format(*truth["size_mm"]), "--counter", truth["counter_mm"]]


def markdown(headings: list[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [" | ".join(str(cell) for cell in row) for row in (headings, *rows)]
    return "\n".join([f"| {lines[0]} |", "|---" * len(headings) + "|", *(f"| {line} |" for line in lines[1:])])
