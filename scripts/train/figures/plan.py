"""Plans a game that these models can play: where every piece goes, turn by turn."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from render import ships
from render.meshes import Array, Random

from .studio import COUNTER_MM, Studio

HEX_MM, THRUST = 25.4, 3
#: Each fleet's first ships fly together, base to base.
WING, WING_BASE_MM = 3, 30
#: One standard deviation of a player's hand, and how far from a hex's middle a thrust counter may be laid.
SLOP_MM, IN_HEX_MM = 2.5, 8
ROCK_MM = 35


def steps(vector: Array) -> int:
    return int(max(abs(vector[0]), abs(vector[1]), abs(vector.sum())))


THRUSTS = [np.array(each) for each in product(range(-THRUST, THRUST + 1), repeat=2) if steps(np.array(each)) <= THRUST]


def apart(one: Array, other: Array) -> float:
    return float(np.hypot(*(one - other)))


@dataclass(frozen=True)
class Ship:
    name: str
    colour: str
    model: ships.Ship
    at: Array
    velocity: Array
    #: Where the players really lay the model and its marker.
    stand_mm: Array
    marker_mm: Array

    @property
    def is_at_rest(self) -> bool:
        return not self.velocity.any()

    def row(self) -> dict[str, object]:
        return {"name": self.name, "at": self.at.tolist(), "velocity": self.velocity.tolist()}


@dataclass
class Turn:
    #: Each ship after its move, in the order of moving.
    moves: list[Ship]
    lost: list[str]


class Plan:
    def __init__(self, studio: Studio, fleet: int, turns: int) -> None:
        self.studio, self.rng = studio, studio.rng
        self.turns: list[Turn] = []
        while len(self.turns) < turns:
            self.rocks = [self.rng.integers(-9, 10, 2) for _ in range(4)]
            self.groups: list[list[str]] = []
            self.start: dict[str, Ship] = {}
            for colour, way in (("red", 1), ("blue", -1)):
                for numbers in [range(1, WING + 1), *([number] for number in range(WING + 1, fleet + 1))]:
                    self._deploy([f"{colour[0].upper()}{number}" for number in numbers], colour, way)
            self.turns = self._play(turns)

    def centre_of(self, place: Array) -> Array:
        return self.studio.size_mm / 2 + HEX_MM * np.array([place[0] + place[1] / 2, place[1] * np.sqrt(3) / 2])

    def _has_room(self, ship: Ship, others: dict[str, Ship]) -> bool:
        """Bases may touch and hulls may hide anything, but no marker is laid on a base, a rock or another marker."""
        radius, length = ship.model.base_mm[0] / 2, np.ptp(ship.model.thing.mesh.points[:, 0])

        def is_clear(other: Ship) -> bool:
            other_radius, other_length = other.model.base_mm[0] / 2, np.ptp(other.model.thing.mesh.points[:, 0])
            if apart(ship.stand_mm, other.stand_mm) < max(radius + other_radius - 2, 0.27 * (length + other_length)):
                return False
            is_off_base = apart(ship.marker_mm, other.stand_mm) > other_radius + COUNTER_MM / 2 - 3
            return ship.is_at_rest or is_off_base and apart(ship.marker_mm, other.marker_mm) > COUNTER_MM - 1

        places = (ship.stand_mm, ship.marker_mm)
        return (
            all(self.studio.is_on_mat(at, 40) for at in places)
            and all(apart(at, self.centre_of(rock)) > ROCK_MM + radius for at in places for rock in self.rocks)
            and all(is_clear(other) for name, other in others.items() if name != ship.name)
        )

    def _deploy(self, names: list[str], colour: str, way: int) -> None:
        while True:
            model = ships.on_a_flight_stand(self.rng, COUNTER_MM)
            row, gap = int(self.rng.integers(-15, 16)), way * int(np.ceil(model.base_mm[0] / HEX_MM))
            lead = np.array([-way * int(self.rng.integers(11, 20)) - row // 2, row])
            velocity, group = np.array([3 * way, self.rng.integers(-1, 2)]), {}
            for name, at in zip(names, lead + np.array([(0, 0), (-gap, gap), (0, -gap)]), strict=False):
                stand_mm, marker_mm = (self.rng.normal(self.centre_of(each), 0.6) for each in (at, at + velocity))
                group[name] = Ship(name, colour, model, at, velocity, stand_mm, marker_mm)
            fits_wing = len(names) == 1 or model.base_mm[0] <= WING_BASE_MM
            if fits_wing and all(self._has_room(ship, self.start | group) for ship in group.values()):
                self.start |= group
                self.groups.append(names)
                return

    def _moved(self, ship: Ship, thrust: Array, in_hex_mm: float) -> Ship:
        velocity = ship.velocity + thrust
        if not velocity.any():
            return replace(ship, velocity=velocity, marker_mm=ship.stand_mm)
        at, turn = ship.at + velocity, self.rng.uniform(0, 2 * np.pi)
        laid = self.centre_of(at) + in_hex_mm * np.sqrt(self.rng.random()) * np.array([np.cos(turn), np.sin(turn)])
        marker_mm = self.centre_of(at + velocity) + self.rng.normal(0, SLOP_MM, 2).clip(-6, 6)
        return replace(
            ship, at=at, velocity=velocity, stand_mm=laid if thrust.any() else ship.marker_mm, marker_mm=marker_mm
        )

    def _fly(self, group: list[Ship], others: dict[str, Ship]) -> list[Ship] | None:
        """One thrust for the whole group, front ship first. It tends to the middle, and at times coasts or stops."""
        first = group[0]

        def from_middle(thrust: Array) -> float:
            marker_mm = self.centre_of(first.at + 2 * (first.velocity + thrust))
            return apart(marker_mm, self.studio.size_mm / 2) + self.rng.normal(0, 110)

        thrusts = sorted((each for each in THRUSTS if 2 <= steps(first.velocity + each) <= 6), key=from_middle)
        stops, coasts = steps(first.velocity) <= THRUST and self.rng.random() < 0.2, self.rng.random() < 0.25
        for thrust in [-first.velocity] * stops + [np.zeros(2, int)] * coasts + thrusts:
            course, table, moves = self.centre_of(first.at + first.velocity + thrust) - first.stand_mm, dict(others), []
            for index in np.argsort([-ship.stand_mm @ course for ship in group]):
                moves.append(self._moved(group[index], thrust, IN_HEX_MM if len(group) == 1 else 1))
                if not self._has_room(moves[-1], table):
                    break
                table[moves[-1].name] = moves[-1]
            else:
                return moves
        return None

    def _play(self, count: int) -> list[Turn]:
        """Fewer turns than `count` if a ship finds no room."""
        table, turns = dict(self.start), list[Turn]()
        for number in range(1, count + 1):
            groups = [group for names in self.groups if (group := [table[name] for name in names if name in table])]
            turn = Turn([], [])
            # A ship at rest never opens a turn, since nothing would show that it had.
            for group in sorted(groups, key=lambda group: self.rng.random() + group[0].is_at_rest):
                if (moves := self._fly(group, table)) is None:
                    return turns
                turn.moves += moves
                table |= {ship.name: ship for ship in moves}
            if 3 <= number < count and self.rng.random() < 0.7:
                turn.lost.append(table.pop(_nearest_to_the_enemy(self.rng, list(table.values()))).name)
            turns.append(turn)
        return turns


def _nearest_to_the_enemy(rng: Random, fleet: list[Ship]) -> str:
    def range_mm(ship: Ship) -> float:
        return min(apart(ship.stand_mm, other.stand_mm) for other in fleet if other.colour != ship.colour)

    return min(fleet, key=lambda ship: range_mm(ship) + rng.normal(0, 20)).name
