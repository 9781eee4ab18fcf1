//! A position that is proposed from the table, and the commands that bring it about.

use std::f64::consts::PI;
use std::sync::Arc;

use super::sides::ProposedSide;
use crate::colour::Colour;
use crate::geometry::{Grid, Hex, TablePoint, TableVector};
use crate::rules::{
    Command, Feature, Game, HouseRules, Markers, NewShip, Order, Planet, Profile, Ship, ShipId, State, Turn, limits,
};
use crate::sighting::{SeenTerrain, TerrainKind};

/// A ship that stands this near to where the game has it is taken to be on the game's course too.
const AS_IN_GAME_MM: f64 = 100.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Deployment {
    pub ships: Vec<ProposedShip>,
    /// Two or more, once there are ships. No two have the same colour.
    pub sides: Vec<ProposedSide>,
    pub terrain: Vec<ProposedTerrain>,
    /// They are on screen only if the game says so, or if it is beginning with no counters on the table.
    pub markers: Markers,
    /// Every counter that could be a marker.
    pub(super) counters: Vec<(TablePoint, Colour)>,
    pub(super) grid: Grid,
    /// As it was before the players' last change.
    pub(super) earlier: Option<Arc<Self>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProposedShip {
    pub name: String,
    pub at: TablePoint,
    /// `None` for a ship at rest.
    pub marker: Option<TablePoint>,
    /// That of its side.
    pub colour: Colour,
    pub doubts: DeploymentDoubts,
    /// The ship of the game that it becomes.
    pub known: Option<ShipId>,
    /// Whether a player has chosen its name, and its marker.
    pub(super) is_named: bool,
    pub(super) is_aimed: bool,
    /// Whether a player says that it has made this turn's move. Until then it is as the game has it.
    pub(super) said_to_have_moved: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DeploymentDoubts {
    pub exists: bool,
    pub marker: bool,
    pub side: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProposedTerrain {
    pub at: TablePoint,
    pub outline: Vec<TablePoint>,
    /// The hexes that it blocks.
    pub hexes: Vec<Hex>,
    /// `None` for a rock.
    pub planet: Option<Planet>,
}

impl ProposedShip {
    /// It has no name until [`Deployment::christen`] gives it one.
    pub(super) fn new(at: TablePoint, colour: Colour) -> Self {
        let (name, marker, doubts, known, said_to_have_moved) = Default::default();
        Self { name, at, marker, colour, doubts, known, is_named: false, is_aimed: false, said_to_have_moved }
    }

    pub fn has_moved(&self, turn: &Turn) -> bool {
        self.said_to_have_moved.unwrap_or(self.known.and_then(|id| turn.ship(id)).is_some_and(Ship::has_moved))
    }

    /// `id` is that of the ship of the game that it becomes, or the one that a new ship will get.
    fn commands(&self, id: ShipId, profile: Profile, rules: &HouseRules, turn: &Turn, grid: Grid) -> Vec<Command> {
        let [at, marker] = [self.at, self.marker.unwrap_or(self.at)].map(|point| rules.settle(grid.position_at(point)));
        // A marker that lives on screen is not on the table to be seen, so it tells nothing of a move.
        let is_told = self.is_aimed || rules.markers_of(profile.kind) == Markers::Physical;
        let known = turn.ship(id);
        let velocity = if is_told { marker - at } else { rules.settle_offset(grid.offset_of(self.velocity())) };
        let is_changed = known.is_some_and(|ship| ship.profile != profile);
        let change = is_changed.then(|| Command::Edit { ship: id, profile: profile.clone() });
        let put = |at| match known {
            Some(_) => Command::Place { ship: id, at: Some(at), marker: Some(at + velocity) },
            None => Command::Add(NewShip { profile, state: State::new(at, velocity) }),
        };
        let order = Order::to(at).overruled();
        let placing = match (known.map(Ship::has_moved), self.has_moved(turn)) {
            (Some(true), false) => vec![Command::TakeBack { ship: id }, put(at)],
            (Some(false), true) if !is_told => vec![Command::Move { ship: id, order }],
            // It came from as far behind as its marker lies ahead.
            (Some(false) | None, true) => {
                let order = Order { marker: Some(at + velocity), ..order };
                vec![put(at + -velocity), Command::Move { ship: id, order }]
            }
            (Some(true), true) | (Some(false) | None, false) => vec![put(at)],
        };
        change.into_iter().chain(placing).collect()
    }

    pub(super) fn velocity(&self) -> TableVector {
        self.marker.map_or_else(TableVector::default, |marker| marker - self.at)
    }

    pub fn is_doubted(&self) -> bool {
        self.doubts != DeploymentDoubts::default()
    }
}

impl ProposedTerrain {
    pub fn covers(&self, point: TablePoint) -> bool {
        self.outline.iter().any(|corner| corner.distance(self.at) > point.distance(self.at))
    }

    pub(super) fn of(seen: &SeenTerrain, grid: Grid) -> Self {
        let (centre, outline) = (grid.hex_at(seen.at), seen.outline.clone());
        let sides = || outline.iter().zip(outline.iter().cycle().skip(1));
        let cross = |at: TablePoint, (a, b): (&TablePoint, &TablePoint)| {
            (a.x - at.x) * (b.y - at.y) - (a.y - at.y) * (b.x - at.x)
        };
        let area_mm2 = sides().map(|side| cross(seen.at, side)).sum::<f64>() / 2.0;
        let in_hexes = |mm: f64| ((mm / grid.hex_mm) as u32).min(limits::PLANET_RADIUS);
        let planet = (seen.kind == TerrainKind::Planet)
            .then(|| Planet { centre, radius: in_hexes((area_mm2.abs() / PI).sqrt()) });
        let reach = in_hexes(outline.iter().map(|corner| corner.distance(seen.at)).fold(0.0, f64::max)) + 2;
        let blocks = |hex: &Hex| match planet {
            Some(planet) => planet.covers(*hex),
            None => *hex == centre || sides().all(|side| cross(grid.centre_of(*hex), side) * area_mm2 > 0.0),
        };
        Self { at: seen.at, hexes: centre.within(reach).filter(blocks).collect(), planet, outline }
    }
}

impl Deployment {
    pub fn empty(grid: Grid) -> Self {
        let (ships, sides, terrain, counters, earlier) = Default::default();
        Self { ships, sides, terrain, markers: Markers::Physical, counters, grid, earlier }
    }

    /// Counters that are nobody's marker.
    pub fn spare_markers(&self) -> impl Iterator<Item = TablePoint> {
        self.counters.iter().map(|(at, _)| *at).filter(|at| self.ships.iter().all(|ship| ship.marker != Some(*at)))
    }

    /// The nearest ship that stands within `reach_mm` of `point`.
    pub fn ship_at(&self, point: TablePoint, reach_mm: f64) -> Option<usize> {
        self.nearest(|ship| Some(ship.at), point, reach_mm)
    }

    /// The nearest ship whose arrow ends within `reach_mm` of `point`.
    pub fn arrow_at(&self, point: TablePoint, reach_mm: f64) -> Option<usize> {
        self.nearest(|ship| ship.marker, point, reach_mm)
    }

    fn nearest(
        &self,
        part: fn(&ProposedShip) -> Option<TablePoint>,
        point: TablePoint,
        reach_mm: f64,
    ) -> Option<usize> {
        let distances =
            self.ships.iter().enumerate().filter_map(|(index, ship)| Some((index, part(ship)?.distance(point))));
        distances.filter(|(_, mm)| *mm <= reach_mm).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    pub fn side_of(&self, ship: &ProposedShip) -> &ProposedSide {
        self.sides.iter().find(|side| side.colour == ship.colour).unwrap_or(&self.sides[0])
    }

    /// The ships of the game that this one could be: those of its side.
    pub fn namesakes<'a>(&self, ship: &ProposedShip, turn: &'a Turn) -> impl Iterator<Item = &'a Ship> {
        let side = self.side_of(ship);
        turn.ships().filter(|known| known.profile.side == side.name)
    }

    /// Whether a ship other than that at `index` has this name, or has had it in this turn.
    pub fn is_taken(&self, name: &str, index: usize, turn: &Turn) -> bool {
        let is_in_game = turn.ship_named(name).is_some_and(|known| Some(known.id) != self.ships[index].known);
        is_in_game || self.ships.iter().enumerate().any(|(other, ship)| other != index && ship.name == name)
    }

    /// Makes a ship the first of its side in the game that no other stands for, or else a new one.
    pub(super) fn christen(&mut self, index: usize, turn: &Turn) {
        self.ships[index].known = None;
        let is_free = |known: &&Ship| self.ships.iter().all(|ship| ship.known != Some(known.id));
        let (ship, side) = (&self.ships[index], self.side_of(&self.ships[index]));
        let known = if ship.is_named { None } else { self.namesakes(ship, turn).find(is_free) };
        let initial: String = side.name.chars().take(1).flat_map(char::to_uppercase).collect();
        let name = match known {
            Some(known) => known.name().to_owned(),
            None if ship.is_named && turn.ship_named(&ship.name).is_none() => ship.name.clone(),
            None => (1..)
                .map(|number| format!("{initial}{number}"))
                .find(|name| !self.is_taken(name, index, turn))
                .unwrap_or_default(),
        };
        (self.ships[index].known, self.ships[index].name) = (known.map(|known| known.id), name);
        self.give_course(index, turn);
    }

    /// A ship whose marker is on screen only gets its arrow from the game, or from its side.
    pub(super) fn give_course(&mut self, index: usize, turn: &Turn) {
        let ship = &self.ships[index];
        let known = ship.known.and_then(|id| turn.ship(id));
        let markers = known.map_or(self.markers, |known| self.rules(turn).markers_of(known.profile.kind));
        if ship.is_aimed || markers == Markers::Physical {
            return;
        }
        let holds =
            |known: &&Ship| turn.has_game_begun() || self.grid.point_of(known.at()).distance(ship.at) < AS_IN_GAME_MM;
        let velocity = known
            .filter(holds)
            .map_or(self.side_of(ship).velocity, |known| self.grid.vector_of(known.marker() - known.at()));
        self.ships[index].marker = (velocity.length() > 0.0).then_some(ship.at + velocity);
    }

    /// The same for players who have counters, and have laid none because every ship starts at rest.
    pub fn at_rest(mut self) -> Self {
        self.ships.iter_mut().for_each(|ship| ship.marker = None);
        Self { markers: Markers::Physical, ..self }
    }

    fn rules(&self, turn: &Turn) -> HouseRules {
        HouseRules { markers: self.markers, ..*turn.rules() }
    }

    fn profile_of(&self, ship: &ProposedShip, turn: &Turn) -> Profile {
        let (side, name) = (self.side_of(ship), ship.name.clone());
        match ship.known.and_then(|id| turn.ship(id)) {
            Some(known) if side.is_recoloured => Profile { name, colour: Some(side.colour), ..known.profile.clone() },
            Some(known) => Profile { name, ..known.profile.clone() },
            None => Profile { colour: Some(side.colour), ..Profile::new(name, &side.name) },
        }
    }

    /// The commands that make the game's ships those on the table, and add its terrain.
    pub fn commands(&self, game: &Game) -> Vec<Command> {
        let (turn, rules, mut next_id) = (game.now(), self.rules(game.now()), game.next_id());
        let mut commands = Vec::from_iter((rules != *turn.rules()).then_some(Command::SetRules(rules)));
        let unseen = turn.ships().filter(|known| self.ships.iter().all(|ship| ship.known != Some(known.id)));
        commands.extend(unseen.map(|ship| Command::Remove { ship: ship.id }));
        for ship in &self.ships {
            commands.extend(ship.commands(
                ship.known.unwrap_or(next_id),
                self.profile_of(ship, turn),
                &rules,
                turn,
                self.grid,
            ));
            next_id.0 += u32::from(ship.known.is_none());
        }
        let terrain = turn.terrain();
        let rocks =
            self.terrain.iter().filter(|piece| piece.planet.is_none()).flat_map(|piece| piece.hexes.iter().copied());
        let hexes: Vec<Hex> = rocks.filter(|hex| terrain.feature_at(*hex) != Some(Feature::Rock)).collect();
        commands.extend((!hexes.is_empty()).then_some(Command::Paint { hexes, feature: Some(Feature::Rock) }));
        let found =
            self.terrain.iter().filter_map(|piece| piece.planet).filter(|it| terrain.planet_at(it.centre).is_none());
        let planets: Vec<Planet> = terrain.planets.iter().copied().chain(found).collect();
        commands.extend((planets != terrain.planets).then_some(Command::SetPlanets(planets)));
        commands
    }
}
