"""Counters, and the other round pieces that people use in their place."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from .meshes import TIP, Array, Mesh, Random, blob, box, ink, join, lathe
from .paints import ink_for, pick

LETTERS = ["", "", "A", "B", "K", "R", "M"]
FLAT_MAKES = ["wink", "wink", "wink", "chip", "chip", "translucent", "translucent"]
THICK_MAKES = ["stone", "stone", "draught", "ridged", "embossed", "striped", "lumpy"]


def writing(rng: Random, width_mm: float, height: float, colour: ArrayLike, letters: Sequence[str] = LETTERS) -> Mesh:
    """A number, or a letter and a number."""
    text = pick(rng, letters) + str(rng.integers(1, 10))
    mask, font = np.zeros((32, 32), np.uint8), pick(rng, [cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, cv2.FONT_HERSHEY_SIMPLEX])
    size, pen = rng.uniform(0.95, 1.3) / (1 + 0.45 * len(text)), int(rng.integers(1, 4))
    (width, tall), _ = cv2.getTextSize(text, font, size, pen)
    x, y = rng.integers(-2, 3, 2).tolist()
    cv2.putText(mask, text, (16 - width // 2 + x, 16 + tall // 2 + y), font, size, 255, pen)
    return ink(mask > 110, width_mm / 32, height, colour)


def flat_counter(rng: Random, diameter: float, colour: Array, make: str) -> Mesh:
    r = diameter / 2
    if make == "wink":
        mesh = lathe([(r - 0.4, 0), (r, 0.6), (r - 0.2, 1.1), (r - 1.2, 1.4), (r * 0.6, 1.6), (TIP, 1.7)], colour)
    else:
        is_clear = make == "translucent" and colour.max() > 2 * colour.min()
        face = lathe(
            [(r - 0.8, 1.5), (r - 1.3, 1.2), (TIP, 1.2)], colour * (rng.uniform(0.15, 0.45) if is_clear else 1)
        )
        mesh = lathe([(r, 0), (r, 1.3), (r - 0.8, 1.5)], colour) + face.see_through(
            is_clear * 0.8 * colour / colour.max()
        )
    mesh = mesh.glossy(rng.uniform(0.7, 1.15))
    if rng.random() < (0.75 if colour.max() < 0.03 else 0.25):
        mesh += writing(rng, diameter * 0.85, 1.75, ink_for(rng, colour))
    return mesh


def coded_counter(rng: Random, diameter: float, colour: Array, gloss: float) -> Mesh:
    r = diameter / 2
    code = writing(rng, diameter * rng.uniform(0.65, 1.05), 1.75, rng.uniform(0.5, 0.85), list("ABKMRW"))
    return lathe([(r, 0), (r, 1.2), (r - 1, 1.6), (TIP, 1.7)], colour).glossy(gloss) + code


def _chip_print(rng: Random, r: float, height: float, colour: Array) -> Mesh:
    """Stripes or spots round the edge, and perhaps a ring or a label within, all in one ink."""
    paint, count = ink_for(rng, colour), pick(rng, [4, 6, 6, 8, 8, 12])
    depth, breadth = r * rng.uniform(0.1, 0.28), r * rng.uniform(0.1, 2.4 / count)
    stripe = box(depth, breadth, height + 0.05, paint).moved(r * pick(rng, [1.005, 0.9]) - depth / 2)
    parts = [stripe.moved(turn=2 * np.pi * i / count) for i in range(count)]
    if rng.random() < 0.5:
        inner = r * rng.uniform(0.45, 0.65)
        parts.append(
            lathe([(inner, height + 0.05), (pick(rng, [inner - 0.5, inner - 0.5, TIP]), height + 0.05)], paint)
        )
    return join(parts)


def thick_counter(rng: Random, diameter: float, colour: Array, make: str, height: float) -> Mesh:
    """A go stone, a poker chip, or a draughtsman that is plain, made by hand, or moulded with rings or a picture."""
    r = diameter / 2
    if make == "stone":
        return blob(r, r * rng.uniform(0.93, 1), height * 0.8, colour, 28).moved(z=height * 0.8)
    side = [(r - 0.5, 0), (r, 0.6), (r, height - 0.6), (r - 0.6, height)]
    if make == "draught":
        return lathe([*side, (r * 0.7, height), (TIP, height)], colour).weathered(rng, 0.06)
    if make == "striped":
        return lathe([*side, (TIP, height)], colour) + _chip_print(rng, r, height, colour)
    if make == "lumpy":
        lump = lathe([*side, (r * 0.5, height + 0.5), (TIP, height)], colour, 12)
        return replace(lump, points=lump.points + np.tile(rng.normal(0, r * 0.035, (12, 3)), (6, 1)))
    if make == "embossed":
        face = lathe([(r * share, height - 0.5) for share in (0.85, 0.68, 0.5, 0.3, TIP)], colour, 14)
        relief = replace(face, points=face.points + rng.normal(0, (0, 0, 0.45), face.points.shape)).weathered(rng, 0.3)
        return lathe([*side, (r * 0.85, height), (r * 0.8, height - 1.5)], colour) + relief
    rings = [(r * share, height - 0.8 * (i % 2)) for i, share in enumerate(np.linspace(0.85, 0.4, rng.integers(2, 7)))]
    emblem = writing(rng, r, height + 0.1, colour * rng.uniform(0.5, 1.6))
    return lathe([*side, *rings, (TIP, height - 0.4)], colour) + emblem
