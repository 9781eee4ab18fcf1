"""What is printed on the flat tops of bases, dials and cards. It is drawn anew for each shot of a tracing."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from . import paints
from .artwork import artwork
from .meshes import TIP, Array, Mesh, Random, circle, loft
from .paints import log_uniform, pick

PX_PER_MM = 1.5
#: OpenCV draws to a sixteenth of a pixel.
FINE = 4


class Design(IntEnum):
    #: A ship's card, with firing arcs and labels.
    ARCS = 0
    #: A pale base that was ruled by hand.
    RULED = 1
    #: A picture in a ring of numbers, as on a round base and on a dial alike.
    DIAL = 2
    #: A picture with a border and lettering.
    CARD = 3
    #: A picture and nothing else.
    SCENE = 4


@dataclass(frozen=True)
class PrintedFace:
    outline: Array
    height: float
    design: Design
    gloss: float

    def mesh(self) -> Mesh:
        """It has no colour of its own, and passes the light on to its print as the mat does."""
        return loft(self.outline, [(1, self.height), (TIP, self.height)], 0).see_through(1).glossy(self.gloss)


@dataclass(frozen=True)
class Thing:
    mesh: Mesh
    face: PrintedFace | None = None


def printed_slab(rng: Random, outline: Array, height: float, edge: Array | float, design: Design) -> Thing:
    face = PrintedFace(outline, height, design, pick(rng, [0, 0, rng.uniform(0.2, 0.9)]))
    return Thing(loft(outline, [(1, 0), (1, height)], edge), face)


class _Canvas:
    """Places are in millimetres from the middle. Levels are the square root of the albedo, so that lines are smooth."""

    def __init__(self, albedo: Array) -> None:
        self.levels = cv2.convertScaleAbs(cv2.sqrt(albedo), alpha=255)
        self.half = np.array(albedo.shape[1::-1]) / 2 / PX_PER_MM

    def _pixels(self, places: Array) -> Array:
        return (((places + self.half) * PX_PER_MM - 0.5) * 2**FINE).astype(np.int32)

    @staticmethod
    def _level(colour: Array | float) -> list[float]:
        return (np.sqrt(np.broadcast_to(colour, 3)) * 255).tolist()

    def line(self, places: Array, colour: Array | float, width_mm: float, *, closed: bool = False) -> None:
        pen = max(round(width_mm * PX_PER_MM), 1)
        cv2.polylines(self.levels, [self._pixels(places)], closed, self._level(colour), pen, cv2.LINE_AA, FINE)

    def fill(self, corners: Array, colour: Array | float) -> None:
        cv2.fillPoly(self.levels, [self._pixels(corners)], self._level(colour), cv2.LINE_AA, FINE)

    def label(self, rng: Random, at: Array, half: Array, paper: Array | float) -> None:
        self.fill(at + BOX * half, paper)
        for mark in rng.uniform(-0.7, 0.7, (rng.integers(0, 5), 2)):
            self.fill(at + mark * half + BOX * rng.uniform(0.4, 1.1), _ink_on(rng, paper))

    def albedo(self) -> Array:
        return np.square(self.levels * np.float32(1 / 255))


BOX = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])


def _ink_on(rng: Random, paper: Array | float) -> Array:
    bright = paints.plastic(rng) * 0.8 + rng.uniform(0, 0.25)
    return pick(rng, [bright, np.full(3, 0.03 if np.mean(paper) > 0.2 else 0.7)])


def _plain(colour: Array, width: int, height: int) -> Array:
    return np.full((height, width, 3), colour, np.float32)


def _arcs(rng: Random, width: int, height: int) -> Array:
    ground = paints.shade_of(rng, paints.BLACK) * log_uniform(rng, 1, 5) * np.exp(rng.normal(0, 0.15, 3))
    ground = ground if rng.random() < 0.8 else paints.any_colour(rng)
    backdrop = artwork(rng, width, height) * pick(rng, [0.02, 0.05, 0.15, 0.5])
    canvas, ink = _Canvas(_plain(ground, width, height) + backdrop), _ink_on(rng, ground)
    half, pen, is_waisted = canvas.half, rng.uniform(0.5, 1.6), rng.random() < 0.6
    for end in (1, -1)[: pick(rng, [1, 2, 2])]:
        apex = np.array([end * rng.uniform(-0.1, 0.4) * half[0] * is_waisted, 0])
        reach = half * (end * pick(rng, [1, rng.uniform(0.4, 1)]), 1)
        if rng.random() < 0.2:
            canvas.fill(np.array([reach, apex, reach * (1, -1)]), ground + ink * 0.2)
        canvas.line(np.array([reach, apex, reach * (1, -1)]), ink, pen)
    paper = pick(rng, [np.full(3, 0.7), np.full(3, 0.7), _ink_on(rng, ground)])
    for side in np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]):
        if rng.random() < 0.7:
            size = np.abs(side) * rng.uniform(1.5, 3) + np.abs(side[::-1]) * rng.uniform(3, min(half) * 0.55 + 3)
            canvas.label(rng, side * (half - size - rng.uniform(1, 4)), size, paper)
    for _ in range(rng.integers(0, 4)):
        emblem = circle(pick(rng, [3, 5, 12])) * rng.uniform(1.5, 7, 2)
        canvas.fill(rng.uniform(-0.7, 0.7, 2) * half + emblem, _ink_on(rng, ground))
    return canvas.albedo()


def _ruled(rng: Random, width: int, height: int) -> Array:
    paper = paints.shade_of(rng, pick(rng, [paints.WHITE] * 4 + [paints.WOODS[0], paints.WOODS[4]]), 0.1)
    canvas, ink = _Canvas(_plain(paper, width, height)), rng.uniform(0.03, 0.55)
    for corner in (BOX * canvas.half)[: pick(rng, [0, 2, 4])]:
        canvas.line(np.array([(0, 0), corner]), ink, 0.5)
    for _ in range(rng.integers(0, 4)):
        canvas.label(rng, pick(rng, list(circle(8))) * canvas.half * 0.8, rng.uniform(1, 4, 2), _ink_on(rng, paper))
    return canvas.albedo()


def _dial(rng: Random, width: int, height: int) -> Array:
    picture = artwork(rng, width, height)
    ground = pick(rng, [paints.coat(rng), paints.plastic(rng), np.full(3, 0.02), np.array(paints.WOODS[0])])
    canvas = _Canvas(picture + (_plain(ground, width, height) - picture) * pick(rng, [0, 0.3, 0.6, 0.95]))
    radius, band = min(canvas.half), pick(rng, [np.full(3, 0.02), paints.coat(rng), paints.plastic(rng)])
    for _ in range(rng.integers(0, 3)):
        canvas.line(circle(32) * radius * rng.uniform(0.5, 1), _ink_on(rng, ground), rng.uniform(0.5, 2), closed=True)
    if rng.random() < 0.6:
        canvas.line(circle(32) * radius * 0.87, band, radius * rng.uniform(0.15, 0.35), closed=True)
        ticks, ink = circle(int(rng.integers(8, 22))) * radius, _ink_on(rng, band)
        for tick in ticks[: int(len(ticks) * pick(rng, [1, 0.6]))]:
            canvas.line(np.array([tick * 0.8, tick * 0.93]), ink, 0.8)
    if rng.random() < 0.5:
        spikes = circle(2 * int(rng.integers(2, 7))) * radius * rng.uniform(0.3, 0.7)
        spikes[::2] *= rng.uniform(0.2, 0.7)
        canvas.fill(spikes + rng.normal(0, radius * 0.1, 2), _ink_on(rng, ground))
    if rng.random() < 0.5:
        canvas.label(rng, np.array([radius * 0.68, 0]), rng.uniform(0.1, 0.25, 2) * radius, _ink_on(rng, band))
    return canvas.albedo()


def _card(rng: Random, width: int, height: int) -> Array:
    paper = pick(rng, [np.array(paints.WHITE), np.full(3, 0.02), paints.any_colour(rng)])
    picture = artwork(rng, width, height)
    canvas = _Canvas(picture + (_plain(paper, width, height) - picture) * pick(rng, [0, 0, 0.6, 1]))
    half, ink = canvas.half, _ink_on(rng, paper)
    if rng.random() < 0.5:
        canvas.fill(np.array([-half[0] / 2, 0]) + BOX * half * (0.45, 0.88), paper)
        for x in np.arange(-half[0] * 0.85, -3, rng.uniform(2.5, 5)):
            canvas.line(np.array([(x, -half[1] * 0.7), (x, half[1] * rng.uniform(0, 0.7))]), ink * 0.5 + paper / 2, 0.7)
    pip = circle(pick(rng, [3, 4, 9])) * rng.uniform(2, 6, 2)
    for at in rng.uniform(-0.75, 0.75, (rng.integers(0, 9), 2)):
        canvas.fill(at * half + pip, ink)
    if rng.random() < 0.6:
        canvas.line(BOX * half, pick(rng, [paper, ink]), rng.uniform(2, 7), closed=True)
    return canvas.albedo()


def _scene(rng: Random, width: int, height: int) -> Array:
    canvas = _Canvas(
        artwork(rng, width, height) * log_uniform(rng, 0.25, 1) + np.float32(log_uniform(rng, 0.005, 0.06))
    )
    return canvas.albedo()


def draw(rng: Random, design: Design, size_mm: Array) -> Array:
    """Linear albedo, at `PX_PER_MM`."""
    width, height = np.ceil(size_mm * PX_PER_MM).astype(int).tolist()
    return [_arcs, _ruled, _dial, _card, _scene][design](rng, width, height)
