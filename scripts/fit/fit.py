#!/usr/bin/env python3
"""Fits the detector's three judges, and checks them on mats that were left out. See docs/accuracy.md."""
import argparse
import json
import subprocess
from pathlib import Path

import numpy as np

import cases
import labels
import network

# For each clue: the units of one start, and how strongly large weights are held back.
SHAPES = {"Rim": (20, 1e-4), "Code": (4, 5e-4), "Stand": (6, 4e-4)}
FITS = Path(__file__).resolve().parents[2] / "assets/fits"


def measure(measurer: Path, todo: list[cases.Case]) -> list[dict]:
    jobs = "".join(json.dumps({key: getattr(case, key) for key in ("table", "picture", "reference", "bare")}) + "\n" for case in todo)
    return [json.loads(line) for line in subprocess.run([measurer], input=jobs, text=True, stdout=subprocess.PIPE, check=True).stdout.splitlines()]


def examples(clue: str, todo: list[cases.Case], readings: list[dict]) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    rows = [(candidate["measures"], labels.LABELLERS[clue](case, candidate), case.group) for case, reading in zip(todo, readings)
            for candidate in reading["candidates"] if candidate["clue"] == clue and candidate["measures"]]
    measures, real, groups = zip(*(row for row in rows if row[1] is not None))
    return list(measures[0]), np.array([list(each.values()) for each in measures]), np.array(real), np.array(groups)


def check(clue: str, mats: list[str], names: list[str], values: np.ndarray, real: np.ndarray, groups: np.ndarray) -> None:
    sure = np.zeros(len(real))
    for mat in mats:
        out = groups == mat
        sure[out] = network.confidence(network.fit(names, values[~out], real[~out], weights(groups[~out]), *SHAPES[clue], starts=1), values[out])
        print(f"  without {mat:18} {(sure[out & real] < .5).sum():4} of {(out & real).sum():5} missed, {(sure[out & ~real] >= .5).sum():4} of {(out & ~real).sum():5} false taken")
    judged = np.isin(groups, mats)
    print(f"  left out: {(sure[judged & real] >= .5).mean():.2%} of real ones taken; {real[sure >= .5].mean():.2%} real above 0.5, {real[sure > .9].mean():.2%} above 0.9")


def weights(groups: np.ndarray) -> np.ndarray:
    """The drawn boards are many and crude, so each counts for less."""
    return np.where(groups == "drawn", .5, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="a folder with stills/ and games/, each case with its truth.json")
    parser.add_argument("work", type=Path, help="a scratch folder for the varied pictures")
    parser.add_argument("--binary", type=Path, default="target/release/driftwink")
    parser.add_argument("--measurer", type=Path, default="target/release/examples/measure")
    parser.add_argument("--check", action="store_true", help="leave each mat out in turn, with one start for speed, and write nothing")
    parser.add_argument("--only", nargs="+", default=list(SHAPES), choices=list(SHAPES))
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    todo = cases.load(args.binary, args.tables, args.work, boards_count=400)
    readings = measure(args.measurer, todo)
    for clue in args.only:
        names, values, real, groups = examples(clue, todo, readings)
        print(f"{clue}: {real.sum()} real and {(~real).sum()} false candidates")
        if args.check:
            check(clue, [folder.name for folder in sorted(args.tables.glob("stills/*"))], names, values, real, groups)
            continue
        judge = network.fit(names, values, real, weights(groups), *SHAPES[clue])
        (FITS / f"{clue.lower()}.json").write_text(json.dumps(judge).replace('{"name"', '\n{"name"') + "\n")


if __name__ == "__main__":
    main()
