//! Playing under the camera: every sighting goes to the follower, and what it proposes goes to the game.

mod directions;
mod prompts;
mod showing;

use std::time::Instant;

use super::{App, Intent, Screen, Session};
use crate::follow::{self, Berth, Follower, Guide, Part, Progress, Proposal, Question, TableCheck};
use crate::geometry::Grid;
use crate::overlay::Ink;
use crate::rules::{Command, Game};
use crate::runtime::{FeedState, Look};
use crate::sighting::{Footing, Ground, Sighting};

/// A camera that has nothing new to tell still lets the follower's clock run, in steps of at least this.
const LINGER_SECS: f64 = 0.4;
/// The table can be checked once less than this share of it is moving.
const MOSTLY_STILL: f64 = 0.2;

#[derive(Clone, Debug)]
pub enum FollowIntent {
    Answer(Box<Question>, usize),
    CheckTable,
    /// Proposes ships and markers from what lies on the table.
    Deploy,
    /// Leaves the check or the deployment, after carrying out these commands.
    PlayOn(Vec<Command>),
}

impl From<FollowIntent> for Intent {
    fn from(intent: FollowIntent) -> Self {
        Self::Follow(intent)
    }
}

#[derive(Default)]
pub struct Following {
    /// The last sighting and when it came. A still table sends no other, so a new game starts from this one.
    last: Option<(Sighting, Instant)>,
    reader: Option<Reader>,
    /// How many times a piece has been laid well. The window sounds a chime whenever it grows.
    pub chimes: u64,
}

impl Following {
    pub(super) fn forget_the_table(&mut self) {
        (self.last, self.reader) = (None, None);
    }
}

/// The follower of one session on one grid.
struct Reader {
    session: u64,
    grid: Grid,
    follower: Follower,
    mode: Mode,
    /// Whether a live table has yet to be compared with the game. Until it has been, no move is read.
    unchecked: bool,
    clock_secs: f64,
    /// The piece that the hand is being led to, or that has just arrived.
    guide: Option<Guide>,
}

enum Mode {
    Playing,
    Checking(TableCheck),
    Deploying(Vec<Berth>),
}

impl App {
    /// The follower, while there is a picture of the table for it to follow.
    pub fn follower(&self) -> Option<&Follower> {
        self.reader().map(|reader| &reader.follower)
    }

    fn reader(&self) -> Option<&Reader> {
        let current = |reader: &&Reader| self.session.as_ref().is_some_and(|session| session.serial == reader.session);
        self.following.reader.as_ref().filter(current).filter(|_| self.screen == Screen::Play)
    }

    /// Whether the table is being checked or deployed from, so that no move is read.
    pub fn is_checking(&self) -> bool {
        self.reader().is_some_and(|reader| !matches!(reader.mode, Mode::Playing))
    }

    /// The piece that the hand is being led to.
    pub fn guide(&self) -> Option<Guide> {
        self.reader()?.guide
    }

    pub(super) fn follow(&mut self, look: &Look) {
        match &look.sighting {
            Some(sighting) => self.see(sighting, look.index.is_some()),
            None => self.linger(),
        }
    }

    /// Starts a follower for a game that has none, and stops one that has lost its table or its pictures.
    pub(super) fn keep_following(&mut self) {
        let grid = self.session.as_ref().map(|session| session.mat.grid);
        if self.screen != Screen::Wizard && (self.table.is_none() || *self.feed.state() == FeedState::Off) {
            self.following.forget_the_table();
        } else if self.reader().is_none_or(|reader| Some(reader.grid) != grid) {
            self.begin_following();
        }
    }

    /// Gives one sighting to the follower. A `still` one stands for a whole moment, so doubts are put at once.
    pub fn see(&mut self, sighting: &Sighting, still: bool) {
        self.following.last = Some((sighting.clone(), Instant::now()));
        if self.reader().is_none() {
            return self.begin_following();
        }
        if sighting.footing == Footing::Realigned && !still {
            self.notify(Ink::Plain, "The camera moved, and the table was found again.");
        }
        self.read(|follower, game| follower.observe(game, sighting));
        for later_secs in [0.8, 1.6, 3.2].into_iter().filter(|_| still) {
            self.read(|follower, game| follower.linger(game, sighting.time_secs + later_secs));
        }
        self.following.reader.iter_mut().for_each(|reader| reader.clock_secs = sighting.time_secs);
    }

    fn linger(&mut self) {
        let (Some((sighting, came)), Some(reader)) = (&self.following.last, &mut self.following.reader) else { return };
        let time_secs = sighting.time_secs + came.elapsed().as_secs_f64();
        if time_secs - reader.clock_secs >= LINGER_SECS {
            reader.clock_secs = time_secs;
            self.read(|follower, game| follower.linger(game, time_secs));
        }
    }

    fn begin_following(&mut self) {
        let on_screen = self.session.as_ref().filter(|_| self.screen == Screen::Play);
        let Some((session, (sighting, _))) = on_screen.zip(self.following.last.clone()) else { return };
        let (game, grid) = (session.history.game(), session.mat.grid);
        // A live table that is not laid out yet must not be read as moves. A photograph may well show a whole turn.
        let live = matches!(self.feed.state(), FeedState::Live { .. });
        let mut reader = Reader {
            session: session.serial,
            grid,
            follower: Follower::new(game, grid),
            mode: Mode::Playing,
            unchecked: live,
            clock_secs: sighting.time_secs,
            guide: None,
        };
        if live {
            reader.follower.pause();
            reader.follower.observe(game, &sighting);
        }
        self.following.reader = Some(reader);
        if live { self.refresh_following() } else { self.see(&sighting, true) }
    }

