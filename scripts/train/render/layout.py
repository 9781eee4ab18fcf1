"""Strews a square of table with labelled things."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from . import flats, paints, pieces, props, ships
from .meshes import Array, Mesh, Random, circle
from .paints import pick
from .prints import Thing
from .ships import Make, Ship

#: The side of the square, in counters.
SIDE_COUNTERS = 32
OUTLINE_DIRECTIONS = 8
#: The shares of layouts that are board games, and that have a set of black counters with white codes.
BOARD_SHARE, CODED_SHARE = 0.15, 0.1
#: Boards whose places are farther apart than this, in counters, are mostly chequered.
CHEQUERED_PITCH = 1.15
#: How many ships fly together.
FORMATIONS = [1, 1, 1, 2, 2, 3, 3, 4, 5, 7]
CLUB_FORMATIONS = [*[1] * 11, 2, 3, 3]
#: Ships on wider bases than this fly with escorts, and not in wings.
LARGE_BASE_MM = 56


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
#: Other things may stand on what needs no room.
PROPS: list[tuple[Callable[[Random], Mesh], Kind, float, float]] = [
    (props.sheet, Kind.LARGE_THING, 70, 0.4),
    (props.tape, Kind.LARGE_THING, 55, 0.4),
    (props.drink, Kind.LARGE_THING, 40, 0.5),
    (props.planet, Kind.TERRAIN, 48, 0.9),
    (props.pencil, Kind.SMALL_THING, 25, 0.4),
    (props.rock, Kind.TERRAIN, 26, 6),
    (props.smoke, Kind.SMALL_THING, 18, 2.5),
    (props.token, Kind.SMALL_THING, 13, 4),
    (props.die, Kind.SMALL_THING, 12, 11),
]
FLATS: list[tuple[Callable[[Random], Thing], Kind, float, float]] = [
    (flats.carton, Kind.LARGE_THING, 75, 0.25),
    (flats.card_asteroid, Kind.TERRAIN, 0, 5),
    (flats.ruler, Kind.SMALL_THING, 20, 1.2),
    (flats.card, Kind.SMALL_THING, 20, 6),
    (flats.dial, Kind.SMALL_THING, 20, 8),
    (flats.pictured_token, Kind.SMALL_THING, 11, 8),
]


@dataclass
class Part:
    mesh: Mesh
    kind: Kind
    #: Its row in `Layout.ships` and in `Layout.prints`, counting from 1, or zero.
    ship: int = 0
    print: int = 0


@dataclass
class Layout:
    rng: Random
    counter_mm: float
    #: The spacing of a board's places, in counters, or zero where pieces lie anywhere.
    pitch: float = 0
    has_pale_bases: bool = False
    parts: list[Part] = field(default_factory=list)
    #: Each is x, y, the base's width and the stalk's height.
    ships: list[list[float]] = field(default_factory=list)
    #: Each is x, y and the height of its face.
    counters: list[list[float]] = field(default_factory=list)
    #: Each is x, y, whether it is a planet, and how far it reaches in each direction.
    terrain: list[list[float]] = field(default_factory=list)
    #: Each is x, y, height, turn, length, width and `Design`.
    prints: list[list[float]] = field(default_factory=list)
    taken: Array = field(default_factory=lambda: np.zeros((0, 3)))

    @property
    def side_mm(self) -> float:
        return SIDE_COUNTERS * self.counter_mm

    def claim(self, at: Array, radius: float, gap: float = 0) -> bool:
        """`at` may be several points, for a thing that is not round."""
        centres = np.atleast_2d(at)
        if (np.linalg.norm(self.taken[:, :2] - centres[:, None], axis=2) < self.taken[:, 2] + radius + gap).any():
            return False
        self.taken = np.vstack([self.taken, np.c_[centres, np.full(len(centres), radius)]])
        return True

    def free_spot(self, radius: float) -> Array | None:
        gap = pick(self.rng, [0, 0, 12, 20])
        return next((at for at in self.rng.uniform(0, self.side_mm, (12, 2)) if self.claim(at, radius, gap)), None)

    def put(self, thing: Thing, kind: Kind, at: Array, lift: float = 0, turn: float | None = None) -> Mesh:
        turn = self.rng.uniform(0, 2 * np.pi) if turn is None else turn
        placed, ship = thing.mesh.moved(at[0], at[1], lift, turn), len(self.ships) * (kind == Kind.SHIP)
        self.parts.append(Part(placed, kind, ship))
        if face := thing.face:
            self.prints.append([*at, face.height + lift, turn, *(2 * np.abs(face.outline).max(0)), face.design])
            self.parts.append(Part(face.mesh().moved(at[0], at[1], lift, turn), kind, ship, len(self.prints)))
        return placed

    def put_counter(self, mesh: Mesh, at: Array, height: float, lift: float = 0) -> None:
        self.put(Thing(mesh), Kind.COUNTER, at, lift)
        self.counters.append([*at, height + lift])

    def put_wink(self, at: Array, lift: float = 0, colour: Array | None = None) -> None:
        colour = paints.plastic(self.rng) if colour is None else colour
        make = pick(self.rng, pieces.FLAT_MAKES)
        self.put_counter(pieces.flat_counter(self.rng, self.counter_mm, colour, make), at, 1.5, lift)

    def add_winks(self, count: int) -> None:
        for _ in range(count):
            if (at := self.free_spot(self.counter_mm / 2)) is None:
                continue
            colour = paints.plastic(self.rng)
            self.put_wink(at, colour=colour)
            while self.rng.random() < 0.25:
                apart = pick(self.rng, [1.02, 1.02, 1.15, 0.78])
                at = at + pick(self.rng, list(circle(37))) * self.counter_mm * apart
                if self.claim(at, self.counter_mm / 2, -0.25 * self.counter_mm):
                    self.put_wink(at, 1.5 * (apart < 1), pick(self.rng, [colour, None]))

    def add_coded_black(self, count: int) -> None:
        colour, gloss = paints.shade_of(self.rng, paints.BLACK, 0.4), self.rng.uniform(0.2, 1.1)
        for _ in range(count):
            if (at := self.free_spot(self.counter_mm / 2)) is not None:
                self.put_counter(pieces.coded_counter(self.rng, self.counter_mm, colour, gloss), at, 1.5)

    def _berth(self, ship: Ship, turn: float, beside: list[int], gap: float) -> Array | None:
        """Free ground for a base: as near as `gap` to one of the ships `beside`, or anywhere if there are none."""
        length, width = ship.base_mm
        footprint = np.outer([-0.5, 0, 0.5], [np.cos(turn), np.sin(turn)]) * (length - width)
        for _ in range(10):
            places = self.rng.uniform(0, self.side_mm, (1, 2))
            if beside:
                x, y, other_width, _ = self.ships[pick(self.rng, beside)]
                distances = (width + other_width) / 2 + gap + np.array([0.1, 6, 14, 25])
                places = (x, y) + np.outer(distances, pick(self.rng, list(circle(41))))
            for at in places[((places > 0) & (places < self.side_mm)).all(1)]:
                if self.claim(at + footprint, width / 2, gap):
                    return at
        return None

    def add_formation(self, makes: list[Make], sizes: list[int] = FORMATIONS) -> None:
        """A wing of one make that flies the same way, or a scrum of several."""
        rng, is_scrum, under = self.rng, self.rng.random() < 0.4, self.counter_mm * (self.rng.random() < 0.6)
        make, heading, gap = pick(rng, makes), rng.uniform(0, 7), pick(rng, [0, 0, 2, 6, 14])
        ship, is_uniform = make(rng, under), rng.random() < 0.5
        members: list[int] = []
        for _ in range(pick(rng, sizes)):
            turn = heading + rng.normal(0, 2 if is_scrum else 0.15)
            # Hulls cannot pass through each other, so one that overhangs its base keeps its neighbours off.
            overhang = max(np.ptp(ship.thing.mesh.points[:, 0]) - ship.base_mm[0] - 25, 0)
            if (at := self._berth(ship, turn, members, gap + overhang * 0.2)) is not None:
                members.append(len(self.ships))
                self.ships.append([*at, ship.base_mm[1], ship.stalk_mm])
                self.put(ship.thing, Kind.SHIP, at, turn=turn)
                if under and ship.clear:
                    self.put_wink(at)
            if ship.base_mm[1] > LARGE_BASE_MM:
                make, is_uniform = pick(rng, makes), False
            if is_scrum or not is_uniform:
                ship = (pick(rng, makes) if is_scrum else make)(rng, under)

    def add_prop(self, thing: Thing, kind: Kind, radius: float, *, is_planet: bool = False) -> None:
        if (at := self.free_spot(radius) if radius else self.rng.uniform(0, self.side_mm, 2)) is None:
            return
        mesh = self.put(thing, kind, at)
        if kind == Kind.TERRAIN:
            reaches = ((mesh.points[:, :2] - at) @ circle(OUTLINE_DIRECTIONS).T).max(0)
            self.terrain.append([*at, is_planet, *reaches])

    def add_props(self, fullness: float, flats_fullness: float) -> None:
        for make, kind, radius, usual in PROPS:
            for _ in range(self.rng.poisson(usual * fullness)):
                self.add_prop(Thing(make(self.rng)), kind, radius, is_planet=make is props.planet)
        for make_flat, kind, radius, usual in FLATS:
            for _ in range(self.rng.poisson(usual * flats_fullness)):
                self.add_prop(make_flat(self.rng), kind, radius)

    def add_roll_of_dice(self) -> None:
        die, at = props.die(self.rng), self.rng.uniform(0, self.side_mm, 2)
        for place in self.rng.normal(at, self.rng.uniform(12, 30), (self.rng.integers(3, 14), 2)):
            if self.claim(place, 9):
                self.put(Thing(die), Kind.SMALL_THING, place)

    def add_board_game(self) -> None:
        """Two sides' pieces on the middles of a board's places: in clumps, or in rows as at backgammon."""
        rng, step = self.rng, self.pitch * self.counter_mm
        make, height = pick(rng, pieces.THICK_MAKES), rng.uniform(0.08, 0.3) * self.counter_mm
        darks = [paints.BLACK, paints.BLACK, *paints.WOODS[1:4], *[pick(rng, paints.BRIGHT_PLASTICS)] * 2]
        lights = [paints.WHITE, paints.WHITE, *paints.WOODS[:2], paints.WOODS[4], pick(rng, paints.BRIGHT_PLASTICS)]
        colours = [paints.shade_of(rng, pick(rng, side), 0.12) for side in (darks, lights)]
        models = [pieces.thick_counter(rng, self.counter_mm, colours[i % 2], make, height) for i in range(6)]
        gloss, place, model = rng.uniform(0, 1.15), np.zeros(2, int), models[0]
        on_dark_squares = self.pitch > CHEQUERED_PITCH and rng.random() < 0.7
        in_rows = self.pitch < CHEQUERED_PITCH and rng.random() < 0.5
        for _ in range(rng.integers(60, 260)):
            anywhere, goes_on = rng.integers(0, int(self.side_mm / step), 2), rng.random() < 0.75
            place = place + ((0, 1) if in_rows else rng.integers(-1, 2, 2)) if goes_on else anywhere
            place[0] += on_dark_squares and place.sum() % 2 == 0
            model = model if in_rows and goes_on else pick(rng, models)
            at = (place + 0.5) * step + rng.normal(0, 0.3 + (step - self.counter_mm) / 7, 2)
            if self.claim(at, self.counter_mm * 0.48):
                self.put_counter(model.glossy(gloss), at, height)

    def add_arm(self) -> None:
        at = self.rng.uniform(0.15, 0.85, 2) * self.side_mm
        self.put(Thing(props.arm(self.rng)), Kind.ARM, at, self.rng.uniform(0, 30))


def lay_out_at_a_club(rng: Random) -> Layout:
    """This game's own pieces, with room between them and little card on the table."""
    layout = Layout(rng, pick(rng, [16, 19, 19, 22, 22, 22, 22, 25]))
    fullness = rng.uniform(0.45, 1) * (layout.counter_mm / 22) ** 2
    layout.add_props(1.1 * fullness, 0.08 * fullness)
    for _ in range(int(fullness * 34)):
        layout.add_formation(ships.CLUB, CLUB_FORMATIONS)
    if rng.random() < CODED_SHARE:
        layout.add_coded_black(int(40 * fullness))
    layout.add_winks(int(fullness * 40))
    if rng.random() < 0.35:
        layout.add_arm()
    return layout


