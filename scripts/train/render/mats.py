"""Mat prints as linear albedo, on the grid of a tracing."""

from collections.abc import Callable

import cv2
import numpy as np

from . import artwork, paints
from .layout import CHEQUERED_PITCH
from .meshes import Array, Random, circle
from .paints import log_uniform, pick
from .trace import PX_PER_COUNTER, SIDE_PX

SHAPE = (SIDE_PX, SIDE_PX)
STAR_TINTS = np.array([(1, 1, 1), (0.7, 0.8, 1), (1, 0.85, 0.6), (1, 0.6, 0.5)])


def clouds(rng: Random, cell_px: float, octaves: int = 4, side: int = SIDE_PX) -> Array:
    return artwork.clouds(rng, cell_px, octaves, side)


def _single(colour: Array) -> Array:
    return np.asarray(colour, np.float32)


def _inked(mat: Array, mask: Array, colour: Array | float) -> Array:
    return mat + mask[..., None] * np.float32(1 / 255) * (np.asarray(colour, np.float32) - mat)


def _contrasting(rng: Random, mat: Array) -> Array:
    level = rng.uniform(0.02, 0.12) if mat[::16, ::16].mean() > 0.2 else rng.uniform(0.1, 0.6)
    return level * pick(rng, [np.ones(3), np.ones(3), rng.uniform(0.3, 1.2, 3)])


def cloth(rng: Random, tone: Array | None = None) -> Array:
    tones = [(0.02, 0.035, 0.11), (0.03, 0.13, 0.05), (0.52, 0.45, 0.32), tuple(paints.any_colour(rng))]
    tone = paints.shade_of(rng, pick(rng, tones)) if tone is None else tone
    return _single(tone) * (1 + rng.uniform(0.02, 0.12) * clouds(rng, log_uniform(rng, 20, 200)))


def black(rng: Random) -> Array:
    return cloth(rng, paints.shade_of(rng, (0.02, 0.02, 0.024), 0.3))


def starred(rng: Random, mat: Array) -> Array:
    layer, count = np.zeros((*SHAPE, 3), np.uint8), int(SIDE_PX**2 / rng.uniform(200, 1800))
    radii, places = np.minimum(0.4 + rng.pareto(2.2, count) * 0.55, 6.5), rng.uniform(0, SIDE_PX, (count, 2))
    tints = STAR_TINTS[rng.integers(4, size=count)] * rng.uniform(40, 200, (count, 1))
    for place, radius, tint in zip((places * 16).astype(int).tolist(), radii, tints.tolist(), strict=True):
        cv2.circle(layer, place, int(radius * 16), tint, -1, cv2.LINE_AA, 4)
    light = layer * np.float32(0.8 / 255)
    return mat + light + cv2.blur(light, (11, 11)) * 0.6


def stars(rng: Random) -> Array:
    return starred(rng, black(rng))


