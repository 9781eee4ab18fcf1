//! One phone's hold on the game: its side, its session, and what a tap means just now.

use crate::engine::{PlayIntent, Request, Session, Snapshot};
use crate::geometry::{Position, TablePoint};
use crate::rules::{Command, Ship, ShipId};
use crate::view::gestures::{Click, Touch};

pub(super) struct Screen {
    pub session: Session,
    /// `None` for someone who only watches.
    pub side: Option<String>,
    pub gesture: Gesture,
}

/// A finger is too blunt to act at once, so a tap only proposes a place and a button confirms it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    None,
    /// Another side's ship. The session never selects one, since that would offer to move it.
    Inspecting(ShipId),
    /// Where the session's mover would go.
    Aiming(Position),
    Correcting {
        ship: ShipId,
        piece: Piece,
        to: Option<Position>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Ship,
    Marker,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ScreenIntent {
    Play(PlayIntent),
    Choose(Option<ShipId>),
    Correct(ShipId, Piece),
}

impl From<PlayIntent> for ScreenIntent {
    fn from(intent: PlayIntent) -> Self {
        Self::Play(intent)
    }
}

impl From<Command> for ScreenIntent {
    fn from(command: Command) -> Self {
        Self::Play(command.into())
    }
}

impl Screen {
    pub fn new(snapshot: Snapshot, side: Option<String>) -> Self {
        Self { session: Session::new(snapshot, String::new()), side, gesture: Gesture::None }
    }

    pub fn catch_up(&mut self, snapshot: Snapshot) {
        let turn = self.session.now().number();
        self.session.catch_up(snapshot);
        let now = self.session.now();
        let is_spent = match self.gesture {
            Gesture::None => false,
            Gesture::Inspecting(ship) => now.ship(ship).is_none(),
            Gesture::Aiming(_) => self.session.mover().is_none(),
            Gesture::Correcting { ship, .. } => !now.ship(ship).is_some_and(|ship| self.owns(ship)),
        };
        if now.number() != turn || self.session.selected().is_some_and(|ship| !self.owns(ship)) {
            self.choose(None);
        } else if is_spent {
            self.gesture = Gesture::None;
        }
    }

    pub fn owns(&self, ship: &Ship) -> bool {
        self.side.as_ref() == Some(&ship.profile.side) && !ship.removed
    }

    /// Whether its side is in the game.
    pub fn plays(&self) -> bool {
        self.side.as_deref().is_some_and(|side| self.session.now().sides().contains(&side))
    }

    /// The ship whose card and shots are shown.
    pub fn focus(&self) -> Option<&Ship> {
        match self.gesture {
            Gesture::Inspecting(ship) | Gesture::Correcting { ship, .. } => self.session.now().ship(ship),
            Gesture::None | Gesture::Aiming(_) => self.session.focus(),
        }
    }

    /// Where the move would end that is being tried or disputed.
    pub fn aim(&self) -> Option<Position> {
        self.session.disputed().or(if let Gesture::Aiming(to) = self.gesture { Some(to) } else { None })
    }

    /// Returns what the engine is to be asked.
    pub fn take(&mut self, intent: ScreenIntent) -> Option<Request> {
        match intent {
            ScreenIntent::Play(intent) => {
                self.gesture = Gesture::None;
                // Only a session that looks back refuses, and a phone's never does.
                return self.session.take(intent).ok().flatten();
            }
            ScreenIntent::Choose(ship) => self.choose(ship),
            ScreenIntent::Correct(ship, piece) => self.gesture = Gesture::Correcting { ship, piece, to: None },
        }
        None
    }

    /// `slack_mm` is how far from a thing the finger may land.
    pub fn tap(&mut self, at: TablePoint, slack_mm: f64) {
        if let Gesture::Correcting { to, .. } = &mut self.gesture {
            *to = Some(self.session.now().rules().settle(self.session.mat.grid.position_at(at)));
            return;
        }
        match (Touch { at, slack_mm, beneath: false }).click(&self.session) {
            Click::Select(ship) => self.choose(Some(ship)),
            Click::Nothing => self.choose(None),
            Click::Move(ship, to) => {
                self.choose(Some(ship));
                self.gesture = Gesture::Aiming(to);
            }
        }
    }

    fn choose(&mut self, ship: Option<ShipId>) {
        let own = ship.filter(|ship| self.session.now().ship(*ship).is_some_and(|ship| self.owns(ship)));
        self.session.take(PlayIntent::Select(own)).ok();
        self.gesture = ship.filter(|_| own.is_none()).map_or(Gesture::None, Gesture::Inspecting);
    }
}
