"""Has the detector measure the rims in rendered shots, and says which of them are counters."""

import json
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from render.camera import Shot
from render.meshes import Array, Random, circle
from render.paints import pick
from render.trace import PX_PER_COUNTER, SIDE_PX, Tracing

#: A rim this near a counter's middle is that counter, and one farther than the second is none. Both are in counters.
ON_A_COUNTER, OFF_EVERY_COUNTER = 0.16, 0.4
LEAST_VISIBLE = 0.55
#: As in src/vision/detect/disc/polar.rs, where ring 10 is the rim.
RINGS, RAYS, RIM = 16, 32, 10


@dataclass
class Rims:
    names: list[str]
    values: Array
    real: Array
    #: The picture round each, by ring and ray.
    polars: Array
    #: The same round some true counters, roughly centred, whether or not a rim was traced there.
    untraced: Array


def _job(rng: Random, tracing: Tracing, shot: Shot, counter_px: float, stem: Path) -> dict[str, object]:
    """The table is measured in the tracing's pixels, which are nearly millimetres."""
    paths = [stem.with_suffix(f".{name}.bmp") for name in ("played", "bare")]
    for path, picture in zip(paths, (shot.played, shot.bare), strict=True):
        cv2.imwrite(str(path), cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))
    # The warp counts from the middle of the first pixel, and the table from its corner.
    pixel_from_table = np.r_[shot.picture_from_tracing, [[0, 0, 1]]] @ [[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]]
    return {
        "played": str(paths[0]),
        "bare": str(paths[1]) if rng.random() < (0.3 if tracing.pitch else 0.65) else None,
        "size_mm": [SIDE_PX, SIDE_PX],
        "counter_mm": counter_px,
        "pixel_from_table": pixel_from_table.ravel().tolist(),
        "eye_mm": tracing.eye.tolist(),
    }


def _is_real(at: list[float], counters: Array) -> bool | None:
    """None means that it cannot be told."""
    distances = np.hypot(*(counters[:, :2] - at).T) / PX_PER_COUNTER
    if distances.min(initial=np.inf) > OFF_EVERY_COUNTER:
        return False
    return True if distances.min() < ON_A_COUNTER and counters[distances.argmin(), 3] >= LEAST_VISIBLE else None


def polar(shot: Shot, at: Array, radius: float) -> Array:
    points = at - 0.5 + np.arange(RINGS)[:, None, None] * circle(RAYS) * radius / RIM
    pixels = (points @ shot.picture_from_tracing[:, :2].T + shot.picture_from_tracing[:, 2]).astype(np.float32)
    return cv2.remap(shot.played, pixels, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def measure(measurer: Path, shots: Iterable[tuple[Random, Tracing, Shot]], scratch: Path) -> Rims:
    rows, labels, polars, untraced = [], [], [], []
    with subprocess.Popen([measurer], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        for rng, tracing, shot in shots:
            counter_px = PX_PER_COUNTER * pick(rng, [1, rng.uniform(0.9, 1.1)])
            print(json.dumps(_job(rng, tracing, shot, counter_px, scratch / "shot")), file=process.stdin, flush=True)
            counters = np.c_[tracing.counter_outlines(), tracing.counters[:, 2:]]
            for rim in json.loads(process.stdout.readline()):
                if (label := _is_real(rim["mm"], counters)) is not None:
                    rows.append(rim["measures"])
                    labels.append(label)
                    polars.append(polar(shot, np.array(rim["mm"]), counter_px / 2 * np.exp(rim["measures"]["size"])))
            for x, y, _, visible in counters:
                if visible >= LEAST_VISIBLE and rng.random() < (0.1 if tracing.pitch else 0.4):
                    untraced.append(polar(shot, rng.normal((x, y), 0.9), counter_px / 2))
    values = np.array([list(row.values()) for row in rows])
    return Rims(list(rows[0]), values, np.array(labels), np.array(polars), np.array(untraced))
