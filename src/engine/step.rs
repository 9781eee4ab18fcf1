//! The engine itself: one event in, its effects out.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::effect::{Effect, Rejection};
use super::event::{CameraState, Event, GameIntent, QuestionId, Request, SightingKind};
use super::relaying::Relaying;
use super::revisions::Revisions;
use super::snapshot::{Announcement, Following, Mode, Snapshot};
use super::tracker::Tracker;
use crate::follow::{Proposal, TableCheck};
use crate::geometry::Mat;
use crate::overlay::Ink;
use crate::rules::{Command, Fact, Game, History, InHexes, Phrase, Refusal, Ship, ShipId, Step};
use crate::sighting::{Footing, Sighting};

/// More readings at once than this are counted instead of told.
const MOST_TOLD: usize = 3;

pub struct Engine {
    snapshot: Snapshot,
    revisions: Revisions,
    /// The last number given to a revision, a question or an announcement.
    serial: u64,
    /// A still table sends no other, so a new follower starts from this one.
    last_sighting: Option<(Box<Sighting>, SightingKind)>,
    tracker: Option<Tracker>,
    camera: CameraState,
    put_aside: bool,
    /// Whether a deployment was asked for before there was a picture.
    deploy_when_seen: bool,
    /// The ship whose move has been corrected, until the history changes otherwise.
    corrected: Option<ShipId>,
    /// Those of the step under way.
    effects: Vec<Effect>,
}

