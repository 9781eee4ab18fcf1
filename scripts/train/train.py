"""Renders tables, and trains the detector's network and its judge of rims on them. See docs/accuracy.md."""

import argparse
import logging
import subprocess
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import cv2
import drjit
import numpy as np
import torch

import judge.appearance
import judge.fit
import judge.rims
import network.fit
from network.overview import overview
from render.camera import Shot, shoot, with_window
from render.mats import any_mat
from render.meshes import Random
from render.trace import Tracing, trace

PROJECT = Path(__file__).resolve().parents[2]
FITS = PROJECT / "assets/fits"
TRACINGS = 700
SHOTS_FOR_NETWORK, SHOTS_FOR_JUDGE = 3500, 450
COARSE_SHARE = 0.16
STEPS = 40_000

log = logging.getLogger(__name__)


def shots(work: Path, count: int, series: int) -> Iterator[tuple[Random, Tracing, Shot]]:
    """Each has a seed of its own. Tracings are slow, so they are kept in `work` and used in turn."""
    (work / "tracings").mkdir(parents=True, exist_ok=True)
    for number in range(count):
        path = work / f"tracings/{number % TRACINGS}.npz"
        if not path.exists():
            trace(number % TRACINGS).save(path)
        rng, tracing = np.random.default_rng([series, number]), Tracing.load(path)
        yield rng, tracing, shoot(rng, tracing, any_mat(rng), coarse=number >= count * (1 - COARSE_SHARE))
        if number % 100 == 99:
            log.info("%d of %d shots", number + 1, count)


def board_shots(work: Path) -> Iterator[tuple[Random, Tracing, Shot]]:
    """Each board game once more, by a window. Without these, glossy black stones are taken for dice."""
    for seed in range(TRACINGS):
        path = work / f"tracings/{seed}.npz"
        if path.exists() and np.load(path)["pitch"]:
            rng = np.random.default_rng([3, seed])
            tracing = with_window(rng, Tracing.load(path))
            yield rng, tracing, shoot(rng, tracing, any_mat(rng), coarse=False)


def train_network(work: Path) -> None:
    overviews = [overview(*each) for each in shots(work, SHOTS_FOR_NETWORK, series=1)]
    network.fit.fit(overviews, STEPS).save(FITS / "network.bin")


def train_judge(work: Path) -> None:
    """The network proposes some of the rims, so this comes second."""
    subprocess.run(["cargo", "build", "--locked", "--release", "--example", "measure"], cwd=PROJECT, check=True)
    pictures = chain(shots(work, SHOTS_FOR_JUDGE, series=2), board_shots(work))
    rims = judge.rims.measure(PROJECT / "target/release/examples/measure", pictures, work)
    judge.appearance.fit(rims, judge.fit.fit(rims, FITS / "rim.json"), FITS / "appearance.bin")


def main() -> None:
    parts = {"network": train_network, "judge": train_judge}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--work", type=Path, default=PROJECT / "target/train", help="a folder with 6 GB of room")
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # With one thread, sums are always taken in the same order.
    for set_threads in (cv2.setNumThreads, drjit.set_thread_count, torch.set_num_threads):
        set_threads(1)
    for name, part in parts.items():
        if args.only in (None, name):
            part(args.work)


if __name__ == "__main__":
    main()
