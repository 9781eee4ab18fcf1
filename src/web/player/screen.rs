//! One phone's hold on the game: its side, its session, and what a tap means just now.

use crate::engine::{GameIntent, PlayIntent, Request, Session, Snapshot};
use crate::geometry::TablePoint;
use crate::overlay::Ink;
use crate::rules::{Command, ShipId};
use crate::view::gestures::{Click, DeploymentClick, Touch};
use crate::view::{Gesture, Panel, PanelState, Placing, Seat, Unwatched, Viewer, Wording, standpoint_of};

pub(super) struct Screen {
    pub session: Session,
    pub state: PanelState,
    wording: Wording,
    gesture: Gesture,
    /// The serial of the newest message for this side that has been dealt with.
    heard: u64,
    /// The ship that the engine has been told is being moved here.
    in_hand: Option<ShipId>,
    /// Whether the player has put away the present warning that nothing is watching.
    plays_by_hand: bool,
}

impl Screen {
    /// `side` is `None` for someone who only watches.
    pub fn new(snapshot: Snapshot, side: Option<String>) -> Self {
        let in_hand = side.as_ref().and_then(|side| snapshot.sides.in_hand.get(side)).copied();
        let session = Session::new(snapshot, String::new()).with_side(side);
        let heard = session.messages().last().map_or(0, |message| message.serial);
        let (state, wording, gesture) = Default::default();
        Self { session, state, wording, gesture, heard, in_hand, plays_by_hand: false }
    }

    pub fn viewer(&self) -> Viewer<'_> {
        let seat = self.session.side().map_or(Seat::Watcher, Seat::Side);
        Viewer { session: &self.session, wording: self.wording, seat, gesture: &self.gesture }
    }

    pub fn panel(&self) -> Panel {
        self.viewer().panel(&self.state)
    }

    pub fn catch_up(&mut self, snapshot: Snapshot, wording: Wording, unwatched: Option<Unwatched>) {
        let turn = self.session.now().number();
        let standpoint = self.session.side().map(|side| standpoint_of(snapshot.history.game(), &snapshot.mat, side));
        let wording = Wording { orientation: standpoint.unwrap_or_default(), ..wording };
        self.wording = wording;
        self.plays_by_hand &= unwatched.is_some();
        self.state.unwatched = if self.plays_by_hand { None } else { unwatched };
        let (announcement, notation) = (self.session.catch_up(snapshot), wording.notation(&self.session));
        let messages: Vec<_> = self.session.messages().filter(|message| message.serial > self.heard).collect();
        self.heard = messages.last().map_or(self.heard, |message| message.serial);
        // A message that lasts says the same, and says who did it.
        if let (Some(announcement), false) = (announcement, messages.iter().any(|message| message.lasts)) {
            self.state.notices.announce(&announcement, &notation);
        }
        for message in messages.iter().filter(|message| !message.lasts) {
            self.state.notices.push(Ink::Warning, message.phrase.written_in(&notation));
        }
        let (session, viewer) = (&self.session, self.viewer());
        let is_spent = match &self.gesture {
            Gesture::None | Gesture::Dragging(..) => false,
            Gesture::Inspecting(ship) => session.now().ship(*ship).is_none(),
            Gesture::Targeting(from, to) => [from, to].iter().any(|ship| session.now().ship(**ship).is_none()),
            Gesture::Aiming(_) => session.mover().is_none(),
            Gesture::Placing(placing, _) => !placing.subject(session).is_some_and(|ship| viewer.owns(ship)),
            Gesture::Deploying(_) => session.deployment().is_none(),
        };
        if session.now().number() != turn || session.selected().is_some_and(|ship| !viewer.owns(ship)) {
            self.choose(None);
        } else if is_spent {
            self.gesture = Gesture::None;
        }
    }

    /// Returns what the engine is to be asked.
    pub fn take(&mut self, intent: PlayIntent) -> Option<Request> {
        match intent {
            PlayIntent::Select(ship) => {
                self.choose(ship);
                return None;
            }
            PlayIntent::Seen(_) | PlayIntent::ChooseWeapon(..) => {}
            // A shot that is pointed at stays drawn once it is declared.
            PlayIntent::Commands(ref commands) if matches!(commands[..], [Command::Declare { .. }]) => {}
            _ => self.gesture = Gesture::None,
        }
        // Only a session that looks back refuses, and a phone's never does.
        self.session.take(intent).ok().flatten()
    }

    pub fn begin_placing(&mut self, placing: Placing) {
        self.gesture = Gesture::Placing(placing, None);
    }

    pub fn point_at_shot(&mut self, from: ShipId, to: ShipId) {
        self.gesture = Gesture::Targeting(from, to);
    }

    pub fn play_by_hand(&mut self) {
        self.plays_by_hand = true;
    }

    /// What tells the other sides that a ship has been picked to move here, or put down, if one has.
    pub fn news_of_hand(&mut self) -> Option<Request> {
        let in_hand = if self.session.is_plotting() { None } else { self.session.mover().map(|ship| ship.id) };
        (std::mem::replace(&mut self.in_hand, in_hand) != in_hand)
            .then(|| self.session.request(GameIntent::PickUp(in_hand)))
    }

    /// `slack_mm` is how far from a thing the finger may land. Returns what the engine is to be asked.
    pub fn tap(&mut self, at: TablePoint, slack_mm: f64) -> Option<Request> {
        let touch = Touch { at, slack_mm, beneath: false };
        if self.session.deployment().is_some() {
            return self.tap_on_deployment(touch);
        }
        if let Gesture::Placing(_, point) = &mut self.gesture {
            *point = Some(at);
            return None;
        }
        match touch.click(&self.session) {
            Click::Select(ship) => self.choose(Some(ship)),
            Click::Nothing => self.choose(None),
            Click::Move(ship, to) => {
                self.choose(Some(ship));
                self.gesture = Gesture::Aiming(to);
            }
        }
        None
    }

    fn tap_on_deployment(&mut self, touch: Touch) -> Option<Request> {
        if !self.viewer().plays() || !self.session.mat.size.contains(touch.at) {
            return None;
        }
        let picked = if let Gesture::Deploying(picked) = self.gesture { Some(picked) } else { None };
        match touch.click_on_deployment(self.session.deployment()?, picked) {
            DeploymentClick::Edit(edit) => return self.take(PlayIntent::EditDeployment(edit)),
            DeploymentClick::Pick(at) => self.gesture = Gesture::Deploying(at),
        }
        None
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
