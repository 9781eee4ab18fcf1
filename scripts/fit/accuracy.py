#!/usr/bin/env python3
"""Measures `driftwink calibrate` and `detect` on pictures with known answers. See docs/accuracy.md."""
import argparse
import json
import subprocess
import tempfile
from dataclasses import dataclass, field
from math import dist
from pathlib import Path

import cv2
import numpy as np

from cases import calibrate, varied
from variations import VARIATIONS

# A counter less visible than this may be reported or not.
VISIBLE = .7
STAND_REACH_MM = 12.7


@dataclass
class Tally:
    """One truth value for each counter, find or picture, and one error for each thing placed."""
    found: list[bool] = field(default_factory=list)
    named: list[bool] = field(default_factory=list)
    real: list[bool] = field(default_factory=list)
    real_if_sure: list[bool] = field(default_factory=list)
    whole: list[bool] = field(default_factory=list)
    errors_mm: list[float] = field(default_factory=list)
    stand_errors_mm: list[float] = field(default_factory=list)
    false_stands: int = 0

    def add_counters(self, known: list[dict], seen: list[dict], key: str, reach: float) -> None:
        faults = 0
        for counter in (each for each in known if each.get("visible", 1) >= VISIBLE):
            nearest = min(seen, key=lambda each: dist(each[key], counter[key]), default=None)
            self.found.append(nearest is not None and dist(nearest[key], counter[key]) <= reach)
            if self.found[-1]:
                self.errors_mm += [dist(nearest["mm"], counter["mm"])] if "mm" in counter else []
                self.named += [nearest["colour"] == counter["colour"]] if counter["colour"] != "other" else []
            faults += not self.found[-1] or counter["colour"] not in ("other", nearest["colour"])
        real = [any(dist(each[key], counter[key]) <= reach for counter in known) for each in seen]
        self.real += real
        self.real_if_sure += [is_real for is_real, each in zip(real, seen) if each["confidence"] > .9]
        self.whole.append(faults == 0 and all(real))

    def add_stands(self, known: list[list[float]], seen: list[dict]) -> None:
        self.stand_errors_mm += [min((dist(at, each["mm"]) for each in seen), default=np.inf) for at in known]
        self.false_stands += sum(all(dist(at, each["mm"]) > STAND_REACH_MM for at in known) for each in seen)

    def __str__(self) -> str:
        words = (f"{len(self.found):4} counters, {np.mean(self.found):.1%} found, {self.real.count(False) / len(self.whole):.2f} false a picture, "
                 f"{np.mean(self.named):.1%} named, {sum(self.whole)} of {len(self.whole)} whole, {np.mean(self.real_if_sure):.1%} real above 0.9")
        placed = [error for error in self.stand_errors_mm if error <= STAND_REACH_MM]
        if placed:
            words += (f", p95 {np.quantile(self.errors_mm, .95):.1f} mm; stands {len(placed) / len(self.stand_errors_mm):.0%} found, "
                      f"median {np.median(placed):.1f} mm, {self.false_stands / len(self.whole):.1f} false a picture")
        return words


def detect(binary: Path, picture: object, table: str) -> dict:
    done = subprocess.run([binary, "detect", str(picture), "--table", table, "--json"], capture_output=True)
    return json.loads(done.stdout) if done.returncode == 0 else {"counters": [], "stands": []}


def rendered(binary: Path, tables: Path, work: Path) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for folder in sorted(tables.glob("stills/*")):
        truth = json.loads((folder / "truth.json").read_text())
        table = lambda name, picture, *flags: calibrate(binary, folder / picture, truth["size_mm"], work / name, "--counter", truth["counter_mm"], *flags)
        by_cards, by_clicks = table("cards", "empty.jpg", "--empty"), table("clicks", "empty.jpg", "--empty", "--points", folder / "clicks.json")
        for name, known in truth["pictures"].items():
            picture, tier = folder / name, truth["tier"]
            runs = {f"{tier}, cards": (picture, by_cards), f"{tier}, clicks": (picture, by_clicks), f"{tier}, no bare mat": (picture, table("own", name))}
            runs |= {f"varied, {how}": (varied(str(picture), how, work), by_cards) for how in VARIATIONS if tier == "ordinary"}
            for row, run in runs.items():
                reading, tally = detect(binary, *run), tallies.setdefault(row, Tally())
                tally.add_counters(known, reading["counters"], "mm", truth["counter_mm"] / 2)
                tally.add_stands(truth["stands_mm"][name], reading["stands"])
    return tallies


def photographs(binary: Path, tables: Path, work: Path) -> Tally:
    tally = Tally()
    for path in sorted(tables.glob("photos/discs/*.json")):
        truth, picture = json.loads(path.read_text()), path.with_suffix(".jpg")
        (work / "points").write_text(json.dumps({"corners": truth["board_px"]}))
        table = calibrate(binary, picture, [round(22 * n) for n in truth["board_in_diameters"]], work / "photo", "--points", work / "points")
        counts = lambda each: (cv2.pointPolygonTest(np.float32(truth["board_px"]), each["px"], False) >= 0
                               and all(dist(each["px"], (x, y)) > radius for x, y, radius in truth.get("ignore", [])))
        known = [{**each, "visible": counts(each)} for each in truth["counters"]]
        tally.add_counters(known, list(filter(counts, detect(binary, picture, table)["counters"])), "px", truth["diameter_px"] / 2)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="a folder with stills/ and photos/discs/, each case with its known answers")
    parser.add_argument("--binary", type=Path, default="target/release/driftwink")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        for row, tally in sorted(rendered(args.binary, args.tables, Path(work)).items()):
            print(f"rendered, {row:22} {tally}")
        if (real := photographs(args.binary, args.tables, Path(work))).found:
            print(f"{'real photographs':32} {real}")


if __name__ == "__main__":
    main()
