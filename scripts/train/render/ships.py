"""Model ships as collections really have them: many sizes, paints, stalks and bases."""

from dataclasses import dataclass

import numpy as np

from . import paints
from .hulls import FAMILIES
from .meshes import TIP, Mesh, Random, box, join, lathe, rod
from .paints import pick
from .pieces import writing

#: The ranges of a class's length, stalk and base, in millimetres.
ESCORT = ((20, 46), (14, 36), (24, 34))
CRUISER = ((44, 80), (22, 50), (30, 42))
CAPITAL = ((85, 145), (34, 72), (36, 62))


@dataclass
class Ship:
    mesh: Mesh
    base_mm: float
    length_mm: float
    stalk_mm: float
    #: Whether a counter beneath it shows.
    clear: bool


def clear_base(rng: Random, radius: float, hole: float) -> Mesh:
    sides = pick(rng, [40, 40, 40, 6])
    pane = lathe([(radius - 0.8, 2), (max(hole, TIP), 2)], rng.uniform(0.004, 0.025), sides)
    edge = lathe([(radius, 0), (radius - 0.8, 2)], rng.uniform(0.03, 0.16), sides)
    return (pane.see_through(rng.uniform(0.75, 0.92)) + edge.see_through(0.5)).glossy()


def solid_base(rng: Random, radius: float) -> Mesh:
    colour = paints.coat(rng) if rng.random() < 0.07 else np.full(3, rng.uniform(0.01, 0.032))
    shape = pick(rng, ["hex", "round", "square"])
    if shape == "hex":
        base = lathe([(radius * 1.155, 0), (radius * 1.08, 3.5), (TIP, 4)], colour, 6).glossy(rng.uniform(0.6, 1.2))
    elif shape == "round":
        base = lathe([(radius, 0), (radius - 1, 3.2), (TIP, 3.2)], colour, 36).glossy(pick(rng, [0, 1]))
    else:
        # A plastic tray holds a printed card with firing arcs.
        length = 2 * radius * pick(rng, [1, 1, 1, 1.6])
        arc = rod((0, 0, 3.4), (length / 2 - 3, radius - 2, 3.4), 0.45, paints.plastic(rng), sides=4)
        card = box(length - 5, 2 * radius - 1, 0.3, colour).moved(z=3) + arc.with_mirror_image()
        base = box(length, 2 * radius, 3, rng.uniform(0.05, 0.2)).glossy() + card
        if length > 2 * radius:
            base += arc.with_mirror_image().scaled(-1, 1, 1)
    if rng.random() < 0.45:
        paper = paints.plastic(rng) if rng.random() < 0.2 else 0.7
        label = box(rng.uniform(4, 7), radius * 1.1, 0.2, paper) + writing(rng, 5, 0.25, 0.02)
        base += label.moved(-radius * 0.6, 0, 4)
    return base


def ship(rng: Random, counter_mm: float) -> Ship:
    """`counter_mm` is the width of the counter that will lie beneath it, or zero."""
    length, stalk, base_mm = (rng.uniform(*span) for span in pick(rng, [ESCORT] * 5 + [CRUISER] * 4 + [CAPITAL] * 2))
    coat, trim = paints.coat(rng), pick(rng, [paints.plastic, paints.plastic, paints.coat])(rng) * 0.8
    parts = [pick(rng, FAMILIES)(rng, length, coat, trim)]
    for _ in range(int(length / pick(rng, [5, 5, 5, 30]))):
        paint = (trim if rng.random() < 0.2 else coat) * rng.uniform(0.4, 1.8)
        fitting = box(rng.uniform(1.5, 2 + length / 18), rng.uniform(1.5, 2 + length / 18), length * 0.1, paint)
        parts.append(fitting.moved(rng.uniform(-0.35, 0.25) * length, rng.normal(0, length * 0.03)))
    hull = join(parts).weathered(rng, rng.uniform(0.03, 0.4)).glossy(pick(rng, [0, 0, 0, 0.6]))
    clear = rng.random() < 0.3
    base = clear_base(rng, max(base_mm, counter_mm + 6) / 2, counter_mm / 2) if clear else solid_base(rng, base_mm / 2)
    thick = rng.uniform(0.8, 1.4)
    post = lathe([(1.5 * thick, 2), (1.1 * thick, stalk)], 0.2 if clear or rng.random() < 0.35 else 0.02, 6).glossy()
    if rng.random() < 0.15:
        post = lathe([(1.5 * thick, 2), (1.1 * thick, stalk)], 0.04, 6).see_through(0.7).glossy()
    mesh = join([base, post, hull.moved(rng.normal(0, length * 0.04), 0, stalk)])
    return Ship(mesh, base_mm, length, stalk, clear)
