"""Colours as linear albedo, and the drawing of lots."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from .meshes import Array, Random

Option = TypeVar("Option")

WHITE, BLACK = (0.8, 0.8, 0.77), (0.012, 0.012, 0.014)
BRIGHT_PLASTICS = [
    (0.55, 0.02, 0.02),
    (0.8, 0.19, 0.02),
    (0.8, 0.6, 0.03),
    (0.02, 0.28, 0.07),
    (0.02, 0.08, 0.45),
    (0.19, 0.04, 0.32),
]
WOODS = [(0.6, 0.42, 0.22), (0.36, 0.19, 0.08), (0.1, 0.045, 0.02), (0.04, 0.022, 0.015), (0.72, 0.64, 0.45)]
GREYS = [(0.025,) * 3, (0.07, 0.075, 0.09), (0.2, 0.2, 0.21), (0.36, 0.37, 0.39), (0.62, 0.62, 0.58)]
CAMOUFLAGES = [(0.12, 0.16, 0.07), (0.3, 0.03, 0.025), (0.04, 0.09, 0.3), (0.45, 0.33, 0.12)]


def pick(rng: Random, options: Sequence[Option]) -> Option:
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Random, least: float, most: float) -> float:
    return float(np.exp(rng.uniform(np.log(least), np.log(most))))


def shade_of(rng: Random, colour: Sequence[float], spread: float = 0.2) -> Array:
    """Another maker's idea of the same colour. Greys stay nearly grey."""
    tint = spread if max(colour) > 1.5 * min(colour) else spread / 6
    return np.clip(np.array(colour) * np.exp(rng.normal(0, spread) + rng.normal(0, tint, 3)), 0.006, 0.85)


def any_colour(rng: Random) -> Array:
    return log_uniform(rng, 0.03, 0.8) * (1 - rng.uniform(0, 0.97) * rng.permutation([0, rng.random(), 1]))


def plastic(rng: Random) -> Array:
    return shade_of(rng, pick(rng, [*BRIGHT_PLASTICS, WHITE, BLACK]))


def coat(rng: Random) -> Array:
    """What a hull is painted."""
    return any_colour(rng) if rng.random() < 0.2 else shade_of(rng, pick(rng, [*GREYS, *GREYS, *CAMOUFLAGES]))


def factory_coat(rng: Random) -> Array:
    """Ready-painted models are mostly ivory or grey, under a dark wash."""
    return coat(rng) if rng.random() < 0.35 else shade_of(rng, pick(rng, [*GREYS[1:], (0.6, 0.54, 0.38)]), 0.25)


def grey(rng: Random) -> Array:
    return np.full(3, log_uniform(rng, 0.012, 0.25))


def ink_for(rng: Random, colour: Array) -> float:
    """Black or white, whichever shows on a colour. On middling ones either may be used."""
    return 0.02 if colour.sum() > rng.uniform(0.15, 1.1) else 0.78
