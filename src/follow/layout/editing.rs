//! The players' changes to a proposed deployment.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::deployment::{Deployment, DeploymentDoubts, ProposedShip, ProposedTerrain};
use crate::colour::Colour;
use crate::geometry::TablePoint;
use crate::rules::{Markers, ShipId, Turn, limits, plain_name};

/// An arrow that is let go this near a counter or its own ship lands on it.
const SNAP_MM: f64 = 20.0;
/// A ship that is added takes a spare counter of its colour within this many hexes as its marker.
const MOST_SPEED: f64 = 12.0;

/// Ships and terrain are named by their places in the lists, and sides by their colours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeploymentEdit {
    /// Says that the ship is right as it is proposed.
    Accept(usize),
    /// Points a ship's arrow here. If that is another ship's marker, the two swap.
    Arrow(usize, TablePoint),
    MoveShip(usize, TablePoint),
    Side(usize, Colour),
    /// Says which of the game's ships it is.
    Name(usize, ShipId),
    Rename(usize, String),
    HasMoved(usize, bool),
    /// To the side of the nearest ship.
    AddShip(TablePoint),
    AddShipTo(Colour, TablePoint),
    AddRock(TablePoint),
    DropShip(usize),
    DropTerrain(usize),
    Undo,
}

impl Deployment {
    /// How many changes can be undone.
    pub fn edits(&self) -> usize {
        std::iter::successors(self.earlier.as_deref(), |before| before.earlier.as_deref()).count()
    }

    /// The colour of the side that a ship here most likely belongs to.
    pub fn side_near(&self, point: TablePoint) -> Option<Colour> {
        let nearest = self.ship_at(point, f64::INFINITY).map(|index| self.ships[index].colour);
        nearest.or(self.sides.first().map(|side| side.colour))
    }

    /// Whether an arrow that is let go here lands on a counter.
    pub fn has_counter_at(&self, point: TablePoint) -> bool {
        self.counters.iter().any(|(at, _)| at.distance(point) < SNAP_MM)
    }

    /// An edit of something that is not there does nothing. What the player has set is no longer in doubt.
    pub fn edit(&mut self, edit: DeploymentEdit, turn: &Turn) {
        let before = self.clone();
        match edit {
            DeploymentEdit::Undo => return *self = before.earlier.as_deref().unwrap_or(&before).clone(),
            DeploymentEdit::Accept(ship) if let Some(ship) = self.ships.get_mut(ship) => {
                ship.doubts = DeploymentDoubts::default()
            }
            DeploymentEdit::Arrow(ship, to) if ship < self.ships.len() => self.point_arrow(ship, to, turn),
            DeploymentEdit::MoveShip(ship, to) if let Some(ship) = self.ships.get_mut(ship) => {
                if self.markers == Markers::Virtual {
                    ship.marker = ship.marker.map(|marker| marker + (to - ship.at));
                }
                (ship.at, ship.doubts.exists) = (to, false);
            }
            DeploymentEdit::Side(ship, colour) if ship < self.ships.len() => {
                self.give_to(ship, colour, turn);
                self.ships[ship].doubts.exists = false;
            }
            DeploymentEdit::Name(ship, id) if ship < self.ships.len() => self.identify(ship, id, turn),
            DeploymentEdit::Rename(ship, name) if ship < self.ships.len() => {
                let name: String = plain_name(&name).chars().take(limits::NAME_CHARACTERS).collect();
                if !name.is_empty() && !self.is_taken(&name, ship, turn) {
                    (self.ships[ship].name, self.ships[ship].is_named) = (name, true);
                }
            }
            DeploymentEdit::HasMoved(ship, has_moved) if let Some(ship) = self.ships.get_mut(ship) => {
                ship.said_to_have_moved = Some(has_moved);
            }
            DeploymentEdit::AddShip(at) if let Some(colour) = self.side_near(at) => self.add_ship(colour, at, turn),
            DeploymentEdit::AddShipTo(colour, at) if self.has_side(colour) => self.add_ship(colour, at, turn),
            DeploymentEdit::AddRock(at) => {
                let hex = self.grid.hex_at(at);
                let (at, outline) = (self.grid.centre_of(hex), self.grid.corners_of(hex).to_vec());
                self.terrain.push(ProposedTerrain { at, outline, hexes: vec![hex], planet: None });
            }
            DeploymentEdit::DropShip(ship) if ship < self.ships.len() => {
                let dropped = self.ships.remove(ship);
                self.hand_on_name(&dropped, turn);
            }
            DeploymentEdit::DropTerrain(piece) if piece < self.terrain.len() => drop(self.terrain.remove(piece)),
            _ => {}
        }
        if (&self.ships, &self.terrain) != (&before.ships, &before.terrain) {
            self.earlier = Some(Arc::new(before));
        }
    }

