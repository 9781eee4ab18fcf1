"""Printed things that lie on a table and are not ships, though many look just like a ship's base."""

import numpy as np

from . import paints
from .meshes import TIP, Array, Random, circle, lathe
from .paints import log_uniform, pick
from .prints import BOX, Design, Thing, printed_slab


def _board_edge(rng: Random) -> Array:
    return paints.shade_of(rng, pick(rng, [paints.GREYS[2], paints.WOODS[1], paints.BLACK]))


def dial(rng: Random) -> Thing:
    """Discs of card on a rivet, or a stack of them in a plastic rim."""
    radius, height = pick(rng, [rng.uniform(14, 21), rng.uniform(14, 21), rng.uniform(20, 42)]), log_uniform(rng, 2, 14)
    outline = circle(pick(rng, [32, 32, 32, 32, 6, 8])) * radius
    disc = printed_slab(rng, outline, height, _board_edge(rng), Design.DIAL)
    hub = radius * rng.uniform(0.1, 0.38)
    rivet = lathe([(hub, height), (hub, height + 1.2), (TIP, height + 1.5)], pick(rng, [0.015, 0.015, 0.4]), 12)
    return Thing(disc.mesh + rivet.glossy(), disc.face) if rng.random() < 0.75 else disc


def pictured_token(rng: Random) -> Thing:
    outline = circle(pick(rng, [24, 24, 24, 4, 6, 8])) * rng.uniform(7.5, 15) * pick(rng, [(1, 1), (1, 1), (1, 0.7)])
    return printed_slab(rng, outline, 1.9, _board_edge(rng), Design.DIAL)


def card(rng: Random) -> Thing:
    """One card or a pile, from a chit to a playing card."""
    half = np.array([1, rng.uniform(0.6, 1)]) * log_uniform(rng, 11, 46)
    height = pick(rng, [0.3, 0.3, 1.9, rng.uniform(2, 9)]) + rng.uniform(0, 0.2)
    return printed_slab(rng, BOX * half, height, pick(rng, [np.full(3, 0.6), _board_edge(rng)]), Design.CARD)


def ruler(rng: Random) -> Thing:
    half = np.array([rng.uniform(20, 130), rng.uniform(4, 12)])
    return printed_slab(rng, BOX * half, rng.uniform(1.8, 3), _board_edge(rng), pick(rng, [Design.CARD, Design.SCENE]))


def card_asteroid(rng: Random) -> Thing:
    turns = np.arange(28) * 2 * np.pi / 28
    lobes = sum(rng.normal(0, 0.25 / count) * np.cos(count * turns + rng.uniform(0, 7)) for count in (2, 3, 4, 5))
    outline = circle(28) * np.exp(lobes)[:, None] * rng.uniform(17, 45) * (1, rng.uniform(0.35, 1))
    return printed_slab(rng, outline, rng.uniform(1, 1.4), _board_edge(rng), Design.SCENE)


def carton(rng: Random) -> Thing:
    """A box, a book, a phone or a keyboard."""
    half = np.array([1, rng.uniform(0.45, 0.9)]) * rng.uniform(55, 110)
    return printed_slab(
        rng, BOX * half, log_uniform(rng, 6, 45), paints.coat(rng), pick(rng, [Design.CARD, Design.SCENE])
    )