impl Engine {
    /// Requests made against a revision before `first_revision` are stale.
    pub fn new(history: History, mat: Mat, first_revision: u64) -> Self {
        Self {
            snapshot: Snapshot {
                revision: first_revision,
                history: Arc::new(history),
                mat,
                following: None,
                relaying: None,
                announcement: None,
                chimes: 0,
            },
            revisions: Revisions::new(first_revision),
            serial: first_revision,
            last_sighting: None,
            tracker: None,
            camera: CameraState::Off,
            put_aside: false,
            deploy_when_seen: false,
            corrected: None,
            effects: Vec::new(),
        }
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn game(&self) -> &Game {
        self.snapshot.history.game()
    }

    /// An engine that has seen nothing yet, to take this one's place with the game as `snapshot` has it.
    pub fn successor(&self, snapshot: &Snapshot) -> Self {
        Self::new(History::clone(&snapshot.history), snapshot.mat, self.serial + 1)
    }

    pub fn step(&mut self, event: Event) -> Vec<Effect> {
        let outcome = match event {
            Event::Tick(time_secs) => {
                if !self.reading_tracker().is_some_and(|tracker| tracker.advance_clock(time_secs)) {
                    return Vec::new();
                }
                self.read(|tracker, game| tracker.follower.linger(game, time_secs))
            }
            Event::Sighting { sighting, kind } => self.take_sighting(sighting, kind),
            Event::UnreadablePicture => {
                if let Some(tracker) = self.reading_tracker() {
                    tracker.follower.miss_a_look();
                }
                Ok(())
            }
            Event::TurnOver => self.read(|tracker, game| tracker.follower.close_turn(game)),
            Event::Camera(state) => {
                self.camera = state;
                if state == CameraState::Off {
                    (self.last_sighting, self.tracker) = (None, None);
                }
                Ok(())
            }
            Event::PutAside(aside) => {
                self.put_aside = aside;
                self.start_tracking()
            }
            Event::Mat { size, grid } => {
                let before = std::mem::replace(&mut self.snapshot.mat, Mat { size, grid });
                self.tracker.take_if(|_| before != self.snapshot.mat);
                self.start_tracking()
            }
            Event::Request(request) => self.take_request(request),
        };
        self.effects.extend(outcome.err().map(Effect::Rejected));
        self.refresh();
        std::mem::take(&mut self.effects)
    }

    /// Tells every player.
    pub fn announce(&mut self, ink: Ink, phrase: impl Into<Phrase>) {
        let phrase = phrase.into();
        self.serial += 1;
        self.snapshot.announcement =
            Some(Announcement { serial: self.serial, ink, text: phrase.written_in(&InHexes), phrase });
    }

    fn reading_tracker(&mut self) -> Option<&mut Tracker> {
        self.tracker.as_mut().filter(|_| !self.put_aside)
    }

    fn take_sighting(&mut self, sighting: Box<Sighting>, kind: SightingKind) -> Result<(), Rejection> {
        self.tracker.take_if(|tracker| !tracker.suits(kind));
        if sighting.footing == Footing::Realigned && kind == SightingKind::Live && self.reading_tracker().is_some() {
            self.announce(Ink::Plain, "The camera moved, and the table was found again.");
        }
        (self.last_sighting, self.camera) = (Some((sighting, kind)), CameraState::Working);
        if let Some(tracker) = self.tracker.as_mut().filter(|_| self.put_aside) {
            tracker.follower.skip_a_sighting();
        }
        if self.tracker.is_some() { self.read_last_sighting() } else { self.start_tracking() }
    }

    fn start_tracking(&mut self) -> Result<(), Rejection> {
        let Some((_, kind)) = self.last_sighting.as_ref().filter(|_| self.tracker.is_none() && !self.put_aside) else {
            return Ok(());
        };
        let tracker = self.tracker.insert(Tracker::new(self.snapshot.history.game(), self.snapshot.mat, *kind));
        if std::mem::take(&mut self.deploy_when_seen) {
            tracker.deploy();
        }
        self.read_last_sighting()
    }

    fn read_last_sighting(&mut self) -> Result<(), Rejection> {
        let (Some(tracker), Some((sighting, kind)), false) = (&mut self.tracker, &self.last_sighting, self.put_aside)
        else {
            return Ok(());
        };
        let proposals = tracker.observe(self.snapshot.history.game(), sighting, *kind);
        let moments = tracker.moments_after_sighting();
        self.carry_out(&proposals)?;
        moments
            .into_iter()
            .try_for_each(|time_secs| self.read(|tracker, game| tracker.follower.linger(game, time_secs)))
    }

    /// Lets the follower work on the game, and carries out what it proposes.
    fn read(&mut self, work: impl FnOnce(&mut Tracker, &Game) -> Vec<Proposal>) -> Result<(), Rejection> {
        let tracker = self.tracker.as_mut().filter(|_| !self.put_aside).ok_or(Rejection::NotFollowing)?;
        let proposals = work(tracker, self.snapshot.history.game());
        self.carry_out(&proposals)
    }

    fn carry_out(&mut self, proposals: &[Proposal]) -> Result<(), Rejection> {
        let (mut told, mut ink) = (Vec::new(), Ink::Good);
        for proposal in proposals {
            let before = self.game().clone();
            let step = match self.apply(proposal) {
                Ok(step) => step,
                Err(Refusal::NoChange) => continue,
                Err(refusal) => {
                    self.announce(Ink::Warning, refusal.to_string());
                    return Err(refusal.into());
                }
            };
            let readings = readings_in(&step, &before, self.game());
            let is_unsure = |&(turn, ship): &(u32, ShipId)| {
                self.game().turn(turn).and_then(|turn| turn.ship(ship)).is_some_and(Ship::is_unsure)
            };
            if readings.iter().any(is_unsure) {
                ink = Ink::Warning;
            }
            self.effects.extend(readings.into_iter().map(|(turn, ship)| Effect::Read { turn, ship }));
            told.push(step.phrase);
        }
        match told.len() {
            0 => {}
            1..=MOST_TOLD => self.announce(
                ink,
                told.into_iter().reduce(|so_far, next| so_far.words(". ").then(next)).unwrap_or_default(),
            ),
            count => self.announce(ink, format!("{count} moves were read.")),
        }
        Ok(())
    }

    fn take_request(&mut self, Request { revision, intent }: Request) -> Result<(), Rejection> {
        let is_current = match &intent {
            GameIntent::Commands(commands) | GameIntent::PlayOn(commands) => self.revisions.allow(commands, revision),
            GameIntent::Undo | GameIntent::Redo | GameIntent::Shift(_) => revision == self.revisions.now(),
            GameIntent::OfferToEndTurn => self.revisions.is_same_turn(revision),
            GameIntent::Answer { .. } | GameIntent::Relay(_) | GameIntent::CheckTable | GameIntent::Deploy => true,
        };
        if !is_current {
            return Err(Rejection::Stale);
        }
        match intent {
            GameIntent::Commands(commands) => {
                let step = self.apply(&commands)?;
                // What was announced of the move is no longer so.
                if self.corrected.is_some() || step.facts.iter().any(|fact| matches!(fact, Fact::TakenBack { .. })) {
                    self.announce(Ink::Good, step.phrase);
                } else if step.facts.iter().any(|fact| matches!(fact, Fact::Removed { .. })) {
                    self.announce(Ink::Warning, step.phrase);
                }
            }
            GameIntent::Undo => self.move_cursor("Undone", History::undo)?,
            GameIntent::Redo => self.move_cursor("Redone", History::redo)?,
            GameIntent::Shift(by) => {
                self.apply(&[Command::Shift(by)])?;
                self.snapshot.relaying = Some(Relaying { by, stage: 0 });
            }
            GameIntent::Relay(stage) => {
                self.snapshot.relaying =
                    self.snapshot.relaying.zip(stage).map(|(old, stage)| Relaying { stage, ..old });
            }
            GameIntent::Answer { question, choice } => self.answer(question, choice)?,
            GameIntent::OfferToEndTurn => self.tracker_in_use()?.follower.offer_to_end_turn(),
            GameIntent::CheckTable => self.tracker_in_use()?.mode = Mode::Checking(TableCheck::default()),
            GameIntent::Deploy => match &mut self.tracker {
                Some(tracker) => tracker.deploy(),
                None => self.deploy_when_seen = true,
            },
            GameIntent::PlayOn(commands) => {
                match self.apply(&commands) {
                    Ok(_) | Err(Refusal::NoChange) => {}
                    Err(refusal) => return Err(refusal.into()),
                }
                self.tracker_in_use()?.mode = Mode::Playing;
            }
        }
        Ok(())
    }

    fn tracker_in_use(&mut self) -> Result<&mut Tracker, Rejection> {
        self.reading_tracker().ok_or(Rejection::NotFollowing)
    }

    fn answer(&mut self, id: QuestionId, choice: usize) -> Result<(), Rejection> {
        let is_meant = |(open, question): &mut (QuestionId, crate::follow::Question)| {
            *open == id && choice < question.choices.len()
        };
        let (_, question) = self.tracker_in_use()?.question.take_if(is_meant).ok_or(Rejection::QuestionGone)?;
        self.read(|tracker, game| tracker.follower.answer(game, &question, choice))
    }

    fn move_cursor(&mut self, verb: &str, to: fn(&mut History) -> Option<&Step>) -> Result<(), Refusal> {
        let step = self.change_history(|history| to(history).cloned().ok_or(Refusal::NoChange))?;
        self.announce(Ink::Plain, Phrase::from(verb).words(": ").then(step.phrase));
        Ok(())
    }

    fn apply(&mut self, commands: &[Command]) -> Result<Step, Refusal> {
        self.change_history(|history| history.apply_all(commands).cloned())
    }

    /// The one place where the history changes.
    fn change_history(&mut self, change: impl FnOnce(&mut History) -> Result<Step, Refusal>) -> Result<Step, Refusal> {
        let before = self.game().clone();
        let step = change(Arc::make_mut(&mut self.snapshot.history))?;
        self.serial += 1;
        self.revisions.note_change(self.serial, before.now(), self.snapshot.history.game().now());
        // The guide to laying out again ends if the shift is undone, or if play goes on.
        (self.snapshot.revision, self.snapshot.relaying) = (self.serial, None);
        let now = self.game().now();
        let was_corrected = |&(turn, ship): &(u32, ShipId)| {
            turn == now.number()
                && turn == before.now().number()
                && [before.now(), now].iter().all(|turn| turn.ship(ship).is_some_and(Ship::has_moved))
        };
        self.corrected = readings_in(&step, &before, self.game()).into_iter().find(was_corrected).map(|(_, ship)| ship);
        self.effects.push(Effect::HistoryChanged);
        Ok(step)
    }

    fn refresh(&mut self) {
        let (Some(tracker), Some((sighting, _)), false) = (&mut self.tracker, &self.last_sighting, self.put_aside)
        else {
            self.snapshot.following = None;
            return;
        };
        let (game, held) = (self.snapshot.history.game(), self.snapshot.relaying.is_some());
        let refreshed = tracker.refresh(game, sighting, held, QuestionId(self.serial + 1), self.corrected);
        self.serial += u64::from(refreshed.following.question.as_ref().is_some_and(|(id, _)| id.0 > self.serial));
        self.effects.extend(refreshed.asked.into_iter().map(Effect::Asked));
        self.snapshot.chimes += u64::from(refreshed.chime);
        let has_picture = self.camera != CameraState::Faulty;
        self.snapshot.following = Some(Arc::new(Following { has_picture, ..refreshed.following }));
        if let Some(warning) = refreshed.news {
            let text = format!("{}. {}", warning.line, warning.detail);
            self.announce(Ink::Warning, text.as_str());
            self.effects.push(Effect::Warned(text));
        }
    }
}

/// The turn and ship of each move that a step made, changed or took back. Only confirming one is no new reading.
fn readings_in(step: &Step, before: &Game, after: &Game) -> BTreeSet<(u32, ShipId)> {
    let touched = step.facts.iter().filter_map(|fact| match fact {
        Fact::Moved { turn, ship, .. } => Some((*turn, *ship)),
        Fact::TakenBack { ship } => Some((step.turn, *ship)),
        _ => None,
    });
    let end = |game: &Game, (turn, ship): (u32, ShipId)| Some(game.turn(turn)?.ship(ship)?.moved.as_ref()?.end);
    touched.filter(|moved| end(before, *moved) != end(after, *moved)).collect()
}
