"""Draws made-up boards with known discs, so that the fit sees more than the few ray-traced mats.

They are crude on purpose. What counts is variety: printed grids and hexes of a counter's size, thick, domed and
embossed pieces, tight packing, and things that are nearly round.
"""
from dataclasses import dataclass

import cv2
import numpy as np

SIZE_MM = (480, 360)
PX_PER_MM = 2.5
SHAPE = (int(SIZE_MM[1] * PX_PER_MM), int(SIZE_MM[0] * PX_PER_MM))
COUNTER_PX = 22 * PX_PER_MM
WINKS = np.array([(35, 40, 215), (35, 125, 240), (50, 215, 235), (70, 155, 45), (205, 85, 40), (165, 55, 125),
                  (228, 232, 235), (38, 36, 36), (150, 190, 220), (45, 65, 105), (165, 165, 165), (70, 110, 170)], np.float32)
Random = np.random.Generator


@dataclass
class Board:
    """Pictures are in sRGB levels, and may pass 255 where the light is strong."""
    bare: np.ndarray
    played: np.ndarray
    discs_mm: list[tuple[float, float]]
    visible: list[float]
    coded_black: bool


def noise(random: Random, across: float, down: float, shape: tuple[int, int] = SHAPE) -> np.ndarray:
    coarse = random.normal(size=(int(shape[0] / down) + 2, int(shape[1] / across) + 2)).astype(np.float32)
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)[..., None]


def any_colour(random: Random, least: float = 20, most: float = 235) -> np.ndarray:
    return (random.uniform(least, most) * (1 - random.uniform(0, .8) * random.random(3))).astype(np.float32)


def polygon(picture: np.ndarray, points: np.ndarray, colour: np.ndarray) -> None:
    cv2.fillPoly(picture, [np.int32(np.asarray(points) * 16)], np.asarray(colour, float).tolist(), shift=4)


def write(picture: np.ndarray, text: str, at: list[int], scale: float, ink: list[float], weight: int) -> None:
    mask = np.zeros(picture.shape[:2], np.uint8)
    cv2.putText(mask, text, at, cv2.FONT_HERSHEY_SIMPLEX, scale, 255, weight)
    picture[mask > 127] = ink


def around(centre: np.ndarray, radii: np.ndarray, turn: float) -> np.ndarray:
    angles = turn + np.arange(len(radii)) * 2 * np.pi / len(radii)
    return centre + radii[:, None] * np.stack([np.cos(angles), np.sin(angles)], 1)


