"""Traces the light on a layout, as a camera at some height sees it but on a grid that is square on the mat.

The mat's print is left out, and so are those on bases and cards. One tracing then serves for any number of prints,
since the light that reaches the camera is `own + print * through`.
"""

from dataclasses import dataclass
from typing import Any

import drjit as dr
import mitsuba as mi
import numpy as np

from .layout import OUTLINE_DIRECTIONS, SIDE_COUNTERS, Kind, Layout, Part, lay_out, lay_out_at_a_club
from .meshes import Array, Mesh, Random, box, circle, join
from .paints import log_uniform, pick

PX_PER_COUNTER = 24
SIDE_PX = SIDE_COUNTERS * PX_PER_COUNTER
SAMPLES = 3
LAMP_TINTS = [(1.25, 0.92, 0.55), (1, 0.97, 0.9), (0.85, 1, 1.2), (0.95, 1.06, 0.9)]


@dataclass
class Tracing:
    """Lengths are in pixels, from the square's corner. The open mat gets a light of 1."""

    own: Array
    through: Array
    kinds: Array
    #: The row of `prints` that each pixel shows, counting from 1, or zero.
    printed: Array
    eye: Array
    pitch: float
    has_pale_bases: bool
    mm_per_px: float
    #: As in `Layout`, in millimetres.
    prints: Array
    #: As in `Layout`. Counters gain the share of them that is in view, and ships how many bases' worth of them is.
    ships: Array
    counters: Array
    terrain: Array

    def counter_outlines(self) -> Array:
        """Where the middle of each counter's outline appears, which is some way up its side."""
        foot, height = self.eye[:2], self.eye[2]
        return foot + (self.counters[:, :2] - foot) * height / (height - 0.7 * self.counters[:, 2:3])


@dataclass
class Lamp:
    at: Array
    half_mm: float
    tint: Array


@dataclass
class Window:
    """The part of the mat that is traced."""

    corner_mm: Array
    columns: int
    rows: int
    mm_per_px: float


def _number(value: float) -> Any:
    """Hidden from the compiler, so that one compiled kernel serves every scene."""
    return dr.opaque(mi.Float, float(value))


def _vector(values: Array) -> Any:
    return mi.Vector3f(*map(_number, values))


def _scene(mesh: Mesh) -> Any:
    shape = mi.Mesh("things", len(mesh.points), len(mesh.faces))
    buffers = mi.traverse(shape)
    buffers["vertex_positions"] = mesh.points.astype(np.float32).ravel()
    buffers["faces"] = mesh.faces.astype(np.uint32).ravel()
    buffers.update()
    return mi.load_dict({"type": "scene", "things": shape})


def _highlight(normal: Any, to_eye: Any, to_lamp: Any, gloss: Any) -> Any:
    """A microfacet highlight, for a lamp that would light a white card facing it to 1."""
    halfway, alpha = dr.normalize(to_eye + to_lamp), dr.square(0.7 - 0.5 * dr.minimum(gloss, 1.1))
    spread = dr.square(alpha / (dr.square(dr.dot(normal, halfway)) * (dr.square(alpha) - 1) + 1))
    return spread * _reflectance(dr.dot(halfway, to_eye), gloss) / (4 * dr.maximum(dr.dot(normal, to_eye), 0.2))


def _reflectance(cosine: Any, gloss: Any) -> Any:
    return 0.012 + 0.028 * gloss + (0.2 + 0.7 * gloss) * dr.power(dr.maximum(1 - cosine, 1e-4), 5)


