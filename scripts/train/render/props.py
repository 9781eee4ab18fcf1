"""Terrain, arms, and all else that lies about on a club table."""

from dataclasses import replace

import cv2
import numpy as np

from . import paints
from .meshes import TIP, Mesh, Random, blob, box, ink, join, lathe, rod
from .paints import pick
from .pieces import writing

PIPS = [(0, 0), (-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0)]
PIPS_OF_FACES = [[0], [1, 2], [0, 1, 2], [1, 2, 3, 4], [0, 1, 2, 3, 4], [1, 2, 3, 4, 5, 6]]


def die(rng: Random) -> Mesh:
    colour, side = paints.plastic(rng), rng.uniform(11.5, 19)
    mark = 0.02 if colour.sum() > 1.2 else 0.8
    if rng.random() < 0.35:
        # A many-sided die is nearly round from above.
        profile = [(0.35, 0), (0.62, 0.35), (0.6, 0.65), (0.33, 1), (TIP, 1)]
        body = lathe([(r * side, z * side) for r, z in profile], colour, pick(rng, [5, 6])).glossy()
        return body + writing(rng, side * 0.5, side + 0.05, mark)
    reach = side * pick(rng, [0.68, 0.72, 0.72, 0.78, 0.95])
    ball = blob(reach, reach, reach, colour, 20).glossy()
    pip = lathe([(side / 10, 0), (TIP, 0.05)], mark, 8)
    faces = [
        join(
            pip.moved(PIPS[i][0] * side / 4.3, PIPS[i][1] * side / 4.3, side / 2 + 0.02)
            for i in pick(rng, PIPS_OF_FACES)
        )
        for _ in range(3)
    ]
    parts = [replace(ball, points=np.clip(ball.points, -side / 2, side / 2)), faces[0]]
    if rng.random() < 0.5:
        walls = [replace(face, points=np.roll(face.points, i + 1, 1)) for i, face in enumerate(faces[1:])]
        parts += [*walls, join(walls).scaled(-1, -1, 1)]
    return join(parts).moved(z=side / 2)


def token(rng: Random) -> Mesh:
    """A square or three-cornered cardboard chit."""
    r, colour = rng.uniform(9, 15), rng.uniform(0.03, 0.6, 3)
    return lathe([(r, 0), (r, 1.8), (TIP, 1.8)], colour, pick(rng, [3, 4])) + writing(rng, 9, 1.85, 0.75)


def smoke(rng: Random) -> Mesh:
    """Painted cotton wool that marks a hit."""
    colours = [(0.7, 0.2, 0.03), (0.08,) * 3, (0.6,) * 3]
    puffs = (blob(7, 6, 6, pick(rng, colours), 7) for _ in range(7))
    return join(puff.moved(rng.normal(0, 6), rng.normal(0, 6), rng.uniform(4, 14)) for puff in puffs)


def pencil(rng: Random) -> Mesh:
    half = rng.uniform(40, 75)
    return rod((-half, 0, 4), (half, 0, 4), rng.uniform(3, 5), paints.plastic(rng), sides=6)


def rock(rng: Random) -> Mesh:
    r = rng.uniform(11, 32)
    tone = paints.shade_of(rng, pick(rng, [(0.2, 0.15, 0.11), (0.16, 0.16, 0.17), (0.22, 0.08, 0.05)]), 0.15)
    stone = blob(r, r * rng.uniform(0.6, 1), r * 0.7, tone * rng.uniform(0.5, 1.7), pick(rng, [7, 11, 11, 16]))
    stone = replace(stone, points=stone.points + rng.normal(0, r * rng.uniform(0.05, 0.12), stone.points.shape))
    stone = stone.weathered(rng, rng.uniform(0.1, 0.5))
    if rng.random() < 0.25:
        return stone.moved(z=r + 15) + lathe([(16, 0), (15, 3), (1.2, 3), (1.2, r + 15)], 0.015)
    return stone.moved(z=r * 0.4)


def planet(rng: Random) -> Mesh:
    r = rng.uniform(28, 62)
    globe = blob(r, r, r, rng.uniform(0.04, 0.5, 3), 28).weathered(rng, rng.uniform(0.05, 0.45))
    return globe.moved(z=r * rng.uniform(0, 0.8))


