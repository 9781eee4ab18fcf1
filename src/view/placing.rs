//! The actions that need a place on the table: what each would do there, and how that looks.

use crate::engine::Session;
use crate::geometry::{Position, TablePoint};
use crate::overlay::{self, Ink, Overlay, Pen, Rank, SHIP_RADIUS_MM, Symbol};
use crate::rules::{Command, Notation, Path, Profile, Ship, ShipId};

#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    pub ship: ShipId,
    pub what: PlaceFor,
}

/// What the place is to be.
#[derive(Clone, Debug, PartialEq)]
pub enum PlaceFor {
    /// Where the ship really stands.
    Ship,
    /// Where its drift marker really lies.
    Marker,
    /// What it faces.
    Facing,
    /// A hex that its last move passes through.
    Path,
    /// The way that this craft flies when it is launched.
    Craft(Profile),
}

impl Placing {
    /// `None` once the chance has gone, because the ship is lost or another has moved since it took its path.
    pub fn subject<'a>(&self, session: &'a Session) -> Option<&'a Ship> {
        let ship = if self.what == PlaceFor::Path { session.last_moved() } else { session.now().ship(self.ship) };
        ship.filter(|ship| ship.id == self.ship && !ship.removed)
    }

    /// `None` if pointing there means nothing, as for facing a ship's own place.
    pub fn command(&self, session: &Session, point: TablePoint) -> Option<Command> {
        let (subject, ship, place) = (self.subject(session)?, self.ship, place_at(session, point));
        let way = place - subject.at();
        match &self.what {
            PlaceFor::Ship => Some(Command::Place { ship, at: Some(place), marker: None }),
            PlaceFor::Marker => Some(Command::Place { ship, at: None, marker: Some(place) }),
            PlaceFor::Facing => (!way.is_zero()).then_some(Command::Face { ship, direction: way }),
            PlaceFor::Craft(profile) => Some(Command::Launch { from: ship, profile: profile.clone(), heading: way }),
            PlaceFor::Path => {
                let taken = &subject.moved.as_ref()?.path;
                let path = taken.bent_through(subject.start.at.hex(), session.mat.grid.hex_at(point))?;
                (path != *taken).then_some(Command::ChoosePath { ship, path })
            }
        }
    }

    /// Draws the choices, and what would come of the one at `point`.
    pub(super) fn draw(
        &self,
        overlay: &mut Overlay,
        session: &Session,
        point: Option<TablePoint>,
        notation: &dyn Notation,
    ) {
        let (game, mat, grid) = (session.history.game(), &session.mat, &session.mat.grid);
        let trace = |overlay: &mut Overlay, ship: &Ship, pen| {
            overlay.line(ship.course().map(|hex| grid.centre_of(hex)), pen);
        };
        if let (PlaceFor::Path, Some(ship)) = (&self.what, self.subject(session)) {
            for hex in Path::choices(ship.start.at.hex(), ship.hex()) {
                overlay.outline_hex(grid, hex, Pen::thin(Ink::Accent).faded(0.6));
            }
            trace(overlay, ship, Pen::bold(Ink::Accent));
        }
        let Some(point) = point else { return };
        let Some(after) = self.command(session, point).and_then(|command| game.after(&command).ok()) else { return };
        let changed = if let PlaceFor::Craft(_) = self.what { game.next_id() } else { self.ship };
        let (turn, place) = (after.now(), place_at(session, point));
        let Some(ship) = turn.ship(changed) else { return };
        match self.what {
            PlaceFor::Ship | PlaceFor::Marker => {
                overlay::ghost(overlay, turn, mat, ship, ship.state());
                overlay.symbol(Symbol::Target, grid.point_of(place), SHIP_RADIUS_MM, Ink::Accent);
                overlay.label(grid.point_of(place), notation.place(place), Ink::Accent, Rank::Focus);
            }
            PlaceFor::Facing => {
                overlay::field_of_fire(overlay, turn, mat, ship, session.chosen_weapon(ship).unwrap_or(0));
                overlay.arrow(grid.point_of(ship.at()), grid.point_of(place), Pen::bold(Ink::Accent));
            }
            PlaceFor::Path => trace(overlay, ship, Pen::bold(Ink::Plain).dashed()),
            PlaceFor::Craft(_) => overlay::ghost(overlay, turn, mat, ship, ship.state()),
        }
    }
}

/// On the grid, the middle of the hex.
pub(super) fn place_at(session: &Session, point: TablePoint) -> Position {
    session.now().rules().settle(session.mat.grid.position_at(point))
}