def mat(random: Random, kinds: list[str]) -> tuple[np.ndarray, float, float]:
    """A mat, with the spacing and offset of the places that pieces sit on, if it has such."""
    kind = random.choice(kinds)
    wood = np.float32((95, 150, 205)) * random.uniform(.45, 1.15)
    ground = wood if kind in ("wood", "go") else any_colour(random, 20, 70 if kind == "stars" or kind == "hexes" and random.random() < .6 else 255)
    picture = np.full((*SHAPE, 3), ground, np.float32)
    ink = ground * random.uniform(.1, .6) if ground.max() > 110 or kind == "cells" else ground + random.uniform(40, 150)
    pitch, offset = 0., 0.
    if kind == "chequer":
        pitch, offset = COUNTER_PX * random.uniform(1.05, 1.6), .5
        rows, columns = np.indices(SHAPE)
        picture[(rows // pitch + columns // pitch) % 2 == 0] = ink
    elif kind in ("go", "cells"):
        pitch, offset = (COUNTER_PX * random.uniform(1, 1.1), 0) if kind == "go" else (COUNTER_PX * random.uniform(1.05, 1.3), .5)
        for at in np.arange(0, max(SHAPE), pitch).astype(int):
            picture[at:at + 2], picture[:, at:at + 2] = ink, ink
    elif kind == "hexes":
        size, width = random.choice([25.4, 25.4, 31.75, 38.1]) * PX_PER_MM, int(random.integers(1, 5))
        for q, r in np.ndindex(int(SHAPE[1] / size) + 2, int(SHAPE[0] / size / .866) + 2):
            corners = around(np.array([q + r % 2 / 2, r * .866]) * size, np.full(6, size / 3 ** .5), np.pi / 6)
            cv2.polylines(picture, [np.int32(corners)], True, ink.tolist(), width)
    elif kind == "stars":
        picture += np.maximum(noise(random, 200, 200), 0) * any_colour(random, 0, 130)
    elif kind == "cloth":
        picture *= 1 + .2 * noise(random, *[random.uniform(4, 30)] * 2).clip(-2, 2)
    elif kind == "litter":
        for _ in range(500):
            corners = int(random.integers(3, 8))
            outline = around(random.uniform(0, SHAPE[::-1]), (8 + random.exponential(22)) * random.uniform(.5, 1.3, corners), random.uniform(0, 7))
            polygon(picture, outline, any_colour(random, 5, 200))
        picture = cv2.GaussianBlur(picture, (0, 0), 2)
    elif kind == "print":
        for _ in range(40):
            at = random.integers(0, SHAPE[::-1]).tolist()
            write(picture, "".join(random.choice(list("0568OCDGS15"), 2)), at, random.uniform(.8, 2.8), ink.tolist(), int(random.integers(2, 7)))
            if random.random() < .3:
                cv2.circle(picture, at[::-1], int(random.uniform(45, 400)), ink.tolist(), 3)
    for _ in range(500 if kind in ("stars", "hexes") and ground.max() < 90 else 0):
        cv2.circle(picture, random.integers(0, SHAPE[::-1]).tolist(), int(min(random.exponential(2.5), 12)), [random.uniform(90, 255)] * 3, -1)
    grain = noise(random, 150, 4) * .06 if kind in ("wood", "go") else noise(random, 3, 3) * random.uniform(0, .04)
    return picture * (1 + grain + noise(random, 90, 90) * random.uniform(0, .05)), pitch, offset


def places(random: Random, pitch: float, offset: float, size: float) -> list[np.ndarray]:
    count, found = int(random.integers(8, 70)), []
    for _ in range(count * 4):
        at = random.uniform(0, SHAPE[::-1])
        if found and random.random() < .6:
            at = around(found[random.integers(len(found))], np.array([pitch or size * random.uniform(.98, 1.2)]), random.uniform(0, 7))[0]
        if pitch:
            at = (np.round(at / pitch - offset) + offset) * pitch + random.normal(0, 1 + (pitch - size) / 8 if pitch > size else 1, 2)
        if (at > size).all() and (at < np.array(SHAPE[::-1]) - size).all() and all(np.hypot(*(at - other)) > .94 * size for other in found):
            found.append(at)
    return found[:count]


@dataclass
class Style:
    """What the pieces of one board have in common."""
    kind: str
    lean: np.ndarray
    shadow: np.ndarray
    darkness: float
    stretch: float
    coded_share: float
    glaring_share: float = 0


def paint_disc(picture: np.ndarray, random: Random, at: np.ndarray, radius: float, colour: np.ndarray, style: Style, shadow_only: bool) -> None:
    reach = int(radius * 1.9)
    left, top = np.maximum(at.astype(int) - reach, 0)
    patch = picture[top:int(at[1]) + reach, left:int(at[0]) + reach]
    y, x = np.indices(patch.shape[:2], np.float32)[..., None]
    x, y = (x + left - at[0]) / radius, (y + top - at[1]) / radius / style.stretch
    if shadow_only:
        patch *= 1 - style.darkness * ((1.15 - np.hypot(x - style.shadow[0], y - style.shadow[1])) / .3).clip(0, 1)
        return
    turn, r = np.arctan2(y, x), np.hypot(x, y)
    if style.kind == "dome":
        r = r * (1 + random.uniform(0, .09) * np.cos(2 * turn + random.uniform(0, 7)) + random.uniform(0, .015) * np.cos(3 * turn))
    cover = lambda distance: ((1 - distance) * radius + .5).clip(0, 1)
    for share in (1, .5):
        patch += (colour * (.35 + style.darkness) - patch) * cover(np.hypot(x - style.lean[0] * share, y - style.lean[1] * share))
    towards = -style.shadow / (np.hypot(*style.shadow) + .1)
    face = colour * np.ones_like(r)
    if style.kind == "dome":
        face *= 1 - random.uniform(.1, .4) * r ** 3 + .2 * (x * towards[0] + y * towards[1])
        glint = towards * random.uniform(.2, 1)
        face += random.uniform(0, 220) * np.exp(-((x - glint[0]) ** 2 + (y - glint[1]) ** 2) / random.uniform(.008, .1))
    elif style.kind == "ridged":
        face *= 1 + random.uniform(.05, .25) * np.sin(r * random.uniform(12, 25)) * (.5 + np.cos(turn - np.arctan2(*towards)) / 2)
    elif style.kind == "embossed":
        face *= 1 + random.uniform(.05, .18) * noise(random, 5, 5, patch.shape[:2]) + random.uniform(-.2, .2) * (x + (r > .88))
    else:
        face *= 1 + random.uniform(0, .05) * noise(random, 30, 4, patch.shape[:2])
    if random.random() < style.glaring_share:
        face += random.uniform(30, 260) * np.exp(-((x - random.normal(0, .5)) ** 2 + (y - random.normal(0, .5)) ** 2) / random.uniform(.2, 1))
    patch += (face - patch) * cover(r)
    if random.random() < style.coded_share:
        paint_code(picture, random, at, radius, np.float32([30 if colour.mean() > 160 else 235] * 3))


def paint_code(picture: np.ndarray, random: Random, at: np.ndarray, radius: float, ink: np.ndarray) -> None:
    code, mask = random.choice(list("ABKRMW")) + str(random.integers(1, 10)), np.zeros((80, 80), np.uint8)
    scale, weight = radius / random.uniform(27, 36), int(random.integers(2, 5))
    (width, height), _ = cv2.getTextSize(code, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    cv2.putText(mask, code, (40 - width // 2, 40 + height * 2 // 5), cv2.FONT_HERSHEY_SIMPLEX, scale, 255, weight)
    mask = cv2.warpAffine(mask, cv2.getRotationMatrix2D((40, 40), random.uniform(0, 360), 1), (80, 80))
    left, top = at.astype(int) - 40
    picture[top:top + 80, left:left + 80][mask > 127] = ink


def paint_other(picture: np.ndarray, random: Random, at: np.ndarray, style: Style) -> None:
    kind, turn, colour = random.choice(["die", "die", "rock", "base", "disc", "stick"]), random.uniform(0, 7), WINKS[random.integers(7)]
    if kind == "die":
        foot, lift = around(at, np.full(4, random.uniform(8.5, 12.5) * PX_PER_MM), turn), random.normal(0, 4 * PX_PER_MM, 2)
        for corner in np.argsort([-(foot[i] + foot[i - 1]) @ -lift for i in range(4)])[::-1]:
            side = foot[[corner - 1, corner]]
            polygon(picture, np.vstack([side - lift / 2, side[::-1] + lift / 2]), colour * random.uniform(.5, 1))
        polygon(picture, foot + lift / 2, colour)
        for pip in [*foot, at][random.integers(0, 5):]:
            cv2.circle(picture, np.int32(at + lift / 2 + (pip - at) / 2).tolist(), 4, [30] * 3 if colour.mean() > 160 else [235] * 3, -1)
    elif kind == "rock":
        outline, colour = around(at, random.uniform(9, 20) * PX_PER_MM * random.uniform(.6, 1.2, 9), turn), any_colour(random, 60, 170)
        peak = at + random.normal(0, 6, 2)
        for corner in range(9):
            polygon(picture, np.array([outline[corner - 1], outline[corner], peak]), colour * random.uniform(.6, 1.2))
    elif kind == "base":
        polygon(picture, around(at, np.full(6, 17.5 * PX_PER_MM), turn), WINKS[7])
    elif kind == "disc":
        paint_disc(picture, random, at, COUNTER_PX / 2 * random.choice([.45, .6, 1.55, 1.9]), colour, style, False)
    else:
        tip = around(at, np.array([random.uniform(40, 70)]), turn)[0]
        cv2.line(picture, np.int32(at).tolist(), np.int32(tip).tolist(), any_colour(random).tolist(), int(random.uniform(25, 55)))


def visible_share(bare: np.ndarray, at: np.ndarray, colour: np.ndarray, cover: np.ndarray) -> float:
    """How much of a disc's edge is uncovered, and against another colour."""
    x, y = np.int32(around(at, np.full(24, COUNTER_PX * .5), 0)).T
    return float(((np.linalg.norm(bare[y, x] - colour, axis=1) > 22) & (cover[y, x] == 0)).mean())


def board(random: Random) -> Board:
    bare, pitch, offset = mat(random, ["plain", "wood", "chequer", "go", "cells", "hexes", "stars", "cloth", "print", "litter"])
    coded_black = bool(np.median(bare[::9, ::9].max(2)) < 65 and random.random() < .5)
    kind = "flat" if coded_black else str(random.choice(["flat", "flat", "dome", "dome", "thick", "ridged", "embossed"]))
    tall = {"flat": .03, "dome": .06, "embossed": .05}.get(kind, .16)
    style = Style(kind, random.normal(0, tall, 2), random.normal(0, 1.5 * tall + .03, 2), random.uniform(.1, .6), random.uniform(.92, 1.12),
                  1 if coded_black else .25 * (kind == "flat"))
    size, played = min(COUNTER_PX * (1 if coded_black else random.uniform(.88, 1.12)), pitch * 1.02 or 999), bare.copy()
    colours, spots = WINKS[random.choice(len(WINKS), random.integers(2, 7))], places(random, pitch, offset, size)
    if random.random() < .5:
        colours[0] = WINKS[7] * random.uniform(.2, 1.3)
    for _ in range(random.integers(0, 25)):
        at = random.uniform(60, np.array(SHAPE[::-1]) - 60)
        if all(np.hypot(*(at - spot)) > 1.8 * size for spot in spots):
            paint_other(played, random, at, style)
    colours = [(WINKS[7] if coded_black else colours[random.integers(len(colours))]) * random.uniform(.85, 1.05) for _ in spots]
    for shadow_only in (True, False):
        for at, colour in zip(spots, colours):
            paint_disc(played, random, at, size / 2 * random.normal(1, .025), colour, style, shadow_only)
    visible = [1 if coded_black else visible_share(bare, at, colour, np.zeros(SHAPE)) for at, colour in zip(spots, colours)]
    light = random.uniform(.55, 1.1) * (1 + .12 * noise(random, 600, 600))
    return Board(bare * light, played * light, [tuple(at / PX_PER_MM) for at in spots], visible, coded_black)
