"""Draws made-up wargame tables: flat winks among dice, rocks and ships, with their height and their shadows.

Everything is drawn from above. What is raised is shifted by `lean` for each millimetre of height, as a slanted view
shifts it, and casts its shadow by `sun`.
"""
from dataclasses import dataclass

import cv2
import numpy as np

from boards import COUNTER_PX, PX_PER_MM, SHAPE, WINKS, Board, Random, Style, any_colour, around, mat, noise, paint_disc, polygon, visible_share


@dataclass
class Facet:
    """Corners are x and y in pixels, and height in millimetres."""
    corners: np.ndarray
    colour: np.ndarray


def raised(outline: np.ndarray, height_mm: float) -> np.ndarray:
    return np.c_[outline, np.full(len(outline), height_mm)]


def prism(random: Random, outline: np.ndarray, top: np.ndarray, height_mm: float, colour: np.ndarray, lean: np.ndarray) -> list[Facet]:
    sides = sorted(range(len(outline)), key=lambda i: -(outline[i] + outline[i - 1]) @ lean)
    walls = [Facet(np.r_[raised(outline[[i - 1, i]], 0), raised(top[[i, i - 1]], height_mm)], colour * random.uniform(.6, 1.02)) for i in sides]
    return [*walls, Facet(raised(top, height_mm), colour)]


def die(random: Random, at: np.ndarray, lean: np.ndarray) -> list[Facet]:
    side_mm, colour = random.choice([12, 14, 16, 16, 16, 18]), WINKS[random.choice([0, 2, 3, 4, 6])]
    square = around(at - lean * side_mm / 2, np.full(4, side_mm * PX_PER_MM / 2 ** .5), random.uniform(0, 7))
    middle, ink = square.mean(0), np.float32([30 if colour.mean() > 150 else 235] * 3)
    pips = [Facet(raised(around((pip + middle) / 2, np.full(8, side_mm * .22), 0), side_mm), ink) for pip in [*square, middle][random.integers(5):]]
    return prism(random, square, square, side_mm, colour, lean) + pips


def rock(random: Random, at: np.ndarray, lean: np.ndarray) -> list[Facet]:
    radius_mm = random.uniform(10, 22)
    outline = around(at, radius_mm * PX_PER_MM * random.uniform(.78, 1.15, 10), 0)
    top = at + (outline - at) * random.uniform(.25, .7, (10, 1))
    return prism(random, outline, top, radius_mm * random.uniform(.6, 1.3), np.float32((.72, .86, 1)) * random.uniform(90, 190), lean)


def ship(random: Random, at: np.ndarray, lean: np.ndarray) -> list[Facet]:
    base, height_mm, turn = around(at, np.full(6, 17 * PX_PER_MM), random.uniform(0, 7)), random.uniform(25, 42), random.uniform(0, 7)
    along = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) * PX_PER_MM * random.uniform(.75, 1.2)
    part = lambda points, colour: Facet(raised(at + np.array(points) @ along, height_mm), colour)
    oval = lambda x, length, width: around(np.zeros(2), np.ones(16), 0) * (length, width) + (x, 0)
    trim, grey = WINKS[random.choice([0, 2, 3, 4])], np.float32([random.uniform(130, 230)] * 3)
    hull = [part([(-18, -11), (-6, -11), (-6, 11), (-18, 11)], trim), part(oval(0, 23, 6.5), grey), part(oval(16, 6, 4), trim), part(oval(-2, 5, 2.5), grey * .7)]
    return prism(random, base, at + (base - at) * .9, 3, WINKS[7] * random.uniform(1, 1.6), lean) + hull


def print_planets(random: Random, picture: np.ndarray) -> None:
    for _ in range(random.integers(0, 5)):
        at, radius = random.uniform(0, SHAPE[::-1]), random.uniform(14.5, 30) * PX_PER_MM
        y, x = np.indices(SHAPE, np.float32, sparse=True)
        inside = np.hypot(x - at[0], y - at[1]) < radius
        picture[inside] = (any_colour(random, 120) * (1 + .15 * noise(random, 9, 9) - .35 * ((x - at[0]) / radius)[..., None]))[inside]


def wink_places(random: Random) -> list[np.ndarray]:
    found: list[np.ndarray] = []
    for _ in range(40):
        at = random.uniform(60, np.array(SHAPE[::-1]) - 60)
        if found and random.random() < .25:
            at = around(found[-1], np.array([COUNTER_PX * random.uniform(.72, 1.05)]), random.uniform(0, 7))[0]
        if (at > 55).all() and (at < np.array(SHAPE[::-1]) - 55).all() and all(np.hypot(*(at - other)) > .7 * COUNTER_PX for other in found):
            found.append(at)
    return found


def battle(random: Random, slant: float) -> Board:
    bare = mat(random, ["plain", "plain", "wood", "hexes", "stars", "stars", "cloth"])[0]
    print_planets(random, bare)
    lean, sun = (np.array(shift) * PX_PER_MM for shift in ((random.normal(0, .3), -slant), random.normal(0, .6, 2)))
    spots, facets, taken = wink_places(random), [], []
    for _ in range(60):
        at = random.uniform(40, np.array(SHAPE[::-1]) - 40)
        if all(np.hypot(*(at - spot)) > 1.25 * COUNTER_PX for spot in spots + taken):
            facets += random.choice([die, die, die, rock, ship, ship])(random, at, lean)
            taken.append(at)
    played, style = bare.copy(), Style("flat", -lean * 2 / (COUNTER_PX / 2), sun * 2 / (COUNTER_PX / 2), random.uniform(.3, .6), 1, .3, .15)
    colours = [WINKS[random.integers(8)] for _ in spots]
    for at, colour in zip(spots, colours):
        for shadow_only in (True, False):
            paint_disc(played, random, at + lean, COUNTER_PX / 2, colour, style, shadow_only)
    shadow, cover = np.zeros(SHAPE, np.float32), np.zeros(SHAPE, np.float32)
    for facet in facets:
        polygon(shadow, facet.corners[:, :2] + facet.corners[:, 2:] * sun, np.ones(1))
    played *= 1 - random.uniform(.15, .7) * cv2.GaussianBlur(shadow, (0, 0), random.uniform(1, 7))[..., None]
    for facet in facets:
        for layer, colour in ((played, facet.colour), (cover, np.ones(1))):
            polygon(layer, facet.corners[:, :2] + facet.corners[:, 2:] * lean, colour)
    visible = [visible_share(bare, at, colour, cover) for at, colour in zip(spots, colours)]
    light = random.uniform(.6, 1.35) * (1 + .12 * noise(random, 600, 600))
    return Board(bare * light, played * light, [tuple(at / PX_PER_MM) for at in spots], visible, False)
