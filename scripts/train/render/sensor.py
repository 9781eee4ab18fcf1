"""What a webcam or a phone makes of the light: its colours, blur, noise, tone curve and sharpening."""

import cv2
import numpy as np

from .meshes import Array, Random
from .paints import log_uniform, pick

WEBCAM_COLOURS = np.array([[0.88, 0.09, 0.03], [0.05, 0.88, 0.07], [0.02, 0.1, 0.88]])
PHONE_COLOURS = np.array([[1.04, -0.03, -0.01], [-0.01, 1.02, -0.01], [-0.01, -0.04, 1.05]])
DIM_ROOM_SHARE = 0.1


class Sensor:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.colours = PHONE_COLOURS + (WEBCAM_COLOURS - PHONE_COLOURS) * pick(rng, [0, 1, rng.uniform(-0.5, 1.5)])
        self.blur_px = rng.uniform(0.5, 1) if rng.random() < 0.9 else rng.uniform(1, 1.8)
        self.noise = log_uniform(rng, 0.012, 0.035) if rng.random() < DIM_ROOM_SHARE else log_uniform(rng, 0.002, 0.012)
        self.sharpening = rng.uniform(0, 1.1)
        self.flare, self.quality = log_uniform(rng, 0.0005, 0.025), int(rng.integers(55, 93))
        light = np.linspace(0, 1, 256) ** 2
        level = np.where(light < 0.0031, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
        self.curve = (255 * (level + rng.uniform(-0.1, 0.6) * level * (1 - level) * (2 * level - 1)) + 0.5).astype(
            np.uint8
        )

    def develop(self, light: Array, gains: Array) -> Array:
        """From linear light to RGB levels."""
        size = light.shape[1::-1]
        light = cv2.transform(light, np.c_[self.colours * gains, np.full(3, self.flare)])
        root = cv2.sqrt(np.maximum(cv2.GaussianBlur(light, (0, 0), self.blur_px), 1e-5))
        # Photon noise is even in the square root of the light.
        grain = self.rng.standard_normal((size[1] * 2 // 3, size[0] * 2 // 3, 3), np.float32)
        root = cv2.scaleAdd(cv2.resize(grain, size), self.noise, root)
        levels = cv2.LUT(cv2.convertScaleAbs(root, alpha=255), self.curve)
        return cv2.addWeighted(levels, 1 + self.sharpening, cv2.GaussianBlur(levels, (0, 0), 1.3), -self.sharpening, 0)
