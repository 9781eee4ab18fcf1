//! The journal of a recording: a header, then each event and picture on a line of its own, as JSON.

use serde::{Deserialize, Serialize};

use super::event::Event;
use crate::formats::FormatError;

const FORMAT: &str = "driftwink journal";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct JournalHeader {
    format: String,
    version: u32,
    /// The revision at which the engine began, from which the journal's requests count.
    first_revision: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry<Event> {
    Event(Event),
    /// The name of the picture that was kept at this point.
    Picture(String),
}

pub fn header_line(first_revision: u64) -> Vec<u8> {
    line(&JournalHeader { format: FORMAT.to_owned(), version: VERSION, first_revision })
}

pub fn event_line(event: &Event) -> Vec<u8> {
    line(&Entry::Event(event))
}

pub fn picture_line(name: &str) -> Vec<u8> {
    line(&Entry::<Event>::Picture(name.to_owned()))
}

fn line(entry: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(entry).expect("plain data can be written to memory");
    bytes.push(b'\n');
    bytes
}

/// Returns the first revision.
///
/// # Errors
/// If this is no journal, or comes from a newer Driftwink.
pub fn read_header(line: &str) -> Result<u64, FormatError> {
    match serde_json::from_str::<JournalHeader>(line).ok().filter(|header| header.format == FORMAT) {
        Some(header) if header.version <= VERSION => Ok(header.first_revision.min(u64::MAX / 2)),
        Some(_) => Err(FormatError::new("This recording was made by a newer Driftwink. Update to replay it.")),
        None => Err(FormatError::new("This is not the journal of a recording.")),
    }
}

/// `None` for a line that holds no event.
///
/// # Errors
/// If the line is damaged.
pub fn read_entry(line: &str) -> Result<Option<Event>, serde_json::Error> {
    Ok(match serde_json::from_str(line)? {
        Entry::Event(event) => Some(event),
        Entry::Picture(_) => None,
    })
}
