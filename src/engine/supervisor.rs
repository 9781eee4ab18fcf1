//! The follower of one game on one grid, and whether it is playing, checking the table or deploying from it.

use std::collections::BTreeSet;

use super::event::{QuestionId, SightingKind};
use super::snapshot::{Following, FollowingMode};
use crate::follow::{
    Certainty, Concern, Deployment, Follower, Guide, Part, Preview, Priors, Progress, Proposal, Question, TableCheck,
    Topic, Warning, Watch,
};
use crate::geometry::Mat;
use crate::overlay;
use crate::rules::{Game, MoveOrder, ShipId};
use crate::sighting::{Footing, Ground, Sighting};

/// A camera that has nothing new to tell still lets the follower's clock run, in steps of at least this.
const LINGER_SECS: f64 = 0.4;
/// A photograph stands for a whole moment, so this much time passes over it at once and its doubts are put.
const STILL_LINGERS_SECS: [f64; 3] = [0.8, 1.6, 3.2];
/// The table can be checked once less than this share of it is moving.
const MOSTLY_STILL: f64 = 0.2;

pub(super) struct Supervisor {
    pub follower: Follower,
    mode: FollowingMode,
    kind: SightingKind,
    mat: Mat,
    first_check: FirstCheck,
    clock_secs: f64,
    guide: Option<Guide>,
    pub question: Option<(QuestionId, Question)>,
    /// The warning that is on show, so that it counts as put only once.
    warning: Option<String>,
    /// What the players have been told of a table that is not this game's. Each thing is said once.
    told: BTreeSet<Concern>,
    /// The turn and ship of each move that has been asked about.
    doubts: BTreeSet<(u32, Option<ShipId>)>,
}

/// A live table that is not laid out yet must not be read as moves. A photograph may well show a whole turn.
#[derive(Clone, Copy, PartialEq)]
enum FirstCheck {
    Due,
    Done,
}

/// What bringing the supervisor up to date has brought.
pub(super) struct Refreshed {
    pub following: Following,
    /// Whether a piece has just been laid well.
    pub chime: bool,
    /// New questions and warnings.
    pub asked: Vec<String>,
    pub news: Option<Warning>,
}

impl Supervisor {
    pub fn new(game: &Game, mat: Mat, kind: SightingKind, priors: &'static Priors) -> Self {
        let mut follower = Follower::new(game, mat.grid, priors);
        match kind {
            SightingKind::Live => follower.pause(),
            SightingKind::Still => {}
            SightingKind::StillOfGivenTurn => follower = follower.with_given_turns(),
        }
        Self {
            follower,
            mode: FollowingMode::Playing,
            kind,
            mat,
            first_check: if kind == SightingKind::Live { FirstCheck::Due } else { FirstCheck::Done },
            clock_secs: 0.0,
            guide: None,
            question: None,
            warning: None,
            told: BTreeSet::new(),
            doubts: BTreeSet::new(),
        }
    }

    /// Reads no move until the players have accepted or left what the table shows.
    pub fn deploy(&mut self) {
        self.mode = FollowingMode::Deploying(Deployment::empty(self.mat.grid));
        self.follower.pause();
    }

    /// Reads no move until the players have put the table or the game right.
    pub fn check(&mut self) {
        self.mode = FollowingMode::Checking(TableCheck::default());
        self.follower.pause();
    }

    pub fn play_on(&mut self) {
        self.mode = FollowingMode::Playing;
    }

    /// Whether it can go on with sightings of this kind.
    pub fn suits(&self, kind: SightingKind) -> bool {
        (self.kind == SightingKind::StillOfGivenTurn) == (kind == SightingKind::StillOfGivenTurn)
    }

    pub fn observe(&mut self, sighting: &Sighting, kind: SightingKind) -> Vec<Proposal> {
        (self.kind, self.clock_secs) = (kind, sighting.time_secs);
        self.follower.observe(sighting)
    }

    /// The times that pass at once over the last sighting.
    pub fn moments_after_sighting(&self) -> Vec<f64> {
        let lingers = if self.kind == SightingKind::Live { &[][..] } else { &STILL_LINGERS_SECS };
        lingers.iter().map(|later_secs| self.clock_secs + later_secs).collect()
    }

    /// Moves the clock on, unless the step is too small to be worth the follower's work.
    pub fn advance_clock(&mut self, time_secs: f64) -> bool {
        let is_due = self.kind == SightingKind::Live && time_secs - self.clock_secs >= LINGER_SECS;
        if is_due {
            self.clock_secs = time_secs;
        }
        is_due
    }

