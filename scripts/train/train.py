"""Renders tables, and trains the detector's network and its judges on them. See docs/vision.md."""

import argparse
import logging
from collections.abc import Iterator
from itertools import count, islice

import cv2
import drjit
import numpy as np
import torch

import judge.appearance
import judge.fit
import judge.hearings
import network.fit
import network.sample
from measurer import PROJECT, Measurer
from network.overview import overview
from render.camera import Shot, shoot, with_window
from render.meshes import Random
from render.trace import Tracing, trace

FITS = PROJECT / "assets/fits"
SHOTS_PER_TRACING = 5
SHOTS_FOR_NETWORK, CLUB_SHOTS, SHOTS_FOR_JUDGES = 4500, 2200, 1000
COARSE_SHARE, WINDOW_SHARE = 0.14, 0.4
STEPS, FURTHER_STEPS = 48_000, 12_000

log = logging.getLogger(__name__)


def shots(series: int, club_share: float = 0) -> Iterator[tuple[Random, Tracing, Shot]]:
    """No two series share a table. A tracing is slow, so it is laid on several mats."""
    for number in count():
        traced = trace([series, number], at_a_club=number % 10 < 10 * club_share)
        for again in range(SHOTS_PER_TRACING):
            rng = np.random.default_rng([series, number, again + 1])
            # Without some board games by a window, glossy black stones are taken for dice.
            tracing = with_window(rng, traced) if traced.pitch and rng.random() < WINDOW_SHARE else traced
            yield rng, tracing, shoot(rng, tracing, coarse=rng.random() < COARSE_SHARE)
        if number % 100 == 99:
            log.info("%d tables", number + 1)


def train_network() -> None:
    measurer = Measurer()
    overviews = [overview(*each, measurer) for each in islice(shots(series=1), SHOTS_FOR_NETWORK)]
    trained = network.fit.fit(overviews, STEPS)
    trained.save(FITS / "network.bin")
    # One small network cannot be at its best both on any photograph and on a table that has been set up for this game.
    at_clubs = [overview(*each, measurer, bare_share=1) for each in islice(shots(series=4, club_share=1), CLUB_SHOTS)]
    others = [each for each in overviews if each.has_bare_mat]
    trained = network.fit.fit(2 * at_clubs + others, FURTHER_STEPS, trained)
    trained.save(FITS / "network-bare-mat.bin")
    network.sample.write(trained, at_clubs[0], PROJECT / "tests/data/network-sample.json")


def train_close_judges() -> None:
    """The network proposes some of the rims, so this comes second."""
    rims = judge.hearings.of_rims(Measurer(), islice(shots(series=2, club_share=0.4), SHOTS_FOR_JUDGES))
    judge.appearance.fit(rims, judge.fit.fit(rims, 20, FITS / "rim.json"), FITS / "appearance.bin")


def train_last_judges() -> None:
    """They weigh all the other fits, so they learn from tables that none of those has seen."""
    discs, ships = judge.hearings.of_discs_and_ships(Measurer(), islice(shots(series=3, club_share=0.5), SHOTS_FOR_JUDGES))
    judge.fit.fit(discs, 4, FITS / "disc.json")
    judge.fit.fit(ships, 6, FITS / "ship.json")


def main() -> None:
    parts = {"network": train_network, "close-judges": train_close_judges, "last-judges": train_last_judges}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # With one thread, sums are always taken in the same order.
    for set_threads in (cv2.setNumThreads, drjit.set_thread_count, torch.set_num_threads):
        set_threads(1)
    for name, part in parts.items():
        if args.only in (None, name):
            part()


if __name__ == "__main__":
    main()
