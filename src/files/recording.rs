//! A recording on the disk, which is laid out for `replay` at every moment.
//!
//! ```text
//! start.driftwink  journal.jsonl                                  what the engine was given
//! scenario.json  recording.table  turn-001/00001.jpg ...  turn-002/ ...  unfinished/ ...
//! ```

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::{FileError, FileProblem};

const START: &str = "start.driftwink";
const JOURNAL: &str = "journal.jsonl";

pub struct Recording {
    folder: PathBuf,
    journal: File,
    /// The names of the pictures of each turn. The last turn is the one under way.
    turns: Vec<Vec<String>>,
    count: usize,
}

impl Recording {
    /// Makes a new folder under `parent`, with the bytes of a table file in it.
    pub fn create(parent: &Path, title: &str, table: &[u8]) -> Result<Self, FileError> {
        let folder = super::create_new_folder(parent, title)?;
        super::write(&folder.join("recording.table"), table)?;
        let path = folder.join(JOURNAL);
        let journal = File::create_new(&path).map_err(|error| FileProblem::Write(error).at(&path))?;
        Ok(Self { folder, journal, turns: vec![Vec::new()], count: 0 })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn finished_turns(&self) -> usize {
        self.turns.len() - 1
    }

    pub fn set_scenario(&self, bytes: &[u8]) -> Result<(), FileError> {
        super::write(&self.folder.join("scenario.json"), bytes)
    }

    /// Keeps the saved game that the journal starts from.
    pub fn set_start(&self, bytes: &[u8]) -> Result<(), FileError> {
        super::write(&self.folder.join(START), bytes)
    }

    /// Adds a line to the journal.
    pub fn append(&mut self, line: &[u8]) -> Result<(), FileError> {
        self.journal.write_all(line).map_err(|error| FileProblem::Write(error).at(&self.folder.join(JOURNAL)))
    }

    /// Adds a picture file to the turn under way, and returns its name.
    pub fn add(&mut self, extension: &str, bytes: &[u8]) -> Result<String, FileError> {
        self.count += 1;
        let name = format!("{:05}.{extension}", self.count);
        super::create_folder(&self.unfinished())?;
        super::write(&self.unfinished().join(&name), bytes)?;
        self.under_way().push(name.clone());
        Ok(name)
    }

    /// Ends the turn under way, whose last `early` pictures belong to the next. Neither is left without a picture.
    pub fn end_turn(&mut self, early: usize) -> Result<(), FileError> {
        let (ended, unfinished) = (self.turn_folder(self.turns.len()), self.unfinished());
        super::create_folder(&unfinished)?;
        rename(&unfinished, &ended)?;
        super::create_folder(&unfinished)?;
        let pictures = self.under_way();
        let kept = pictures.len().saturating_sub(early).max(pictures.len().min(1));
        let (mut next, last) = (pictures.split_off(kept), pictures.last().cloned());
        next.iter().try_for_each(|name| rename(&ended.join(name), &unfinished.join(name)))?;
        if let Some(last) = last
            && next.is_empty()
        {
            super::write(&unfinished.join(&last), &super::read_picture_bytes(&ended.join(&last))?)?;
            next.push(last);
        }
        self.turns.push(next);
        Ok(())
    }

    /// Makes the last finished turn, if there is one, part of the turn under way.
    pub fn reopen_turn(&mut self) -> Result<(), FileError> {
        let ended = self.turn_folder(self.finished_turns());
        let Some(later) = (self.finished_turns() > 0).then(|| self.turns.pop()).flatten() else { return Ok(()) };
        let unfinished = self.unfinished();
        let pictures = self.under_way();
        pictures.iter().try_for_each(|name| rename(&ended.join(name), &unfinished.join(name)))?;
        pictures.extend(later);
        pictures.dedup();
        fs::remove_dir_all(&ended).map_err(|error| FileProblem::Write(error).at(&ended))
    }

    fn under_way(&mut self) -> &mut Vec<String> {
        let last = self.finished_turns();
        &mut self.turns[last]
    }

    /// Padded, so that a shell's `turn-*` is in order.
    fn turn_folder(&self, number: usize) -> PathBuf {
        self.folder.join(format!("turn-{number:03}"))
    }

    /// `replay` would coast whoever has yet to move, so this is no `turn-` folder until the turn ends.
    fn unfinished(&self) -> PathBuf {
        self.folder.join("unfinished")
    }
}

/// Where a recording keeps the game that it starts from, and its journal.
pub fn journal_files(folder: &Path) -> [PathBuf; 2] {
    [folder.join(START), folder.join(JOURNAL)]
}

/// One line at a time, since an evening's journal is too large to hold.
pub fn lines_of(path: &Path) -> Result<impl Iterator<Item = Result<String, FileError>>, FileError> {
    let unreadable = |error| FileProblem::Read(error).at(path);
    Ok(BufReader::new(File::open(path).map_err(unreadable)?).lines().map(move |line| line.map_err(unreadable)))
}

fn rename(from: &Path, to: &Path) -> Result<(), FileError> {
    fs::rename(from, to).map_err(|error| FileProblem::Write(error).at(to))
}
