"""Model ships as collections really have them: many sizes, paints, stalks and bases."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from . import bases, hulls, paints
from .meshes import TIP, Array, Mesh, Random, box, join, lathe
from .paints import log_uniform, pick
from .prints import Thing

#: The ranges of a class's length, stalk and base, in millimetres.
ESCORT = ((16, 46), (14, 36), (24, 34))
CRUISER = ((44, 80), (22, 50), (30, 42))
CAPITAL = ((85, 145), (34, 72), (36, 62))


@dataclass
class Ship:
    thing: Thing
    #: The base's length and width.
    base_mm: Array
    stalk_mm: float
    #: Whether a counter beneath it shows.
    clear: bool = False


#: Takes the width of the counter that will lie beneath the ship, or zero.
Make = Callable[[Random, float], Ship]


def _hull(rng: Random, family: hulls.Family, length: float, coat: Array, *, detailed: bool = True) -> Mesh:
    trim = pick(rng, [paints.plastic(rng) * 0.8, paints.coat(rng) * 0.8, coat * 0.7])
    parts = [family(rng, length, coat, trim)]
    for _ in range(int(min(length, 150) / pick(rng, [5, 5, 5, 30])) * detailed):
        paint = (trim if rng.random() < 0.2 else coat) * rng.uniform(0.4, 1.8)
        fitting = box(rng.uniform(1.5, 2 + length / 18), rng.uniform(1.5, 2 + length / 18), length * 0.1, paint)
        parts.append(fitting.moved(rng.uniform(-0.35, 0.25) * length, rng.normal(0, length * 0.03)))
    # Long hulls are slimmer than short ones, and far flatter.
    slimmed = join(parts).scaled(1, min(1, (130 / length) ** 0.5), min(1, (110 / length) ** 0.6))
    return slimmed.weathered(rng, rng.uniform(0.03, 0.4)).glossy(pick(rng, [0, 0, 0, 0.6]))


def _post(rng: Random, height: float, *, clear_share: float, grey_share: float) -> Mesh:
    thick = rng.uniform(0.8, 1.4)
    profile = [(1.5 * thick, 2), (1.1 * thick, height)]
    if rng.random() < clear_share:
        return lathe(profile, log_uniform(rng, 0.03, 0.15), 6).see_through(0.7).glossy()
    return lathe(profile, 0.2 if rng.random() < grey_share else 0.02, 6).glossy()


def _on(base: Thing, *parts: Mesh) -> Thing:
    return Thing(join([base.mesh, *parts]), base.face)


def on_a_flight_stand(rng: Random, counter_mm: float) -> Ship:
    length, stalk, base_mm = (rng.uniform(*span) for span in pick(rng, [ESCORT] * 6 + [CRUISER] * 4 + [CAPITAL] * 2))
    hull, clear = _hull(rng, pick(rng, hulls.FAMILIES), length, paints.coat(rng)), rng.random() < 0.3
    base_mm = max(base_mm, counter_mm + 6) if clear else base_mm
    base = bases.clear(rng, base_mm / 2, counter_mm / 2) if clear else bases.solid(rng, base_mm / 2)
    post = _post(rng, stalk, clear_share=0.15, grey_share=1 if clear else 0.35)
    return Ship(_on(base, post, hull.moved(rng.normal(0, length * 0.04), 0, stalk)), np.full(2, base_mm), stalk, clear)


def on_a_printed_disc(rng: Random, _counter_mm: float) -> Ship:
    """Fighters, most often: models so small that the base is most of what shows."""
    base_mm, stalk, coat = rng.uniform(27, 42), rng.uniform(16, 40), paints.factory_coat(rng)
    if rng.random() < 0.65:
        hull = _hull(rng, hulls.flight, rng.uniform(22, 36), coat, detailed=False)
    else:
        hull = _hull(rng, pick(rng, hulls.FAMILIES), rng.uniform(14, 45), coat)
    post = _post(rng, stalk, clear_share=0.7, grey_share=0.5)
    thing = _on(bases.printed_round(rng, base_mm / 2), post, hull.moved(z=stalk, turn=rng.uniform(0, 7)))
    return Ship(thing, np.full(2, base_mm), stalk)


def _on_a_tray(rng: Random, width: float, length: float, stalk: float) -> Ship:
    base_mm = np.array([width * pick(rng, [1, rng.uniform(1.3, 1.8), rng.uniform(1.5, 1.75)]), width])
    family = pick(rng, hulls.FAMILIES if length < 110 else hulls.LONG_FAMILIES)
    hull = _hull(rng, family, length, paints.factory_coat(rng)).moved(rng.normal(0, length * 0.08), 0, stalk)
    post = _post(rng, stalk, clear_share=0.75, grey_share=0.5).scaled(pick(rng, [1.3, width / 9]), 1.3, 1)
    return Ship(_on(bases.tray(rng, base_mm / 2), post, hull), base_mm, stalk)


def on_a_small_tray(rng: Random, _counter_mm: float) -> Ship:
    return _on_a_tray(rng, rng.uniform(36, 50), rng.uniform(30, 105), rng.uniform(25, 62))


def on_a_large_tray(rng: Random, _counter_mm: float) -> Ship:
    width = rng.uniform(56, 84)
    return _on_a_tray(rng, width, width * rng.uniform(1.2, 3.4), rng.uniform(35, 75))


def on_a_tall_rod(rng: Random, _counter_mm: float) -> Ship:
    base_mm, stalk = np.array([pick(rng, [1, 1.1, 1.5]), 1]) * rng.uniform(36, 56), rng.uniform(45, 170)
    coat = pick(rng, [paints.coat(rng), paints.plastic(rng)])
    hull = _hull(
        rng, pick(rng, [hulls.aircraft, pick(rng, hulls.FAMILIES)]), rng.uniform(45, 125), coat, detailed=False
    )
    post, thickness = _post(rng, stalk, clear_share=0.1, grey_share=0.4), rng.uniform(0.9, 1.6)
    post = post.scaled(thickness, thickness, 1)
    foot = pick(rng, [2, rng.uniform(4, 9)])
    washer = lathe([(foot, 0), (foot, 7), (TIP, 8)], paints.grey(rng), 12).glossy()
    return Ship(_on(bases.pale(rng, base_mm / 2), post, washer, hull.moved(z=stalk)), base_mm, stalk)


#: What is found together on one table.
CLUB: list[Make] = [on_a_flight_stand]
PRINTED: list[Make] = [*[on_a_printed_disc] * 5, *[on_a_small_tray] * 5, *[on_a_large_tray] * 3]
HOME_MADE: list[Make] = [on_a_tall_rod] * 4 + [on_a_flight_stand]
COLLECTIONS = [CLUB] * 9 + [PRINTED] * 7 + [HOME_MADE] * 3 + [CLUB * 12 + PRINTED + HOME_MADE] * 2
