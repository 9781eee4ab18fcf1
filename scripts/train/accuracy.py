#!/usr/bin/env python3
"""Measures `driftwink calibrate` and `detect` on pictures with known answers. See docs/accuracy.md."""

import argparse
import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from math import dist
from pathlib import Path
from typing import Any

Thing = dict[str, Any]

#: Something less visible than this may be reported or not.
VISIBLE = 0.7
#: A ship is found if a stand is reported on its base or this near, and placed if that is within the second.
FOUND_MM, PLACED_MM = 16, 6
#: 19 in 20 points of a round Gaussian lie within this many standard deviations.
NINETEEN_IN_TWENTY = 2.45
#: More hidden ground than this, with no arm in view, is an arm imagined.
CALM_PERCENT = 3
SHARES = {
    "counters found": "counters",
    "colours right": "colours",
    "ships found": "ships",
    "ships placed": "ships",
    "ships within their stated error": "ships found",
    "terrain found": "terrain",
    "arms noticed": "arms",
    "arms imagined": "calm pictures",
}


def detect(binary: Path, calibration: list[object], pictures: list[Path]) -> list[Thing]:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table"
        subprocess.run([binary, "calibrate", *map(str, calibration), "--out", table], check=True, capture_output=True)
        done = subprocess.run(
            [binary, "detect", *pictures, "--table", table, "--json"], check=True, capture_output=True
        )
    return [json.loads(line) for line in done.stdout.splitlines()]


def paired(
    known: list[Thing], seen: list[Thing], key: str, reach: float
) -> tuple[list[tuple[Thing, Thing | None]], list[Thing]]:
    """Each visible thing with its find, nearest pairs first, and the finds that are left over."""
    pairs: dict[int, int] = {}
    for apart, i, j in sorted((dist(a[key], b[key]), i, j) for i, a in enumerate(known) for j, b in enumerate(seen)):
        if apart <= max(reach, known[i].get("base_mm", 0) / 2) and i not in pairs and j not in pairs.values():
            pairs[i] = j
    visible = [i for i, thing in enumerate(known) if thing.get("visible", 1) >= VISIBLE]
    spare = [find for j, find in enumerate(seen) if j not in pairs.values()]
    return [(known[i], seen[pairs[i]] if i in pairs else None) for i in visible], spare


def add_counters(tally: Counter[str], pairs: list[tuple[Thing, Thing | None]], spare: list[Thing]) -> None:
    tally.update({"pictures": 1, "counters": len(pairs), "false counters": len(spare)})
    for known, find in pairs:
        tally["counters found"] += find is not None
        if find and known["colour"] != "other" and not known.get("glint"):
            tally.update({"colours": 1, "colours right": find["colour"] == known["colour"]})


def add_models(tally: Counter[str], stands: list[Thing], terrain: list[Thing] | None, reading: Thing) -> None:
    pairs, spare = paired(stands, reading["stands"], "mm", FOUND_MM)
    tally.update({"ships": len(pairs), "false ships": len(spare)})
    for known, find in pairs:
        if find:
            apart = dist(known["mm"], find["mm"])
            tally.update({"ships found": 1, "ships placed": apart <= PLACED_MM})
            tally["ships within their stated error"] += apart <= NINETEEN_IN_TWENTY * find["sigma_mm"]
    if terrain is not None:
        pairs, spare = paired(terrain, reading["terrain"], "mm", FOUND_MM)
        right = sum(find is not None and find["kind"] == known["kind"] for known, find in pairs)
        tally.update({"terrain": len(pairs), "terrain found": right, "false terrain": len(spare)})


def rendered(binary: Path, folder: Path, tallies: dict[str, Counter[str]]) -> None:
    truth = json.loads((folder / "truth.json").read_text())
    flags = ["--size", "{}x{}".format(*truth["size_mm"]), "--counter", truth["counter_mm"]]
    for name, counters in truth["pictures"].items():
        set_ups: dict[str, list[object]] = {"bare mat": [folder / "empty.jpg", "--empty"]}
        if name not in ["bumped.jpg", *truth.get("too_few_cards", [])]:
            set_ups["no bare mat"] = [folder / name]
        stands = truth["stands"][name] if "stands" in truth else [{"mm": at} for at in truth["stands_mm"][name]]
        for set_up, words in set_ups.items():
            (reading,), tally = (
                detect(binary, words + flags, [folder / name]),
                tallies[f"rendered, {truth['tier']}, {set_up}"],
            )
            add_counters(tally, *paired(counters, reading["counters"], "mm", truth["counter_mm"] / 2))
            add_models(tally, stands, truth.get("terrain", {}).get(name), reading)


def is_inside(point: list[float], corners: list[list[float]]) -> bool:
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    return all((b[0] - a[0]) * (point[1] - a[1]) >= (b[1] - a[1]) * (point[0] - a[0]) for a, b in sides)


def real(binary: Path, path: Path, tally: Counter[str]) -> None:
    """A photograph or a fixed camera's frames, calibrated by four clicks at a scale that makes its pieces 22 mm."""
    truth = json.loads(path.read_text())
    frames, board = truth.get("frames", {path.with_suffix(".jpg").name: truth}), truth["board_px"]
    reference = [path.parent / truth["empty"], "--empty"] if truth.get("empty") else [path.parent / next(iter(frames))]
    with tempfile.NamedTemporaryFile("w") as points:
        print(json.dumps({"corners": board}), file=points, flush=True)
        flags = [
            "--size",
            "{:.0f}x{:.0f}".format(*(22 * n for n in truth["board_in_diameters"])),
            "--points",
            points.name,
        ]
        readings = detect(binary, [*reference, *flags], [path.parent / name for name in frames])
    for frame, reading in zip(frames.values(), readings, strict=True):
        known = [
            {**each, "visible": each.get("visible", 1) * is_inside(each["px"], board)} for each in frame["counters"]
        ]
        pairs, spare = paired(known, reading["counters"], "px", truth["diameter_px"] / 2)
        spare = [find for find in spare if all(dist(find["px"], (x, y)) > r for x, y, r in frame.get("ignore", []))]
        add_counters(tally, pairs, [find for find in spare if is_inside(find["px"], board)])
        tally.update({"false ships": len(reading["stands"]), "false terrain": len(reading["terrain"])})
        if frame.get("hand"):
            tally.update(
                {"arms": 1, "arms noticed": reading["hidden_percent"] >= frame.get("least_hidden_percent", 0.1)}
            )
        elif "hand" in frame:
            tally.update({"calm pictures": 1, "arms imagined": reading["hidden_percent"] > CALM_PERCENT})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="a folder with any of stills/, photos/discs/ and footage/")
    parser.add_argument("--binary", type=lambda path: Path(path).resolve(), default="target/release/driftwink")
    args = parser.parse_args()
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(args.tables.glob("stills/*/truth.json")):
        rendered(args.binary, path.parent, tallies)
    for group, pattern in (("photographs", "photos/discs/*.json"), ("footage", "footage/*/truth.json")):
        for path in sorted(args.tables.glob(pattern)):
            real(args.binary, path, tallies[f"real, {group}"])
    for row, tally in sorted(tallies.items()):
        shares = [f"{part} {tally[part] / tally[of]:.1%} of {tally[of]}" for part, of in SHARES.items() if tally[of]]
        rates = [f"{name} {count / tally['pictures']:.2f}" for name, count in tally.items() if name.startswith("false")]
        print(f"{row}, {tally['pictures']} pictures:", ", ".join(shares), "\n    a picture:", ", ".join(rates))


if __name__ == "__main__":
    main()
