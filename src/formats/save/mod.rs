//! Saved games: a header, the starting position and then one step of history to a line, each line a JSON object.
//!
//! Lines stand alone so that damage to one loses only the steps from there on. Each ends with a checksum, which in a
//! step's line also covers that of the line before, so that steps cannot be dropped or swapped unnoticed.
//!
//! While a game is played, each change is added to the end: its new steps, and then a mark that makes them count.

mod lines;
mod old_names;

use std::sync::Arc;

use lines::{Header, Mark, StartLine, StepLine};
use old_names::OldNames;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{FormatError, checksum, json};
use crate::geometry::Mat;
use crate::rules::{History, Step};

/// Twenty times what two dozen ships write in a thousand turns. Lowering it would lock players out of their saves.
pub const MAX_SAVE_BYTES: u64 = 96 << 20;

const FORMAT: &str = "driftwink game";
/// Version 1 had no checksums. Version 2 had no named doubts, withdrawn or returned ships, weapons, shots,
/// initiative, secret orders, result or marks.
const VERSION: u32 = 3;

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

/// One step of a history as a save has it, for a journal to keep.
#[derive(Serialize, Deserialize)]
pub struct SavedStep(StepLine);

impl SavedStep {
    pub fn of(step: &Step) -> Self {
        Self(StepLine::of(step))
    }

    /// # Errors
    /// If the step is malformed, or does not fit the game.
    pub fn restore(self, history: &mut History) -> Result<(), FormatError> {
        self.0.restore(history, &mut OldNames::none())
    }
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
    let (notes, plots) = (notes.clone(), history.plots.clone());
    let header = Header { format: FORMAT.into(), version: VERSION, steps, done, notes, plots, checksum: None };
    write_line(&mut bytes, &header, 0);
    let mut sum = write_line(&mut bytes, &StartLine::of(history.scenario(), mat), 0);
    for step in history.steps() {
        sum = write_line(&mut bytes, &StepLine::of(step), sum);
    }
    bytes
}

/// What to add to a save of `before` that ends in `end`, to make it one of `now`. Both must start alike.
pub fn write_addition(before: &History, now: &History, notes: &Value, end: &[u8]) -> Vec<u8> {
    let keep = before.steps().iter().zip(now.steps()).take_while(|(old, new)| Arc::ptr_eq(old, new)).count();
    let (mut bytes, mut sum) = (Vec::new(), checksum::stated(end, 0).map_or(0, |stated| stated.sum));
    for step in &now.steps()[keep..] {
        sum = write_line(&mut bytes, &StepLine::of(step), sum);
    }
    let (steps, done, notes, plots) = (now.steps().len(), now.cursor(), notes.clone(), now.plots.clone());
    write_line(&mut bytes, &Mark { keep, steps, done, notes, plots, checksum: None }, sum);
    bytes
}

/// Returns the line's checksum.
fn write_line(bytes: &mut Vec<u8>, line: &impl Serialize, seed: u32) -> u32 {
    let from = bytes.len();
    serde_json::to_writer(&mut *bytes, line).expect("plain data can be written to memory");
    let sum = checksum::append(bytes, from, seed);
    bytes.push(b'\n');
    sum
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
    if bytes.len() as u64 > MAX_SAVE_BYTES {
        return Err(FormatError::new(format!("A saved game may be up to {} MB.", MAX_SAVE_BYTES >> 20)));
    }
    let mut lines = lines(bytes);
    let first = lines.next().filter(|line| line.len() <= MOST_HEADER_BYTES).unwrap_or_default();
    let second = lines.next().unwrap_or_default();
    json::check_version(first, VERSION)?;
    let header = parse::<Header>(first);
    let has_checksums = header.as_ref().is_ok_and(|header| header.version > 1) || checksum::stated(second, 0).is_some();
    let verify = |line: &[u8], seed: u32| match checksum::stated(line, seed) {
        Some(stated) if stated.is_right => Ok(stated.sum),
        None if !has_checksums => Ok(0),
        _ => Err(FormatError::new("This line does not match its checksum, so it was changed after it was saved.")),
    };
    let header = header.and_then(|header| verify(first, 0).map(|_| header)).map_err(|error| on_line(1, error));
    let mut names = if has_checksums { OldNames::none() } else { OldNames::of_version_1() };
    let start = parse::<StartLine>(second).and_then(|start| start.open(&mut names));
    let (mut history, mat) = start.map_err(|error| on_line(2, error))?;
    // A changed starting position is still the only way to the steps, so it is reported and used.
    let start_intact = verify(second, 0).map(drop).map_err(|error| on_line(2, error));
    let mut sum = checksum::stated(second, 0).map_or(0, |stated| stated.sum);
    let can_grow = header.as_ref().is_ok_and(|header| header.version > 2);
    let mut stated = header.map(|Header { steps, done, notes, plots, .. }| Mark {
        keep: 0,
        steps,
        done,
        notes,
        plots,
        checksum: None,
    });
    let mut steps: Vec<(&[u8], usize)> = Vec::new();
    let intact = lines.zip(3..).try_for_each(|(line, number)| {
        let garbling = || if is_mark(line) { None } else { parse::<StepLine>(line).err() };
        sum = verify(line, sum).map_err(|error| (number, garbling().unwrap_or(error)))?;
        if !is_mark(line) {
            steps.push((line, number));
            return Ok(());
        }
        let mark = parse::<Mark>(line).map_err(|error| (number, error))?;
        let first_new = mark.steps.checked_sub(mark.keep).and_then(|new| steps.len().checked_sub(new));
        let replaced = first_new.filter(|first| mark.keep <= *first).map(|first| mark.keep..first);
        steps.drain(replaced.ok_or_else(|| (number, FormatError::new("This mark does not fit the steps before it.")))?);
        stated = Ok(mark);
        Ok(())
    });
    // An addition that has no mark was cut off by a crash, before anyone was told that it was saved.
    let is_cut_off = |number: usize| !bytes.ends_with(b"\n") && self::lines(bytes).count() == number;
    let whole_count = stated.as_ref().ok().map(|stated| stated.steps).filter(|count| can_grow && steps.len() >= *count);
    let intact = match intact {
        Err((number, _)) if whole_count.is_some() && is_cut_off(number) => Ok(()),
        other => other.map_err(|(number, error)| on_line(number, error)),
    };
    steps.truncate(whole_count.unwrap_or(usize::MAX));
    let restored = steps.into_iter().try_for_each(|(line, number)| {
        parse::<StepLine>(line)
            .and_then(|step| step.restore(&mut history, &mut names))
            .map_err(|error| on_line(number, error))
    });
    let (notes, whole) = match stated {
        Ok(Mark { steps: saved, done, notes, plots, .. }) => {
            let found = history.steps().len();
            if done < found {
                history.seek(done);
            }
            history.plots = plots;
            let incomplete = || FormatError::new(format!("The file holds {found} steps, but {saved} were saved."));
            (notes, if found == saved && done <= saved { Ok(()) } else { Err(incomplete()) })
        }
        Err(error) => (Value::Null, Err(error)),
    };
    Ok(Saved { history, mat, notes, damage: start_intact.and(restored).and(intact).and(whole).err() })
}

fn is_mark(line: &[u8]) -> bool {
    line.starts_with(b"{\"keep\":") && line.len() <= MOST_HEADER_BYTES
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
