"""Cuts overviews into examples: what the network is given, and what it should answer."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from render.layout import OUTLINE_DIRECTIONS, Kind
from render.meshes import Array, Random, circle

from .overview import SIDE_CELLS, SPOT_CELLS, TILE_CELLS, Overview

CROP_CELLS = 112
SPOTS, TILES = CROP_CELLS // SPOT_CELLS, CROP_CELLS // TILE_CELLS
#: The middle of every spot, as x and y.
MIDDLES = (np.indices((SPOTS, SPOTS), np.float32)[::-1] + 0.5) * SPOT_CELLS
#: Every spot this near a thing's middle, in cells, votes for it.
SHIP_REACH, COUNTER_REACH, TERRAIN_REACH = 5.5, 3.2, 6.0
#: A difference from the mat of this many levels is given as half of the largest.
HALF_DIFFERENCE = 24
BARE_SHARE, DIM_ROOM_SHARE = 0.72, 0.1
#: Taking a die, a rock or a tape for a ship costs this many times as much as any other mistake.
CLUTTER_WEIGHT = 2.5


@dataclass
class Example:
    """Channels come first. A target's first two are whether a thing is there, and the weight of that answer."""

    cells: Array
    #: For each spot: how far one cell of height shifts a thing in x, in y and in all, and whether the mat is known.
    setting: Array
    active: Array
    covers: Array
    ships: Array
    counters: Array
    terrain: Array


