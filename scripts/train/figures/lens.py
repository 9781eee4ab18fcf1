"""A camera over a whole table, with a lens that bends."""

import cv2
import numpy as np

from render.meshes import Array, Random

WIDTH_PX, HEIGHT_PX = 1920, 1080
#: The mat keeps this share of the picture's height from its edges.
MARGIN = 0.04


class Lens:
    """It stands at a slant on one long side, just far enough off to see the whole mat."""

    def __init__(self, rng: Random, size_mm: Array) -> None:
        self.focal_px = WIDTH_PX / 2 / np.tan(np.radians(rng.uniform(64, 84) / 2))
        self.bend = rng.uniform(0, 0.1)
        tilt, side = np.radians(rng.uniform(8, 40)), np.radians(180 * rng.integers(2) + rng.normal(0, 6))
        right = np.array([np.cos(side), np.sin(side), 0])
        back = np.array([-np.sin(tilt) * np.sin(side), np.sin(tilt) * np.cos(side), np.cos(tilt)])
        #: The picture's right, its down, and the way that the camera looks.
        self.axes = np.stack([right, np.cross(right, -back), -back])
        corners = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]) * np.r_[size_mm, 0]
        reach = (np.array([WIDTH_PX, HEIGHT_PX]) / 2 - MARGIN * HEIGHT_PX) / self.focal_px
        for distance_mm in range(700, 6000, 15):
            aim = np.r_[size_mm / 2, 0] + back * (1, 1, 0) * 0.25 * size_mm[1] ** 2 / distance_mm
            self.eye = aim + back * distance_mm
            seen = (corners - self.eye) @ self.axes.T
            if (np.abs(seen[:, :2]) < reach * seen[:, 2:]).all():
                break

    def knock(self, degrees: Array) -> None:
        """It turns where it stands, so the light that reaches it stays the same."""
        self.axes = cv2.Rodrigues(np.radians(degrees))[0] @ self.axes

    def table_under_pixels(self) -> Array:
        """For each pixel, the point of the table's plane that lies behind it."""
        middle = (np.array([WIDTH_PX, HEIGHT_PX]) - 1) / 2
        bent = (np.stack(np.meshgrid(np.arange(WIDTH_PX), np.arange(HEIGHT_PX)), -1) - middle) / self.focal_px
        rays = (bent * (1 + self.bend * (bent * bent).sum(-1, keepdims=True))) @ self.axes[:2] + self.axes[2]
        return self.eye[:2] + rays[..., :2] * self.eye[2] / np.maximum(-rays[..., 2:], 0.01)
