"""Lays a tracing on a mat, and photographs the mat before and after as a webcam or a phone would."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.ndimage import find_objects

from . import mats, prints
from .layout import Kind
from .mats import clouds
from .meshes import Array, Random
from .paints import log_uniform, pick
from .sensor import Sensor
from .trace import PX_PER_COUNTER, SIDE_PX, Tracing

#: Slow changes of light are drawn at this size and then enlarged.
FIELD_PX = 96


@dataclass
class Shot:
    """Two RGB pictures from one place."""

    bare: Array
    played: Array
    #: 2×3, from the tracing's pixels to those of `played`. `bare` may be slightly out of line with it.
    picture_from_tracing: Array


class Camera:
    def __init__(self, rng: Random, eye: Array, *, coarse: bool) -> None:
        away = SIDE_PX / 2 - eye[:2]
        squash = (eye[2] / np.hypot(np.hypot(*away), eye[2])) ** rng.uniform(0.4, 1)
        along = away / (np.hypot(*away) + 1e-9)
        usual = max(0.5, 0.34 / squash)
        self.scale = log_uniform(rng, 0.62 * usual, usual) if coarse else log_uniform(rng, usual, 1.35)
        linear = self.scale * (np.eye(2) - (1 - squash) * np.outer(along, along))
        corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * SIDE_PX @ linear.T
        self.picture_from_tracing = np.c_[linear, -corners.min(0)]
        self.size = np.ptp(corners, axis=0).astype(int).tolist()
        self.sensor = Sensor(rng)

    def photograph(self, light: Array, gains: Array, slip_px: Array) -> Array:
        if self.scale < 0.9:
            light = cv2.GaussianBlur(light, (3, 3), 0.4 / self.scale)
        warp = self.picture_from_tracing + np.c_[np.zeros((2, 2)), slip_px]
        light = cv2.warpAffine(light, warp, self.size, borderMode=cv2.BORDER_REFLECT)
        levels = self.sensor.develop(light, gains)
        jpeg = cv2.imencode(
            ".jpg", cv2.cvtColor(levels, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, self.sensor.quality]
        )[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))


def _room_light(rng: Random) -> Array:
    """Uneven lamps, and the shadows of people."""
    field = np.exp(rng.uniform(0, 0.22) * clouds(rng, 80, 1, FIELD_PX) + rng.normal(0, 0.04, 3).astype(np.float32))
    if rng.random() < 0.45:
        shadow = np.clip((clouds(rng, rng.uniform(30, 90), 2, FIELD_PX) - 0.5) * log_uniform(rng, 1.5, 25), 0, 1)
        field *= 1 - shadow * (1 - log_uniform(rng, 0.08, 0.85) * rng.uniform(0.88, 1.12, 3)).astype(np.float32)
    return field


def _glare(rng: Random) -> Array:
    y, x = np.indices((FIELD_PX, FIELD_PX), np.float32) / FIELD_PX - rng.random((2, 1, 1), np.float32)
    return np.exp(-(x * x + y * y)[..., None] / np.float32(log_uniform(rng, 0.01, 0.2))) * log_uniform(rng, 0.02, 0.7)


def _creases(rng: Random) -> Array:
    """The light and dark sides of the folds in a cloth."""
    across = clouds(rng, 150, 2, SIDE_PX // 2) * rng.uniform(8, 20)
    return across * np.exp(-np.abs(across))


def _enlarged(field: Array) -> Array:
    return cv2.resize(field, mats.SHAPE).reshape(*mats.SHAPE, -1)


def _repainted(rng: Random, tracing: Tracing) -> Array:
    """The things' own light, in other colours and with the mottling that real paint and skin have."""
    own = tracing.own.astype(np.float32)
    if rng.random() < 0.4 and not tracing.pitch:
        own = np.ascontiguousarray(own[..., rng.permutation(3)])
    if rng.random() < 0.5:
        rough = np.isin(tracing.kinds, [Kind.SHIP, Kind.TERRAIN, Kind.ARM])[..., None]
        own *= np.exp(clouds(rng, log_uniform(rng, 2.5, 8), 1) * rough * rng.uniform(0.03, 0.25))
    return own