def drink(rng: Random) -> Mesh:
    colour, r = paints.plastic(rng), rng.uniform(31, 43)
    if rng.random() < 0.5:
        can = lathe([(33, 0), (33, 105), (27, 115)], colour) + lathe([(27, 115), (TIP, 112)], 0.55)
        return can.glossy()
    mug = lathe([(r, 0), (r, 90), (r - 4, 90), (r - 4, 65)], colour) + rod((r, 0, 70), (r + 22, 0, 45), 6, colour)
    return (mug + lathe([(r - 4, 65), (TIP, 65)], (0.09, 0.04, 0.015))).glossy()


def tape(rng: Random) -> Mesh:
    length, case = rng.uniform(60, 220), rng.uniform(48, 66)
    blade = box(length, rng.uniform(13, 20), 1, pick(rng, [(0.75, 0.62, 0.08), paints.WHITE])).moved(
        (case + length) / 2
    )
    return (box(case, case, 28, paints.plastic(rng)) + blade).glossy().moved(-length / 2)


def sheet(rng: Random) -> Mesh:
    """A ship's record card, often with a pencil on it."""
    lines, scale = np.zeros((50, 70), np.uint8), rng.uniform(0.55, 1.1)
    for y in range(6, 47, 5):
        cv2.line(lines, (4, y), (int(rng.integers(20, 65)), y), 255)
    paper = paints.any_colour(rng) if rng.random() < 0.3 else np.array(paints.WHITE)
    card = box(148 * scale, 105 * scale, 0.4, paper) + ink(lines > 0, 2 * scale, 0.45, rng.uniform(0.05, 0.4))
    return card + pencil(rng).moved(turn=rng.normal(0, 0.5)) if rng.random() < 0.6 else card


def arm(rng: Random) -> Mesh:
    """The fingers are at the origin, pinching or spread, and the arm rises along +x."""
    skin = paints.shade_of(rng, (0.58, 0.35, 0.25), 0.1) * pick(rng, [0.12, 0.3, 0.6, 0.8, 1.05])
    shirt, sleeve = paints.any_colour(rng) * pick(rng, [0.2, 1]), pick(rng, [150, 150, 300, 420, 800])
    rise, sides, flat = rng.uniform(0.1, 0.5), pick(rng, [10, 24, 24]), rng.random() < 0.5
    cuff = (sleeve, 0, 88 + (sleeve - 130) * rise)
    parts = [
        blob(52, 42, 20, skin, sides).moved(88, 4, 74)
        if flat
        else rod((62, 4, 66), (118, 0, 84), 33, skin, 0.76, sides),
        rod((130, 0, 88), cuff, 25, skin, 0.76 + sleeve / 500, sides),
        rod(cuff, (900, 0, 88 + 770 * rise), 26 + sleeve / 20, shirt, 1.8, sides).weathered(rng, pick(rng, [0, 0.4])),
        rod((25, -62, 55) if flat else (3, -9, 11), (48, -38, 50), 8.5, skin, 1.3),
        rod((48, -38, 50), (85, -18, 66), 11, skin, 1.35),
    ]
    spread = rng.uniform(17, 30)
    for i in range(4):
        knuckle = (10 + 5 * i, spread * (i - 1) * 0.9 if flat else 8 + 15 * i, 56 + 5 * i)
        tip = (-35 + 12 * abs(i - 1), spread * (i - 1), 45) if flat else (-2 + 9 * i, 9 + 16 * i, 11 + 12 * i)
        parts += [rod(tip, knuckle, 7.5, skin, 1.2), rod(knuckle, (55, -14 + 16 * i, 78), 9, skin, 1.1)]
    if rng.random() < 0.2:
        parts.append(lathe([(18, 112), (18, 120), (TIP, 120)], paints.coat(rng)).glossy().moved(140))
    # An arm that passes near the camera looks many times its size.
    size = rng.uniform(1.3, 2.8) if rng.random() < 0.2 else rng.uniform(0.8, 1.2)
    return join(parts).scaled(size, size * pick(rng, [-1, 1]), rng.uniform(0.5, 1))
