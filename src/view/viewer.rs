//! Who is looking at a game, and what they are in the middle of.

use super::placing::Placing;
use super::wording::{Remark, Wording};
use crate::engine::{Following, Session};
use crate::formats::TableNotation;
use crate::geometry::{Position, TablePoint};
use crate::rules::{Ship, ShipId};

/// Everything that a screen's contents depend on. Each part of a screen is a method of this, in the file of its name.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub session: &'a Session,
    pub wording: Wording,
    pub seat: Seat<'a>,
    pub gesture: &'a Gesture,
}

/// Whose ships a screen may give orders to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat<'a> {
    /// The computer, which all the players share.
    EverySide,
    Side(&'a str),
    Watcher,
}

/// Something that a player has begun on the table, and that has not yet changed the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Gesture {
    #[default]
    None,
    /// Looking at another side's ship. The session never selects one, since that would offer to move it.
    Inspecting(ShipId),
    /// Looking at the shot of the first ship at the second.
    Targeting(ShipId, ShipId),
    /// Trying a destination for the session's mover.
    Aiming(Position),
    /// Choosing a place, with the one that is pointed at so far.
    Placing(Placing, Option<TablePoint>),
    /// Pointing at this place in a proposed deployment, to change what is there.
    Deploying(TablePoint),
    /// Choosing a place, with a piece held under the mouse.
    Dragging(Placing, TablePoint),
}

impl<'a> Viewer<'a> {
    pub fn new(session: &'a Session, wording: Wording, seat: Seat<'a>) -> Self {
        Self { session, wording, seat, gesture: &Gesture::None }
    }

    pub fn notation(self) -> TableNotation {
        self.wording.notation(self.session)
    }

    /// Whether this seat has a part in the game.
    pub fn plays(self) -> bool {
        let sides = self.session.now().sides();
        // Before the fleets arrive there is no side to choose, and somebody must be able to bring them.
        sides.is_empty() || self.seat == Seat::EverySide || sides.into_iter().any(|side| self.seat == Seat::Side(side))
    }

    pub fn owns(self, ship: &Ship) -> bool {
        !ship.removed && (self.seat == Seat::EverySide || self.seat == Seat::Side(&ship.profile.side))
    }

    /// Whether the ship takes orders from this screen just now. The past takes none.
    pub(super) fn commands(self, ship: &Ship) -> bool {
        self.owns(ship) && self.session.looking_back().is_none()
    }

    /// The ship whose card and shots are shown.
    pub fn focus(self) -> Option<&'a Ship> {
        match self.gesture {
            Gesture::Inspecting(ship) | Gesture::Targeting(ship, _) | Gesture::Placing(Placing { ship, .. }, _) => {
                self.session.shown().ship(*ship)
            }
            Gesture::None | Gesture::Aiming(_) | Gesture::Dragging(..) | Gesture::Deploying(_) => self.session.focus(),
        }
    }

    /// The place among a ship's weapons of the one to draw: the chosen one, or else the first that has the target in reach.
    pub(super) fn weapon_drawn(self, ship: &Ship) -> usize {
        let turn = self.session.shown();
        let in_reach =
            || Some(turn.shots_at(ship, turn.ship(self.target()?).into_iter()).first()?.weapons.first()?.index);
        self.session.chosen_weapon(ship).or_else(in_reach).unwrap_or(0)
    }

    pub(super) fn target(self) -> Option<ShipId> {
        if let Gesture::Targeting(_, target) = self.gesture { Some(*target) } else { None }
    }

    /// Where the move would end that is being tried or disputed.
    pub(super) fn aim(self) -> Option<Position> {
        match (self.session.disputed(), self.gesture) {
            (None, Gesture::Aiming(to)) => Some(*to),
            (disputed, _) => disputed,
        }
    }

    /// A word or two on what the camera is doing, if there is one.
    pub fn camera(self) -> Option<Remark> {
        self.session.following().map(Following::state).map(|(ink, words)| Remark::new(ink, words))
    }
}
