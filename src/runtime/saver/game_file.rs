//! The file that a game is saved to, and what it was last known to hold.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::tables;
use crate::files::{self, Claim, FileError, FileProblem, StagedFile};
use crate::formats::{MAX_SAVE_BYTES, write_addition, write_save};
use crate::geometry::Mat;
use crate::rules::History;

/// What a game's file is to hold.
#[derive(Clone)]
pub enum Contents {
    /// As they were read.
    Bytes(Arc<[u8]>),
    Game {
        history: Arc<History>,
        mat: Mat,
        notes: Value,
    },
}

impl Contents {
    fn whole(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Bytes(bytes) => Cow::Borrowed(bytes),
            Self::Game { history, mat, notes } => write_save(history, mat, notes).into(),
        }
    }

    /// `None` if it takes more than an addition to a file that holds `before` and ends in `end`.
    fn addition_to(&self, before: &Self, end: &[u8]) -> Option<Vec<u8>> {
        let (Self::Game { history, mat, notes }, Self::Game { history: old, mat: old_mat, .. }) = (self, before) else {
            return None;
        };
        (mat == old_mat && history.scenario() == old.scenario()).then(|| write_addition(old, history, notes, end))
    }
}

/// Tells one content of a file from another. Sync programs keep or invent modification times, so those cannot. The
/// last line's checksum covers every step, so the two ends stand for the whole.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Fingerprint {
    length: u64,
    ends: [Vec<u8>; 2],
}

impl Fingerprint {
    const END_BYTES: usize = 4096;

    pub fn of(bytes: &[u8]) -> Self {
        let count = bytes.len().min(Self::END_BYTES);
        Self { length: bytes.len() as u64, ends: [bytes[..count].to_vec(), bytes[bytes.len() - count..].to_vec()] }
    }

    fn extend(&mut self, bytes: &[u8]) {
        let [start, end] = self.ends.each_ref().map(|end| Self::of(&[end, bytes].concat()).ends);
        let ([start, _], [_, end]) = (start, end);
        *self = Self { length: self.length + bytes.len() as u64, ends: [start, end] };
    }
}

/// What a write does to the table file beside the game.
#[derive(Clone, Copy)]
pub(super) enum TableChange<'a> {
    Keep,
    Remove,
    Replace(&'a [u8]),
}

pub(super) struct GameFile {
    pub claim: Claim,
    /// As it was last read or written here. `None` before the first write.
    pub known: Option<Fingerprint>,
    /// What was last written here.
    written: Option<Contents>,
    /// Whether it has been added to since it was written whole.
    pub has_grown: bool,
}

impl GameFile {
    pub fn new(claim: Claim, known: Option<Fingerprint>) -> Self {
        Self { claim, known, written: None, has_grown: false }
    }

    pub fn path(&self) -> &Path {
        self.claim.path()
    }

    /// Whether something else, such as a synced folder, has put other contents in the file.
    pub fn was_replaced(&self) -> Result<bool, FileError> {
        let Some(known) = &self.known else { return Ok(false) };
        if !self.path().is_file() {
            return Ok(false);
        }
        let (length, ends) = files::read_ends(self.path(), Fingerprint::END_BYTES as u64)?;
        Ok(Fingerprint { length, ends } != *known)
    }

    /// Adds only what has changed where it can, so that a move costs the same however long the game is.
    pub fn bring_up_to(&mut self, contents: &Contents, table: TableChange) -> Result<(), FileError> {
        self.claim.renew()?;
        if let (TableChange::Keep, Some(known), Some(before)) = (table, &mut self.known, &self.written)
            && let Some(addition) = contents.addition_to(before, &known.ends[1])
            && known.length + addition.len() as u64 <= MAX_SAVE_BYTES
            && files::append(self.claim.path(), &addition).is_ok()
        {
            known.extend(&addition);
            (self.written, self.has_grown) = (Some(contents.clone()), true);
            return Ok(());
        }
        self.write_whole(contents, table)
    }

    /// Writes both the game and its table, or neither.
    pub fn write_whole(&mut self, contents: &Contents, table: TableChange) -> Result<(), FileError> {
        let game = &*contents.whole();
        if game.len() as u64 > MAX_SAVE_BYTES {
            return Err(FileProblem::GameTooLong.at(self.path()));
        }
        let (draft, beside) = (StagedFile::new(self.path(), game)?, files::table_beside(self.path()));
        let commit_with = |draft: StagedFile, table: Option<&[u8]>| {
            let old_table = tables::bytes_at(&beside);
            tables::replace(&beside, table)?;
            draft.commit().inspect_err(|_| drop(tables::replace(&beside, old_table.as_deref())))
        };
        match table {
            TableChange::Keep => draft.commit(),
            TableChange::Remove => commit_with(draft, None),
            TableChange::Replace(table) => commit_with(draft, Some(table)),
        }?;
        (self.known, self.written, self.has_grown) = (Some(Fingerprint::of(game)), Some(contents.clone()), false);
        Ok(())
    }
}