def nebula(rng: Random) -> Array:
    gas = np.zeros((SIDE_PX // 2, SIDE_PX // 2, 3), np.float32)
    for _ in range(4):
        density = np.clip(clouds(rng, rng.uniform(60, 300), 7, SIDE_PX // 2) - 0.15, 0, 2) ** 1.5
        gas += density * _single(rng.uniform(0.1, 1, 3) ** 3 * rng.uniform(0.03, 0.15))
    mat = starred(rng, cv2.resize(gas, SHAPE) + 0.02)
    for _ in range(rng.integers(0, 7)):
        r = int(log_uniform(rng, 15, 110))
        x, y = rng.integers(0, SIDE_PX - 2 * r, 2)
        v, u = np.mgrid[-r:r, -r:r] / r
        sun, inside = rng.normal(0, 0.45, 2), 1 - u * u - v * v
        shade = np.clip(sun[0] * u + sun[1] * v + 0.75 * np.sqrt(np.clip(inside, 0, 1)), 0.03, 1)[..., None]
        face = shade * (1 + 0.25 * clouds(rng, max(r / 2, 4), 3, 2 * r)) * rng.uniform(0.05, 0.5, 3)
        mat[y : y + 2 * r, x : x + 2 * r][inside > 0] = face[inside > 0]
    return mat


def _landscape(rng: Random) -> Array:
    """Detail at two scales, which gives way here and there to smooth sea or cloud."""
    near, far = artwork.artwork(rng, *SHAPE, most_zoom=7), artwork.artwork(rng, *SHAPE, most_zoom=3)
    smooth = cv2.resize(cv2.blur(near[::8, ::8], (7, 7)), SHAPE) * rng.uniform(0.7, 1.5)
    # Large features have sharp small ones within them, and most of all where they are dark.
    darkness = np.clip(1.3 - near.mean(2, keepdims=True) / near[::8, ::8].mean(), 0, 1)
    near += (far - near) * darkness * np.float32(rng.uniform(0, 0.7))
    near = near * (near / near[::8, ::8].mean()) ** np.float32(rng.uniform(0, 0.5))
    for other in (far, smooth):
        near += (other - near) * np.clip(clouds(rng, 200, 4) * rng.uniform(0.5, 3) - rng.uniform(0, 1.5), 0, 1)
    return near


def worlds(rng: Random) -> Array:
    """Photographs of planets, from the size of a saucer to more than the mat, with their haze and their night sides."""
    mat = stars(rng)
    y, x = np.indices((SIDE_PX // 2, SIDE_PX // 2), np.float32) * 2
    for radius in sorted((log_uniform(rng, 110, 1000) for _ in range(rng.integers(1, 3))), reverse=True):
        centre = rng.uniform(0, SIDE_PX, 2) + pick(rng, list(circle(17))) * radius * rng.uniform(0.3, 1)
        u, v = (x - float(centre[0])) / radius, (y - float(centre[1])) / radius
        out, sun = np.sqrt(u * u + v * v), rng.normal(0, 0.5, 2).tolist()
        day = np.clip(sun[0] * u + sun[1] * v + 0.8, 0.08, 1.2)
        haze = np.exp(-np.abs(out - 1) * radius / log_uniform(rng, 3, 60)) * rng.uniform(0, 0.9) * day
        inside, day, haze = (
            cv2.resize(each, SHAPE)[..., None] for each in (np.clip((1 - out) * radius, 0, 1), day, haze)
        )
        mat += (_landscape(rng) * day * rng.uniform(0.8, 2) - mat) * inside
        mat += np.minimum(haze, 1) * (_single(pick(rng, [np.array([0.5, 0.65, 1]), rng.uniform(0.2, 1, 3)])) - mat)
    return mat


def photograph(rng: Random) -> Array:
    """Land, sea or a city from above, all over."""
    picture = _landscape(rng)
    return picture + (picture.mean((0, 1)) - picture) * np.float32(rng.uniform(0, 0.7))


def pale(rng: Random) -> Array:
    return cloth(rng, paints.shade_of(rng, pick(rng, [paints.WHITE, paints.WHITE, paints.WOODS[4]]), 0.1))


def patterned(rng: Random) -> Array:
    """A tablecloth, with dots, stripes or checks."""
    mat, step = pick(rng, [cloth, pale])(rng), log_uniform(rng, 6, 60)
    y, x = np.indices(SHAPE, np.float32) / step % 1 < rng.uniform(0.15, 0.5)
    marks = pick(rng, [x & y, x, x / 2 + y / 2]) * np.float32(rng.uniform(40, 200))
    return _inked(mat, cv2.blur(marks.astype(np.float32), (2, 2)), _contrasting(rng, mat))


def wood(rng: Random) -> Array:
    warp, rows = clouds(rng, 500, 3), np.arange(SIDE_PX, dtype=np.float32)[:, None, None]
    streaks = cv2.resize(rng.standard_normal((SIDE_PX // 3, 8), np.float32), SHAPE)[..., None]
    grain = np.sin(rows * rng.uniform(0.08, 0.3) + 5 * warp) * rng.uniform(0, 0.14) + streaks * rng.uniform(0.02, 0.12)
    return (1 + grain + 0.06 * warp) * _single(paints.shade_of(rng, pick(rng, paints.WOODS[:2] + paints.WOODS), 0.1))


def busy(rng: Random) -> Array:
    """Artwork: patches, rings and lettering, which look like things but cast no shadows."""
    mat = np.ascontiguousarray(pick(rng, [cloth, black, nebula])(rng))
    for _ in range(int(log_uniform(rng, 10, 250))):
        corners = circle(int(rng.integers(3, 9))) * (4 + rng.exponential(14))
        outline = rng.uniform(0, SIDE_PX, 2) + corners * rng.uniform(0.5, 1.3, (len(corners), 1))
        cv2.fillPoly(mat, [outline.astype(np.int32)], (paints.any_colour(rng) * 0.6).tolist())
    marks = np.zeros(SHAPE, np.uint8)
    for _ in range(rng.integers(0, 25)):
        x, y = rng.integers(0, SIDE_PX, 2).tolist()
        text = "".join(rng.choice(list("0568OCDGS1AXE"), rng.integers(1, 7)))
        cv2.putText(marks, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.4, 1.4), 255, int(rng.integers(1, 4)))
        cv2.circle(marks, (y, x), int(log_uniform(rng, 18, 300)), 255, 1, cv2.LINE_AA)
    return cv2.blur(_inked(mat, marks, _contrasting(rng, mat)), (2, 2))


def with_hexes(rng: Random, mat: Array) -> Array:
    size, style = rng.uniform(1.1, 2.4) * PX_PER_COUNTER, pick(rng, ["lines", "lines", "dots", "numbered"])
    marks, pen, corners = np.zeros(SHAPE, np.uint8), pick(rng, [1, 1, 2]), circle(6) * size / np.sqrt(3)
    for column, row in np.ndindex(int(SIDE_PX / size / 0.866) + 2, int(SIDE_PX / size) + 2):
        centre = np.array([column * 0.866, row + column % 2 / 2]) * size
        outline = ((centre + corners) * 16).astype(np.int32)
        if style == "dots":
            for corner in outline[:2].tolist():
                cv2.circle(marks, corner, 20 * pen, 255, -1, cv2.LINE_AA, 4)
        else:
            cv2.polylines(marks, [outline], True, 255, pen, cv2.LINE_AA, 4)
        if style == "numbered":
            place = (centre - (9, size * 0.25)).astype(int).tolist()
            cv2.putText(marks, f"{column:02}{row:02}", place, cv2.FONT_HERSHEY_PLAIN, 0.45, 220)
    return _inked(mat, marks * np.float32(rng.uniform(0.25, 0.9)), _contrasting(rng, mat))


def with_border(rng: Random, mat: Array) -> Array:
    """The mat's edge, with the table beyond it and perhaps a corner card."""
    edge, mat = int(rng.integers(40, 110)), mat.copy()
    mat[:edge] = pick(rng, [wood, wood, cloth])(rng)[:edge]
    if rng.random() < 0.6:
        code = np.pad(np.pad(rng.random((4, 4)) < 0.5, 1), 1, constant_values=True)
        left = int(rng.integers(0, SIDE_PX - 112))
        mat[edge : edge + 112, left : left + 112] = np.kron(code, np.ones((14, 14)))[..., None] * 0.73 + 0.05
    return mat


def board(rng: Random, pitch_px: float) -> Array:
    """Squares for draughts, or lines for go, whose places are `pitch_px` apart."""
    mat, place = pick(rng, [wood, wood, cloth])(rng), (np.arange(SIDE_PX) + 0.5) / pitch_px
    if pitch_px > CHEQUERED_PITCH * PX_PER_COUNTER and rng.random() < 0.8:
        squares = (place.astype(int)[:, None] + place.astype(int)) % 2 * 255
        darks = [paints.BLACK, paints.BLACK, *paints.WOODS[2:4], paints.WOODS[3], tuple(paints.any_colour(rng) * 0.4)]
        dark = paints.shade_of(rng, pick(rng, darks), 0.2) + rng.uniform(0, 0.02)
        if rng.random() < 0.5:
            mat = cloth(rng, paints.shade_of(rng, pick(rng, [paints.WHITE, paints.WOODS[4], (0.75, 0.6, 0.15)]), 0.1))
        return _inked(mat, squares.astype(np.uint8), dark * (1 + rng.uniform(0, 0.2) * clouds(rng, 30, 3)))
    if rng.random() < 0.35:
        # The points of a backgammon board.
        points = np.abs(place % 1 - 0.5) * 2 < np.abs(place[:, None] / 6 % 2 - 1)
        for half in (0, 1):
            colour = pick(rng, [paints.plastic(rng), np.array(pick(rng, paints.WOODS))])
            mat = _inked(mat, (points & (place.astype(int) % 2 == half)) * np.uint8(255), colour)
        return mat
    line = np.clip(rng.uniform(0.7, 1.3) - np.abs((place + pick(rng, [0, 0, 0.5])) % 1 - 0.5) * pitch_px, 0, 1) * 255
    return _inked(mat, np.maximum(line[:, None], line).astype(np.uint8), 0.03)


PRINTS: list[Callable[[Random], Array]] = [stars] * 5 + [nebula] * 4 + [black] * 3 + [cloth] * 4 + [worlds] * 7
PRINTS += [wood, wood, busy, photograph, photograph, pale, patterned]


def any_mat(rng: Random, *, under_pale_bases: bool) -> Array:
    mat = pick(rng, [pale, pale, pale, pick(rng, PRINTS), pick(rng, PRINTS)] if under_pale_bases else PRINTS)(rng)
    if rng.random() < 0.18:
        mat = with_hexes(rng, mat)
    if rng.random() < 0.15:
        mat = with_border(rng, mat)
    weave = 1 + rng.uniform(0, 0.07) * clouds(rng, 3, 1)
    return np.clip(np.rot90(mat * weave, int(rng.integers(4))), 0.004, 0.85).astype(np.float32, order="C")
