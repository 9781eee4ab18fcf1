"""Has the detector measure what it finds in rendered shots, and says which of the finds are real."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np

from measurer import Calibration, Measurer
from network.examples import LEAST_OF_A_SHIP
from render.camera import Shot
from render.meshes import Array, Random, circle
from render.paints import pick
from render.series import Shots
from render.trace import PX_PER_COUNTER, SIDE_PX, Tracing

#: A rim this near a counter's middle is that counter, and one farther than the second is none. Both are in counters.
ON_A_COUNTER, OFF_EVERY_COUNTER = 0.16, 0.4
LEAST_VISIBLE = 0.55
#: As in src/vision/detect/disc/polar.rs, where ring 10 is the rim.
RINGS, RAYS, RIM = 16, 32, 10
#: A find is a ship if it lies this near the middle of one, or on its base.
ON_A_SHIP_PX = 14
#: Some false finds count for more than a miss. A real table has more things like a counter than ours have, real artwork
#: has many more shapes like a ship, and on a table that is set up for play a rock that is taken for a ship can stay
#: one all game.
FALSE_COUNTER_WEIGHT, BUSY_PRINT_WEIGHT, ROCK_WEIGHT = 1.9, 5, 14
#: Against a bare mat any other false ship counts for less, since our tables are far more littered than a game's.
BARE_MAT_WEIGHT = 0.6


@dataclass
class Hearings:
    """What one judge was asked about, and the right answers."""

    measures: list[dict[str, float]] = field(default_factory=list)
    real: list[bool] = field(default_factory=list)
    #: How much each answer counts.
    weights: list[float] = field(default_factory=list)

    def add(self, heard: Any, is_real: bool | None, weight: float = 1) -> None:
        if is_real is not None:
            self.measures.append(heard["measures"])
            self.real.append(is_real)
            self.weights.append(weight)


@dataclass
class Rims(Hearings):
    #: The picture round each, by ring and ray.
    polars: list[Array] = field(default_factory=list)
    #: The same round some true counters, roughly centred, whether or not a rim was traced there.
    untraced: list[Array] = field(default_factory=list)


def _calibration(rng: Random, tracing: Tracing) -> Calibration:
    """The table is measured in the tracing's pixels, which are nearly millimetres."""
    counter_px = PX_PER_COUNTER * pick(rng, [1, rng.uniform(0.9, 1.1)])
    has_bare = rng.random() < (0.3 if tracing.pitch else 0.6)
    return Calibration(np.zeros(2), np.ones(2), np.full(2, SIDE_PX), counter_px, tracing.eye, has_bare)


def _counters(tracing: Tracing) -> Array:
    return np.c_[tracing.counter_outlines(), tracing.counters[:, 2:]]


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


def _are_ships(places: list[list[float]], ships: Array) -> Iterator[bool | None]:
    """`places` come surest first, and only the first on a ship counts as that ship."""
    is_taken, reaches = np.zeros(len(ships), bool), np.maximum(ships[:, 2] / 2, ON_A_SHIP_PX)
    for at in places:
        distances = np.where(is_taken, np.inf, np.hypot(*(ships[:, :2] - at).T) / reaches)
        if distances.min(initial=np.inf) > 1:
            yield False
        else:
            is_taken[distances.argmin()] = True
            yield True if ships[distances.argmin(), 4] >= LEAST_OF_A_SHIP else None


def of_rims(measurer: Measurer, shots: Shots) -> Rims:
    rims = Rims()
    for rng, tracing, shot in shots:
        told, counters = _calibration(rng, tracing), _counters(tracing)
        for heard in measurer.ask(shot, told):
            if heard["judge"] == "rim" and (is_real := _is_real(heard["mm"], counters)) is not None:
                rims.add(heard, is_real)
                radius = told.counter_mm / 2 * np.exp(heard["measures"]["size"])
                rims.polars.append(polar(shot, np.array(heard["mm"]), radius))
        for x, y, _, visible in counters:
            if visible >= LEAST_VISIBLE and rng.random() < (0.1 if tracing.pitch else 0.4):
                rims.untraced.append(polar(shot, rng.normal((x, y), 0.9), told.counter_mm / 2))
    return rims


def _false_ship_weight(heard: Any, terrain: Array) -> float:
    is_rock = (np.hypot(*(terrain[:, :2] - heard["mm"]).T) < terrain[:, 3:].max(1, initial=0) + ON_A_SHIP_PX).any()
    if heard["measures"]["bare mat"]:
        return float(BARE_MAT_WEIGHT + ROCK_WEIGHT * is_rock)
    return float(1 + BUSY_PRINT_WEIGHT * heard["measures"]["busy print"])


def of_discs_and_ships(measurer: Measurer, shots: Shots) -> tuple[Hearings, Hearings]:
    discs, ships = Hearings(), Hearings()
    for rng, tracing, shot in shots:
        all_heard, counters = measurer.ask(shot, _calibration(rng, tracing)), _counters(tracing)
        on_discs, on_ships = ([each for each in all_heard if each["judge"] == name] for name in ("disc", "ship"))
        for heard in on_discs:
            is_counter = _is_real(heard["mm"], counters)
            discs.add(heard, is_counter, 1 if is_counter else FALSE_COUNTER_WEIGHT)
        for heard, is_real in zip(on_ships, _are_ships([each["mm"] for each in on_ships], tracing.ships), strict=True):
            ships.add(heard, is_real, 1 if is_real else _false_ship_weight(heard, tracing.terrain))
    return discs, ships
