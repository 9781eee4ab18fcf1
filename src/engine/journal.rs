//! The journal of a recording: a header, then each event, change of the history and picture on a line of its own.
//!
//! The changes alone give the game, whatever a later follower would make of the events.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::event::Event;
use crate::formats::{FormatError, SavedStep, checksum};
use crate::rules::History;

const FORMAT: &str = "driftwink journal";
/// Version 1 had only events and pictures, and no checksums.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct JournalHeader {
    format: String,
    version: u32,
}

impl JournalHeader {
    /// Whether the journal says how the history changed, and each of its lines has a checksum.
    pub fn has_history(&self) -> bool {
        self.version > 1
    }
}

/// One line, which holds one of the three.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<Event>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<HistoryChange>,
    /// The name of the picture that was kept at this point.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    #[serde(skip_serializing)]
    #[expect(dead_code, reason = "the key must be known")]
    checksum: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HistoryChange {
    /// How many of the steps so far still stand.
    kept: usize,
    /// Those that follow them.
    steps: Vec<SavedStep>,
    /// How many of them all have not been undone.
    done: usize,
}

impl HistoryChange {
    /// # Errors
    /// If it does not fit the history, as when a line before it is missing.
    pub fn apply(self, history: &mut History) -> Result<(), FormatError> {
        if self.kept > history.steps().len() {
            return Err(FormatError::new("A step before this one is missing."));
        }
        if !self.steps.is_empty() && history.cursor() != self.kept {
            history.seek(self.kept);
        }
        self.steps.into_iter().try_for_each(|step| step.restore(history))?;
        if history.cursor() != self.done {
            history.seek(self.done);
        }
        Ok(())
    }
}

pub fn header_line() -> Vec<u8> {
    line(&JournalHeader { format: FORMAT.to_owned(), version: VERSION })
}

pub fn event_line(event: Event) -> Vec<u8> {
    line(&Entry { event: Some(event), ..Entry::default() })
}

pub fn picture_line(name: &str) -> Vec<u8> {
    line(&Entry { picture: Some(name.to_owned()), ..Entry::default() })
}

/// How the history `before` became `after`.
pub fn history_line(before: &History, after: &History) -> Vec<u8> {
    let kept = before.steps().iter().zip(after.steps()).take_while(|(was, is)| Arc::ptr_eq(was, is)).count();
    let steps = after.steps()[kept..].iter().map(|step| SavedStep::of(step)).collect();
    line(&Entry { history: Some(HistoryChange { kept, steps, done: after.cursor() }), ..Entry::default() })
}

fn line(entry: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(entry).expect("plain data can be written to memory");
    checksum::append(&mut bytes, 0, 0);
    bytes.push(b'\n');
    bytes
}

fn has_its_checksum(line: &str, is_needed: bool) -> bool {
    checksum::stated(line.as_bytes(), 0).map_or(!is_needed, |stated| stated.is_right)
}

/// # Errors
/// If this is no journal, or comes from a newer Driftwink.
pub fn read_header(line: &str) -> Result<JournalHeader, FormatError> {
    match serde_json::from_str::<JournalHeader>(line).ok().filter(|header| header.format == FORMAT) {
        Some(header) if !has_its_checksum(line, false) || header.version == 0 => {
            Err(FormatError::new("The first line is damaged."))
        }
        Some(header) if header.version <= VERSION => Ok(header),
        Some(_) => Err(FormatError::new("This recording was made by a newer Driftwink. Update to replay it.")),
        None => Err(FormatError::new("This is not the journal of a recording.")),
    }
}

#[derive(Debug, thiserror::Error)]
pub enum DamagedLine {
    #[error(transparent)]
    Garbled(#[from] serde_json::Error),
    #[error("it does not match its checksum")]
    Changed,
}

/// # Errors
/// If the line is damaged.
pub fn read_entry(line: &str, header: &JournalHeader) -> Result<Entry, DamagedLine> {
    let entry = serde_json::from_str(line)?;
    if has_its_checksum(line, header.has_history()) { Ok(entry) } else { Err(DamagedLine::Changed) }
}
