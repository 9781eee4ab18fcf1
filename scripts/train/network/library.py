"""The overviews that training draws on. They are rendered while it runs, and the newest replace the oldest."""

from collections.abc import Iterator

import numpy as np
import torch

from render.meshes import Array

from .overview import TILE_CELLS, Overview

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
#: Each takes a little over half a megabyte.
MOST_OVERVIEWS = 16_000
SIDE_TILES = 32
#: The planes of an overview, and how many of their places make a tile's side.
PLANES = {"cells": TILE_CELLS, "lean": 2, "worth_a_look": 1, "covers": 2}
#: Its lists, and their greatest lengths. They are filled up with things that lie far away.
LISTS = {"ships": 80, "counters": 264, "terrain": 32}
FAR_AWAY = 1e3

Shelf = dict[str, Array]


def _of_one_size(overview: Overview, *, at_a_club: bool) -> Shelf:
    fields = {
        "eye": overview.eye,
        "tiles": np.minimum(overview.worth_a_look.shape[::-1], SIDE_TILES),
        "has_bare_mat": np.array(overview.has_bare_mat),
        "at_a_club": np.array(at_a_club),
    }
    for name, per_tile in PLANES.items():
        side = SIDE_TILES * per_tile
        plane = np.atleast_3d(getattr(overview, name))[:side, :side]
        fields[name] = np.pad(plane, [(0, side - plane.shape[0]), (0, side - plane.shape[1]), (0, 0)])
    for name, most in LISTS.items():
        things = getattr(overview, name)[:most]
        fields[name] = np.pad(things, [(0, most - len(things)), (0, 0)], constant_values=FAR_AWAY)
    return fields


def shelf(overviews: list[Overview], *, at_a_club: bool) -> Shelf:
    """Each field of the overviews, stacked along a new first axis."""
    padded = [_of_one_size(each, at_a_club=at_a_club) for each in overviews]
    return {name: np.stack([each[name] for each in padded]) for name in padded[0]}


class Library:
    def __init__(self, shelves: Iterator[Shelf]) -> None:
        self.shelves, self.taken = shelves, 0
        self.fields: dict[str, torch.Tensor] = {}
        self.is_filled = torch.zeros(MOST_OVERVIEWS, dtype=torch.bool, device=DEVICE)

    def take_a_shelf(self) -> None:
        """Shelves must all be of one size, which divides `MOST_OVERVIEWS`."""
        arrived = {name: torch.from_numpy(values) for name, values in next(self.shelves).items()}
        first, count = self.taken % MOST_OVERVIEWS, len(arrived["eye"])
        for name, values in arrived.items():
            if name not in self.fields:
                self.fields[name] = torch.empty(MOST_OVERVIEWS, *values.shape[1:], dtype=values.dtype, device=DEVICE)
            self.fields[name][first : first + count] = values
        self.is_filled[first : first + count] = True
        self.taken += count

    def choose(self, count: int, weights: torch.Tensor) -> torch.Tensor:
        """The numbers of some overviews, each as likely as its weight."""
        running = (weights * self.is_filled).double().cumsum(0)
        return torch.searchsorted(
            running, running[-1] * torch.rand(count, dtype=torch.double, device=DEVICE), right=True
        )
