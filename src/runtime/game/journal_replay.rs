//! Making the game again from a recording's journal.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::engine::journal::{self, DamagedLine};
use crate::engine::{Engine, Event, GameIntent, Request};
use crate::geometry::Mat;
use crate::rules::History;
use crate::{files, formats};

/// What a journal's game is made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplayFrom {
    /// The changes of the history, which give the game as it was played. A journal without them gives its events.
    History,
    /// What the camera saw and the players did, followed again.
    Events,
}

pub struct Replayed {
    pub history: History,
    pub mat: Mat,
    /// Whether the last line was only half written, as after a power cut, and was left out.
    pub cut_off: bool,
}

/// # Errors
/// If `folder` holds no journal, or a damaged one.
pub fn replay_journal(folder: &Path, from: ReplayFrom) -> Result<Replayed> {
    let [start, journal] = files::journal_files(folder);
    if folder.is_dir() && !journal.exists() {
        bail!(
            "{} has no journal. To read the moves from a recording's pictures, run this in its folder: \
             driftwink replay scenario.json turn-* --table recording.table",
            folder.display()
        );
    }
    let saved = formats::read_save(&files::read(&start, formats::MAX_SAVE_BYTES)?);
    let saved = saved.and_then(|saved| saved.damage.clone().map_or(Ok(saved), Err));
    let saved = saved.with_context(|| start.display().to_string())?;
    let mut lines = files::lines_of(&journal)?;
    let header = lines.next().transpose()?.unwrap_or_default();
    let header = journal::read_header(&header).with_context(|| journal.display().to_string())?;
    let mut again = (from == ReplayFrom::Events || !header.has_history())
        .then(|| FollowingAgain { engine: Engine::new(saved.history.clone(), saved.mat, 0), last_request: None });
    let mut replayed = Replayed { history: saved.history, mat: saved.mat, cut_off: false };
    let mut lines = lines.zip(2..).peekable();
    while let Some((line, number)) = lines.next() {
        let damaged = || format!("{}: line {number} is damaged", journal.display());
        let entry = match journal::read_entry(&line?, &header) {
            Err(DamagedLine::Garbled(error)) if error.is_eof() && lines.peek().is_none() => {
                replayed.cut_off = true;
                break;
            }
            entry => entry.with_context(damaged)?,
        };
        if let Some(Event::Mat { size, grid }) = entry.event {
            replayed.mat = Mat { size, grid };
        }
        match (&mut again, entry.event, entry.history) {
            (Some(again), Some(event), _) => again.take(event),
            (None, _, Some(change)) => change.apply(&mut replayed.history).with_context(damaged)?,
            _ => {}
        }
    }
    if let Some(again) = again {
        replayed.history = History::clone(&again.engine.snapshot().history);
    }
    Ok(replayed)
}

struct FollowingAgain {
    engine: Engine,
    last_request: Option<Request>,
}

impl FollowingAgain {
    /// Another follower numbers its revisions and questions otherwise, so a request is taken to mean the present ones.
    fn take(&mut self, event: Event) {
        let Event::Request(request) = event else { return drop(self.engine.step(event)) };
        // The engine refused a request that was sent twice.
        if self.last_request.replace(request.clone()).as_ref() == Some(&request) {
            return;
        }
        let snapshot = self.engine.snapshot();
        let open = snapshot.following.as_ref().and_then(|following| following.question.as_ref());
        let intent = match (request.intent, open) {
            (GameIntent::Answer { choice, .. }, Some((question, _))) => {
                GameIntent::Answer { question: *question, choice }
            }
            (intent, _) => intent,
        };
        self.engine.step(Event::Request(Request { revision: snapshot.revision, intent, by: request.by }));
    }
}
