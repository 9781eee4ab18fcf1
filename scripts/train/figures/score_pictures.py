"""Measures `driftwink calibrate` and `detect` on pictures with known answers."""

import json
import tempfile
from collections import Counter, defaultdict
from math import dist
from pathlib import Path

from .program import Json, markdown, run, size_flags

#: Something less visible than this may be reported or not.
VISIBLE = 0.7
#: A ship is found if a stand is reported on its base or this near, and placed if that is within the second.
FOUND_MM, PLACED_MM = 16, 6
#: 19 in 20 points of a round Gaussian lie within this many standard deviations.
NINETEEN_IN_TWENTY = 2.45
#: More hidden ground than this, with no arm in view, is an arm imagined.
CALM_PERCENT = 3
#: On photographs a ship counts as placed within this, since their labels and scales are rougher.
HALF_A_HEX_MM = 12.7


def paired(
    known: list[Json], seen: list[Json], key: str, reach: float
) -> tuple[list[tuple[Json, Json | None]], list[Json]]:
    """Each visible thing with its find, nearest pairs first, and the finds that are left over."""
    pairs: dict[int, int] = {}
    for apart, i, j in sorted((dist(a[key], b[key]), i, j) for i, a in enumerate(known) for j, b in enumerate(seen)):
        if apart <= max(reach, known[i].get("base_mm", 0) / 2) and i not in pairs and j not in pairs.values():
            pairs[i] = j
    visible = [i for i, thing in enumerate(known) if thing.get("visible", 1) >= VISIBLE]
    spare = [find for j, find in enumerate(seen) if j not in pairs.values()]
    return [(known[i], seen[pairs[i]] if i in pairs else None) for i in visible], spare


def add_counters(tally: Counter[str], pairs: list[tuple[Json, Json | None]], spare: list[Json]) -> None:
    tally.update({"pictures": 1, "counters": len(pairs), "false counters": len(spare)})
    for known, find in pairs:
        tally["counters found"] += find is not None
        if find and known["colour"] != "other" and not known.get("glint"):
            tally.update({"colours": 1, "colours right": find["colour"] == known["colour"]})


def add_models(tally: Counter[str], stands: list[Json], terrain: list[Json] | None, reading: Json) -> None:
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
    flags = size_flags(truth)
    for name, counters in truth["pictures"].items():
        set_ups: dict[str, list[object]] = {"bare mat": [folder / "empty.jpg", "--empty"]}
        if name not in ["bumped.jpg", *truth.get("too_few_cards", [])]:
            set_ups["no bare mat"] = [folder / name]
        stands = truth["stands"][name] if "stands" in truth else [{"mm": at} for at in truth["stands_mm"][name]]
        for set_up, words in set_ups.items():
            (reading,) = run(binary, words + flags, ["detect", folder / name])
            tally = tallies[f"Rendered, {truth['tier']}, {set_up}"]
            add_counters(tally, *paired(counters, reading["counters"], "mm", truth["counter_mm"] / 2))
            add_models(tally, stands, truth.get("terrain", {}).get(name), reading)


def is_inside(point: list[float], corners: list[list[float]]) -> bool:
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    return all((b[0] - a[0]) * (point[1] - a[1]) >= (b[1] - a[1]) * (point[0] - a[0]) for a, b in sides)


def by_clicks(
    binary: Path, reference: list[object], corners: list[list[float]], size_mm: list[float], pictures: list[Path]
) -> list[Json]:
    with tempfile.NamedTemporaryFile("w") as points:
        print(json.dumps({"corners": corners}), file=points, flush=True)
        flags = ["--size", "{:.0f}x{:.0f}".format(*size_mm), "--points", points.name]
        return run(binary, [*reference, *flags], ["detect", *pictures])


def miniatures(binary: Path, picture: Path, tally: Counter[str]) -> None:
    """A photograph of another game's ships, with no bare mat and no counters."""
    truth = json.loads(picture.with_name("truth.json").read_text())
    (reading,), board = by_clicks(binary, [picture], truth["board_px"], truth["size_mm"], [picture]), truth["board_px"]

    def with_mm(thing: Json, radius_px: float = 0) -> Json:
        def mm(across: float) -> list[float]:
            x, y, w = (a * (thing["px"][0] + across) + b * thing["px"][1] + c for a, b, c in truth["mm_from_px"])
            return [x / w, y / w]

        return thing | {"mm": mm(0), "base_mm": 2 * dist(mm(0), mm(radius_px))}

    def is_judged(find: Json) -> bool:
        return is_inside(find["px"], board) and all(dist(find["px"], (x, y)) > r for x, y, r in truth["ignore"])

    ships = [with_mm(ship, ship["radius_px"]) for ship in truth["ships"] if is_inside(ship["px"], board)]
    pairs, spare = paired(
        ships, [with_mm(it) for it in reading["stands"] if is_inside(it["px"], board)], "mm", FOUND_MM
    )
    tally.update({"pictures": 1, "ships": len(ships), "false ships": sum(map(is_judged, spare))})
    tally["false counters"] += sum(map(is_judged, reading["counters"]))
    for ship, find in pairs:
        if find:
            tally.update({"ships found": 1, "ships placed": dist(ship["mm"], find["mm"]) <= HALF_A_HEX_MM})


def round_pieces(binary: Path, path: Path, tally: Counter[str]) -> None:
    """A photograph or a fixed camera's frames, calibrated by four clicks at a scale that makes its pieces 22 mm."""
    truth = json.loads(path.read_text())
    frames, board = truth.get("frames", {path.with_suffix(".jpg").name: truth}), truth["board_px"]
    reference: list[object] = (
        [path.parent / truth["empty"], "--empty"] if truth.get("empty") else [path.parent / next(iter(frames))]
    )
    size_mm = [22 * count for count in truth["board_in_diameters"]]
    readings = by_clicks(binary, reference, board, size_mm, [path.parent / name for name in frames])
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


def tables(binary: Path, folder: Path) -> str:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(folder.glob("stills/*/truth.json")):
        rendered(binary, path.parent, tallies)
    for path in sorted(folder.glob("fleets/*/photo.jpg")):
        miniatures(binary, path, tallies["Real miniatures"])
    for group, pattern in (("photographs", "photos/discs/*.json"), ("footage", "footage/*/truth.json")):
        for path in sorted(folder.glob(pattern)):
            round_pieces(binary, path, tallies[f"Real round pieces, {group}"])
    main, more = [], []
    for name, tally in sorted(tallies.items()):

        def share(part: str, whole: str, tally: Counter[str] = tally) -> str:
            return f"{tally[part]} of {tally[whole]}" if tally[whole] else ""

        false_counters, false_ships = (
            f"{tally[f'false {it}'] / tally['pictures']:.2f}" for it in ("counters", "ships")
        )
        counters = [share("counters found", "counters"), false_counters, share("colours right", "colours")]
        ships = [share("ships found", "ships"), share("ships placed", "ships"), false_ships]
        main.append([name, tally["pictures"], *counters, *ships])
        errors = share("ships within their stated error", "ships found") if name.startswith("Rendered") else ""
        arms = [share("arms noticed", "arms"), share("arms imagined", "calm pictures")]
        more.append([name, errors, share("terrain found", "terrain"), *arms])
    headings = ["Tables", "Pictures", "Counters found", "False", "Colour right", "Ships found", "Placed", "False"]
    further = ["Tables", "Ships within their stated error", "Terrain found", "Arms noticed", "Arms imagined"]
    return f"{markdown(headings, main)}\n\n{markdown(further, [row for row in more if any(row[1:])])}"
