"""Hulls of many families. Each points along +x and is `n` millimetres long."""

from collections.abc import Callable

import numpy as np

from .meshes import TIP, Array, Mesh, Random, blob, box, circle, join, lathe, rod, slab
from .paints import pick

Family = Callable[[Random, float, Array, Array], Mesh]


def needle(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    spine = rod((-n * 0.45, 0, 0), (n * 0.42, 0, 0), n * rng.uniform(0.035, 0.08), coat)
    holds = [
        box(n * rng.uniform(0.1, 0.22), n * rng.uniform(0.14, 0.34), n * 0.07, coat).moved(n * x, 0, -n * 0.02)
        for x in rng.uniform(-0.4, 0.1, 3)
    ]
    return join([spine, blob(n * 0.13, n * 0.1, n * 0.05, trim).moved(n * 0.36), *holds])


def wedge(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    half, stern = rng.uniform(0.15, 0.36), rng.uniform(-0.5, -0.25)
    deck = slab(np.array([(0.6, 0), (-0.4, half), (stern, 0), (-0.4, -half)]) * n, n * 0.02, n * 0.08, coat)
    return deck + box(n * 0.12, n * 0.2, n * 0.15, pick(rng, [coat, trim])).moved(-n * 0.27)


def saucer(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    r, out, up = n * rng.uniform(0.18, 0.3), n * rng.uniform(0.12, 0.22), n * 0.08
    dish = lathe([(r, 0), (r, 1.5), (r * 0.4, 3), (TIP, 5)], coat).moved(n / 2 - r, 0, n * 0.06)
    engine = rod((-n * 0.5, out, up), (-n * 0.04, out, up), n * 0.032, coat)
    engine += rod((-n * 0.2, 0, 0), (-n * 0.2, out, up), 1.2, coat)
    engine += blob(n * 0.04, n * 0.035, n * 0.035, trim, 8).moved(-n * 0.02, out, up)
    return dish + rod((-n * 0.25, 0, -2), (n * 0.1, 0, -2), n * 0.06, coat) + engine.with_mirror_image()


def brick(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    paints = [coat, coat, coat, trim]
    return join(
        box(n * 0.26, n * rng.uniform(0.14, 0.38), n * rng.uniform(0.08, 0.18), paint).moved(n * x)
        for x, paint in zip(np.linspace(-0.38, 0.38, 4), paints, strict=True)
    )


def bird(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    sweep, span = rng.uniform(-0.35, 0.35), rng.uniform(0.3, 0.55)
    half = [(0.1, 0.08), (sweep + 0.08, span), (sweep - 0.09, span * 0.92), (-0.33, 0.1)]
    wings = np.array([(0.2, 0), *half, (-0.4, 0), *[(x, -y) for x, y in half[::-1]]]) * n
    head = blob(n * 0.09, n * 0.08, n * 0.05, trim).moved(n * 0.43, 0, 3)
    return slab(wings, 1.2, n * 0.09, coat) + rod((0, 0, 3), (n * 0.42, 0, 3), n * 0.04, coat) + head


def cigar(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    girth = n * rng.uniform(0.11, 0.2)
    fins = box(n * rng.uniform(0.15, 0.3), n * rng.uniform(0.3, 0.55), n * 0.04, trim).moved(-n * 0.27, 0, -1)
    nose = blob(n * 0.13, girth * 0.65, girth * 0.5, trim).moved(n * 0.35, 0, 1)
    bridge = blob(n * 0.11, n * 0.055, girth, coat * 0.6, 8).moved(-n * 0.04)
    return join([blob(n / 2, girth, girth * 0.7, coat), fins, nose, bridge])


def ring(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    """A wheel, a horseshoe or a crescent round a hub."""
    r, gap = n * rng.uniform(0.25, 0.42), pick(rng, [0, 0, 0.6, 1.3])
    turns, thick = np.linspace(gap, 2 * np.pi - gap, 11), n * rng.uniform(0.035, 0.08)
    points = np.c_[np.cos(turns), np.sin(turns), np.zeros(11)] * r
    rim = [rod(points[i], points[i + 1], thick, coat, sides=6) for i in range(10)]
    spokes = [rod((0, 0, 0), points[i], thick / 2, coat, sides=5) for i in (2, 5, 8)]
    return join([*rim, *spokes, rod((-n * 0.4, 0, 0), (n * rng.uniform(0, 0.45), 0, 0), n * 0.07, trim)])


def catamaran(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    out = n * rng.uniform(0.12, 0.28)
    side = rod((-n * 0.4, out, 0), (n * 0.42, out * rng.uniform(0.6, 1.2), 0), n * 0.07, coat, rng.uniform(0.3, 1))
    deck = box(n * rng.uniform(0.15, 0.5), 2 * out, n * 0.05, coat).moved(-n * 0.1)
    return join([side.with_mirror_image(), deck, blob(n * 0.14, n * 0.08, n * 0.1, trim).moved(-n * 0.1)])


def plate(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    """A flat hull of any symmetrical outline, from a disc to a star."""
    half = rng.uniform(pick(rng, [0.3, 0.6, 0.9]), 1, 7)
    outline = circle(12) * np.r_[half, half[-2:0:-1]][:, None] * (n / 2, n * rng.uniform(0.18, 0.45))
    return slab(outline, n * 0.04, n * 0.12, coat) + slab(outline * rng.uniform(0.3, 0.6), n * 0.1, n * 0.16, trim)


def kitbash(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    """Pods, boxes and booms stuck on either side of a keel."""
    parts, breadth = (
        [rod((-n * 0.4, 0, 0), (n * 0.4, 0, 0), n * rng.uniform(0.03, 0.08), coat)],
        rng.uniform(0.03, 0.25),
    )
    for _ in range(rng.integers(3, 8)):
        x, y, z = n * rng.uniform((-0.38, 0, -0.04), (0.38, breadth, 0.06))
        length, width, height = n * rng.uniform((0.08, 0.04, 0.03), (0.24, 0.13, 0.12))
        paint = pick(rng, [coat, coat, coat * 0.5, trim])
        if rng.random() < 0.5:
            part = blob(length, width, height, paint, 8)
        else:
            part = box(2 * length, 1.5 * width, height, paint).moved(turn=pick(rng, [0, 0, rng.normal(0, 0.6)]))
        parts += [part.moved(x, y, z), rod((x - 1, 0, 0), (x, y, z), n * 0.02, coat, sides=5)]
    return join(parts).with_mirror_image()


def aircraft(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    """Thin wings and a tail, on a slim body."""

    def wings(span: float, chord: float, sweep: float) -> Mesh:
        half = [(chord / 2, 0.02), (chord / 4 - sweep, span), (-chord / 4 - sweep, span), (-chord / 2, 0.02)]
        root = np.array([*half, *[(x, -y) for x, y in half[::-1]]])
        return slab(root * n, 0.6, 1, coat)

    chord = rng.uniform(0.18, 0.45)
    main = wings(rng.uniform(0.35, 0.7), chord, rng.uniform(0, chord * 0.7)).moved(n * rng.uniform(-0.1, 0.15))
    body = rod((n * 0.42, 0, 1), (-n * 0.45, 0, 1), n * rng.uniform(0.045, 0.08), pick(rng, [coat, trim]), 0.4)
    return join([main, body, wings(0.2, 0.13, 0.03).moved(-n * 0.42)])


def spindle(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    """A long, smooth hull that swells and narrows, with blisters on it."""
    girth = n * rng.uniform(0.09, 0.22)
    parts = [blob(n / 2, girth * 0.6, girth * 0.4, coat, 16)]
    for x in rng.uniform(-0.3, 0.25, rng.integers(1, 4)):
        parts.append(blob(n * rng.uniform(0.12, 0.25), girth * rng.uniform(0.7, 1.3), girth * 0.4, coat).moved(n * x))
    for x, y in rng.uniform((-0.4, -0.4), (0.4, 0.4), (8, 2)):
        paint = pick(rng, [coat * 0.7, coat * 1.2, trim])
        parts.append(blob(n * 0.05, n * 0.015, n * 0.02, paint, 6).moved(n * x, girth * y, girth * 0.33))
    return join(parts)


def flight(rng: Random, n: float, coat: Array, trim: Array) -> Mesh:
    """Two to four fighters on one stand."""
    fighter = pick(rng, [wedge, bird, cigar, aircraft, catamaran])(rng, min(n * 0.5, 20), coat, trim)
    places = circle(pick(rng, [2, 3, 3, 3, 4])) * min(n * 0.3, 12)
    return join(fighter.moved(x, y, rng.normal(0, 1.5)) for x, y in places)


LONG_FAMILIES: list[Family] = [needle, wedge, wedge, brick, cigar, spindle, spindle, plate, kitbash]
FAMILIES: list[Family] = [needle, wedge, saucer, brick, bird, cigar, ring, catamaran, plate, flight, spindle]
FAMILIES += [kitbash] * 2
