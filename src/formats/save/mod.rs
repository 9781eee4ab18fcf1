//! Saved games: a header, the starting position and then one step of history to a line, each line a JSON object.
//!
//! Lines stand alone so that damage to one loses only the steps from there on.

mod v1;

use serde::Serialize;
use serde_json::Value;

use super::{FormatError, json};
use crate::geometry::Mat;
use crate::rules::History;

pub const MAX_SAVE_BYTES: u64 = 96 << 20;

const FORMAT: &str = "driftwink game";
const VERSION: u32 = 1;

/// The header's notes are held as a tree, which takes many times their length.
const MOST_HEADER_BYTES: usize = 1 << 20;
const MOST_LINE_BYTES: usize = 8 << 20;

#[derive(Clone, Debug)]
pub struct Saved {
    pub history: History,
    pub mat: Mat,
    /// Whatever the app chose to keep with the game.
    pub notes: Value,
    /// If there is any, `history` holds only what could be recovered, and the file must not be overwritten.
    pub damage: Option<FormatError>,
}

/// Whether these bytes are meant as a saved game, even a damaged one.
pub fn is_save(bytes: &[u8]) -> bool {
    let mut lines = lines(bytes);
    let names_the_format = |line: &[u8]| line.windows(FORMAT.len()).take(20).any(|word| word == FORMAT.as_bytes());
    lines.next().is_some_and(|line| line.starts_with(b"{\"format\"") && names_the_format(line))
        || lines.next().is_some_and(|line| line.starts_with(b"{\"start\":"))
}

pub fn write_save(history: &History, mat: &Mat, notes: &Value) -> Vec<u8> {
    let (steps, done) = (history.steps().len(), history.cursor());
    let mut bytes = Vec::new();
    write_line(&mut bytes, &v1::Header { format: FORMAT.into(), version: VERSION, steps, done, notes: notes.clone() });
    write_line(&mut bytes, &v1::StartLine::of(history.scenario(), mat));
    history.steps().iter().for_each(|step| write_line(&mut bytes, &v1::StepLine::of(step)));
    bytes
}

fn write_line(bytes: &mut Vec<u8>, line: &impl Serialize) {
    serde_json::to_writer(&mut *bytes, line).expect("plain data can be written to memory");
    bytes.push(b'\n');
}

/// Checks that the game is well formed, but not that today's rules would allow it.
///
/// # Errors
/// If the file is no save, comes from a newer Driftwink, or is so damaged that nothing can be recovered.
pub fn read_save(bytes: &[u8]) -> Result<Saved, FormatError> {
    if !is_save(bytes) {
        return Err(FormatError::new(if bytes.is_empty() {
            "The file is empty."
        } else {
            "This is not a saved game."
        }));
    }
    let mut lines = lines(bytes);
    let first = lines.next().filter(|line| line.len() <= MOST_HEADER_BYTES).unwrap_or_default();
    json::check_version(first, VERSION)?;
    let header = parse::<v1::Header>(first).map_err(|error| on_line(1, error));
    let start = parse::<v1::StartLine>(lines.next().unwrap_or_default()).and_then(v1::StartLine::open);
    let (mut history, mat) = start.map_err(|error| on_line(2, error))?;
    let restored = lines.zip(3..).try_for_each(|(line, number)| {
        parse::<v1::StepLine>(line).and_then(|step| step.restore(&mut history)).map_err(|error| on_line(number, error))
    });
    let (notes, whole) = match header {
        Ok(header) => {
            let (found, saved) = (history.steps().len(), header.steps);
            history.seek(header.done);
            let incomplete = || FormatError::new(format!("The file holds {found} steps, but {saved} were saved."));
            (header.notes, if found == saved && header.done <= saved { Ok(()) } else { Err(incomplete()) })
        }
        Err(error) => (Value::Null, Err(error)),
    };
    Ok(Saved { history, mat, notes, damage: restored.and(whole).err() })
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii().split(|byte| *byte == b'\n')
}

fn parse<T: serde::de::DeserializeOwned>(line: &[u8]) -> Result<T, FormatError> {
    if line.len() > MOST_LINE_BYTES || !line.starts_with(b"{") {
        return Err(FormatError::new("This line is missing or garbled."));
    }
    json::parse(line)
}

/// Each line is parsed alone, so the parser takes it for the first.
fn on_line(number: usize, error: FormatError) -> FormatError {
    FormatError { place: error.place.replacen("line 1, ", "", 1), ..error }.at(format_args!("line {number}"))
}
