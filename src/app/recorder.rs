//! Recording a game's still moments, each in the turn that it belongs to, for `replay`.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};

use super::{App, Screen};
use crate::files::Recording;
use crate::formats::{write_scenario, write_table};
use crate::rules::{Game, NewShip, Scenario, Turn};
use crate::runtime::{Look, Saver};
use crate::sighting::{Footing, Ground};

pub(super) struct Recorder {
    disk: Arc<Mutex<Disk>>,
    first_turn: u32,
    /// How the first turn began, which changes while ships are deployed.
    opening: Option<Scenario>,
    /// The turn under way, as of the last change.
    turn: Turn,
    pictures_since_change: usize,
    /// Whether anything has moved since the last still moment.
    stirred: bool,
    /// The newest look, if it has not been recorded because something was moving.
    passed_over: Option<Look>,
}

/// What the saving thread has made of the recording so far.
enum Disk {
    Pending,
    Writing(Recording),
    Failed,
}

impl App {
    pub fn is_recording(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| !recorder.has_failed())
    }

    /// Records from the start of the turn under way, until the game or the table is changed for another.
    pub(super) fn start_recording(&mut self) {
        let (Some(session), Some(table)) = (&self.session, self.table.clone()) else { return };
        let (disk, turn) = (Arc::new(Mutex::new(Disk::Pending)), session.now().clone());
        let (parent, title, for_errand) = (self.saver.data().recordings(), session.title.clone(), disk.clone());
        self.saver.errand(move || {
            let create = || anyhow::Ok(Recording::create(&parent, &title, &write_table(&table)?)?);
            let set = |disk| *for_errand.lock().unwrap_or_else(PoisonError::into_inner) = disk;
            let recording = create().inspect_err(|_| set(Disk::Failed)).context("The game cannot be recorded")?;
            let sentence = format!("Recording to {}", recording.folder().display());
            set(Disk::Writing(recording));
            Ok(Some(sentence))
        });
        let first_turn = turn.number();
        let mut recorder = Recorder {
            disk,
            first_turn,
            opening: None,
            turn,
            pictures_since_change: 0,
            stirred: false,
            passed_over: None,
        };
        self.feed.latest().into_iter().for_each(|look| recorder.add(&mut self.saver, look.clone()));
        self.recorder = Some(recorder);
        self.record_change();
    }

    pub(super) fn stop_recording(&mut self) {
        if let Some(recorder) = self.recorder.take() {
            recorder.on_disk(&mut self.saver, |recording| {
                let (turns, folder) = (recording.finished_turns(), recording.folder().display());
                Ok(Some(format!("Recorded {turns} whole turn{} in {folder}", if turns == 1 { "" } else { "s" })))
            });
        }
    }

    /// Takes each look before the game has changed on account of it.
    pub(super) fn record_look(&mut self, look: &Look) {
        let Some((recorder, sighting)) = self.recorder.as_mut().zip(look.sighting.as_ref()) else { return };
        if self.screen != Screen::Play || sighting.footing == Footing::Lost {
            return;
        }
        if sighting.ground.cells().any(|(_, ground)| ground == Ground::Moving) {
            (recorder.stirred, recorder.passed_over) = (true, Some(look.clone()));
        } else if std::mem::take(&mut recorder.stirred) || look.index.is_some() {
            recorder.add(&mut self.saver, look.clone());
        }
    }

    /// Follows every change to the game.
    pub(super) fn record_change(&mut self) {
        let (Some(recorder), Some(session)) = (&mut self.recorder, &self.session) else { return };
        let game = session.history.game();
        let Some(first_turn) = game.turn(recorder.first_turn) else {
            return self.stop_recording();
        };
        // A move may be read while a hand is busy elsewhere on the table.
        if let Some(look) = recorder.passed_over.take() {
            recorder.add(&mut self.saver, look);
        }
        let opening = opening_of(first_turn);
        if recorder.opening.replace(opening.clone()).as_ref() != Some(&opening) {
            let mat = session.mat;
            recorder.on_disk(&mut self.saver, move |recording| {
                Ok(recording.set_scenario(&write_scenario(&Game::new(&opening)?, &mat)).map(|()| None)?)
            });
        }
        recorder.follow_turns(&mut self.saver, game);
    }
}

impl Recorder {
    fn add(&mut self, saver: &mut Saver, look: Look) {
        self.passed_over = None;
        self.pictures_since_change += 1;
        self.on_disk(saver, move |recording| {
            let (extension, bytes) = look.frame.to_file(&look.picture)?;
            Ok(recording.add(extension, &bytes).map(|()| None)?)
        });
    }

    fn follow_turns(&mut self, saver: &mut Saver, game: &Game) {
        let (before, now) = (self.turn.number(), game.now().number());
        // When a ship's second move ends the turn, the pictures that show that move are already here.
        let early = if game.now().movers().next().is_some() { self.pictures_since_change } else { 0 };
        if before != now {
            self.on_disk(saver, move |recording| {
                (before..now).try_for_each(|_| recording.end_turn(early))?;
                Ok((now..before).try_for_each(|_| recording.reopen_turn()).map(|()| None)?)
            });
        }
        if self.turn != *game.now() {
            (self.turn, self.pictures_since_change) = (game.now().clone(), 0);
        }
    }

    /// The first failure ends the recording, so that a full disk is reported once and not with every picture.
    fn on_disk(&self, saver: &mut Saver, work: impl FnOnce(&mut Recording) -> Result<Option<String>> + Send + 'static) {
        let disk = self.disk.clone();
        saver.errand(move || {
            let mut disk = disk.lock().unwrap_or_else(PoisonError::into_inner);
            let Disk::Writing(recording) = &mut *disk else { return Ok(None) };
            work(recording).inspect_err(|_| *disk = Disk::Failed).context("The recording has stopped")
        });
    }

    /// While the saving thread holds the lock it is still writing.
    fn has_failed(&self) -> bool {
        self.disk.try_lock().is_ok_and(|disk| matches!(*disk, Disk::Failed))
    }
}

fn opening_of(turn: &Turn) -> Scenario {
    let ships = turn.participants().iter().map(|ship| NewShip { profile: ship.profile.clone(), state: ship.start });
    Scenario { rules: *turn.rules(), ships: ships.collect(), terrain: turn.terrain().clone() }
}
