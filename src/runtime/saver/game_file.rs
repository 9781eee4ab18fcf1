//! The file that a game is saved to, and what it was last known to hold.

use std::path::Path;

use super::tables;
use crate::files::{self, Claim, FileError, FileProblem, StagedFile};
use crate::formats::MAX_SAVE_BYTES;

/// Tells one content of a file from another. Sync programs keep or invent modification times, so those cannot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint(usize, u32);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        // A CRC of text that holds its own CRCs could miss a change, so the bytes are taken backwards.
        Self(bytes.len(), crc32fast::hash(&bytes.iter().rev().copied().collect::<Vec<u8>>()))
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
}

impl GameFile {
    pub fn unwritten(claim: Claim) -> Self {
        Self { claim, known: None }
    }

    pub fn path(&self) -> &Path {
        self.claim.path()
    }

    /// Whether something else, such as a synced folder, has put other contents in the file.
    pub fn was_replaced(&self) -> Result<bool, FileError> {
        let Some(known) = self.known else { return Ok(false) };
        if !self.path().is_file() {
            return Ok(false);
        }
        match files::read(self.path(), MAX_SAVE_BYTES) {
            Err(FileError { problem: FileProblem::TooLarge { .. }, .. }) => Ok(true),
            bytes => Ok(Fingerprint::of(&bytes?) != known),
        }
    }

    /// Writes both the game and its table, or neither.
    pub fn write(&mut self, game: &[u8], table: TableChange) -> Result<(), FileError> {
        if game.len() as u64 > MAX_SAVE_BYTES {
            return Err(FileProblem::GameTooLong.at(self.path()));
        }
        self.claim.renew()?;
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
        self.known = Some(Fingerprint::of(game));
        Ok(())
    }
}
