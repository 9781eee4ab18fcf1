"""What src/vision/detect/coarse makes of a shot: the table from above, and the mat as it would look in this light."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import median_filter

from render.camera import Shot
from render.layout import Kind
from render.meshes import Array, Random
from render.paints import pick
from render.trace import PX_PER_COUNTER, SIDE_PX, Tracing

SIDE_CELLS = 224
CELLS_PER_COUNTER = 8
BLOCK_CELLS = 16
#: The side of a spot, for which the network gives one answer, and of a tile, which is worked out or left out whole.
SPOT_CELLS, TILE_CELLS = 4, 8
FLARE = 8


@dataclass
class Overview:
    """Lengths are in cells, from the overview's corner. The lists are those of `Tracing`."""

    seen: Array
    #: The mat as the bare picture shows it, and as it is guessed without one.
    known_mat: Array
    guessed_mat: Array
    #: The share of each spot that each `Kind` covers, out of 255.
    covers: Array
    eye: Array
    ships: Array
    counters: Array
    terrain: Array


def _in_this_light(seen: Array, mat: Array) -> Array:
    blocks = SIDE_CELLS // BLOCK_CELLS
    ratios = (seen[3::4, 3::4] + np.float32(FLARE)) / (mat[3::4, 3::4] + np.float32(FLARE))
    gains = np.median(ratios.reshape(blocks, 4, blocks, 4, 3), (1, 3))
    spaced = np.zeros((5, 5, 1), bool)
    spaced[::2, ::2] = True
    gains = median_filter(median_filter(gains, footprint=spaced, mode="nearest"), (3, 3, 1), mode="nearest")
    lit = (mat + np.float32(FLARE)) * cv2.resize(gains, (SIDE_CELLS, SIDE_CELLS)) - FLARE
    return np.clip(lit + 0.5, 0, 255).astype(np.uint8)


def _guessed(seen: Array) -> Array:
    medians = cv2.medianBlur(np.ascontiguousarray(seen[2::4, 2::4]), 7)
    return cv2.resize(cv2.resize(medians, None, fx=0.5, fy=0.5), (SIDE_CELLS, SIDE_CELLS))


def overview(rng: Random, tracing: Tracing, shot: Shot) -> Overview:
    # A table's stated size may be some way out, and a second size of counter may be smaller than the first.
    cell_px = PX_PER_COUNTER / CELLS_PER_COUNTER * pick(rng, [rng.uniform(0.96, 1.04), rng.uniform(0.87, 1.14)])
    stretch = np.exp(rng.normal(0, pick(rng, [0.01, 0.01, 0.05])) * np.array([1, -1]))
    steps_px = np.minimum(cell_px * stretch, SIDE_PX / SIDE_CELLS - 0.01)
    corner = rng.uniform(0, SIDE_PX - SIDE_CELLS * steps_px)
    centres = corner + (np.indices((SIDE_CELLS, SIDE_CELLS))[::-1].transpose(1, 2, 0) + 0.5) * steps_px - 0.5
    in_picture = centres @ shot.picture_from_tracing[:, :2].T + shot.picture_from_tracing[:, 2]
    # Each cell is the mean of the four pixels round it.
    squares = (np.floor(in_picture) + 0.5).astype(np.float32)
    seen, bare = (
        cv2.remap(each, squares, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        for each in (shot.played, shot.bare)
    )
    kinds, spots = (
        cv2.remap(tracing.kinds, centres.astype(np.float32), None, cv2.INTER_NEAREST),
        SIDE_CELLS // SPOT_CELLS,
    )
    covers = [
        cv2.resize((kinds == kind) * np.uint8(255), (spots, spots), interpolation=cv2.INTER_AREA) for kind in Kind
    ]

    def in_cells(rows: Array, plain_column: int | None = None) -> Array:
        moved = np.c_[(rows[:, :2] - corner) / steps_px, rows[:, 2:] / cell_px]
        if plain_column is not None:
            moved[:, plain_column] = rows[:, plain_column]
        return moved.astype(np.float32)

    return Overview(
        seen,
        _in_this_light(seen, bare),
        _in_this_light(seen, _guessed(seen)),
        np.stack(covers, 2),
        in_cells(tracing.eye[None])[0],
        in_cells(tracing.ships),
        in_cells(tracing.counters, 3),
        in_cells(tracing.terrain, 2),
    )
