"""Shows rendered shots to the product's own detector, through examples/measure.rs."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np

from render.camera import Shot
from render.meshes import Array

PROJECT = Path(__file__).resolve().parents[2]


@dataclass
class Calibration:
    """What the detector is told about a shot, which may be some way from the truth."""

    #: The table's corner in the tracing, and the millimetres that one of its pixels is taken for along each axis.
    corner_px: Array
    mm_per_px: Array
    size_mm: Array
    counter_mm: float
    eye_mm: Array
    has_bare: bool


def build() -> None:
    """The fits are part of the program, so it is built again whenever one has changed."""
    subprocess.run(["cargo", "build", "--locked", "--example", "measure"], cwd=PROJECT, check=True)


class Measurer:
    def __init__(self) -> None:
        program = PROJECT / "target/debug/examples/measure"
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._folder = TemporaryDirectory()
        self.scratch = Path(self._folder.name)

    def ask(self, shot: Shot, told: Calibration, input_to: Path | None = None) -> Any:
        played, bare = self.scratch / "played.bmp", self.scratch / "bare.bmp"
        for path, picture in ((played, shot.played), (bare, shot.bare)):
            cv2.imwrite(str(path), cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))
        # The warp counts from the middle of the first pixel, and the tracing from its corner.
        tracing_from_table = np.c_[np.diag([*1 / told.mm_per_px, 1])[:, :2], [*told.corner_px - 0.5, 1]]
        job = {
            "played": str(played),
            "bare": str(bare) if told.has_bare else None,
            "size_mm": told.size_mm.tolist(),
            "counter_mm": told.counter_mm,
            "pixel_from_table": (np.r_[shot.picture_from_tracing, [[0, 0, 1]]] @ tracing_from_table).ravel().tolist(),
            "eye_mm": told.eye_mm.tolist(),
            "input_to": input_to and str(input_to),
        }
        assert self.process.stdin and self.process.stdout
        print(json.dumps(job), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())
