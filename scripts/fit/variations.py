"""The same picture as a worse or a different camera would have taken it."""
from typing import Callable

import cv2
import numpy as np

Variation = Callable[[np.ndarray], np.ndarray]


def gained(blue: float, green: float, red: float) -> Variation:
    return lambda picture: cv2.multiply(picture, (blue, green, red, 1))


def blurred(sigma_px: float) -> Variation:
    return lambda picture: cv2.GaussianBlur(picture, (0, 0), sigma_px)


def scaled(factor: float) -> Variation:
    return lambda picture: cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC)


def noisy(levels: float) -> Variation:
    def vary(picture: np.ndarray) -> np.ndarray:
        random = np.random.default_rng(int(picture[::9, ::9].sum()))
        return cv2.add(picture, np.int16(random.standard_normal(picture.shape, np.float32) * levels), dtype=cv2.CV_8U)
    return vary


def recompressed(quality: int) -> Variation:
    return lambda picture: cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)


VARIATIONS: dict[str, Variation] = {
    "darker": gained(.6, .6, .6),
    "brighter": gained(1.35, 1.35, 1.35),
    "warm": gained(.75, .95, 1.12),
    "cool": gained(1.15, 1, .82),
    "blurred": blurred(1.1),
    "smaller": scaled(.7),
    "larger": scaled(1.5),
    "noisy": noisy(6),
    "recompressed": recompressed(40),
}
