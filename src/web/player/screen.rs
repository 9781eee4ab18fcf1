//! One phone's hold on the game: its side, its session, and what a tap means just now.

use crate::engine::{PlayIntent, Request, Session, Snapshot};
use crate::geometry::TablePoint;
use crate::rules::ShipId;
use crate::view::gestures::{Click, Touch};
use crate::view::{Gesture, Notices, Panel, ScreenIntent, Seat, Viewer, Wording};

pub(super) struct Screen {
    pub session: Session,
    /// `None` for someone who only watches.
    pub side: Option<String>,
    wording: Wording,
    gesture: Gesture,
    notices: Notices,
}

impl Screen {
    pub fn new(snapshot: Snapshot, side: Option<String>) -> Self {
        let session = Session::new(snapshot, String::new());
        Self { session, side, wording: Wording::default(), gesture: Gesture::None, notices: Notices::default() }
    }

    pub fn viewer(&self) -> Viewer<'_> {
        let seat = self.side.as_deref().map_or(Seat::Watcher, Seat::Side);
        Viewer { session: &self.session, wording: self.wording, seat, gesture: &self.gesture }
    }

    pub fn panel(&self) -> Panel {
        self.viewer().panel(&self.notices)
    }

    pub fn catch_up(&mut self, snapshot: Snapshot, wording: Wording) {
        let turn = self.session.now().number();
        self.wording = wording;
        if let Some(announcement) = self.session.catch_up(snapshot) {
            self.notices.announce(&announcement, &wording.notation(&self.session));
        }
        let (session, viewer) = (&self.session, self.viewer());
        let is_spent = match &self.gesture {
            Gesture::None | Gesture::Dragging(..) => false,
            Gesture::Inspecting(ship) => session.now().ship(*ship).is_none(),
            Gesture::Aiming(_) => session.mover().is_none(),
            Gesture::Placing(placing, _) => !placing.subject(session).is_some_and(|ship| viewer.owns(ship)),
        };
        if session.now().number() != turn || session.selected().is_some_and(|ship| !viewer.owns(ship)) {
            self.choose(None);
        } else if is_spent {
            self.gesture = Gesture::None;
        }
    }

    /// Returns what the engine is to be asked.
    pub fn take(&mut self, intent: ScreenIntent) -> Option<Request> {
        match intent {
            ScreenIntent::Play(PlayIntent::Select(ship)) => self.choose(ship),
            ScreenIntent::Play(intent) => {
                self.gesture = Gesture::None;
                // Only a session that looks back refuses, and a phone's never does.
                return self.session.take(intent).ok().flatten();
            }
            ScreenIntent::Place(placing) => self.gesture = Gesture::Placing(placing, None),
            ScreenIntent::Dismiss(serial) => self.notices.dismiss(serial),
            // Forms are offered only where there is a keyboard.
            ScreenIntent::Open(..) => {}
        }
        None
    }

    /// `slack_mm` is how far from a thing the finger may land.
    pub fn tap(&mut self, at: TablePoint, slack_mm: f64) {
        if let Gesture::Placing(_, point) = &mut self.gesture {
            *point = Some(at);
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
        let (selected, gesture) = match ship.and_then(|ship| self.session.now().ship(ship)) {
            Some(ship) if self.viewer().owns(ship) => (Some(ship.id), Gesture::None),
            Some(ship) => (None, Gesture::Inspecting(ship.id)),
            None => (None, Gesture::None),
        };
        self.session.take(PlayIntent::Select(selected)).ok();
        self.gesture = gesture;
    }
}