def shade(mesh: Mesh, eye: Array, window: Window, lamps: list[Lamp], walls: float, rng: Random) -> list[Array]:
    """For each pixel the things' own light, the light that the mat's print would return, and the face that is hit.

    `mesh` begins with `open_mat`.
    """
    scene, count = _scene(mesh), window.columns * window.rows * SAMPLES
    columns, shape = dr.opaque(mi.UInt32, window.columns), (window.rows, window.columns)
    sampler = mi.load_dict({"type": "independent"})
    sampler.seed(int(rng.integers(1 << 30)), count)
    index = dr.arange(mi.UInt32, count)
    pixel, sample = index // SAMPLES, mi.Float(index % SAMPLES)
    x, y = mi.Float(pixel % columns) + (sample + 0.5) / SAMPLES, mi.Float(pixel // columns)
    y += mi.Float((index + 1) % SAMPLES) / SAMPLES + 0.5 / SAMPLES
    scale = _number(window.mm_per_px)
    to_eye = dr.normalize(_vector(eye - np.r_[window.corner_mm, 0]) - mi.Vector3f(x * scale, y * scale, 0))
    hit = scene.ray_intersect_preliminary(mi.Ray3f(mi.Point3f(_vector(eye)), -to_eye), coherent=True)
    face = dr.select(hit.is_valid(), hit.prim_index, 0)
    point = _vector(eye) - to_eye * dr.minimum(hit.t, 1e4)

    corners = dr.gather(mi.Vector3u, mi.UInt32(mesh.faces.astype(np.uint32).ravel()), face)
    points, paint = (mi.Float(table.astype(np.float32).ravel()) for table in (mesh.points, mesh.paint))
    a, b, c = (dr.gather(mi.Vector3f, points, corner) for corner in corners)
    normal = dr.normalize(dr.cross(b - a, c - a))
    normal *= dr.sign(dr.dot(normal, to_eye))
    weights = (1 - hit.prim_uv.x - hit.prim_uv.y, hit.prim_uv.x, hit.prim_uv.y)
    painted = [sum(dr.gather(mi.Float, paint, corners[i] * 7 + k) * weights[i] for i in range(3)) for k in range(7)]
    albedo, passes, gloss = mi.Vector3f(painted[:3]), mi.Vector3f(painted[3:6]), painted[6]

    start = mi.Point3f(point + normal * 0.05)
    skyward = mi.Frame3f(normal).to_world(mi.warp.square_to_cosine_hemisphere(sampler.next_2d()))
    open_sky = dr.select(scene.ray_test(mi.Ray3f(start, skyward)), 0, _number(walls))
    diffuse, shine = mi.Vector3f(open_sky), mi.Vector3f(open_sky * _reflectance(dr.dot(normal, to_eye), gloss))
    for lamp in lamps:
        spot = (sampler.next_2d() * 2 - 1) * _number(lamp.half_mm)
        to_lamp = dr.normalize(_vector(lamp.at) + mi.Vector3f(spot.x, spot.y, 0) - point)
        facing = dr.dot(normal, to_lamp)
        lit = (facing > 0) & ~scene.ray_test(mi.Ray3f(start, to_lamp))
        power = _vector(lamp.tint) * dr.select(lit, 1 / dr.maximum(to_lamp.z, 0.3), 0)
        diffuse += power * facing
        shine += power * _highlight(normal, to_eye, to_lamp, gloss)
    own, through = dr.select(face < 2, 0, albedo * diffuse + shine), passes * diffuse
    dr.eval(own, through, face)

    def averaged(light: Any) -> Array:
        channels = [
            np.array(dr.block_sum(dr.select(dr.isfinite(each), dr.clip(each, 0, 12), 0), SAMPLES)) for each in light
        ]
        return np.stack(channels, 1).reshape(*shape, 3) / SAMPLES

    return [averaged(own), averaged(through), np.array(face)[1::SAMPLES].reshape(shape)]


def _eye(rng: Random, layout: Layout) -> Array:
    steep = rng.random() < 0.15 and not layout.pitch
    lean = rng.uniform(1, 2.9) if steep else rng.uniform(0, 0.7 if layout.pitch else 1.1)
    height = rng.uniform(480, 900) if steep or rng.random() < 0.25 else rng.uniform(700, 1700)
    return np.r_[layout.side_mm / 2 + pick(rng, list(circle(97))) * lean * height, height]


def visible_shares(kinds: Array, counters: Array, eye: Array, px_per_counter: float) -> Array:
    """How much of each counter is in view. Places are in the pixels of `kinds`."""
    seen_at = eye[:2] + (counters[:, :2] - eye[:2]) * eye[2] / (eye[2] - counters[:, 2:])
    probes = seen_at[:, None] + np.r_[circle(12) * 0.4, circle(6) * 0.22] * px_per_counter
    x, y = np.clip(probes, 0, np.array(kinds.shape[::-1]) - 1).astype(int).transpose(2, 0, 1)
    return (kinds[y, x] == Kind.COUNTER).mean(1)


def open_mat() -> Part:
    plane = box(2e4, 2e4, 0, 0).see_through(1)
    return Part(Mesh(plane.points[:4], np.array([(0, 1, 2), (0, 2, 3)]), plane.paint[:4]), Kind.MAT)


def lamps_round(rng: Random, middle_mm: Array | float) -> list[Lamp]:
    share = rng.uniform(0.5, 0.95)
    return [
        Lamp(
            np.r_[middle_mm + rng.uniform(-1300, 1300, 2), rng.uniform(1000, 2000)],
            log_uniform(rng, 25, 320),
            np.array(pick(rng, LAMP_TINTS)) * part,
        )
        for part in (share, 1 - share)
    ]


def trace(seed: list[int], *, at_a_club: bool = False) -> Tracing:
    mi.set_variant("llvm_ad_rgb")
    rng = np.random.default_rng(seed)
    layout = lay_out_at_a_club(rng) if at_a_club else lay_out(rng)
    eye, walls, lamps = _eye(rng, layout), log_uniform(rng, 0.12, 1.8), lamps_round(rng, layout.side_mm / 2)
    parts, window = [open_mat(), *layout.parts], Window(np.zeros(2), SIDE_PX, SIDE_PX, layout.side_mm / SIDE_PX)
    own, through, faces = shade(join(part.mesh for part in parts), eye, window, lamps, walls, rng)
    shown = np.repeat(np.arange(len(parts)), [len(part.mesh.faces) for part in parts])[faces]
    kinds, owners, printed = np.array([(part.kind, part.ship, part.print) for part in parts], np.uint8).T[:, shown]

    open_light, px_per_mm = lamps[0].tint + lamps[1].tint + walls, SIDE_PX / layout.side_mm
    counters = np.reshape(layout.counters, (-1, 3)) * px_per_mm
    terrain = np.reshape(layout.terrain, (-1, 3 + OUTLINE_DIRECTIONS)) * px_per_mm
    terrain[:, 2] = terrain[:, 2] > 0
    ships = np.reshape(layout.ships, (-1, 4)) * px_per_mm
    ships_shown = np.bincount(owners.ravel(), minlength=len(ships) + 1)[1:] / ships[:, 2] ** 2
    return Tracing(
        (own / open_light).astype(np.float16),
        (through / open_light).astype(np.float16),
        kinds,
        printed,
        eye * px_per_mm,
        layout.pitch * PX_PER_COUNTER,
        layout.has_pale_bases,
        1 / px_per_mm,
        np.reshape(layout.prints, (-1, 7)),
        np.c_[ships, ships_shown],
        np.c_[counters, visible_shares(kinds, counters, eye * px_per_mm, PX_PER_COUNTER)],
        terrain,
    )
