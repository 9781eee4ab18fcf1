"""Strews a square of table with labelled things."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from . import paints, pieces, props, ships
from .meshes import Array, Mesh, Random, circle
from .paints import pick

#: The side of the square, in counters.
SIDE_COUNTERS = 32
OUTLINE_DIRECTIONS = 8
#: The shares of layouts that are board games, and that have a set of black counters with white codes.
BOARD_SHARE, CODED_SHARE = 0.14, 0.1
#: Boards whose places are farther apart than this, in counters, are mostly chequered.
CHEQUERED_PITCH = 1.15


class Kind(IntEnum):
    """What covers a spot, in the order of `Cover` in src/vision/detect/network/outputs.rs."""

    MAT = 0
    COUNTER = 1
    SHIP = 2
    TERRAIN = 3
    SMALL_THING = 4
    LARGE_THING = 5
    ARM = 6


#: How to make each prop, what it is, the room that it needs in millimetres, and how many a full table has.
PROPS: list[tuple[Callable[[Random], Mesh], Kind, float, float]] = [
    (props.sheet, Kind.LARGE_THING, 70, 0.45),
    (props.tape, Kind.LARGE_THING, 55, 0.45),
    (props.drink, Kind.LARGE_THING, 40, 0.5),
    (props.planet, Kind.TERRAIN, 48, 1),
    (props.pencil, Kind.SMALL_THING, 25, 0.4),
    (props.rock, Kind.TERRAIN, 26, 7),
    (props.smoke, Kind.SMALL_THING, 18, 3),
    (props.token, Kind.SMALL_THING, 13, 5),
    (props.die, Kind.SMALL_THING, 12, 18),
]


@dataclass
class Layout:
    rng: Random
    counter_mm: float
    #: The spacing of a board's places, in counters, or zero where pieces lie anywhere.
    pitch: float = 0
    meshes: list[tuple[Mesh, Kind]] = field(default_factory=list)
    #: Each is x, y, the base's width and the stalk's height.
    ships: list[list[float]] = field(default_factory=list)
    #: Each is x, y and the height of its face.
    counters: list[list[float]] = field(default_factory=list)
    #: Each is x, y, whether it is a planet, and how far it reaches in each direction.
    terrain: list[list[float]] = field(default_factory=list)
    taken: Array = field(default_factory=lambda: np.zeros((0, 3)))

    @property
    def side_mm(self) -> float:
        return SIDE_COUNTERS * self.counter_mm

    def claim(self, at: Array, radius: float, gap: float = 0) -> bool:
        if (np.hypot(*(self.taken[:, :2] - at).T) < self.taken[:, 2] + radius + gap).any():
            return False
        self.taken = np.vstack([self.taken, (*at, radius)])
        return True

    def free_spot(self, radius: float) -> Array | None:
        gap = pick(self.rng, [0, 12, 20])
        return next((at for at in self.rng.uniform(0, self.side_mm, (12, 2)) if self.claim(at, radius, gap)), None)

    def put(self, mesh: Mesh, kind: Kind, at: Array, lift: float = 0) -> Mesh:
        placed = mesh.moved(at[0], at[1], lift, self.rng.uniform(0, 2 * np.pi))
        self.meshes.append((placed, kind))
        return placed

    def put_wink(self, at: Array, lift: float = 0, colour: Array | None = None) -> None:
        colour = paints.plastic(self.rng) if colour is None else colour
        self.put(
            pieces.flat_counter(self.rng, self.counter_mm, colour, pick(self.rng, pieces.FLAT_MAKES)),
            Kind.COUNTER,
            at,
            lift,
        )
        self.counters.append([*at, 1.5 + lift])

    def add_winks(self, count: int) -> None:
        for _ in range(count):
            if (at := self.free_spot(self.counter_mm / 2)) is None:
                continue
            colour = paints.plastic(self.rng)
            self.put_wink(at, colour=colour)
            apart = pick(self.rng, [1.02, 1.02, 0.78])
            beside = at + pick(self.rng, list(circle(37))) * self.counter_mm * apart
            if self.rng.random() < 0.2 and self.claim(beside, self.counter_mm / 2, -0.25 * self.counter_mm):
                self.put_wink(beside, 1.5 * (apart < 1), pick(self.rng, [colour, None]))

    def add_coded_black(self, count: int) -> None:
        colour, gloss = paints.shade_of(self.rng, paints.BLACK, 0.4), self.rng.uniform(0.2, 1.1)
        for _ in range(count):
            if (at := self.free_spot(self.counter_mm / 2)) is not None:
                self.put(pieces.coded_counter(self.rng, self.counter_mm, colour, gloss), Kind.COUNTER, at)
                self.counters.append([*at, 1.5])

    def add_ships(self, count: int) -> None:
        for _ in range(count):
            on_counter = self.rng.random() < 0.65
            ship = ships.ship(self.rng, self.counter_mm * on_counter)
            if (at := self.free_spot(max(ship.base_mm * 0.6, ship.length_mm * 0.35))) is None:
                continue
            self.put(ship.mesh, Kind.SHIP, at)
            self.ships.append([*at, ship.base_mm, ship.stalk_mm])
            if on_counter and ship.clear:
                self.put_wink(at)

    def add_props(self, fullness: float) -> None:
        for make, kind, radius, usual in PROPS:
            for _ in range(self.rng.poisson(usual * fullness)):
                if (at := self.free_spot(radius)) is None:
                    continue
                mesh = self.put(make(self.rng), kind, at)
                if kind == Kind.TERRAIN:
                    reaches = ((mesh.points[:, :2] - at) @ circle(OUTLINE_DIRECTIONS).T).max(0)
                    self.terrain.append([*at, make is props.planet, *reaches])

    def add_board_game(self) -> None:
        """Two sides' pieces in clumps, on the middles of a board's places."""
        rng, step = self.rng, self.pitch * self.counter_mm
        make, height = pick(rng, pieces.THICK_MAKES), rng.uniform(0.1, 0.3) * self.counter_mm
        darks = [paints.BLACK, paints.BLACK, paints.BLACK, *paints.WOODS[2:4], pick(rng, paints.BRIGHT_PLASTICS)]
        lights = [paints.WHITE, paints.WHITE, *paints.WOODS[:2], paints.WOODS[4], pick(rng, paints.BRIGHT_PLASTICS)]
        colours = [paints.shade_of(rng, pick(rng, side), 0.12) for side in (darks, lights)]
        gloss, place = rng.uniform(0, 1.15), np.zeros(2, int)
        on_dark_squares = self.pitch > CHEQUERED_PITCH and rng.random() < 0.7
        for _ in range(rng.integers(60, 220)):
            anywhere = rng.integers(0, int(self.side_mm / step), 2)
            place = place + rng.integers(-1, 2, 2) if rng.random() < 0.7 else anywhere
            place[0] += on_dark_squares and place.sum() % 2 == 0
            at = (place + 0.5) * step + rng.normal(0, 0.3 + (step - self.counter_mm) / 7, 2)
            if self.claim(at, self.counter_mm * 0.48):
                piece = pieces.thick_counter(rng, self.counter_mm, pick(rng, colours), make, height)
                self.put(piece.glossy(gloss), Kind.COUNTER, at)
                self.counters.append([*at, height])

    def add_arm(self) -> None:
        self.put(props.arm(self.rng), Kind.ARM, self.rng.uniform(0.15, 0.85, 2) * self.side_mm, self.rng.uniform(0, 30))


def lay_out(rng: Random) -> Layout:
    lot = rng.random()
    if lot < BOARD_SHARE:
        layout = Layout(rng, 22, pitch=pick(rng, [rng.uniform(1.02, 1.15), rng.uniform(1.15, 1.8)]))
        layout.add_board_game()
        layout.add_props(0.2)
        layout.add_ships(8)
    else:
        layout, fullness = Layout(rng, pick(rng, [16, 19, 19, 22, 22, 22, 22, 22, 25])), rng.uniform(0.45, 1.1)
        fullness *= (layout.counter_mm / 22) ** 2
        layout.add_props(fullness)
        layout.add_ships(int(62 * fullness))
        if lot > 1 - CODED_SHARE:
            layout.add_coded_black(int(50 * fullness))
        layout.add_winks(int(36 * fullness))
    for _ in range(pick(rng, [1, 2]) if layout.pitch else pick(rng, [0, 0, 1])):
        layout.add_arm()
    return layout
