//! The table files that the app keeps for itself: one beside each game, and the last one used.

use std::path::Path;

use anyhow::Result;

use crate::files::{self, FileError};
use crate::formats::MAX_TABLE_BYTES;
use crate::vision::Table;

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Table>> {
    Ok(path.exists().then(|| files::read_table(path)).transpose()?)
}

pub(super) fn bytes_at(path: &Path) -> Option<Vec<u8>> {
    files::read(path, MAX_TABLE_BYTES).ok()
}

/// Makes the file hold `table`, or with `None` not exist. One that is damaged, or too new to read, is set aside.
pub(super) fn replace(path: &Path, table: Option<&[u8]>) -> Result<(), FileError> {
    if table.is_some() && bytes_at(path).as_deref() == table {
        return Ok(());
    }
    if read(path).is_err() {
        files::set_aside(path)?;
    }
    match table {
        Some(bytes) => files::write(path, bytes),
        None if path.exists() => files::remove(path),
        None => Ok(()),
    }
}