def _with_prints(rng: Random, tracing: Tracing, mat: Array) -> Array:
    """`mat`, with a print wherever the top of a base or a card appears in front of it."""
    mat, eye, seed = mat.copy(), tracing.eye * tracing.mm_per_px, int(rng.integers(1 << 30))
    for number, region in enumerate(find_objects(tracing.printed), 1):
        if region is None:
            continue
        x, y, height, turn, length, width, design = tracing.prints[number - 1]
        # Things of one make and size carry the same print.
        like = np.random.default_rng([seed, int(length * 100)])
        picture = prints.draw(like, prints.Design(int(design)), np.array([length, width]))
        nearer = eye[2] / (eye[2] - height)
        middle = (eye[:2] + ((x, y) - eye[:2]) * nearer) / tracing.mm_per_px - (region[1].start, region[0].start)
        linear = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
        linear *= nearer / tracing.mm_per_px / prints.PX_PER_MM
        warp = np.c_[linear, middle - 0.5 - linear @ (np.array(picture.shape[1::-1]) / 2 - 0.5)]
        shows = tracing.printed[region] == number
        laid = cv2.warpAffine(picture, warp, shows.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        np.copyto(mat[region], laid, where=shows[..., None])
    return mat


def with_window(rng: Random, tracing: Tracing) -> Tracing:
    """Gives every piece the broad sheen of a window to one side, and a darker far side, as real domed pieces have."""
    spots, spread = np.zeros(mats.SHAPE, np.float32), rng.uniform(2.5, 8)
    x, y = (tracing.counter_outlines() + rng.normal(0, 5, 2)).clip(0, SIDE_PX - 1).astype(int).T
    spots[y, x] = rng.uniform(0.3, 1, len(x)) * 2 * np.pi * spread**2
    sheen = cv2.GaussianBlur(spots, (0, 0), spread)[..., None].clip(max=1)
    tint = log_uniform(rng, 0.01, 0.3) * np.array([1, 1.15, 1.3]) ** rng.uniform(-0.5, 2)
    lit = tracing.own * (1 - rng.uniform(0, 0.6) * (1 - sheen)) + sheen * tint.astype(np.float32)
    return replace(tracing, own=np.where((tracing.kinds == Kind.COUNTER)[..., None], lit, tracing.own))


def shoot(rng: Random, tracing: Tracing, *, coarse: bool) -> Shot:
    """A `coarse` camera gives a counter five to twelve pixels."""
    own, is_arm = _repainted(rng, tracing), tracing.kinds == Kind.ARM
    if tracing.pitch:
        mat = mats.board(rng, float(tracing.pitch))
    else:
        mat = mats.any_mat(rng, under_pale_bases=bool(tracing.has_pale_bases))
    if is_arm.any() and rng.random() < 0.15:
        # An arm is hardest to see on a mat of its own colour.
        mat = mat * (np.median(own[is_arm][::50], 0) * rng.uniform(0.8, 1.4) / mat[::8, ::8].mean((0, 1))).astype(
            np.float32
        )
    bare = mat = np.clip(mat, 0.004, 0.85)
    if rng.random() < 0.4:
        creases = _enlarged(_creases(rng))
        before = rng.normal(0, 0.3)
        bare, mat = mat * (1 + before * creases), mat * (1 + pick(rng, [before, rng.normal(0, 0.3)]) * creases)
    if rng.random() < (0.35 if tracing.pitch else 0.12):
        glare = _enlarged(_glare(rng))
        bare, mat = bare + glare, mat + pick(rng, [glare, glare, _enlarged(_glare(rng))])
    played = own + _with_prints(rng, tracing, mat) * tracing.through.astype(np.float32)
    if is_arm.any() and rng.random() < 0.3:
        smear = rng.integers(3, 22, 2).tolist()
        moving = np.minimum(3 * cv2.blur(is_arm.astype(np.float32), smear), 1)[..., None]
        played += (cv2.blur(played, smear) - played) * moving

    camera, room = Camera(rng, tracing.eye, coarse=coarse), _room_light(rng)
    # A webcam makes the mat a middle grey, and a phone leaves a pale one pale.
    aim = pick(rng, [0.2, rng.uniform(0.2, 0.85)])
    exposure = min(aim / float(bare[::8, ::8].mean()), rng.uniform(1.1, 2.5)) * log_uniform(rng, 0.5, 1.4)
    gains = exposure * np.exp(rng.normal(0, 0.13) * np.array([1, 0, -1]) + rng.normal(0, 0.03, 3))
    later = pick(rng, [room, _room_light(rng)])
    slip_px = rng.normal(0, pick(rng, [0.05, 0.1, 0.2, 0.5, 1.5]) * camera.scale * PX_PER_COUNTER / 22, 2)
    return Shot(
        camera.photograph(
            bare * _enlarged(room),
            gains * np.exp(rng.normal(0, pick(rng, [0.1, 0.1, 0.35])) + rng.normal(0, 0.04, 3)),
            slip_px,
        ),
        camera.photograph(played * _enlarged(later), gains, np.zeros(2)),
        camera.picture_from_tracing,
    )
