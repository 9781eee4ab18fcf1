"""Pictures with the detail of photographs and paintings, for what is printed on mats, cards and bases."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from . import paints
from .meshes import Array, Random, circle
from .paints import log_uniform, pick

#: Drawing is slow, so every print is cut from one of this many sheets, in new colours.
SHEETS, SHEET_PX = 140, 768


def clouds(rng: Random, cell_px: float, octaves: int, side: int, roughness: float = 0.6) -> Array:
    """Smooth noise with a spread of about 1, as one channel."""
    count = int(side / cell_px) + 3
    noise = rng.standard_normal((count, count), np.float32)
    for octave in range(1, octaves):
        count = min(2 * count, side)
        noise = cv2.resize(noise, (count, count), interpolation=cv2.INTER_CUBIC)
        noise += rng.standard_normal((count, count), np.float32) * roughness**octave
    return cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC)[..., None]


def _palette(rng: Random, count: int) -> Array:
    """Light and dark shades of a few related colours."""
    hues = [paints.any_colour(rng) for _ in range(3)] + [np.ones(3)]
    ways: list[Callable[[Random, float, float], float]] = [log_uniform, Random.uniform]
    shades, draw_level = [pick(rng, hues) for _ in range(count)], pick(rng, ways)
    return np.array([shade / shade.max() * draw_level(rng, 0.02, 0.85) for shade in shades], np.float32)


def _relief(rng: Random) -> Array:
    """Land from above, with its hills lit from one side and clouds over it."""
    height = clouds(rng, log_uniform(rng, 40, 200), 6, SHEET_PX, rng.uniform(0.45, 0.75))[..., 0]
    height = pick(rng, [height, 1 - 2 * np.abs(height)])
    levels = np.sort(rng.normal(0, 1, 7))
    colours = np.stack([np.interp(np.linspace(-3, 3, 256), levels, channel) for channel in _palette(rng, 7).T], 1)
    land = colours.astype(np.float32)[np.clip(height * 42 + 128, 0, 255).astype(np.uint8)]
    slope = cv2.Sobel(height, -1, 1, 0)
    land *= 1 + rng.uniform(0.1, 0.9) * np.tanh(slope / slope.std() * log_uniform(rng, 0.5, 4))[..., None]
    overcast = np.clip(clouds(rng, 120, 7, SHEET_PX, 0.7) - rng.uniform(0, 2.5), 0, 1)
    return land + (0.8 - land) * overcast


def _peaks(rng: Random) -> Array:
    """Ice, cloud or desert, broken by crags that cast hard shadows."""
    ground, crag = _palette(rng, 2)
    ground = ground + (0.8 - ground) * rng.uniform(0.3, 1)
    height = np.abs(clouds(rng, log_uniform(rng, 40, 140), 6, SHEET_PX, rng.uniform(0.5, 0.7)))
    slope = cv2.Sobel(cv2.blur(height, (5, 5)), -1, 1, 0)[..., None]
    shaded = np.clip((slope / slope.std() - rng.uniform(0, 0.8)) * rng.uniform(1, 5), 0, 1)
    bare = np.clip((clouds(rng, log_uniform(rng, 25, 90), 5, SHEET_PX, 0.7) - rng.uniform(0.5, 1.5)) * 4, 0, 1)
    lit = ground * (1 - shaded * (1 - rng.uniform(0.1, 0.5) * np.array([0.7, 0.9, 1.4])))
    return lit + (np.minimum(crag, 0.08) * (1.5 - shaded) - lit) * bare


def _collage(rng: Random) -> Array:
    """Shapes of every size that lie over one another, as the things in a photograph do."""
    sheet, colours = np.full((SHEET_PX, SHEET_PX, 3), 0.1, np.float32), _palette(rng, 14)
    sides, is_aligned = pick(rng, [[4], [3, 4, 5], [4, 7, 12]]), rng.random() < 0.4
    for radius in np.sort(np.minimum(rng.uniform(2, 6) * (1 + rng.pareto(1.5, 4000)), 150))[::-1]:
        turn = 0 if is_aligned else rng.uniform(0, np.pi)
        outline = circle(pick(rng, sides)) @ [[1, 1], [-1, 1]] * (radius, radius * rng.uniform(0.1, 1))
        outline = outline @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]] + rng.uniform(0, SHEET_PX, 2)
        cv2.fillConvexPoly(sheet, outline.astype(np.int32), (pick(rng, list(colours)) * rng.uniform(0.7, 1.3)).tolist())
    return cv2.blur(sheet, (2, 2)) * np.exp(0.3 * clouds(rng, 60, 5, SHEET_PX))


def _cratered(rng: Random) -> Array:
    """Rock with lighter flecks and hollows."""
    ground, fleck = _palette(rng, 2)
    flecks = np.clip(clouds(rng, log_uniform(rng, 8, 25), 3, SHEET_PX) - rng.uniform(0.3, 1.3), 0, 1)
    rock = np.minimum(ground, 0.2) * np.exp(0.35 * clouds(rng, 30, 4, SHEET_PX))
    return rock + (np.maximum(fleck, 0.25) - rock) * flecks


@cache
def _sheet(number: int) -> Array:
    draw = [_relief, _collage, _cratered, _peaks, _relief, _peaks, _peaks][number % 7]
    return np.clip(draw(np.random.default_rng([7, number])), 0.008, 0.85).astype(np.float32)


def artwork(rng: Random, width: int, height: int, most_zoom: float = 1.8) -> Array:
    """Linear albedo."""
    zooms = log_uniform(rng, most_zoom / 3, most_zoom) * np.array([1, pick(rng, [1, 1, rng.uniform(0.3, 1)])])
    turn = pick(rng, [0, rng.uniform(0, 2 * np.pi)])
    linear = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]) * zooms
    warp = np.c_[linear, np.array([width, height]) / 2 - linear @ rng.uniform(0.2, 0.8, 2) * SHEET_PX]
    cut = cv2.warpAffine(_sheet(int(rng.integers(SHEETS))), warp, (width, height), borderMode=cv2.BORDER_REFLECT)
    richness = rng.uniform(0.1, 1)
    mixing = np.eye(3)[rng.permutation(3)] * richness + (1 - richness) / 3
    return cv2.transform(cut, mixing * np.exp(rng.normal(0, 0.15, (3, 1))))
