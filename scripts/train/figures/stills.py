"""Single pictures of a table in mid-game, with the truth about every counter, ship and piece of terrain."""

from pathlib import Path
from typing import Any

import numpy as np

from render import ships
from render.layout import Layout
from render.meshes import Random
from render.paints import pick
from render.trace import visible_shares

from .studio import CARD_MM, COLOURS, COUNTER_MM, MM_PER_PX, Studio, pixels_of

SIDE_MM, INSET_MM = 915, 45
FORMATIONS, LOOSE_COUNTERS = 6, 22


class _WholeMat(Layout):
    @property
    def side_mm(self) -> float:
        return SIDE_MM - 2 * INSET_MM


def _lay_out(studio: Studio) -> tuple[Layout, list[str]]:
    """With the colour of each counter. Those under clear bases are of any shade, and so have no name."""
    layout = _WholeMat(studio.rng, COUNTER_MM)
    layout.claim(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * layout.side_mm, 1.1 * CARD_MM)
    layout.add_props(0.7, 0)
    for _ in range(FORMATIONS):
        layout.add_formation(ships.CLUB)
    colours = ["other"] * len(layout.counters)
    for _ in range(LOOSE_COUNTERS):
        if (at := layout.free_spot(COUNTER_MM / 2)) is not None:
            colours.append(pick(studio.rng, COLOURS))
            layout.put_counter(studio.counter(colours[-1], np.zeros(2)), at, 1.5)
    for part in layout.parts:
        part.mesh = part.mesh.moved(INSET_MM, INSET_MM)
    return layout, colours


def render(rng: Random, folder: Path) -> dict[str, Any]:
    """The second picture is in other light, and for the third the camera has been knocked."""
    studio = Studio(rng, np.full(2, SIDE_MM))
    studio.save_photograph(folder / "empty.jpg")
    truth: dict[str, Any] = {"size_mm": [SIDE_MM] * 2, "counter_mm": COUNTER_MM, "tier": "club"}
    truth |= {"pictures": {}, "stands": {}, "terrain": {}}
    for name in ("play-1.jpg", "play-2.jpg", "bumped.jpg"):
        layout, colours = _lay_out(studio)
        studio.stale = None
        studio.put_parts("game", layout.parts)
        if name == "play-2.jpg":
            studio.change_lamps()
        if name == "bumped.jpg":
            studio.knock(rng.choice([-1, 1], 3) * (0.6, 1.3, 0.9))
        studio.save_photograph(folder / name)
        counters = np.array(layout.counters) + (INSET_MM, INSET_MM, 0)
        in_px, eye_px = (np.c_[pixels_of(it[:, :2]), it[:, 2] / MM_PER_PX] for it in (counters, studio.lens.eye[None]))
        shares = visible_shares(studio.kinds, in_px, eye_px[0], COUNTER_MM / MM_PER_PX)
        truth["pictures"][name] = [
            {"colour": colour, "mm": at[:2].tolist(), "visible": float(share)}
            for colour, at, share in zip(colours, counters, shares, strict=True)
        ]
        truth["stands"][name] = [
            {"mm": [x + INSET_MM, y + INSET_MM], "base_mm": float(mm)} for x, y, mm, _ in layout.ships
        ]
        truth["terrain"][name] = [
            {"mm": [x + INSET_MM, y + INSET_MM], "kind": "planet" if is_planet else "rock"}
            for x, y, is_planet, *_ in layout.terrain
        ]
    return truth
