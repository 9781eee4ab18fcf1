"""Plays a planned game with the hands, untidily: counters are forgotten, models knocked and dice left lying."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from render import props
from render.meshes import Array, Mesh, Random

from .keepers import Album, Film
from .plan import THRUST, Plan, Ship, Turn, apart
from .studio import COUNTER_MM, Studio

SIZE_MM = (1220, 915)
#: How often a player pauses within a move, forgets the rear counter, and knocks a neighbour.
PAUSING, FORGETTING, KNOCKING = 0.15, 0.12, 0.2
DICE = 6
#: A casualty must stay off the table for longer than the follower waits.
AFTER_A_LOSS_SECS = 17


class Players:
    def __init__(self, studio: Studio, plan: Plan, keeper: Album | Film, *, has_counters: bool) -> None:
        self.studio, self.rng, self.keeper, self.has_counters = studio, studio.rng, keeper, has_counters
        self.table, self.turn = dict(plan.start), 1
        self.forgotten: dict[str, Array] = {}
        for number, rock in enumerate(plan.rocks):
            studio.put(f"rock {number}", props.rock(self.rng).moved(*plan.centre_of(rock)))
        for ship in self.table.values():
            studio.put(ship.name, self._model(ship))
            studio.put(f"{ship.name} marker", self._counter(ship, ship.marker_mm))

    def _counter(self, ship: Ship, at: Array) -> Mesh | None:
        return self.studio.counter(ship.colour, at) if self.has_counters else None

    def _model(self, ship: Ship) -> Mesh:
        across, down = ship.marker_mm - ship.stand_mm
        x, y = ship.stand_mm
        model = ship.model.thing.mesh.moved(x, y, turn=np.arctan2(down, across) + self.rng.normal(0, 0.3))
        beneath = self._counter(ship, ship.stand_mm) if ship.model.clear else None
        return model + beneath if beneath else model

    def _lay(self, at: Array, things: dict[str, Mesh | None]) -> None:
        """One touch of the hand. A thing with no mesh is taken up."""

        def change() -> None:
            for key, mesh in things.items():
                self.studio.put(key, mesh)

        self.keeper.touch(at, change)

    def _is_clear(self, at: Array, but: str = "") -> bool:
        others = (ship for ship in self.table.values() if ship.name != but)
        return all(
            apart(at, it.stand_mm) > it.model.base_mm[0] / 2 + 24 and apart(at, it.marker_mm) > 26 for it in others
        )

    def _move(self, new: Ship) -> None:
        old, name, marker = self.table[new.name], new.name, f"{new.name} marker"
        if new.is_at_rest:
            self.table[name] = replace(new, stand_mm=old.stand_mm)
            if self.has_counters and not old.is_at_rest:
                self._lay(old.marker_mm, {marker: None})
                self.keeper.rest(self.turn, f"{name}: stopped")
            return
        self.table[name], coasts = new, not (new.velocity - old.velocity).any()
        if self.has_counters and not coasts:
            self._lay(new.stand_mm, {"thrust": self._counter(new, new.stand_mm)})
            if self.rng.random() < PAUSING:
                self.keeper.rest(self.turn, f"{name}: thrust counter down")
        self._lay(old.stand_mm, {name: None, f"{name} rear": self._counter(old, old.stand_mm)})
        self._lay(new.stand_mm, {name: self._model(new), marker if coasts else "thrust": None})
        if self.has_counters:
            if self.rng.random() < FORGETTING and self._is_clear(old.stand_mm):
                self.forgotten[f"{name} rear"] = old.stand_mm
            else:
                self._lay(old.stand_mm, {f"{name} rear": None})
            if not coasts:
                self._lay(old.marker_mm, {marker: None})
            self._lay(new.marker_mm, {marker: self._counter(new, new.marker_mm)})
        self.keeper.rest(self.turn, f"{name}: move finished")
        self._knock_a_neighbour(new)

    def _knock_a_neighbour(self, mover: Ship) -> None:
        others = (ship for ship in self.table.values() if ship.name != mover.name)
        near = [
            it for it in others if apart(it.stand_mm, mover.stand_mm) < 130 and self._is_clear(it.stand_mm, it.name)
        ]
        if near and self.rng.random() < KNOCKING:
            ship = self.table[near[0].name] = replace(near[0], stand_mm=near[0].stand_mm + self.rng.uniform(-4, 4, 2))
            self._lay(ship.stand_mm, {ship.name: self._model(ship)})
            self.keeper.rest(self.turn, "a model knocked")

    def _roll_dice(self, coming: list[Ship]) -> None:
        """They stay until the next fight, as near to the ships as they can without being in the way."""
        busy = np.array([at for ship in (*self.table.values(), *coming) for at in (ship.stand_mm, ship.marker_mm)])
        spots: list[Array] = []
        for at in self.rng.uniform(0, self.studio.size_mm, (999, 2)):
            nearest_mm = np.hypot(*(busy - at).T).min()
            if 55 < nearest_mm < 110 and self.studio.is_on_mat(at, 30) and all(apart(at, it) > 40 for it in spots):
                spots.append(at)
        self._lay(spots[0], {f"die {index}": props.die(self.rng).moved(*at) for index, at in enumerate(spots[:DICE])})
        self.keeper.rest(self.turn, "dice rolled")

    def play(self, turn: Turn, coming: list[Ship]) -> None:
        self.keeper.rest(self.turn, "at rest")
        for count, ship in enumerate(turn.moves, 1):
            self._move(ship)
            while self.forgotten and (count % 4 == 0 or count == len(turn.moves)):
                key, at = self.forgotten.popitem()
                self._lay(at, {key: None})
                self.keeper.rest(self.turn, "a forgotten counter taken up")
        self._roll_dice(coming)
        for name in turn.lost:
            ship = self.table.pop(name)
            self._lay(ship.stand_mm, {name: None})
            self._lay(ship.marker_mm, {f"{name} marker": None})
            self.keeper.rest(self.turn, f"{name}: destroyed")
        self.keeper.wait(AFTER_A_LOSS_SECS if turn.lost else 3)
        if self.turn == 3:
            self.studio.change_lamps()
        if self.turn == 5:
            self.studio.knock(np.array([0.4, -0.8, 0.6]))
        self.turn += 1


def render(rng: Random, folder: Path, *, is_evening: bool, has_counters: bool) -> dict[str, Any]:
    """An evening is a video of eight turns, and a game is three turns in photographs."""
    studio = Studio(rng, np.array(SIZE_MM))
    studio.save_photograph(folder / "empty.jpg")
    plan = Plan(studio, fleet=7, turns=8) if is_evening else Plan(studio, fleet=5, turns=3)
    scenario = {
        "rules": {"markers": "physical" if has_counters else "virtual"},
        "obstacles": [rock.tolist() for rock in plan.rocks],
        "ships": [
            it.row() | {"side": it.colour, "colour": it.colour, "max_thrust": THRUST} for it in plan.start.values()
        ],
    }
    (folder / "scenario.json").write_text(json.dumps(scenario))
    keeper = Film(studio, folder) if is_evening else Album(studio, folder)
    players = Players(studio, plan, keeper, has_counters=has_counters)
    for turn, later in zip(plan.turns, [*plan.turns[1:], Turn([], [])], strict=True):
        players.play(turn, later.moves)
    return keeper.finish() | {
        "size_mm": SIZE_MM,
        "counter_mm": COUNTER_MM,
        "lost": {name: number for number, turn in enumerate(plan.turns, 1) for name in turn.lost},
        "report": {"turns": [{"ships": [ship.row() for ship in turn.moves]} for turn in plan.turns]},
    }
