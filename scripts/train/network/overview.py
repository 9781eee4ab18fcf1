"""What the detector gives its network for a shot, and what truly lies there."""

from dataclasses import dataclass

import cv2
import numpy as np

from measurer import Calibration, Measurer
from render.camera import Shot
from render.layout import Kind
from render.meshes import Array, Random
from render.paints import pick
from render.trace import PX_PER_COUNTER, SIDE_PX, Tracing

#: The side of a spot, for which the network gives one answer, and of a tile, which is worked out or left out whole.
SPOT_CELLS, TILE_CELLS = 4, 8
#: A cell is this many bytes, in which so many steps make 1.
CELL_CHANNELS, CELL_STEPS = 8, 32
#: How much of a tracing lies beyond the mat's edge, on those sides where the edge shows.
BEYOND_THE_MAT_PX = 48


@dataclass
class Overview:
    """Channels come last. Lengths are in cells, from the overview's corner. The lists are those of `Tracing`."""

    cells: Array
    #: For each spot, how far one cell of height shifts a thing in x and in y.
    lean: Array
    worth_a_look: Array
    #: The share of each spot that each `Kind` covers, out of 255.
    covers: Array
    eye: Array
    ships: Array
    counters: Array
    terrain: Array
    has_bare_mat: bool


def _rough_calibration(rng: Random, tracing: Tracing, bare_share: float) -> Calibration:
    """A table's stated size may be some way out, and the camera's place is only inferred from the perspective."""
    scale = pick(rng, [rng.uniform(0.96, 1.04), rng.uniform(0.87, 1.14)]) * float(tracing.mm_per_px)
    mm_per_px = scale * np.exp(rng.normal(0, pick(rng, [0.01, 0.01, 0.05])) * np.array([1, -1]))
    near, far = (rng.random((2, 2)) < 0.25) * BEYOND_THE_MAT_PX + rng.uniform(0, 6, (2, 2))
    eye = tracing.eye + rng.normal(0, pick(rng, [0.01, 0.07]), 3) * tracing.eye[2]
    eye_mm = np.r_[(eye[:2] - near) * mm_per_px, eye[2] * scale]
    counter_mm = PX_PER_COUNTER * float(tracing.mm_per_px)
    return Calibration(
        near, mm_per_px, (SIDE_PX - near - far) * mm_per_px, counter_mm, eye_mm, rng.random() < bare_share
    )


def overview(rng: Random, tracing: Tracing, shot: Shot, measurer: Measurer, bare_share: float) -> Overview:
    told, path = _rough_calibration(rng, tracing, bare_share), measurer.scratch / "input.bin"
    answer = measurer.ask(shot, told, path)
    worth_a_look = np.reshape(answer["tiles"], (-1, answer["columns"] // TILE_CELLS))
    rows, columns = np.multiply(worth_a_look.shape, TILE_CELLS)
    cells, lean = np.split(np.fromfile(path, np.uint8), [rows * columns * CELL_CHANNELS])

    # Only the tiles that lie wholly in the tracing are kept.
    cell_px = answer["cell_mm"] / told.mm_per_px
    corner = told.corner_px + np.array(answer["origin_mm"]) / told.mm_per_px - cell_px / 2
    first = np.ceil(-corner / cell_px / TILE_CELLS).clip(min=0).astype(int)
    last = np.minimum((SIDE_PX - corner) / cell_px // TILE_CELLS, worth_a_look.shape[::-1]).astype(int)
    corner += first * TILE_CELLS * cell_px

    def kept(planes: Array, per_tile: int) -> Array:
        return planes[first[1] * per_tile : last[1] * per_tile, first[0] * per_tile : last[0] * per_tile].copy()

    def in_cells(things: Array, plain_column: int | None = None) -> Array:
        moved = np.c_[(things[:, :2] - corner) / cell_px, things[:, 2:] / cell_px.mean()]
        if plain_column is not None:
            moved[:, plain_column] = things[:, plain_column]
        return moved.astype(np.float32)

    size, to_tracing = (last - first) * TILE_CELLS, np.c_[np.diag(cell_px), corner + cell_px / 2 - 0.5]
    kinds = cv2.warpAffine(tracing.kinds, to_tracing, size.tolist(), flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)
    spots = (size // SPOT_CELLS).tolist()
    covers = [cv2.resize((kinds == kind) * np.uint8(255), spots, interpolation=cv2.INTER_AREA) for kind in Kind]
    return Overview(
        kept(cells.reshape(rows, columns, CELL_CHANNELS), TILE_CELLS),
        kept(lean.view("<f4").reshape(rows // SPOT_CELLS, columns // SPOT_CELLS, 2), TILE_CELLS // SPOT_CELLS),
        kept(worth_a_look, 1),
        np.stack(covers, 2),
        in_cells(tracing.eye[None])[0],
        in_cells(tracing.ships, 4),
        in_cells(tracing.counters, 3),
        in_cells(tracing.terrain, 2),
        told.has_bare,
    )
