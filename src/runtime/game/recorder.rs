//! What goes into a recording: every event, and each still moment's picture in the turn that it belongs to.

use std::sync::Arc;

use serde_json::Value;

use super::recording_writer::RecordingWriter;
use crate::engine::{Event, Snapshot, journal};
use crate::formats::{write_save, write_scenario};
use crate::geometry::Mat;
use crate::rules::{Game, History, NewShip, Scenario, Turn};
use crate::runtime::feed::{Look, Timing};
use crate::sighting::{Footing, Ground};

pub(super) struct Recorder {
    writer: RecordingWriter,
    mat: Mat,
    /// As the journal has it so far.
    history: Arc<History>,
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

impl Recorder {
    pub fn new(writer: RecordingWriter, start: &Snapshot, look: Option<&Look>) -> Self {
        let (history, mat) = (start.history.clone(), start.mat);
        writer.write(move |recording| {
            recording.set_start(&write_save(&history, &mat, &Value::Null))?;
            Ok(recording.append(&journal::header_line())?)
        });
        let turn = start.history.game().now().clone();
        let mut recorder = Self {
            writer,
            mat,
            history: start.history.clone(),
            first_turn: turn.number(),
            opening: None,
            turn,
            pictures_since_change: 0,
            stirred: false,
            passed_over: look.cloned(),
        };
        recorder.follow_the_game(start.history.game());
        recorder
    }

    pub fn note_event(&self, event: &Event) {
        let event = event.clone();
        self.writer.write(move |recording| Ok(recording.append(&journal::event_line(event))?));
    }

    /// Takes each look before the game has changed on account of it.
    pub fn note_look(&mut self, look: &Look) {
        let Some(sighting) = look.sighting.as_ref().filter(|sighting| sighting.footing != Footing::Lost) else {
            return;
        };
        if sighting.ground.share(Ground::Moving) > 0.0 {
            (self.stirred, self.passed_over) = (true, Some(look.clone()));
        } else if std::mem::take(&mut self.stirred) || look.timing == Timing::Still {
            self.add(look.clone());
        }
    }

    /// Follows every change to the game.
    pub fn note_change(&mut self, history: &Arc<History>) {
        let (before, after) = (std::mem::replace(&mut self.history, history.clone()), history.clone());
        self.writer.write(move |recording| Ok(recording.append(&journal::history_line(&before, &after))?));
        self.follow_the_game(history.game());
    }

    fn follow_the_game(&mut self, game: &Game) {
        // A move may be read while a hand is busy elsewhere on the table.
        if let Some(look) = self.passed_over.take() {
            self.add(look);
        }
        if let Some(opening) = game.turn(self.first_turn).map(opening_of)
            && self.opening.replace(opening.clone()).as_ref() != Some(&opening)
        {
            let mat = self.mat;
            self.writer
                .write(move |recording| Ok(recording.set_scenario(&write_scenario(&Game::new(&opening)?, &mat))?));
        }
        self.follow_turns(game.now());
    }

    fn add(&mut self, look: Look) {
        self.passed_over = None;
        self.pictures_since_change += 1;
        self.writer.write(move |recording| {
            let (extension, bytes) = look.frame.to_file(&look.picture)?;
            let name = recording.add(extension, &bytes)?;
            Ok(recording.append(&journal::picture_line(&name))?)
        });
    }

    fn follow_turns(&mut self, turn: &Turn) {
        let [before, now] = [&self.turn, turn].map(|turn| turn.number().max(self.first_turn));
        // When a ship's second move ends the turn, the pictures that show that move are already here.
        let early = if turn.movers().next().is_some() { self.pictures_since_change } else { 0 };
        if before != now {
            self.writer.write(move |recording| {
                (before..now).try_for_each(|_| recording.end_turn(early))?;
                Ok((now..before).try_for_each(|_| recording.reopen_turn())?)
            });
        }
        if self.turn != *turn {
            (self.turn, self.pictures_since_change) = (turn.clone(), 0);
        }
    }
}

fn opening_of(turn: &Turn) -> Scenario {
    let ships = turn.participants().iter().map(|ship| NewShip { profile: ship.profile.clone(), state: ship.start });
    Scenario { rules: *turn.rules(), ships: ships.collect(), terrain: turn.terrain().clone() }
}
