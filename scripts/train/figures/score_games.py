"""Measures `driftwink replay` on games and evenings with known moves, with nobody answering its questions."""

import json
from collections import Counter
from math import dist, inf
from pathlib import Path

from .program import Json, markdown, run, size_flags

#: With no grid, a ship or a marker is right if it is this near.
TAPE_MM = 6


def _is_right(wanted: Json, given: Json) -> bool:
    if "at_mm" in wanted:
        return all(key in given and dist(given[key], wanted[key]) <= TAPE_MM for key in ("at_mm", "drift_mm"))
    return all(given.get(key) == wanted[key] for key in ("at", "velocity"))


def _tally(truth: Json, turns: list[Json]) -> Counter[str]:
    """A sure move by a ship that has left the table, or in a turn too many, is wrong with no warning too."""
    tally, wanted = Counter[str](), truth["report"]["turns"]
    for number in range(1, max(len(wanted), len(turns)) + 1):
        given = {ship["name"]: ship for turn in turns[number - 1 : number] for ship in turn["ships"]}
        for ship in (ship for turn in wanted[number - 1 : number] for ship in turn["ships"]):
            read = given.pop(ship["name"], {"unsure": True})
            is_wrong, is_unsure = not _is_right(ship, read), bool(read.get("unsure"))
            tally.update(moves=1, wrong=is_wrong, unsure=is_unsure, silent=is_wrong and not is_unsure)
        tally["silent"] += sum(not ship.get("unsure") for ship in given.values())
    last = {ship["name"]: ship for ship in turns[-1]["ships"]} if turns else {}
    for ship in wanted[-1]["ships"]:
        tally.update({"left": 1, "in step": _is_right(ship, last.get(ship["name"], {}))})
    return tally


def _delays_secs(events: list[Json], readings: list[Json]) -> list[float]:
    """From the arm's leaving to a move's last reading. One that was last read before it began was never read."""
    last = {(each["turn"], each["ship"]): each["secs"] for each in readings}
    delays, began = [], 0.0
    for event in events:
        ship, _, what = event["what"].partition(": ")
        if what == "move finished":
            secs = last.get((event["turn"], ship), 0)
            delays.append(max(0, secs - event["secs"]) if secs > began else inf)
            began = event["secs"]
    return delays


def _row(binary: Path, folder: Path) -> list[object]:
    truth, scenario = (json.loads((folder / name).read_text()) for name in ("truth.json", "scenario.json"))
    source = ["--video", folder / "game.mp4"] if "events" in truth else sorted(folder.glob("turn-*"))
    calibration = [folder / "empty.jpg", "--empty", *size_flags(truth)]
    (report,) = run(binary, calibration, ["replay", folder / "scenario.json", *source])
    tally, delays = (
        _tally(truth, report["turns"]),
        sorted(_delays_secs(truth.get("events", []), report.get("readings", []))),
    )
    delay = "" if not delays else "Many never" if (secs := delays[int(0.9 * len(delays))]) == inf else f"{secs:.1f} s"
    markers = "On screen" if scenario.get("rules", {}).get("markers") == "virtual" else "Counters"
    counts = [tally[key] for key in ("moves", "wrong", "silent", "unsure")]
    return [f"{folder.parent.name}/{folder.name}", markers, *counts, f"{tally['in step']} of {tally['left']}", delay]


def table(binary: Path, folders: list[Path]) -> str:
    headings = ["Game", "Markers", "Moves", "Wrong", "Wrong and not marked unsure", "Unsure", "Ships that end in step"]
    return markdown([*headings, "Nine in ten read within"], [_row(binary, folder) for folder in folders])
