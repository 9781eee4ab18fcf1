//! Which piece a click or a tap is on, and what it would do.

use crate::engine::Session;
use crate::geometry::{Position, TablePoint};
use crate::overlay::SHIP_RADIUS_MM;
use crate::rules::{Kind, Length, Ship, ShipId};
use crate::view::placing::{PlaceFor, Placing};

/// A pointer or a finger on the table.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub at: TablePoint,
    /// How far from a thing it may be and still be on it.
    pub slack_mm: f64,
    /// Whether it reaches past a ship, to the marker or the ground beneath.
    pub beneath: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Select(ShipId),
    Move(ShipId, Position),
    Nothing,
}

impl Touch {
    pub fn click(self, session: &Session) -> Click {
        let Some(mover) = session.mover() else {
            let ship = self.ship(session).map(|ship| ship.id);
            let piece = if self.beneath { None } else { self.piece(session) };
            return ship.or(piece.map(|piece| piece.ship)).map_or(Click::Nothing, Click::Select);
        };
        let (turn, grid) = (session.now(), &session.mat.grid);
        // Without hexes to snap to, nobody could click exactly on the marker, and that is what coasting is.
        let coasts = !turn.rules().grid && grid.point_of(mover.marker()).distance(self.at) < self.slack_mm / 2.0;
        let to = if coasts { mover.marker() } else { self.destination(session, mover) };
        match self.ship(session).filter(|other| other.id != mover.id && !self.beneath) {
            Some(other) if turn.check_reach(mover, to).is_err() => Click::Select(other.id),
            // Ramming an enemy is a move, but a friend who has yet to move is more likely a change of mind. A side's
            // own screen asks before it moves, and offers both.
            Some(other) if !(other.is_enemy_of(mover) || other.has_moved() || session.side().is_some()) => {
                Click::Select(other.id)
            }
            _ => Click::Move(mover.id, to),
        }
    }

    /// By tape nobody can click exactly on the thrust circle either, so a click just outside it is full thrust.
    fn destination(self, session: &Session, mover: &Ship) -> Position {
        let (turn, grid) = (session.now(), &session.mat.grid);
        let to = turn.rules().settle(grid.position_at(self.at));
        let (thrust, most) = (to - mover.marker(), Length::of_hexes(turn.thrust_available(mover)));
        let beyond_mm = (thrust.tape_length() - most.0) as f64 / Position::ONE as f64 * grid.hex_mm;
        let snaps = !turn.rules().grid
            && mover.profile.kind == Kind::Ship
            && (0.0..=self.slack_mm.max(grid.hex_mm / 2.0)).contains(&beyond_mm);
        if snaps { mover.marker() + thrust.scaled(most.0, thrust.tape_length()) } else { to }
    }

    /// Of several ships in one place, repeated clicks reach each in turn, beginning with the screen's own side.
    pub fn ship(self, session: &Session) -> Option<&Ship> {
        let selected = session.selected();
        let near = session.shown().ships().filter_map(|ship| {
            let turn_in_pile = selected.map_or(u32::from(ship.has_moved()), |top| ship.id.0.wrapping_sub(top.id.0 + 1));
            let is_theirs = session.side().is_some_and(|side| side != ship.profile.side);
            let comes_later = is_theirs && selected.is_none();
            Some(((self.distance_mm(session, ship.at())?, comes_later, turn_in_pile), ship))
        });
        near.min_by_key(|(order, _)| *order).map(|(_, ship)| ship)
    }

    /// The nearest ship or marker, and of a pile the selected ship's.
    pub fn piece(self, session: &Session) -> Option<Placing> {
        let selected = session.selected().map(|ship| ship.id);
        let pieces = session.shown().ships().flat_map(|ship| {
            let pieces = [(PlaceFor::Ship, ship.at(), self.beneath), (PlaceFor::Marker, ship.marker(), !self.beneath)];
            pieces.into_iter().filter_map(move |(what, place, passed_over)| {
                let piece = Placing { ship: ship.id, what };
                Some(((self.distance_mm(session, place)?, passed_over, selected != Some(ship.id)), piece))
            })
        });
        pieces.min_by_key(|(order, _)| *order).map(|(_, piece)| piece)
    }

    /// In whole millimetres, so that a pile counts as one place. `None` if that is out of reach.
    fn distance_mm(self, session: &Session, place: Position) -> Option<u32> {
        let distance_mm = session.mat.grid.point_of(place).distance(self.at);
        (distance_mm <= self.slack_mm.max(1.2 * SHIP_RADIUS_MM)).then_some(distance_mm as u32)
    }
}
