//! One client's hold on the game: the newest snapshot, and the selection, look-back and confirmation that are its own.

mod hazards;
mod intent;
mod secrecy;

use std::sync::Arc;

pub use hazards::HazardWarning;
pub use intent::PlayIntent;

use super::relaying::Relaying;
use super::sides::Message;
use super::snapshot::{Announcement, Following, Snapshot};
use crate::follow::Deployment;
use crate::geometry::{Mat, Position};
use crate::rules::{Fact, Fight, FightKind, Game, History, Order, Refusal, Ship, ShipId, Step, Turn};

pub struct Session {
    pub title: String,
    /// With this side's own secret orders carried out.
    pub history: Arc<History>,
    pub mat: Mat,
    snapshot: Snapshot,
    selected: Option<ShipId>,
    /// Whether a click on the table would move the selected ship. Otherwise it is only being looked at.
    is_armed: bool,
    /// A ship, and the place among its weapons of the one to draw.
    weapon: Option<(ShipId, usize)>,
    /// Whether `side` has the computer to itself for now, to plot.
    is_seated: bool,
    /// Whether the players have chosen to play on with one alliance left.
    declined_ending: bool,
    /// The step that the timeline is at, and the game as it was then.
    past: Option<(usize, Game)>,
    pub pending: Option<Pending>,
    /// The side whose own screen this is. It is `None` for a screen that all share, and for one that only watches.
    side: Option<String>,
}

/// Something that waits for this player's yes or no.
#[derive(Clone, Debug)]
pub enum Pending {
    Overrule(ShipId, Order, Refusal),
    EndTurn,
    /// Undoing this step, which is not this side's alone.
    Undo(Arc<Step>),
    Hazard(HazardWarning),
    /// Naming the result.
    Finish,
    /// Showing this side's secret orders at the computer, which is covered meanwhile.
    Cover(String),
}

pub enum ReasonToWait<'a> {
    /// Its side is choosing its move on another screen.
    Moving(&'a Ship),
    Fight(Fight),
}

impl Session {
    /// The same game for a screen that nobody touches.
    pub fn as_onlooker(&self) -> Self {
        Self::new(self.snapshot.clone(), self.title.clone())
    }

    pub fn new(snapshot: Snapshot, title: String) -> Self {
        let (history, mat) = (snapshot.history.clone(), snapshot.mat);
        let (selected, weapon, past, pending, side) = Default::default();
        let [is_armed, is_seated, declined_ending] = [false; 3];
        Self {
            title,
            history,
            mat,
            snapshot,
            selected,
            is_armed,
            weapon,
            is_seated,
            declined_ending,
            past,
            pending,
            side,
        }
    }

    /// For a screen that is one side's own.
    pub fn with_side(mut self, side: Option<String>) -> Self {
        self.side = side;
        self.history = self.own_history();
        self
    }

    pub fn side(&self) -> Option<&str> {
        self.side.as_deref()
    }

    /// Takes a newer snapshot of the same game. Returns the announcement that it brings, if that is new.
    pub fn catch_up(&mut self, snapshot: Snapshot) -> Option<Announcement> {
        let news =
            if snapshot.announcement == self.snapshot.announcement { None } else { snapshot.announcement.clone() };
        let changed = !Arc::ptr_eq(&snapshot.history, &self.snapshot.history);
        let turn = self.now().number();
        (self.mat, self.snapshot) = (snapshot.mat, snapshot);
        if changed {
            self.history = self.own_history();
            if self.is_seated && !self.is_plotting() {
                self.sit(None);
            }
            self.look_back(self.looking_back());
            self.pending =
                self.pending.take().filter(|pending| turn == self.now().number() && self.is_still_open(pending));
            // The ship that has just been read takes the focus, unless another is being moved by hand. A side's own
            // screen stays as its player left it.
            if news.is_some() && self.mover().is_none() && self.side.is_none() {
                self.selected = None;
            }
        }
        news
    }

    fn is_still_open(&self, pending: &Pending) -> bool {
        match pending {
            Pending::Overrule(id, ..) => self.now().unmoved().any(|ship| ship.id == *id),
            Pending::EndTurn => self.now().unmoved().next().is_some() || self.reason_to_wait().is_some(),
            Pending::Undo(step) => self.history.done().last() == Some(step),
            Pending::Hazard(warning) => warning.is_about_unmoved_ships(self.now()),
            Pending::Finish => self.now().result().is_none(),
            Pending::Cover(_) => self.is_plotting(),
        }
    }

    pub fn revision(&self) -> u64 {
        self.snapshot.revision
    }

    /// Differs from that of every other game since the program began.
    pub fn game_number(&self) -> u64 {
        self.snapshot.game_number()
    }

    /// `None` while no camera is reading the table.
    pub fn following(&self) -> Option<&Following> {
        self.snapshot.following.as_deref()
    }

    /// While one is on show, the position that is proposed from the table, with the players' changes.
    pub fn deployment(&self) -> Option<&Deployment> {
        self.following()?.deployment()
    }

    fn has_edited_deployment(&self) -> bool {
        self.deployment().is_some_and(|proposed| proposed.edits() > 0)
    }

    pub fn can_undo(&self) -> bool {
        self.history.cursor() > 0 || self.has_edited_deployment()
    }

    /// The time of the picture in which the camera last read something.
    pub fn read_secs(&self) -> Option<f64> {
        self.snapshot.read_secs
    }

