"""The two ways in which a game is kept: as photographs of its still moments, or as a video."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from render import props
from render.meshes import Array, Mesh

from .lens import HEIGHT_PX, WIDTH_PX
from .studio import Studio, cast, pixels_of

FRAMES_PER_SEC = 5
#: A still table is filmed as this many frames over and over, which differ by their noise.
STILL_FRAMES = 3
#: An arm is about this wide at the hand. Larger ones are meant to pass near the camera.
WIDEST_ARM_MM = 190
SHADOW_SHRINKING = 8


class Album:
    def __init__(self, studio: Studio, folder: Path) -> None:
        self.studio, self.folder, self.count = studio, folder, 0

    def touch(self, _at: Array, change: Callable[[], None]) -> None:
        change()

    def rest(self, turn: int, _what: str) -> None:
        self.count += 1
        self.studio.save_photograph(self.folder / f"turn-{turn}/{self.count:03}.jpg")

    def wait(self, _secs: float) -> None:
        """Nothing changes meanwhile, so nobody takes a photograph."""

    def finish(self) -> dict[str, Any]:
        return {}


class Film:
    """The table is ray-traced. The arm and its shadows are painted over it, frame by frame."""

    def __init__(self, studio: Studio, folder: Path) -> None:
        self.studio, self.rng, self.count = studio, studio.rng, 0
        self.events: list[dict[str, object]] = []
        #: Where the fingers are, or `None` while no arm is over the table.
        self.hand: Array | None = None
        self.home, self.turn = np.zeros(3), 0.0
        arms = iter(lambda: props.arm(self.rng), None)
        self.arm = next(arm for arm in arms if np.ptp(arm.points[:, 1]) < WIDEST_ARM_MM)
        given = f"-f rawvideo -pix_fmt rgb24 -s {WIDTH_PX}x{HEIGHT_PX} -r {FRAMES_PER_SEC} -i -"
        coded = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -c:v libx264 -preset veryfast -crf 26"
        words = f"ffmpeg -v error -y {given} {coded} -threads 1 -pix_fmt yuv420p".split()
        self.encoder = subprocess.Popen([*words, folder / "game.mp4"], stdin=subprocess.PIPE)

    def touch(self, at: Array, change: Callable[[], None]) -> None:
        """The hand goes there, changes what lies there, and now and then stays to think."""
        if self.hand is None:
            depth_mm = self.studio.size_mm[1]
            edge = np.sign(at[1] - depth_mm / 2)
            self.turn = edge * np.pi / 2 + self.rng.normal(0, 0.35)
            self.home = np.array([at[0] + 300 * np.cos(self.turn), depth_mm / 2 + edge * (depth_mm / 2 + 220), 120])
            self.hand = self.home
        self._travel(self.hand, np.r_[at, 4])
        change()
        self.wait(self.rng.choice([0.2, 0.2, 0.2, 0.9]))

    def rest(self, turn: int, what: str) -> None:
        if self.hand is not None:
            self._travel(self.hand, self.home)
        self.hand = None
        self.events.append({"secs": self.count / FRAMES_PER_SEC, "turn": turn, "what": what})
        self.wait(self.rng.uniform(1, 2.2))

    def wait(self, secs: float) -> None:
        count = round(secs * FRAMES_PER_SEC)
        frames = [self._frame() for _ in range(min(count, STILL_FRAMES))]
        for index in range(count):
            self._write(frames[index % STILL_FRAMES])

    def finish(self) -> dict[str, Any]:
        self.wait(4)
        self.encoder.communicate()
        return {"events": self.events}

    def _travel(self, start: Array, end: Array) -> None:
        count = int(FRAMES_PER_SEC * (0.3 + np.linalg.norm(end - start) / 1500))
        for share in np.arange(1, count + 1) / count:
            self.hand = start + (end - start) * share * share * (3 - 2 * share) + (0, 0, 200 * share * (1 - share))
            self._write(self._frame())

    def _frame(self) -> Array:
        light = self.studio.trace()
        if self.hand is not None:
            x, y, z = self.rng.normal(self.hand, 0.7)
            light = self._with_arm(light, self.arm.moved(x, y, z, self.turn))
        return self.studio.photograph(light)

    def _write(self, frame: Array) -> None:
        assert self.encoder.stdin
        self.encoder.stdin.write(frame.tobytes())
        self.count += 1

    def _with_arm(self, light: Array, arm: Mesh) -> Array:
        studio, corners = self.studio, arm.points[arm.faces]
        to_eye = studio.lens.eye - corners.mean(1)
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        normals *= np.sign((normals * to_eye).sum(1, keepdims=True))
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9
        shadows, lit = (
            np.ones((*studio.shape // SHADOW_SHRINKING, 3), np.float32),
            np.full(normals.shape, 0.8 * studio.walls),
        )
        for lamp in studio.lamps:
            mask = np.zeros(shadows.shape[:2], np.float32)
            for triangle in (pixels_of(cast(arm.points, lamp.at)) / SHADOW_SHRINKING).astype(np.int32)[arm.faces]:
                cv2.fillConvexPoly(mask, triangle, 1)
            shadows -= (
                cv2.GaussianBlur(mask, (0, 0), 0.6 + lamp.half_mm / 70)[..., None] * lamp.tint / studio.open_light()
            )
            lit += (normals @ (lamp.at - corners.mean((0, 1))) / lamp.at[2]).clip(0, 1.5)[:, None] * lamp.tint
        light = cv2.multiply(light, cv2.resize(shadows, light.shape[1::-1]))
        triangles = pixels_of(cast(arm.points, studio.lens.eye)).astype(np.int32)[arm.faces]
        colours = (arm.paint[arm.faces[:, 0], :3] * lit / studio.open_light()).tolist()
        for index in np.argsort(-(to_eye * to_eye).sum(1)):
            cv2.fillConvexPoly(light, triangles[index], colours[index])
        return light
