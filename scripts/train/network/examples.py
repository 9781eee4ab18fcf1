"""Cuts overviews into examples: what the network is given, and what it should answer."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from render.layout import OUTLINE_DIRECTIONS, Kind
from render.meshes import Array, Random, circle

from .overview import SPOT_CELLS, STEPS_PER_UNIT, TILE_CELLS, Overview

CROP_CELLS = 112
SPOTS, TILES = CROP_CELLS // SPOT_CELLS, CROP_CELLS // TILE_CELLS
#: The middle of every spot, as x and y.
MIDDLES = (np.indices((SPOTS, SPOTS), np.float32)[::-1] + 0.5) * SPOT_CELLS
#: Every spot this near a thing's middle, in cells, votes for it.
COUNTER_REACH, TERRAIN_REACH = 3.2, 6.0
#: For a ship that is a share of its base's width, within limits, as in src/vision/detect/network/outputs.rs.
SHIP_REACH_SHARE, SHIP_REACH_LIMITS = 0.42, (4.6, 10)
#: A hull on a taller stalk than this, in cells, is too far from its base for the network to relate the two.
TALLEST_STALK = 18
#: A ship is looked for only if this many bases' worth of it shows.
LEAST_OF_A_SHIP = 0.35
#: Taking a die, a rock or a tape for a ship costs this many times as much as any other mistake.
CLUTTER_WEIGHT = 2.0


@dataclass
class Example:
    """Channels come first. A target's first two are whether a thing is there, and the weight of that answer."""

    cells: Array
    setting: Array
    active: Array
    covers: Array
    ships: Array
    counters: Array
    terrain: Array


def _cropped(rng: Random, whole: Overview) -> Overview:
    """A square of it, mirrored and turned."""
    y, x = rng.integers(0, np.subtract(whole.worth_a_look.shape, TILES - 1))
    planes = [
        each[y * per_tile : (y + TILES) * per_tile, x * per_tile : (x + TILES) * per_tile]
        for each, per_tile in (
            (whole.cells, TILE_CELLS),
            (whole.setting, 2),
            (whole.worth_a_look, 1),
            (whole.covers, 2),
        )
    ]
    mirror = np.eye(2, dtype=np.float32)
    for axis in (0, 1):
        if rng.random() < 0.5:
            planes, mirror[axis] = [np.flip(each, 1 - axis) for each in planes], -mirror[axis]
    if rng.random() < 0.5:
        planes, mirror = [each.swapaxes(0, 1) for each in planes], mirror[::-1]
    eye, ships, counters, terrain = (
        rows.copy() for rows in (whole.eye[None], whole.ships, whole.counters, whole.terrain)
    )
    for rows in (eye, ships, counters, terrain):
        rows[:, :2] = (rows[:, :2] - np.array([x, y]) * TILE_CELLS - CROP_CELLS / 2) @ mirror.T + CROP_CELLS / 2
    directions = circle(OUTLINE_DIRECTIONS)
    terrain[:, 3:] = terrain[:, 3:][:, (directions @ mirror @ directions.T).argmax(1)]
    cells, setting, worth_a_look, covers = planes
    setting = np.concatenate([setting[..., :2] @ mirror.T, setting[..., 2:]], 2)
    return Overview(cells, setting, worth_a_look, covers, eye[0], ships, counters, terrain)


def _is_within(points: Array, margin: float) -> Array:
    return (np.abs(points[:, :2] - CROP_CELLS / 2) < CROP_CELLS / 2 + margin).all(1)


def _votes(things: Array, trusted: Array, reach: Array | float) -> Array:
    """Whether a thing is near each spot, how much that counts, the offset to it in spots, and the rest of its row."""
    nowhere, near = np.full((1, things.shape[1]), 1e3, np.float32), _is_within(things, 13)
    reaches = np.r_[np.broadcast_to(reach, len(things))[near], 1].astype(np.float32)
    things, trusted = np.r_[things[near], nowhere], np.r_[trusted[near], True]
    offsets = (things[:, :2, None, None] - MIDDLES) / reaches[:, None, None, None]
    squared = (offsets * offsets).sum(1)
    nearest, distance = squared.argmin(0), np.sqrt(squared.min(0))
    found = things[nearest].transpose(2, 0, 1)
    is_there = (distance < 1) & trusted[nearest]
    counts = is_there | (distance > 1.25)
    return np.concatenate([[is_there, counts], (found[:2] - MIDDLES) / SPOT_CELLS, found[2:]], dtype=np.float32)


