//! The engine itself: one event in, its effects out.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::effect::{Effect, Rejection};
use super::event::{CameraState, Event, GameIntent, QuestionId, Request, SightingKind};
use super::ownership::last_step_of;
use super::relaying::Relaying;
use super::revisions::Revisions;
use super::snapshot::{Announcement, Following, FollowingMode, Snapshot};
use super::supervisor::Supervisor;
use super::telling::{out_of_turn, readings_in, told};
use crate::follow::{Deployment, Direction, Follower, Priors, Proposal, Question};
use crate::geometry::Mat;
use crate::overlay::Ink;
use crate::rules::{Command, Fact, Game, History, InHexes, Phrase, Refusal, Ship, ShipId, Step};
use crate::sighting::{Footing, Sighting};

pub struct Engine {
    pub(super) snapshot: Snapshot,
    revisions: Revisions,
    /// The last number given to a revision, a question or an announcement.
    serial: u64,
    /// A still table sends no other, so a new follower starts from this one.
    last_sighting: Option<(Box<Sighting>, SightingKind)>,
    supervisor: Option<Supervisor>,
    priors: &'static Priors,
    camera: CameraState,
    put_aside: bool,
    /// Whether a deployment was asked for before there was a picture.
    deploy_when_seen: bool,
    /// The proposed deployment once a player has changed it, which the camera then leaves alone.
    edited: Option<Deployment>,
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
                sides: Arc::default(),
                read_secs: None,
            },
            revisions: Revisions::new(first_revision),
            serial: first_revision,
            last_sighting: None,
            supervisor: None,
            priors: &Priors::USUAL,
            camera: CameraState::Off,
            put_aside: false,
            deploy_when_seen: false,
            edited: None,
            corrected: None,
            effects: Vec::new(),
        }
    }

    /// For a benchmark that tries other numbers.
    pub fn with_priors(self, priors: &'static Priors) -> Self {
        Self { priors, ..self }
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
                if !self.reading_supervisor().is_some_and(|supervisor| supervisor.advance_clock(time_secs)) {
                    return Vec::new();
                }
                self.read(|follower| follower.linger(time_secs))
            }
            Event::Sighting { sighting, kind } => self.take_sighting(sighting, kind),
            Event::TurnOver => self.read(Follower::close_turn),
            Event::Camera(state) => {
                self.camera = state;
                match (state, &mut self.supervisor) {
                    (CameraState::Off, _) => (self.last_sighting, self.supervisor) = (None, None),
                    (CameraState::Faulty, Some(supervisor)) => supervisor.follower.miss_a_look(),
                    _ => {}
                }
                Ok(())
            }
            Event::PutAside(aside) => {
                self.put_aside = aside;
                self.start_following()
            }
            Event::Mat { size, grid } => {
                let before = std::mem::replace(&mut self.snapshot.mat, Mat { size, grid });
                self.supervisor.take_if(|_| before != self.snapshot.mat);
                self.start_following()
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

    fn reading_supervisor(&mut self) -> Option<&mut Supervisor> {
        if self.put_aside { None } else { self.supervisor.as_mut() }
    }

    fn take_sighting(&mut self, sighting: Box<Sighting>, kind: SightingKind) -> Result<(), Rejection> {
        self.supervisor.take_if(|supervisor| !supervisor.suits(kind));
        if sighting.footing == Footing::Realigned && kind == SightingKind::Live && self.reading_supervisor().is_some() {
            self.announce(Ink::Plain, "The camera moved, and the table was found again.");
        }
        (self.last_sighting, self.camera) = (Some((sighting, kind)), CameraState::Working);
        if let Some(supervisor) = &mut self.supervisor
            && self.put_aside
        {
            supervisor.follower.skip_a_sighting();
        }
        if self.supervisor.is_some() { self.read_last_sighting() } else { self.start_following() }
    }

    fn start_following(&mut self) -> Result<(), Rejection> {
        let (Some((_, kind)), None, false) = (&self.last_sighting, &self.supervisor, self.put_aside) else {
            return Ok(());
        };
        let supervisor = self.supervisor.insert(Supervisor::new(
            self.snapshot.history.game(),
            self.snapshot.mat,
            *kind,
            self.priors,
        ));
        if std::mem::take(&mut self.deploy_when_seen) {
            supervisor.deploy();
        }
        self.read_last_sighting()
    }

    fn read_last_sighting(&mut self) -> Result<(), Rejection> {
        let (Some(supervisor), Some((sighting, kind)), false) =
            (&mut self.supervisor, &self.last_sighting, self.put_aside)
        else {
            return Ok(());
        };
        let proposals = supervisor.observe(sighting, *kind);
        let moments = supervisor.moments_after_sighting();
        self.carry_out(&proposals)?;
        moments.into_iter().try_for_each(|time_secs| self.read(|follower| follower.linger(time_secs)))
    }

    /// Lets the follower work on the game, and carries out what it proposes.
    fn read(&mut self, work: impl FnOnce(&mut Follower) -> Vec<Proposal>) -> Result<(), Rejection> {
        let proposals = work(&mut self.supervisor_in_use()?.follower);
        self.carry_out(&proposals)
    }

    fn carry_out(&mut self, proposals: &[Proposal]) -> Result<(), Rejection> {
        if proposals.is_empty() {
            return Ok(());
        }
        let (before, mut steps) = (self.snapshot.clone(), Vec::new());
        for proposal in proposals {
            match self.change_history(|history| history.apply_reading(proposal)) {
                Ok(step) => steps.push(step),
                Err(Refusal::NoChange) => {}
                Err(refusal) => {
                    self.announce(Ink::Warning, refusal.to_string());
                    return Err(refusal.into());
                }
            }
        }
        if !steps.is_empty() {
            self.snapshot.read_secs = self.last_sighting.as_ref().map(|(sighting, _)| sighting.time_secs);
        }
        let readings =
            steps.iter().flat_map(|step| readings_in(step, before.history.game(), self.snapshot.history.game()));
        let readings: BTreeSet<(u32, ShipId)> = readings.collect();
        if let Some((ink, phrase)) = told(&steps, &readings, self.game()) {
            match out_of_turn(&before, self.game()) {
                Some(remark) => self.announce(Ink::Warning, phrase.words(". ").words(remark)),
                None => self.announce(ink, phrase),
            }
        }
        self.effects.extend(readings.into_iter().map(|(turn, ship)| Effect::Read { turn, ship }));
        Ok(())
    }

    fn take_request(&mut self, Request { revision, intent, by }: Request) -> Result<(), Rejection> {
        let by = by.as_deref();
        let is_current = match &intent {
            GameIntent::Commands(commands) | GameIntent::PlayOn(commands) => self.revisions.allow(commands, revision),
            GameIntent::Undo | GameIntent::Redo | GameIntent::Shift(_) | GameIntent::TableIsRight => {
                revision == self.revisions.now()
            }
            GameIntent::UndoOwn => {
                let mut own = self.game().now().participants().iter().filter(|ship| by == Some(&ship.profile.side));
                own.all(|ship| self.revisions.is_untouched(ship.id, revision))
            }
            GameIntent::OfferToEndTurn | GameIntent::PickUp(_) | GameIntent::Plot(_) => {
                self.revisions.is_same_turn(revision)
            }
            GameIntent::Hold(_) | GameIntent::Release(_) => true,
            GameIntent::Answer { .. } | GameIntent::Relay(_) | GameIntent::CheckTable => true,
            GameIntent::Deploy | GameIntent::EditDeployment(_) | GameIntent::Seen(_) => true,
        };
        if !is_current {
            return Err(Rejection::Stale);
        }
        match intent {
            GameIntent::Commands(commands)
                if self.game().now().is_plotting() && commands.iter().any(Command::is_manoeuvre) =>
            {
                return Err(Refusal::OrdersAreSecret.into());
            }
            GameIntent::Plot(change) => self.plot(by, change)?,
            GameIntent::Hold(holder) => self.hold(by, holder)?,
            GameIntent::Release(side) => self.release(&side),
            GameIntent::Commands(commands) => {
                let before = self.snapshot.clone();
                let step = self.enter(&commands)?;
                Arc::make_mut(&mut self.snapshot.sides).tell_of_commands(
                    &commands,
                    &step,
                    by,
                    self.snapshot.history.game(),
                );
                // What was announced of the move is no longer so.
                if self.corrected.is_some() || step.facts.iter().any(|fact| matches!(fact, Fact::TakenBack { .. })) {
                    self.announce(Ink::Good, step.phrase);
                } else if step.facts.iter().any(|fact| matches!(fact, Fact::Removed { .. })) {
                    self.announce(Ink::Warning, step.phrase);
                } else if let ([Command::Move { .. } | Command::Coast { .. }], Some(remark)) =
                    (&commands[..], out_of_turn(&before, self.game()))
                {
                    self.announce(Ink::Warning, remark);
                } else if let [Command::Fire { .. }] = &commands[..] {
                    self.announce(Ink::Plain, step.phrase);
                }
            }
            GameIntent::Undo => self.undo(self.snapshot.history.cursor().checked_sub(1), by)?,
            GameIntent::UndoOwn => self.undo(by.and_then(|side| last_step_of(side, &self.snapshot.history)), by)?,
            GameIntent::Redo => {
                let step = self.change_history(|history| history.redo().cloned().ok_or(Refusal::NoChange))?;
                self.tell_the_follower(&step, Direction::Done);
                self.announce(Ink::Plain, Phrase::from("Redone: ").then(step.phrase));
            }
            GameIntent::PickUp(ship) => {
                by.into_iter().for_each(|side| Arc::make_mut(&mut self.snapshot.sides).note_in_hand(side, ship));
            }
            GameIntent::Seen(serial) => Arc::make_mut(&mut self.snapshot.sides).note_seen(serial),
            GameIntent::Shift(by) => {
                self.enter(&[Command::Shift(by)])?;
                self.snapshot.relaying = Some(Relaying { by, stage: 0 });
            }
            GameIntent::Relay(stage) => {
                self.snapshot.relaying =
                    self.snapshot.relaying.zip(stage).map(|(old, stage)| Relaying { stage, ..old });
            }
            GameIntent::Answer { question, choice } => self.answer(question, choice)?,
            GameIntent::OfferToEndTurn => self.supervisor_in_use()?.follower.offer_to_end_turn(),
            GameIntent::CheckTable => self.supervisor_in_use()?.check(),
            GameIntent::TableIsRight => {
                self.supervisor_in_use()?.play_on();
                self.read(|follower| vec![follower.take_the_table()])?;
            }
            GameIntent::Deploy => {
                (self.edited, self.deploy_when_seen) = (None, self.supervisor.is_none());
                self.supervisor.iter_mut().for_each(Supervisor::deploy);
            }
            GameIntent::EditDeployment(edit) => {
                let proposed = self.snapshot.following.as_ref().and_then(|following| following.deployment());
                let mut edited = proposed.ok_or(Rejection::NotFollowing)?.clone();
                edited.edit(edit, self.game().now());
                self.edited = (edited.edits() > 0).then_some(edited);
            }
            GameIntent::PlayOn(commands) => {
                match self.enter(&commands) {
                    Ok(_) | Err(Refusal::NoChange) => {}
                    Err(refusal) => return Err(refusal.into()),
                }
                self.supervisor_in_use()?.play_on();
            }
        }
        Ok(())
    }

    fn supervisor_in_use(&mut self) -> Result<&mut Supervisor, Rejection> {
        self.reading_supervisor().ok_or(Rejection::NotFollowing)
    }

    fn answer(&mut self, id: QuestionId, choice: usize) -> Result<(), Rejection> {
        let is_meant = |(open, question): &mut (QuestionId, Question)| *open == id && choice < question.choices.len();
        let (_, question) = self.supervisor_in_use()?.question.take_if(is_meant).ok_or(Rejection::QuestionGone)?;
        self.read(|follower| follower.answer(&question, choice))
    }

    fn undo(&mut self, index: Option<usize>, by: Option<&str>) -> Result<(), Refusal> {
        let (index, before) = (index.ok_or(Refusal::NoChange)?, self.game().clone());
        let step = self.change_history(|history| history.undo_step(index).cloned())?;
        self.tell_the_follower(&step, Direction::Undone);
        Arc::make_mut(&mut self.snapshot.sides).tell_of_undo(&step, by, &before);
        self.announce(Ink::Plain, Phrase::from("Undone: ").then(step.phrase));
        Ok(())
    }

    /// Carries out the players' commands as one step.
    pub(super) fn enter(&mut self, commands: &[Command]) -> Result<Step, Refusal> {
        let step = self.change_history(|history| history.apply_all(commands).cloned())?;
        self.tell_the_follower(&step, Direction::Done);
        Ok(step)
    }

    fn tell_the_follower(&mut self, step: &Step, direction: Direction) {
        if let Some(supervisor) = &mut self.supervisor {
            supervisor.follower.take_entry(self.snapshot.history.game(), &step.facts, direction);
        }
    }

    /// The one place where the history changes.
    fn change_history(&mut self, change: impl FnOnce(&mut History) -> Result<Step, Refusal>) -> Result<Step, Refusal> {
        let before = self.game().clone();
        let step = change(Arc::make_mut(&mut self.snapshot.history))?;
        self.serial += 1;
        self.revisions.note_change(self.serial, before.now(), self.snapshot.history.game().now());
        // The guide to laying out again ends if the shift is undone, or if play goes on.
        (self.snapshot.revision, self.snapshot.relaying) = (self.serial, None);
        if self.game().now().number() != before.now().number() {
            Arc::make_mut(&mut self.snapshot.sides).note_new_turn(self.snapshot.history.game().now().number());
        }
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
        let (Some(supervisor), Some((sighting, _)), false) =
            (&mut self.supervisor, &self.last_sighting, self.put_aside)
        else {
            (self.snapshot.following, self.edited) = (None, None);
            return;
        };
        let game = self.snapshot.history.game();
        // Whatever is touched on the table while the sides plot, or after the end, is no move.
        let held = self.snapshot.relaying.is_some() || game.now().is_plotting() || game.now().result().is_some();
        let refreshed = supervisor.refresh(game, sighting, held, QuestionId(self.serial + 1), self.corrected);
        self.serial += u64::from(refreshed.following.question.as_ref().is_some_and(|(id, _)| id.0 > self.serial));
        self.effects.extend(refreshed.asked.into_iter().map(Effect::Asked));
        self.snapshot.chimes += u64::from(refreshed.chime);
        let has_picture = self.camera != CameraState::Faulty;
        let mut following = Following { has_picture, ..refreshed.following };
        self.edited.take_if(|_| following.deployment().is_none());
        if let Some(edited) = &self.edited {
            following.mode = FollowingMode::Deploying(edited.clone());
        }
        self.snapshot.following = Some(Arc::new(following));
        if let Some(warning) = refreshed.news {
            let text = format!("{}. {}", warning.line, warning.detail);
            self.announce(Ink::Warning, text.as_str());
            self.effects.push(Effect::Warned(text));
        }
    }
}
