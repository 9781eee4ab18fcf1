"""Numbered series of rendered shots. No two series share a table."""

from collections.abc import Iterator
from itertools import count

import cv2
import drjit
import numpy as np

from .camera import Shot, shoot, with_window
from .meshes import Random
from .trace import Tracing, trace

SHOTS_PER_TRACING = 5
COARSE_SHARE, WINDOW_SHARE = 0.14, 0.4

Shots = Iterator[tuple[Random, Tracing, Shot]]


def use_one_thread() -> None:
    """With one thread, sums are always taken in the same order."""
    cv2.setNumThreads(1)
    drjit.set_thread_count(1)


def is_at_a_club(number: int, club_share: float) -> bool:
    return number % 10 < 10 * club_share


def shots_of_table(series: int, number: int, club_share: float) -> Shots:
    """A tracing is slow, so it is laid on several mats."""
    traced = trace([series, number], at_a_club=is_at_a_club(number, club_share))
    for again in range(SHOTS_PER_TRACING):
        rng = np.random.default_rng([series, number, again + 1])
        # Without some board games by a window, glossy black stones are taken for dice.
        tracing = with_window(rng, traced) if traced.pitch and rng.random() < WINDOW_SHARE else traced
        yield rng, tracing, shoot(rng, tracing, coarse=rng.random() < COARSE_SHARE)


def shots(series: int, club_share: float) -> Shots:
    for number in count():
        yield from shots_of_table(series, number, club_share)
