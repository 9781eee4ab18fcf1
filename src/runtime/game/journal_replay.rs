//! Giving a recording's events to a new engine.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::engine::{Engine, journal};
use crate::{files, formats};

pub struct Replayed {
    pub engine: Engine,
    /// Whether the last line was only half written, as after a power cut, and was left out.
    pub cut_off: bool,
}

/// # Errors
/// If `folder` holds no journal, or a damaged one.
pub fn replay_journal(folder: &Path) -> Result<Replayed> {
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
    let first_revision = journal::read_header(&header).with_context(|| journal.display().to_string())?;
    let mut engine = Engine::new(saved.history, saved.mat, first_revision);
    let mut lines = lines.zip(2..).peekable();
    while let Some((line, number)) = lines.next() {
        match journal::read_entry(&line?) {
            Ok(Some(event)) => drop(engine.step(event)),
            Ok(None) => {}
            Err(error) if error.is_eof() && lines.peek().is_none() => return Ok(Replayed { engine, cut_off: true }),
            Err(error) => bail!("{}: line {number} is damaged ({error})", journal.display()),
        }
    }
    Ok(Replayed { engine, cut_off: false })
}
