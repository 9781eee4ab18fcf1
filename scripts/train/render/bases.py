"""The bases that ships stand on. Each is longest along x."""

import numpy as np

from . import paints
from .meshes import TIP, Array, Mesh, Random, box, circle, join, lathe, loft, rod
from .paints import pick
from .pieces import writing
from .prints import BOX, Design, Thing, printed_slab


def clear(rng: Random, radius: float, hole: float) -> Thing:
    sides = pick(rng, [40, 40, 40, 6])
    pane = lathe([(radius - 0.8, 2), (max(hole, TIP), 2)], rng.uniform(0.004, 0.025), sides)
    edge = lathe([(radius, 0), (radius - 0.8, 2)], rng.uniform(0.03, 0.16), sides)
    return Thing((pane.see_through(rng.uniform(0.75, 0.92)) + edge.see_through(0.5)).glossy())


def solid(rng: Random, radius: float) -> Thing:
    colour = paints.coat(rng) if rng.random() < 0.1 else np.full(3, rng.uniform(0.01, 0.032))
    shape = pick(rng, ["hex", "round", "square"])
    if shape == "hex":
        base = lathe([(radius * 1.155, 0), (radius * 1.08, 3.5), (TIP, 4)], colour, 6).glossy(rng.uniform(0.6, 1.2))
    elif shape == "round":
        base = lathe([(radius, 0), (radius - 1, 3.2), (TIP, 3.2)], colour, 36).glossy(pick(rng, [0, 1]))
    else:
        base = box(2 * radius, 2 * radius, 3, pick(rng, [colour, colour, np.full(3, rng.uniform(0.05, 0.2))])).glossy()
        base += box(2 * radius - 5, 2 * radius - 1, 0.3, colour).moved(z=3)
        arc = rod((0, 0, 3.4), (radius - 3, radius - 2, 3.4), 0.45, paints.plastic(rng), sides=4)
        base = pick(rng, [base, base + arc.with_mirror_image(), base + arc.with_mirror_image()])
    if rng.random() < 0.45:
        paper = paints.plastic(rng) if rng.random() < 0.2 else 0.7
        label = box(rng.uniform(4, 7), radius * 1.1, 0.2, paper) + writing(rng, 5, 0.25, 0.02)
        base += label.moved(-radius * 0.6, 0, 4)
    return Thing(base)


def _plastic(rng: Random, mesh: Mesh) -> Mesh:
    """Black, or the smoky clear plastic whose edges catch the light."""
    return mesh.see_through(pick(rng, [0, rng.uniform(0.2, 0.6)])).glossy()


def printed_round(rng: Random, radius: float) -> Thing:
    height = rng.uniform(3, 8)
    top = printed_slab(rng, circle(28) * (radius - rng.uniform(0.5, 2.5)), height + 0.1, 0.03, Design.DIAL)
    drum = lathe([(radius, 0), (radius, height - 0.6), (radius - 0.6, height), (TIP, height)], paints.grey(rng))
    parts = [_plastic(rng, drum)]
    if rng.random() < 0.5:
        tab = box(rng.uniform(5, 9), rng.uniform(7, 13), 2, paints.plastic(rng) * 0.7 + rng.uniform(0, 0.2))
        parts.append(tab.moved(radius, 0, 1).moved(turn=rng.uniform(0, 7)))
    return Thing(join(parts), top.face)


def tray(rng: Random, half: Array) -> Thing:
    """A plastic frame that holds a printed card, and often a dial in each side."""
    height, frame = rng.uniform(3, 8), paints.grey(rng)
    top = printed_slab(rng, BOX * (half - rng.uniform(0.3, 3, 2)), height + 0.1, 0.03, Design.ARCS)
    parts = [box(2 * half[0], 2 * half[1], height, frame)]
    if rng.random() < 0.6:
        lug = box(rng.uniform(3, 8), rng.uniform(2, 5), height + 2, frame * rng.uniform(1, 2.5))
        parts += [lug.moved(x, y) for x, y in BOX * half * (1, pick(rng, [0.9, 0.5]))]
    frame_mesh = _plastic(rng, join(parts))
    if rng.random() < 0.45:
        radius, wheel = rng.uniform(7, 12), pick(rng, [paints.grey(rng), paints.coat(rng)])
        dial = lathe([(radius, 0), (radius, 2.6), (radius - 1.5, 2.6)], frame * 1.5, 14)
        dial += lathe([(radius - 1.5, 2.6), (TIP, 2.6)], wheel, 14).weathered(rng, 0.7)
        frame_mesh += join(dial.moved(x, y) for x, y in circle(4) * (half - rng.uniform(0, 3))).glossy()
    return Thing(frame_mesh, top.face)


def pale(rng: Random, half: Array) -> Thing:
    """Cut from foam board, plywood or acrylic sheet."""
    outline = pick(rng, [BOX * half, BOX * half, BOX * half, circle(28) * half[1], circle(6) * half[1] * 1.15])
    if rng.random() < 0.15:
        pane = loft(outline, [(0.96, 2.5), (TIP, 2.5)], rng.uniform(0.01, 0.08)).see_through(0.85)
        return Thing((pane + loft(outline, [(1, 0), (0.96, 2.5)], rng.uniform(0.1, 0.3)).see_through(0.5)).glossy())
    edge = pick(rng, [*[np.full(3, 0.75)] * 3, paints.coat(rng)])
    return printed_slab(rng, outline, rng.uniform(1.5, 6), edge, Design.RULED)
