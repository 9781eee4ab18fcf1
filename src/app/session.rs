//! The game in hand, and where the players are in it.

use super::Relaying;
use super::hazards::Warning;
use crate::formats::Match;
use crate::geometry::{Mat, Position};
use crate::rules::{Game, History, Order, Refusal, Ship, ShipId, Turn};

pub struct Session {
    pub title: String,
    pub history: History,
    pub mat: Mat,
    /// Whether changes are saved. The demo's are not, unless the player asks.
    pub kept: bool,
    /// Differs from that of every session before it.
    pub serial: u64,
    pub(super) selected: Option<ShipId>,
    /// The step that the timeline is at, and the game as it was then.
    pub(super) past: Option<(usize, Game)>,
    pub(super) pending: Option<Pending>,
    pub(super) relaying: Option<Relaying>,
}

/// Something that waits for the players' yes or no.
#[derive(Clone, Debug)]
pub(super) enum Pending {
    Overrule(ShipId, Order, Refusal),
    EndTurn,
    Hazard(Warning),
}

impl Session {
    pub(super) fn new(Match { history, mat, .. }: Match, title: String, kept: bool, serial: u64) -> Self {
        Self { title, history, mat, kept, serial, selected: None, past: None, pending: None, relaying: None }
    }

    /// The turn under way.
    pub fn now(&self) -> &Turn {
        self.history.game().now()
    }

    /// The turn on screen, which is an earlier one while the timeline looks back.
    pub fn shown(&self) -> &Turn {
        self.past.as_ref().map_or(self.now(), |(_, game)| game.now())
    }

    /// The step that the timeline is at, unless it is at the present.
    pub fn looking_back(&self) -> Option<usize> {
        self.past.as_ref().map(|(step, _)| *step)
    }

    pub fn selected(&self) -> Option<&Ship> {
        self.shown().ship(self.selected?).filter(|ship| !ship.removed)
    }

    /// The ship whose shots are drawn: the selected one, or else the last to move.
    pub fn focus(&self) -> Option<&Ship> {
        self.selected().or_else(|| self.shown().last_moved())
    }

    /// The selected ship, if it is about to be moved by hand.
    pub fn mover(&self) -> Option<&Ship> {
        self.selected().filter(|ship| !ship.has_moved() && self.past.is_none())
    }

    /// The ship after the one in focus, or before it, passing over those that have moved while any has not.
    pub fn next_ship(&self, forwards: bool) -> Option<ShipId> {
        let turn = self.shown();
        let mut ships: Vec<&Ship> = turn.ships().collect();
        if !forwards {
            ships.reverse();
        }
        let here = self.focus().and_then(|focus| ships.iter().position(|ship| ship.id == focus.id));
        ships.rotate_left(here.map_or(0, |index| index + 1));
        ships.iter().find(|ship| !ship.has_moved()).or(ships.first()).map(|ship| ship.id)
    }

    /// The question that only the players can settle comes before any that a tool would ask.
    pub fn is_asking(&self) -> bool {
        self.pending.is_some()
    }

    /// The guide to laying the battle out again after a shift, while it runs.
    pub fn relaying(&self) -> Option<Relaying> {
        self.relaying.filter(|_| self.past.is_none())
    }

    /// Where the move would end that the players are being asked to overrule.
    pub fn disputed(&self) -> Option<Position> {
        match &self.pending {
            Some(Pending::Overrule(_, order, _)) => Some(order.to),
            _ => None,
        }
    }

    pub(super) fn look_back(&mut self, step: Option<usize>) {
        let step = step.filter(|step| *step < self.history.cursor());
        self.past = step.map(|step| (step, self.history.game_at(step)));
    }

    pub(super) fn cancel(&mut self) {
        if self.pending.take().is_none() && self.past.take().is_none() && self.relaying.take().is_none() {
            self.selected = None;
        }
    }
}
