//! A position that is proposed from the table, the player's changes to it, and the commands that bring it about.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use crate::colour::Colour;
use crate::geometry::{Grid, Hex, TablePoint};
use crate::rules::{
    Command, Feature, Game, Markers, NewShip, Order, Planet, Profile, Ship, ShipId, State, Turn, limits,
};
use crate::sighting::{SeenTerrain, TerrainKind};

/// An arrow that is let go this near a counter or its own ship lands on it.
const SNAP_MM: f64 = 20.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deployment {
    pub ships: Vec<ProposedShip>,
    /// Every counter that could be a marker.
    pub(super) counters: Vec<(TablePoint, Colour)>,
    pub terrain: Vec<ProposedTerrain>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProposedShip {
    pub at: TablePoint,
    /// `None` for a ship at rest.
    pub marker: Option<TablePoint>,
    pub colour: Colour,
    pub doubts: DeploymentDoubts,
    /// The ship of the game that the player says it is.
    named: Option<ShipId>,
    /// Whether the player says that it has made this turn's move. Until then it is as the game has it.
    said_to_have_moved: Option<bool>,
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

/// Ships and terrain are named by their places in the lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeploymentEdit {
    /// Points a ship's arrow here. If that is another ship's marker, the two swap.
    Arrow(usize, TablePoint),
    Side(usize, Colour),
    Name(usize, ShipId),
    HasMoved(usize, bool),
    AddShip(TablePoint),
    DropShip(usize),
    DropTerrain(usize),
}

impl ProposedShip {
    pub(super) fn new(at: TablePoint, colour: Colour) -> Self {
        Self { at, marker: None, colour, doubts: DeploymentDoubts::default(), named: None, said_to_have_moved: None }
    }

    /// `known` is the ship of the game that it becomes.
    pub fn has_moved(&self, known: Option<&Ship>) -> bool {
        self.said_to_have_moved.unwrap_or(known.is_some_and(Ship::has_moved))
    }

    /// `id` is that of the ship of the game that it becomes, or the one that a new ship will get.
    fn commands(&self, id: ShipId, profile: Profile, turn: &Turn, grid: Grid) -> Vec<Command> {
        let [at, marker] =
            [self.at, self.marker.unwrap_or(self.at)].map(|point| turn.rules().settle(grid.position_at(point)));
        // A marker that lives on screen is not on the table to be seen, so the ship keeps its velocity.
        let is_told = self.marker.is_some() || turn.rules().markers_of(profile.kind) == Markers::Physical;
        let known = turn.ship(id);
        let velocity = match known {
            Some(ship) if !is_told => ship.marker() - ship.at(),
            _ => marker - at,
        };
        let put = |at| match known {
            Some(_) => Command::Place { ship: id, at: Some(at), marker: Some(at + velocity) },
            None => Command::Add(NewShip { profile, state: State::new(at, velocity) }),
        };
        let order = Order::to(at).overruled();
        match (known.map(Ship::has_moved), self.has_moved(known)) {
            (Some(true), false) => vec![Command::TakeBack { ship: id }, put(at)],
            (Some(false), true) if !is_told => vec![Command::Move { ship: id, order }],
            // It came from as far behind as its marker lies ahead.
            (Some(false) | None, true) => {
                let order = Order { marker: Some(marker), ..order };
                vec![put(at + (at - marker)), Command::Move { ship: id, order }]
            }
            (Some(true), true) | (Some(false) | None, false) => vec![put(at)],
        }
    }

    pub fn is_doubted(&self) -> bool {
        self.doubts != DeploymentDoubts::default()
    }
}

impl ProposedTerrain {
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
    /// Counters that are nobody's marker.
    pub fn spare_markers(&self) -> impl Iterator<Item = TablePoint> {
        self.counters.iter().map(|(at, _)| *at).filter(|at| self.ships.iter().all(|ship| ship.marker != Some(*at)))
    }

    /// The ship that stands within `reach_mm` of `point`, or whose arrow ends there.
    pub fn ship_at(&self, point: TablePoint, reach_mm: f64) -> Option<usize> {
        let ends = self.ships.iter().enumerate().flat_map(|(index, ship)| {
            ship.marker.into_iter().chain([ship.at]).map(move |end| (index, end.distance(point)))
        });
        let near = ends.filter(|(_, distance_mm)| *distance_mm <= reach_mm);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// An edit of something that is not there does nothing. What the player has set is no longer in doubt.
    pub fn edit(&mut self, edit: DeploymentEdit) {
        match edit {
            DeploymentEdit::Arrow(ship, to) if ship < self.ships.len() => self.point_arrow(ship, to),
            DeploymentEdit::Side(ship, colour) if let Some(ship) = self.ships.get_mut(ship) => {
                (ship.colour, ship.named, ship.doubts.side) = (colour, None, false);
            }
            DeploymentEdit::Name(ship, id) if ship < self.ships.len() => {
                for other in &mut self.ships {
                    other.named.take_if(|named| *named == id);
                }
                self.ships[ship].named = Some(id);
            }
            DeploymentEdit::HasMoved(ship, has_moved) if let Some(ship) = self.ships.get_mut(ship) => {
                ship.said_to_have_moved = Some(has_moved);
            }
            DeploymentEdit::AddShip(at) => {
                let nearest = self.ships.iter().min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)));
                self.ships.push(ProposedShip::new(at, nearest.map_or(Colour::Red, |ship| ship.colour)));
            }
            DeploymentEdit::DropShip(ship) if ship < self.ships.len() => {
                self.ships.remove(ship);
            }
            DeploymentEdit::DropTerrain(piece) if piece < self.terrain.len() => {
                self.terrain.remove(piece);
            }
            _ => {}
        }
    }

    fn point_arrow(&mut self, ship: usize, to: TablePoint) {
        let near = self.counters.iter().map(|(at, _)| *at).filter(|at| at.distance(to) < SNAP_MM);
        let counter = near.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)));
        let marker = counter.or((self.ships[ship].at.distance(to) >= SNAP_MM).then_some(to));
        let owner = self.ships.iter().position(|other| counter.is_some() && other.marker == counter);
        for (ship, marker) in owner.map(|owner| (owner, self.ships[ship].marker)).into_iter().chain([(ship, marker)]) {
            let colour = self.counters.iter().find(|(at, _)| Some(*at) == marker).map(|(_, colour)| *colour);
            let ship = &mut self.ships[ship];
            if let Some(colour) = colour
                && ship.doubts.side
            {
                (ship.colour, ship.doubts.side) = (colour, false);
            }
            (ship.marker, ship.doubts.marker) = (marker, false);
        }
    }

    /// What each proposed ship will be: the ship of the game that it becomes, or a new one.
    pub fn identities(&self, turn: &Turn) -> Vec<(Option<ShipId>, Profile)> {
        let mut spare: Vec<&Ship> =
            turn.ships().filter(|ship| self.ships.iter().all(|it| it.named != Some(ship.id))).collect();
        let mut names: BTreeSet<String> = turn.participants().iter().map(|ship| ship.name().to_owned()).collect();
        let mut identity = |proposed: &ProposedShip| {
            let of_colour = |ship: &&Ship| ship.profile.colour == Some(proposed.colour);
            let named = proposed.named.and_then(|id| turn.ship(id));
            if let Some(ship) = named.or_else(|| Some(spare.remove(spare.iter().position(of_colour)?))) {
                return (Some(ship.id), ship.profile.clone());
            }
            let (initial, rest) = proposed.colour.name().split_at(1);
            let mut free = (1..).map(|number| format!("{}{number}", initial.to_uppercase()));
            let name = free.find(|name| names.insert(name.clone())).unwrap_or_default();
            let side =
                turn.ships().find(of_colour).map_or(initial.to_uppercase() + rest, |ship| ship.profile.side.clone());
            (None, Profile { colour: Some(proposed.colour), ..Profile::new(name, side) })
        };
        self.ships.iter().map(&mut identity).collect()
    }

    /// The commands that make the game's ships those on the table, and add its terrain.
    pub fn commands(&self, game: &Game, grid: Grid) -> Vec<Command> {
        let (turn, mut next_id) = (game.now(), game.next_id());
        let identities = self.identities(turn);
        let unseen = turn.ships().filter(|ship| identities.iter().all(|(id, _)| *id != Some(ship.id)));
        let mut commands: Vec<Command> = unseen.map(|ship| Command::Remove { ship: ship.id }).collect();
        for (proposed, (id, profile)) in self.ships.iter().zip(identities) {
            commands.extend(proposed.commands(id.unwrap_or(next_id), profile, turn, grid));
            next_id.0 += u32::from(id.is_none());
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
