"""One camera over one table, and the things that lie on it. Only what has changed is traced again."""

from pathlib import Path

import cv2
import mitsuba as mi
import numpy as np

from render import mats, paints, pieces
from render.layout import Kind, Part
from render.meshes import Array, Mesh, Random, box, ink, join
from render.paints import pick
from render.sensor import Sensor
from render.trace import Window, lamps_round, open_mat, shade

from .lens import Lens

COUNTER_MM, CARD_MM = 22, 100
MM_PER_PX = 0.75
#: So much of the table top shows round the mat.
BORDER_MM = 150
#: A soft shadow reaches this far beyond a sharp one.
PENUMBRA_MM = 14
PRINTS = [mats.stars, mats.stars, mats.nebula, mats.nebula, mats.black, mats.cloth, mats.wood]
COLOURS = ["red", "orange", "yellow", "green", "blue", "purple"]


def _card(number: int) -> Mesh:
    bits = cv2.aruco.generateImageMarker(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), number, 6)
    return box(CARD_MM, CARD_MM, 0.3, paints.WHITE) + ink(bits == 0, CARD_MM / 8, 0.35, 0.05)


def _covering(square: Array, shape: Array) -> Array:
    extra = [(0, max(0, int(wanted) - len(square))) for wanted in shape]
    return np.pad(square, [*extra, (0, 0)], "symmetric")[: shape[0], : shape[1]]


def cast(points: Array, source: Array) -> Array:
    """Where points fall on the mat, as seen or lit from `source`."""
    return source[:2] + (points[:, :2] - source[:2]) * source[2] / np.maximum(source[2] - points[:, 2:], 200)


def pixels_of(points_mm: Array) -> Array:
    return (points_mm + BORDER_MM) / MM_PER_PX


class Studio:
    def __init__(self, rng: Random, size_mm: Array) -> None:
        mi.set_variant("llvm_ad_rgb")
        self.rng, self.size_mm, self.lens, self.sensor = rng, size_mm, Lens(rng, size_mm), Sensor(rng)
        self.lamps, self.walls = lamps_round(rng, size_mm / 2), rng.uniform(0.2, 0.6)
        shades = (paints.shade_of(rng, plastic, 0.08) for plastic in paints.BRIGHT_PLASTICS)
        self.plastics, self.make = dict(zip(COLOURS, shades, strict=True)), pick(rng, pieces.FLAT_MAKES)
        self.shape = pixels_of(size_mm + BORDER_MM)[::-1].astype(int)
        self.print = _covering(mats.wood(rng), self.shape).astype(np.float32)
        mat = np.s_[tuple(slice(int(BORDER_MM / MM_PER_PX), int(end)) for end in pixels_of(size_mm)[::-1])]
        self.print[mat] = _covering(pick(rng, PRINTS)(rng), self.shape)[mat].clip(0.004, 0.85)
        self.gain = min(0.2 / float(self.print.mean()), rng.uniform(1.1, 2))
        self.light, self.kinds = np.zeros((*self.shape, 3), np.float32), np.zeros(self.shape, np.uint8)
        self.things: dict[str, list[Part]] = {}
        #: The things whose ground is to be traced again, or `None` for the whole table.
        self.stale: list[Mesh] | None = None
        for number, corner in enumerate([(0, 0), (1, 0), (1, 1), (0, 1)]):
            x, y = rng.normal(CARD_MM / 2 + corner * (size_mm - CARD_MM), 0.6)
            self.put(f"card {number}", _card(number).moved(x, y, turn=int(rng.integers(4)) * np.pi / 2))
        self.knock(np.zeros(3))

    def put(self, key: str, mesh: Mesh | None = None) -> None:
        """Lays a thing on the table, in place of any with that key. With no mesh it is only taken away."""
        self.put_parts(key, [Part(mesh, Kind.SMALL_THING)] if mesh else [])

    def put_parts(self, key: str, parts: list[Part]) -> None:
        if self.stale is not None:
            self.stale += [part.mesh for part in self.things.get(key, []) + parts]
        self.things[key] = parts

    def counter(self, colour: str, at: Array) -> Mesh:
        return pieces.flat_counter(self.rng, COUNTER_MM, self.plastics[colour], self.make).moved(at[0], at[1])

    def is_on_mat(self, at: Array, margin_mm: float) -> bool:
        """And clear of the cards."""
        inset = np.minimum(at, self.size_mm - at)
        return bool(inset.min() > margin_mm and inset.max() > CARD_MM + margin_mm)

    def change_lamps(self) -> None:
        self.lamps[1], self.walls, self.stale = lamps_round(self.rng, self.size_mm / 2)[1], 0.6 * self.walls, None

    def knock(self, degrees: Array) -> None:
        self.lens.knock(degrees)
        self.sampled_at = (pixels_of(self.lens.table_under_pixels()) - 0.5).astype(np.float32)

    def open_light(self) -> Array:
        return self.lamps[0].tint + self.lamps[1].tint + self.walls

    def _ground_of(self, mesh: Mesh) -> Array:
        """The first and last pixel of what a thing hides or shades."""
        sources = (self.lens.eye, *(lamp.at for lamp in self.lamps))
        points = np.concatenate([cast(mesh.points, source) for source in sources])
        corners = pixels_of(np.array([points.min(0) - PENUMBRA_MM, points.max(0) + PENUMBRA_MM]))
        return corners.clip(0, self.shape[::-1]).astype(int)

    def trace(self) -> Array:
        """The light that leaves for the camera, on a grid that is square on the mat."""
        whole = np.array([(0, 0), self.shape[::-1]])
        regions = [whole] if self.stale is None else [self._ground_of(mesh) for mesh in self.stale]
        parts = [open_mat(), *(part for group in self.things.values() for part in group)]
        kinds = np.repeat([part.kind for part in parts], [len(part.mesh.faces) for part in parts])
        for (left, top), (right, bottom) in (region.tolist() for region in regions):
            window = Window(np.array([left, top]) * MM_PER_PX - BORDER_MM, right - left, bottom - top, MM_PER_PX)
            mesh, region = join(part.mesh for part in parts), np.s_[top:bottom, left:right]
            own, through, faces = shade(mesh, self.lens.eye, window, self.lamps, self.walls, self.rng)
            self.light[region] = (own + self.print[region] * through) / self.open_light()
            self.kinds[region] = kinds[faces]
        self.stale = []
        return self.light

    def photograph(self, light: Array) -> Array:
        seen = cv2.remap(light, self.sampled_at, None, cv2.INTER_LINEAR, borderValue=(0.12, 0.12, 0.12))
        # The camera takes out most of the lamps' tint, and not all.
        tint = (self.open_light() / self.open_light().mean()) ** 0.4
        return self.sensor.develop(seen, self.gain * tint)

    def save_photograph(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        picture = cv2.cvtColor(self.photograph(self.trace()), cv2.COLOR_RGB2BGR)
        cv2.imwrite(str(path), picture, [cv2.IMWRITE_JPEG_QUALITY, max(self.sensor.quality, 74)])