def _cropped(rng: Random, whole: Overview) -> Overview:
    x, y = rng.integers(0, (SIDE_CELLS - CROP_CELLS) // SPOT_CELLS + 1, 2)
    corner = np.array([x, y], np.float32) * SPOT_CELLS
    cells = np.s_[y * SPOT_CELLS : y * SPOT_CELLS + CROP_CELLS, x * SPOT_CELLS : x * SPOT_CELLS + CROP_CELLS]
    pictures = [
        whole.seen[cells],
        whole.known_mat[cells],
        whole.guessed_mat[cells],
        whole.covers[y : y + SPOTS, x : x + SPOTS],
    ]
    lists = [rows.copy() for rows in (whole.eye[None], whole.ships, whole.counters, whole.terrain)]
    mirror = np.eye(2)
    for rows in lists:
        rows[:, :2] -= corner
    for axis in (0, 1):
        if rng.random() < 0.5:
            pictures, mirror[axis] = [np.flip(each, 1 - axis) for each in pictures], -mirror[axis]
    if rng.random() < 0.5:
        pictures, mirror = [each.swapaxes(0, 1) for each in pictures], mirror[::-1]
    for rows in lists:
        rows[:, :2] = (rows[:, :2] - CROP_CELLS / 2) @ mirror.T + CROP_CELLS / 2
    directions = circle(OUTLINE_DIRECTIONS)
    lists[3][:, 3:] = lists[3][:, 3:][:, (directions @ mirror @ directions.T).argmax(1)]
    seen, known_mat, guessed_mat, covers = pictures
    return Overview(seen, known_mat, guessed_mat, covers, lists[0][0], lists[1], lists[2], lists[3])


def _votes(things: Array, trusted: Array, reach: float) -> Array:
    """Whether a thing is near each spot, how much that counts, the offset to it in spots, and the rest of its row."""
    nowhere = np.full((1, things.shape[1]), 1e3, np.float32)
    near = (np.abs(things[:, :2] - CROP_CELLS / 2) < CROP_CELLS / 2 + 2 * reach).all(1)
    things, trusted = np.r_[things[near], nowhere], np.r_[trusted[near], True]
    offsets = things[:, :2, None, None] - MIDDLES
    squared = (offsets * offsets).sum(1)
    nearest, distance = squared.argmin(0), np.sqrt(squared.min(0))
    found = things[nearest].transpose(2, 0, 1)
    is_there = (distance < reach) & trusted[nearest]
    counts = is_there | (distance > reach * 1.25)
    return np.concatenate([[is_there, counts], (found[:2] - MIDDLES) / SPOT_CELLS, found[2:]], dtype=np.float32)


def _spots_of(points: Array) -> tuple[Array, Array]:
    x, y = np.clip(points // SPOT_CELLS, 0, SPOTS - 1).astype(int).T
    return y, x


def _active(rng: Random, crop: Overview, difference: Array, lean: Array) -> Array:
    """Roughly the tiles that the detector would pick: those that have changed, and where a hull's base may be."""
    red, green, blue = np.abs(difference)
    changed = (np.maximum(np.maximum(red, green), blue) > rng.uniform(14, 34)).astype(np.float32)
    counts = cv2.boxFilter(changed, -1, (12, 12), normalize=False)[4::TILE_CELLS, 4::TILE_CELLS]
    active = (counts >= rng.uniform(3, 14)) | (rng.random((TILES, TILES)) < rng.uniform(0, 0.15))
    rows, columns = np.nonzero(counts >= rng.uniform(12, 60))
    for height in np.array([8, 16, 24]) / TILE_CELLS:
        x, y = np.clip(np.rint([columns, rows] - lean[:, 2 * rows, 2 * columns] * height), 0, TILES - 1).astype(int)
        active[y, x] = True
    y, x = _spots_of(crop.ships[(np.abs(crop.ships[:, :2] - CROP_CELLS / 2) < CROP_CELLS / 2).all(1), :2])
    active[y // 2, x // 2] = True
    return (active | (rng.random() < 0.1))[None].astype(np.float32)


def example(rng: Random, whole: Overview) -> Example:
    crop, has_bare = _cropped(rng, whole), rng.random() < BARE_SHARE
    seen, mat = (
        np.ascontiguousarray(each.transpose(2, 0, 1), np.float32)
        for each in (crop.seen, crop.known_mat if has_bare else crop.guessed_mat)
    )
    gains = np.exp(rng.normal(0, 0.1) + rng.normal(0, 0.04, (3, 1, 1))).astype(np.float32)
    seen, mat = np.minimum(seen * gains, 255), np.minimum(mat * gains, 255)
    if rng.random() < DIM_ROOM_SHARE:
        noise = rng.standard_normal((2, *seen.shape), np.float32) * rng.uniform(2, 8)
        seen, mat = seen + noise[0], mat + noise[1] * has_bare
    difference = seen - mat
    cells = np.concatenate([seen / 64 - 1.5, 3 * difference / (np.abs(difference) + HALF_DIFFERENCE)])
    lean = (MIDDLES - crop.eye[:2, None, None]) / crop.eye[2]
    setting = np.concatenate([lean, [np.hypot(*lean), np.full((SPOTS, SPOTS), has_bare)]], dtype=np.float32)

    # A ship is neither looked for nor ruled out where its hull is off the crop, or it is under something large.
    covered = crop.covers[..., Kind.LARGE_THING :].sum(2) > 128
    hulls = crop.eye[:2] + (crop.ships[:, :2] - crop.eye[:2]) * crop.eye[2] / (crop.eye[2] - crop.ships[:, 3:])
    hull_shows = (np.abs(hulls - CROP_CELLS / 2) < CROP_CELLS / 2 + 3).all(1) & ~covered[_spots_of(hulls)]
    terrain_shows = (np.abs(crop.terrain[:, :2] - CROP_CELLS / 2) < CROP_CELLS / 2 - 3).all(1)
    ships = _votes(crop.ships[:, :3], hull_shows, SHIP_REACH)
    is_clutter = cv2.dilate(crop.covers[..., Kind.TERRAIN : Kind.ARM].max(2), None) > 60
    ships[1] *= np.where(is_clutter & (ships[0] == 0), CLUTTER_WEIGHT, 1)
    return Example(
        cells,
        setting,
        _active(rng, crop, difference, lean),
        crop.covers.transpose(2, 0, 1) / np.float32(255),
        ships,
        _votes(crop.counters[:, :2], crop.counters[:, 3] >= 0.45, COUNTER_REACH),
        _votes(crop.terrain, terrain_shows & ~covered[_spots_of(crop.terrain[:, :2])], TERRAIN_REACH),
    )


def batch(rng: Random, overviews: list[Overview], count: int) -> Example:
    """Examples stacked along a new first axis."""
    examples = [example(rng, overviews[index]) for index in rng.integers(len(overviews), size=count)]
    return replace(
        examples[0], **{name: np.stack([vars(each)[name] for each in examples]) for name in vars(examples[0])}
    )
