"""Makes the pictures that the fits learn from, each with what it is known to show."""
import json
import subprocess
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Iterator

import cv2
import numpy as np

import battles
import boards
from variations import VARIATIONS

Point = list[float]


@dataclass
class Case:
    group: str
    variation: str
    table: str
    picture: str
    # The picture to calibrate by, where it is not the table's own, and whether it shows the bare mat.
    reference: str | None
    bare: bool
    # Counters are {"mm", "colour", "visible"}. In games they are placed from the rules, so only within `slop_mm`.
    counters: list[dict]
    stands: list[Point] | None = None
    slop_mm: float = 0


def calibrate(binary: Path, picture: Path, size: list[float], out: Path, *flags: object) -> str:
    subprocess.run([binary, "calibrate", picture, "--size", "{}x{}".format(*size), "--out", out, *map(str, flags)], check=True, capture_output=True)
    return str(out)


def varied(picture: str, name: str, work: Path) -> str:
    out = work / "-".join([name, *Path(picture).parts[-3:]])
    if not out.exists():
        cv2.imwrite(str(out), VARIATIONS[name](cv2.imread(picture)), [cv2.IMWRITE_JPEG_QUALITY, 92])
    return str(out)


def stills(binary: Path, tables: Path, work: Path) -> Iterator[Case]:
    for folder in sorted(tables.glob("stills/*")):
        truth = json.loads((folder / "truth.json").read_text())
        table = calibrate(binary, folder / "empty.jpg", truth["size_mm"], work / f"{folder.name}.table", "--empty", "--counter", truth["counter_mm"])
        for number, (name, counters) in enumerate(truth["pictures"].items()):
            plain = Case(folder.name, "plain", table, str(folder / name), None, True, counters, truth["stands_mm"][name])
            yield from (plain, replace(plain, bare=False))
            for index, variation in enumerate(VARIATIONS):
                # A change of light comes after set-up; a change of camera was there all along.
                reference = varied(str(folder / "empty.jpg"), variation, work) if index >= 4 else None
                picture = varied(plain.picture, variation, work)
                yield replace(plain, variation=variation, picture=picture, reference=reference, bare=(index + number) % 3 > 0)


def games(binary: Path, tables: Path, work: Path) -> Iterator[Case]:
    """The moments between moves, when the rules say where every piece is."""
    for folder in sorted(tables.glob("games/*")):
        truth, scenario = (json.loads((folder / name).read_text()) for name in ("truth.json", "scenario.json"))
        table = calibrate(binary, folder / "empty.jpg", truth["size_mm"], work / f"{folder.name}.table", "--empty")
        centre, size = np.array(truth["size_mm"]) / 2, truth["hex_mm"]
        point = lambda hex_: (centre + size * np.array([hex_[0] + hex_[1] / 2, hex_[1] * 3 ** .5 / 2])).tolist()
        pieces = lambda s: (s["at_mm"], s["drift_mm"]) if "at_mm" in s else (point(s["at"]), point(np.add(s["at"], s["velocity"])))
        now, colours = {s["name"]: pieces(s) for s in scenario["ships"]}, {s["name"]: s.get("colour") for s in scenario["ships"]}
        virtual = scenario.get("rules", {}).get("markers") == "virtual"
        for number, (name, shows) in enumerate(truth["frames"].items()):
            after = {s["name"]: pieces(s) for s in truth["report"]["turns"][int(name.split("/")[0][5:]) - 1]["ships"]}
            if shows.endswith("move finished") or shows == "end of the turn":
                now |= {ship: after[ship] for ship in after if shows.startswith((f"{ship}:", "end"))}
            elif shows not in ("at rest", "dice rolled"):
                continue
            counters = [] if virtual else [{"mm": mm, "colour": colours[ship], "visible": 1} for ship in now for mm in now[ship]]
            case = Case(folder.name, "plain", table, str(folder / name), None, True, counters, [each[0] for each in now.values()], 7)
            if number % 2 == 0 or shows == "end of the turn":
                yield replace(case, bare=number % 6 != 4)


def photographed(picture: np.ndarray, warp: np.ndarray, size: list[int], blur_px: float, grain: np.ndarray) -> np.ndarray:
    """A lens blurs light, not levels, which is why bright things look larger than they are."""
    light = cv2.GaussianBlur(np.square(np.float32(picture).clip(0)), (0, 0), blur_px)
    return np.uint8((np.sqrt(cv2.warpPerspective(light, warp, size, borderMode=cv2.BORDER_REFLECT)) + grain).clip(0, 255))


def drawn(binary: Path, work: Path, count: int) -> Iterator[Case]:
    random, (width, height) = np.random.default_rng(1), boards.SIZE_MM
    corners_mm = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    for number in range(count):
        is_battle = number % 5 < 3
        squash, taper = random.uniform(.5 if is_battle else .7, 1), random.uniform(0, .12) * width
        board = battles.battle(random, (1 / squash ** 2 - 1) ** .5) if is_battle else boards.board(random)
        scale = np.exp(random.uniform(np.log(.42 / squash), np.log(1.5 if is_battle else 2)))
        corners = np.float32((corners_mm + np.array([(taper, 0), (-taper, 0), (0, 0), (0, 0)])) * (scale, scale * squash) + 12)
        warp, size = cv2.getPerspectiveTransform(np.float32(corners_mm * boards.PX_PER_MM), corners), np.int32(corners.max(0) + 12).tolist()
        blur_px, noise, quality = random.uniform(.45, 1.1) * boards.PX_PER_MM / scale, random.uniform(1, 5), int(random.integers(60, 95))
        paths = [work / f"drawn-{number}-{kind}.jpg" for kind in ("bare", "played")]
        bare = number % 2 == 0 if is_battle else number % 4 == 0
        for path, picture in list(zip(paths, (board.bare, board.played)))[not bare:]:
            seen = photographed(picture, warp, size, blur_px, random.normal(0, noise, (*size[::-1], 3)))
            cv2.imwrite(str(path), seen, [cv2.IMWRITE_JPEG_QUALITY, quality])
        (work / "points.json").write_text(json.dumps({"corners": corners.tolist()}))
        # A blank picture has no edges to pull the calibration away from the exact corners.
        cv2.imwrite(str(work / "blank.png"), np.full_like(seen, 128))
        table = calibrate(binary, work / "blank.png", [width, height], work / f"drawn-{number}.table", "--points", work / "points.json")
        counters = [{"mm": list(mm), "colour": "black" if board.coded_black else "other", "visible": visible} for mm, visible in zip(board.discs_mm, board.visible)]
        yield Case("drawn", "plain", table, str(paths[1]), str(paths[not bare]), bare, counters)


def load(binary: Path, tables: Path, work: Path, boards_count: int) -> list[Case]:
    """Made once and kept in `work`; delete a list there to make it again."""
    cases = []
    for name, make in {"stills": lambda: stills(binary, tables, work), "games": lambda: games(binary, tables, work),
                       "drawn": lambda: drawn(binary, work, boards_count)}.items():
        path = work / f"{name}.json"
        if not path.exists():
            path.write_text(json.dumps([asdict(case) for case in make()]))
        cases += [Case(**fields) for fields in json.loads(path.read_text())]
    return cases