def _spots_of(points: Array) -> tuple[Array, Array]:
    x, y = np.clip(points // SPOT_CELLS, 0, SPOTS - 1).astype(int).T
    return y, x


def _active(rng: Random, crop: Overview) -> Array:
    """The detector also looks at doubtful discs, and leaves out the ground of those that are beyond doubt."""
    by_tile = crop.covers.reshape(TILES, 2, TILES, 2, -1).max((1, 3))
    has_counter, has_more = by_tile[..., Kind.COUNTER] > 0, by_tile[..., Kind.SHIP :].any(2)
    is_doubtful = cv2.resize(rng.random((TILES // 2, TILES // 2)), (TILES, TILES)) < rng.uniform(0.4, 1.2)
    active = np.where(has_counter, is_doubtful | (has_more & crop.worth_a_look), crop.worth_a_look)
    return (active | (rng.random((TILES, TILES)) < rng.uniform(0, 0.1)))[None].astype(np.float32)


def _recoloured(rng: Random, crop: Overview) -> Array:
    cells = crop.cells.transpose(2, 0, 1)
    # Skin is the one thing whose hue means something.
    if rng.random() < 0.4 and not crop.covers[..., Kind.ARM].any():
        order = rng.permutation(3)
        cells = cells[np.r_[order, order + 3]]
    gains = np.exp(rng.normal(0, 0.1) + rng.normal(0, 0.04, (3, 1, 1))).astype(np.float32)
    cells = cells.astype(np.float32, order="C") / STEPS_PER_UNIT
    cells[:3] = np.minimum((cells[:3] + 1.5) * gains - 1.5, 2.5)
    return cells


def example(rng: Random, whole: Overview) -> Example:
    crop = _cropped(rng, whole)
    # A ship is neither looked for nor ruled out where its hull is off the crop, or it is under something large.
    covered = crop.covers[..., Kind.LARGE_THING :].sum(2) > 128
    stalks = np.minimum(crop.ships[:, 3:4], TALLEST_STALK)
    hulls = crop.eye[:2] + (crop.ships[:, :2] - crop.eye[:2]) * crop.eye[2] / (crop.eye[2] - stalks)
    ship_shows = _is_within(hulls, 3) & ~covered[_spots_of(hulls)] & (crop.ships[:, 4] >= LEAST_OF_A_SHIP)
    terrain_shows = _is_within(crop.terrain, -3) & ~covered[_spots_of(crop.terrain[:, :2])]
    ships = _votes(crop.ships[:, :3], ship_shows, np.clip(SHIP_REACH_SHARE * crop.ships[:, 2], *SHIP_REACH_LIMITS))
    is_clutter = cv2.dilate(crop.covers[..., Kind.TERRAIN : Kind.ARM].max(2), None) > 60
    ships[1] *= np.where(is_clutter & (ships[0] == 0), CLUTTER_WEIGHT, 1)
    return Example(
        _recoloured(rng, crop),
        crop.setting.transpose(2, 0, 1),
        _active(rng, crop),
        crop.covers.transpose(2, 0, 1) / np.float32(255),
        ships,
        _votes(crop.counters[:, :2], crop.counters[:, 3] >= 0.45, COUNTER_REACH),
        _votes(crop.terrain, terrain_shows, TERRAIN_REACH),
    )


def batch(rng: Random, overviews: list[Overview], count: int) -> Example:
    """Examples stacked along a new first axis."""
    examples = [example(rng, overviews[index]) for index in rng.integers(len(overviews), size=count)]
    return replace(
        examples[0], **{name: np.stack([vars(each)[name] for each in examples]) for name in vars(examples[0])}
    )