def lay_out(rng: Random) -> Layout:
    lot = rng.random()
    if lot < BOARD_SHARE:
        layout = Layout(rng, 22, pitch=pick(rng, [rng.uniform(1.0, 1.15), rng.uniform(1.15, 1.8)]))
        layout.add_board_game()
        layout.add_props(0.2, 0.2)
        layout.add_formation(ships.CLUB)
    else:
        makes = pick(rng, ships.COLLECTIONS)
        counter_mm = pick(rng, [16, 19, 19, 22, 22, 22, 22, 22, 25] if makes is ships.CLUB else [19, 22, 22, 22, 25])
        layout = Layout(rng, counter_mm, has_pale_bases=makes is ships.HOME_MADE)
        fullness = rng.uniform(0.5, 1.1) * (counter_mm / 22) ** 2
        layout.add_props(*fullness * np.array([0.9, 0.3] if makes is ships.CLUB else [0.4, 1]))
        for _ in range(int(fullness * (22 if makes is ships.CLUB else 13))):
            layout.add_formation(makes)
        for _ in range(rng.integers(0, 3)):
            layout.add_roll_of_dice()
        if lot > 1 - CODED_SHARE:
            layout.add_coded_black(int(50 * fullness))
        layout.add_winks(int(fullness * (40 if makes is ships.CLUB else 16)))
    for _ in range(pick(rng, [0, 1, 2]) if layout.pitch else pick(rng, [0, 0, 0, 1])):
        layout.add_arm()
    return layout