    fn has_side(&self, colour: Colour) -> bool {
        self.sides.iter().any(|side| side.colour == colour)
    }

    fn add_ship(&mut self, colour: Colour, at: TablePoint, turn: &Turn) {
        let suits = |spare: &TablePoint| {
            self.counters.contains(&(*spare, colour)) && spare.distance(at) < MOST_SPEED * self.grid.hex_mm
        };
        let marker = self.spare_markers().filter(suits).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        self.ships.push(ProposedShip { marker, ..ProposedShip::new(at, colour) });
        self.christen(self.ships.len() - 1, turn);
    }

    fn give_to(&mut self, index: usize, colour: Colour, turn: &Turn) {
        let before = self.ships[index].clone();
        if !self.has_side(colour) {
            return;
        }
        (self.ships[index].colour, self.ships[index].doubts.side) = (colour, false);
        if colour != before.colour {
            self.christen(index, turn);
            self.hand_on_name(&before, turn);
        }
    }

    /// One of the game's ships would leave it with `left`, so a ship that the game has no name for takes its place.
    fn hand_on_name(&mut self, left: &ProposedShip, turn: &Turn) {
        let is_heir = |ship: &ProposedShip| ship.colour == left.colour && ship.known.is_none() && !ship.is_named;
        if let (Some(_), Some(heir)) = (left.known, self.ships.iter().rposition(is_heir)) {
            self.christen(heir, turn);
        }
    }

    /// The ship that stood for `id` gets this one's old name in exchange.
    fn identify(&mut self, index: usize, id: ShipId, turn: &Turn) {
        let Some(known) = self.namesakes(&self.ships[index], turn).find(|known| known.id == id) else { return };
        let (ship, name) = (&mut self.ships[index], known.name().to_owned());
        let old = (ship.known.replace(id), std::mem::replace(&mut ship.name, name));
        ship.is_named = true;
        self.give_course(index, turn);
        if let Some(other) = (0..self.ships.len()).find(|other| *other != index && self.ships[*other].known == Some(id))
        {
            (self.ships[other].known, self.ships[other].name) = old;
            self.give_course(other, turn);
        }
    }

    fn point_arrow(&mut self, ship: usize, to: TablePoint, turn: &Turn) {
        let near = self.counters.iter().map(|(at, _)| *at).filter(|at| at.distance(to) < SNAP_MM);
        let counter = near.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)));
        let marker = counter.or((self.ships[ship].at.distance(to) >= SNAP_MM).then_some(to));
        let owner = self.ships.iter().position(|other| counter.is_some() && other.marker == counter);
        for (index, marker) in owner.map(|owner| (owner, self.ships[ship].marker)).into_iter().chain([(ship, marker)]) {
            let ship = &mut self.ships[index];
            (ship.marker, ship.doubts.marker, ship.is_aimed) = (marker, false, true);
            if let (true, Some(&(_, colour))) =
                (ship.doubts.side, self.counters.iter().find(|(at, _)| Some(*at) == marker))
            {
                self.give_to(index, colour, turn);
            }
        }
    }
}