    /// Brings the mode, the question and the guidance up to date. While `held`, no move is read.
    pub fn refresh(
        &mut self,
        game: &Game,
        sighting: &Sighting,
        held: bool,
        next_id: QuestionId,
        corrected: Option<ShipId>,
    ) -> Refreshed {
        let turn = game.now();
        let mut asked = Vec::from_iter(self.check_once_still(sighting));
        let no_ships = turn.ships().next().is_none() && turn.number() == 1;
        match self.mode {
            FollowingMode::Checking(_) if !no_ships => self.mode = FollowingMode::Checking(self.follower.check()),
            FollowingMode::Playing if !no_ships => {}
            _ => {
                self.mode = FollowingMode::Deploying(Deployment::propose(sighting, self.mat.grid, turn));
                // Fleets that are taken from the table need no check against it.
                self.first_check = FirstCheck::Done;
            }
        }
        if matches!(self.mode, FollowingMode::Playing) && self.first_check == FirstCheck::Done && !held {
            self.follower.resume();
        } else {
            self.follower.pause();
        }
        let question = self.follower.question();
        if question.as_ref() != self.question.as_ref().map(|(_, open)| open) {
            // A doubt that comes back on show, as it does when its turn ends, is no new question.
            let is_new = |question: &&Question| {
                question.topic != Topic::WhichMove || self.doubts.insert((question.turn, question.ship))
            };
            asked.extend(question.as_ref().filter(is_new).map(|question| question.line.clone()));
            self.question = question.map(|question| (next_id, question));
        }
        let under_way = self.follower.previews().into_iter().find(|preview| preview.progress != Progress::Stopped);
        let warning = self.warning(under_way.as_ref());
        if warning != self.warning {
            asked.extend(warning.clone());
            self.warning = warning;
        }
        let (before, leads_all) = (self.guide, turn.rules().order == MoveOrder::Secret && !turn.is_plotting());
        self.guide =
            self.next_guide(corrected.or(turn.last_moved().map(|ship| ship.id)), leads_all, under_way.as_ref());
        let mismatch = self.follower.warning();
        let news = mismatch.clone().filter(|warning| self.told.insert(warning.concern));
        let following = Following {
            mode: self.mode.clone(),
            watch: self.follower.watch(),
            kind: self.kind,
            has_picture: true,
            question: self.question.clone(),
            mismatch: mismatch.filter(|warning| warning.concern != Concern::ShipsNotFound),
            corrected,
            under_way,
            guide: self.guide,
            awaited: self.follower.awaited(),
            wrecks: self.follower.wrecks().cloned().collect(),
            moves: overlay::moves_under_way(&self.follower, turn, &self.mat),
        };
        Refreshed { following, chime: self.has_just_arrived(before), asked, news }
    }

    /// A camera's first pictures count as moving all over, and so show nothing out of place.
    fn check_once_still(&mut self, sighting: &Sighting) -> Option<String> {
        if self.first_check == FirstCheck::Done
            || sighting.footing == Footing::Lost
            || sighting.ground.share(Ground::Moving) >= MOSTLY_STILL
        {
            return None;
        }
        self.first_check = FirstCheck::Done;
        let check = self.follower.check();
        (matches!(self.mode, FollowingMode::Playing)
            && (check.faults().any(|guide| guide.part == Part::Model) || check.mends.iter().any(|mend| mend.has_moved)))
        .then(|| {
            self.mode = FollowingMode::Checking(check);
            "Some ships are not where the game has them".to_owned()
        })
    }

    fn warning(&self, under_way: Option<&Preview>) -> Option<String> {
        match self.follower.watch() {
            Watch::TableLost => Some("The camera cannot find the table".to_owned()),
            Watch::Blurred => Some("The picture is blurred".to_owned()),
            _ => Some(under_way.filter(|preview| preview.certainty == Certainty::Sure)?.refusal.as_ref()?.cause()),
        }
    }

    fn next_guide(&self, latest: Option<ShipId>, leads_all: bool, under_way: Option<&Preview>) -> Option<Guide> {
        match (&self.mode, under_way) {
            (FollowingMode::Checking(check), _) => check.faults().min_by_key(|guide| guide.seen.is_none()).copied(),
            (FollowingMode::Deploying(_), _) => None,
            (FollowingMode::Playing, Some(preview)) if preview.refusal.is_some() => None,
            (FollowingMode::Playing, Some(preview)) => {
                Some(Guide { ship: preview.ship, part: Part::Marker, target: preview.marker, seen: None })
            }
            (FollowingMode::Playing, None) => {
                let guides = self.follower.guides();
                // After secret orders a whole turn's moves wait to be made on the table.
                let astray = guides.iter().find(|guide| leads_all && !guide.is_in_place());
                astray.or(guides.iter().find(|guide| Some(guide.ship) == latest)).copied()
            }
        }
    }

    /// Whether the piece that the hand was led to, or a move that needed no leading, is now in its place.
    fn has_just_arrived(&self, before: Option<Guide>) -> bool {
        let same_piece = |a: &Guide, b: &Guide| a.ship == b.ship && a.part == b.part && a.target == b.target;
        let was_there = |guide: &Guide| before.is_some_and(|before| same_piece(&before, guide) && before.is_in_place());
        match (&self.mode, before) {
            (FollowingMode::Checking(check), Some(before)) => {
                !before.is_in_place()
                    && check.guides.iter().any(|guide| same_piece(guide, &before) && guide.is_in_place())
            }
            _ => self.guide.is_some_and(|guide| guide.is_in_place() && !was_there(&guide)),
        }
    }
}