    /// Lets the follower work on the game, and carries out what it proposes.
    fn read(&mut self, work: impl FnOnce(&mut Follower, &Game) -> Vec<Proposal>) {
        if self.reader().is_none() {
            return;
        }
        let (Some(reader), Some(session)) = (&mut self.following.reader, &mut self.session) else { return };
        let proposals = work(&mut reader.follower, session.history.game());
        let mut told = Vec::new();
        for proposal in &proposals {
            told.push(session.history.apply_all(proposal).map(|step| step.text.clone()));
        }
        if told.is_empty() {
            return self.refresh_following();
        }
        // The ship that has just moved takes the focus, unless another is being moved by hand.
        if session.mover().is_none() {
            session.selected = None;
        }
        match told.into_iter().collect::<Result<Vec<String>, _>>() {
            Ok(told) if told.len() > 3 => self.notify(Ink::Good, format!("{} moves were read.", told.len())),
            Ok(told) => self.notify(Ink::Good, told.join(". ")),
            Err(refusal) => self.notify(Ink::Warning, refusal.to_string()),
        }
        self.game_changed();
    }

    /// Brings the follower, the check and the guidance up to date with the game and the last sighting.
    pub(super) fn refresh_following(&mut self) {
        if self.reader().is_none() {
            return;
        }
        let Following { last: Some((sighting, _)), reader: Some(reader), chimes } = &mut self.following else { return };
        let Some(session) = &self.session else { return };
        reader.follower.keep_up(session.history.game());
        let empty = session.now().ships().next().is_none() && session.now().number() == 1;
        // A camera's first pictures count as moving all over, and so show nothing out of place.
        if reader.unchecked && sighting.footing != Footing::Lost && sighting.ground.share(Ground::Moving) < MOSTLY_STILL
        {
            let check = reader.follower.check();
            if matches!(reader.mode, Mode::Playing) && check.faults().any(|guide| guide.part == Part::Model) {
                reader.mode = Mode::Checking(check);
            }
            reader.unchecked = false;
        }
        match reader.mode {
            Mode::Checking(_) if !empty => reader.mode = Mode::Checking(reader.follower.check()),
            Mode::Playing if !empty => {}
            _ => reader.mode = Mode::Deploying(follow::berths(sighting, reader.grid, session.now().rules().markers)),
        }
        if matches!(reader.mode, Mode::Playing) && !reader.unchecked && session.relaying().is_none() {
            reader.follower.resume();
        } else {
            reader.follower.pause();
        }
        let before = reader.guide;
        reader.guide = reader.next_guide(session);
        *chimes += u64::from(reader.has_just_arrived(before));
    }

    pub(super) fn heed(&mut self, intent: FollowIntent) {
        let mode = match intent {
            FollowIntent::Answer(question, choice) => {
                return self.read(|follower, game| follower.answer(game, &question, choice));
            }
            FollowIntent::CheckTable => Mode::Checking(TableCheck::default()),
            FollowIntent::Deploy => Mode::Deploying(Vec::new()),
            FollowIntent::PlayOn(commands) => {
                self.command_by_hand(&commands);
                Mode::Playing
            }
        };
        if let Some(reader) = &mut self.following.reader {
            reader.mode = mode;
        }
        self.refresh_following();
    }

    /// Lets the follower list the ships that are left, since it knows which have stopped. False if it cannot.
    pub(super) fn follower_offers_to_end_turn(&mut self) -> bool {
        let some_left = self.session.as_ref().is_some_and(|session| session.now().unmoved().next().is_some());
        let can = some_left && self.reader().is_some() && !self.is_checking();
        self.following.reader.iter_mut().filter(|_| can).for_each(|reader| reader.follower.offer_to_end_turn());
        can
    }
}

impl Reader {
    fn next_guide(&self, session: &Session) -> Option<Guide> {
        match &self.mode {
            Mode::Checking(check) => return check.faults().min_by_key(|guide| guide.seen.is_none()).copied(),
            Mode::Deploying(_) => return None,
            Mode::Playing => {}
        }
        match self.follower.previews().into_iter().find(|preview| preview.progress != Progress::Stopped) {
            Some(preview) if preview.refusal.is_some() => None,
            Some(preview) => Some(Guide { ship: preview.ship, part: Part::Marker, target: preview.marker, seen: None }),
            None => {
                let ship = session.now().last_moved()?.id;
                self.follower.guides().into_iter().find(|guide| guide.ship == ship)
            }
        }
    }

    /// Whether the piece that the hand was led to, or a move that needed no leading, is now in its place.
    fn has_just_arrived(&self, before: Option<Guide>) -> bool {
        let same_piece = |a: &Guide, b: &Guide| a.ship == b.ship && a.part == b.part && a.target == b.target;
        let was_there = |guide: &Guide| before.is_some_and(|before| same_piece(&before, guide) && before.is_in_place());
        match (&self.mode, before) {
            (Mode::Checking(check), Some(before)) => {
                !before.is_in_place()
                    && check.guides.iter().any(|guide| same_piece(guide, &before) && guide.is_in_place())
            }
            _ => self.guide.is_some_and(|guide| guide.is_in_place() && !was_there(&guide)),
        }
    }
}
