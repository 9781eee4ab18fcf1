"""Painted triangle meshes in table millimetres: x, y and height."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

Array = np.ndarray
Random = np.random.Generator

#: A radius that closes a turned shape without making triangles of no area.
TIP = 1e-3


@dataclass(frozen=True)
class Mesh:
    points: Array
    faces: Array
    #: For each point: its albedo (3), the share of the mat's colour that shows through it (3), and its gloss (1).
    paint: Array

    def __add__(self, other: "Mesh") -> "Mesh":
        return join([self, other])

    def moved(self, x: float = 0, y: float = 0, z: float = 0, turn: float = 0) -> "Mesh":
        cos, sin = np.cos(turn), np.sin(turn)
        return replace(self, points=self.points @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]) + (x, y, z))

    def scaled(self, x: float, y: float, z: float) -> "Mesh":
        return replace(self, points=self.points * (x, y, z))

    def with_mirror_image(self) -> "Mesh":
        return self + self.scaled(1, -1, 1)

    def glossy(self, gloss: float = 1) -> "Mesh":
        return self._repainted(slice(6, 7), gloss)

    def see_through(self, passes: ArrayLike) -> "Mesh":
        """Thin clear plastic lying flat shows the mat, filtered twice, as well as what it scatters itself."""
        return self._repainted(slice(3, 6), passes)

    def weathered(self, rng: Random, amount: float) -> "Mesh":
        stains = np.exp(rng.normal(0, amount, (len(self.paint), 1)))
        return self._repainted(slice(0, 3), np.clip(self.paint[:, :3] * stains, 0.005, 0.85))

    def _repainted(self, columns: slice, value: ArrayLike) -> "Mesh":
        paint = self.paint.copy()
        paint[:, columns] = value
        return replace(self, paint=paint)


def painted(points: Array, faces: Array, colour: ArrayLike) -> Mesh:
    paint = np.zeros((len(points), 7))
    paint[:, :3] = colour
    return Mesh(points, faces, paint)


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    starts = np.cumsum([0] + [len(part.points) for part in parts[:-1]])
    faces = np.concatenate([part.faces + start for part, start in zip(parts, starts, strict=True)])
    return Mesh(np.concatenate([part.points for part in parts]), faces, np.concatenate([part.paint for part in parts]))


@cache
def _bands(rings: int, sides: int) -> Array:
    """The triangles that join each ring of points to the next."""
    here = np.arange((rings - 1) * sides)
    beside = here // sides * sides + (here + 1) % sides
    return np.concatenate([np.c_[here, beside, here + sides], np.c_[beside, beside + sides, here + sides]])


def loft(outline: ArrayLike, profile: Sequence[tuple[float, float]], colour: ArrayLike) -> Mesh:
    """Copies of an outline, one for each scale and height in the profile, joined up."""
    corners, (scales, heights) = np.asarray(outline, float), np.array(profile, float).T
    points = np.empty((len(profile), len(corners), 3))
    points[..., :2], points[..., 2] = scales[:, None, None] * corners, heights[:, None]
    return painted(points.reshape(-1, 3), _bands(len(profile), len(corners)), colour)


@cache
def circle(sides: int) -> Array:
    turns = np.arange(sides) * 2 * np.pi / sides
    return np.c_[np.cos(turns), np.sin(turns)]


def lathe(profile: Sequence[tuple[float, float]], colour: ArrayLike, sides: int = 28) -> Mesh:
    return loft(circle(sides), profile, colour)


def blob(x: float, y: float, z: float, colour: ArrayLike, sides: int = 14) -> Mesh:
    profile = [(max(np.sin(turn), TIP), -np.cos(turn) * z) for turn in np.linspace(0, np.pi, max(sides // 2 + 2, 6))]
    return loft(circle(sides) * (x, y), profile, colour)


def box(length: float, width: float, height: float, colour: ArrayLike) -> Mesh:
    corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (length / 2, width / 2)
    return loft(corners, [(1, 0), (1, height), (TIP, height)], colour)


def slab(outline: ArrayLike, edge: float, ridge: float, colour: ArrayLike) -> Mesh:
    """An outline that can all be seen from the origin, `edge` thick and rising to `ridge` there."""
    return loft(outline, [(1, 0), (1, edge), (TIP, ridge)], colour)


def rod(start: ArrayLike, end: ArrayLike, radius: float, colour: ArrayLike, taper: float = 1, sides: int = 10) -> Mesh:
    """A round-ended rod, whose radius at the end is `taper` times that at the start."""
    along = np.subtract(end, start, dtype=float)
    length, last = float(np.linalg.norm(along)), radius * taper
    x, y, z = along / length
    across = np.array([y, -x, 0] if abs(z) < 0.9 else [0, z, -y])
    u, v, w = across / np.linalg.norm(across)
    axes = np.array([(u, v, w), (y * w - z * v, z * u - x * w, x * v - y * u), (x, y, z)])
    near = [(TIP, -radius), (0.75 * radius, -0.65 * radius), (radius, 0.0), ((radius + last) / 2, length / 2)]
    mesh = lathe([*near, (last, length), (0.75 * last, length + 0.65 * last), (TIP, length + last)], colour, sides)
    return replace(mesh, points=mesh.points @ axes + start)


def ink(mask: Array, cell_mm: float, height: float, colour: ArrayLike) -> Mesh:
    """A flat square for each set pixel of a mask, centred on the origin."""
    corners = np.argwhere(mask)[:, None, ::-1] - np.array(mask.shape[::-1]) / 2 + [(0, 0), (1, 0), (1, 1), (0, 1)]
    points = np.c_[corners.reshape(-1, 2) * cell_mm, np.full(4 * len(corners), height)]
    first = np.arange(len(corners))[:, None] * 4
    return painted(points, np.concatenate([first + (0, 1, 2), first + (0, 2, 3)]), colour)