    /// How many times a piece has been laid well.
    pub fn chimes(&self) -> u64 {
        self.snapshot.chimes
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
        self.selected().or_else(|| self.last_moved())
    }

    /// On a side's own screen only its own ships count, so that the other side's moves leave that screen alone.
    pub fn last_moved(&self) -> Option<&Ship> {
        match &self.side {
            Some(side) => self.shown().last_moved_of(side),
            None => self.shown().last_moved(),
        }
    }

    /// What this side has been told of the others' doings, oldest first.
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.snapshot.sides.messages.iter().filter(|message| self.side.as_ref() == Some(&message.side))
    }

    /// Why the turn should not be ended without a second thought, beyond ships that have yet to move.
    pub fn reason_to_wait(&self) -> Option<ReasonToWait<'_>> {
        let others = self.snapshot.sides.in_hand.iter().filter(|(side, _)| self.side.as_ref() != Some(side));
        let in_hand =
            others.filter_map(|(_, ship)| self.now().ship(*ship)).find(|ship| !ship.has_moved() && !ship.removed);
        // Players at one screen can see for themselves whether a fight is over, and many never tick one off.
        let open_fight = || self.side.as_ref().and(self.now().fights().into_iter().find(|fight| !fight.done));
        in_hand.map(ReasonToWait::Moving).or_else(|| open_fight().map(ReasonToWait::Fight))
    }

    /// The selected ship, if it is about to be moved by hand.
    pub fn mover(&self) -> Option<&Ship> {
        self.selected().filter(|ship| self.is_armed && self.can_move(ship))
    }

    /// Whether this screen could move the ship by hand just now.
    pub fn can_move(&self, ship: &Ship) -> bool {
        !ship.has_moved() && self.past.is_none() && (!self.is_plotting() || self.can_plot_for(ship))
    }

    /// The place among a ship's weapons of the one that the player has chosen, if any.
    pub fn chosen_weapon(&self, ship: &Ship) -> Option<usize> {
        self.weapon.filter(|(owner, index)| *owner == ship.id && *index < ship.profile.weapons.len()).map(|it| it.1)
    }

    /// Whose go it is, where the sides take turns.
    pub fn side_to_move(&self) -> Option<&str> {
        self.snapshot.side_to_move(None)
    }

    /// Whether the players should be asked how the game ended.
    pub fn is_ending(&self) -> bool {
        let now = self.now();
        let last_loss = || self.history.game().finished().chain([now]).any(|turn| turn.teams_lost_and_left().0 > 0);
        now.result().is_none() && !self.declined_ending && now.teams_lost_and_left().1 < 2 && last_loss()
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
        let due = if self.is_plotting() { self.side() } else { self.side_to_move() };
        let is_next = |ship: &&&Ship| !ship.has_moved() && due.is_none_or(|side| side == ship.profile.side);
        ships.iter().find(is_next).or(ships.first()).map(|ship| ship.id)
    }

    /// Under a camera, a ship at rest need not be touched to have had its move.
    pub fn all_have_moved(&self) -> bool {
        let none_awaited =
            self.following().is_some_and(|following| following.is_playing() && following.awaited.is_empty());
        !self.is_plotting()
            && self.now().movers().next().is_some()
            && (none_awaited || self.now().unmoved().next().is_none())
    }

    /// The open fights that the last ship to move has begun and, once all have moved, the rest.
    pub fn pressing_fights(&self) -> Vec<Fight> {
        if self.is_plotting() {
            return Vec::new();
        }
        let (turn, all_moved) = (self.now(), self.all_have_moved());
        let last_step = self.history.done().last();
        let moves =
            last_step.map_or(0, |step| step.facts.iter().filter(|fact| matches!(fact, Fact::Moved { .. })).count());
        // Once all have moved, fights keep their order, unless a single ship's move has just begun one.
        let mover = if !all_moved || moves == 1 { self.last_moved() } else { None };
        let is_new = |fight: &Fight| {
            fight.kind != FightKind::ContinuedAssault && mover.is_some_and(|ship| fight.key.ships.contains(&ship.id))
        };
        let mut fights = turn.fights();
        fights.retain(|fight| !fight.done && (all_moved || is_new(fight)));
        fights.sort_by_key(|fight| !is_new(fight));
        fights
    }

    /// Whether a confirmation is waiting for this player. It takes the large line from any tool or gesture.
    pub fn is_asking(&self) -> bool {
        self.pending.is_some()
    }

    /// The guide to laying the battle out again after a shift, while it runs.
    pub fn relaying(&self) -> Option<Relaying> {
        if self.past.is_none() { self.snapshot.relaying } else { None }
    }

    /// Where the move would end that the players are being asked to overrule.
    pub fn disputed(&self) -> Option<Position> {
        match &self.pending {
            Some(Pending::Overrule(_, order, _)) => Some(order.to),
            _ => None,
        }
    }

    fn look_back(&mut self, step: Option<usize>) {
        let step = step.filter(|step| *step < self.history.cursor());
        self.past = step.map(|step| (step, self.history.game_at(step)));
    }

    fn select(&mut self, ship: Option<ShipId>) {
        // Once all have moved, a ship is picked for its shots, even one that the camera has let lie at rest.
        (self.selected, self.pending, self.is_armed) = (ship, None, !self.all_have_moved());
    }
}
