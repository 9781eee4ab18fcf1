//! Where a table may be saved.

use std::path::Path;

use super::{FileError, FileProblem};
use crate::formats::{self, MAX_TABLE_BYTES};

/// Refuses a file that holds anything but a table, so that a slip of the name cannot destroy a photograph or a game.
pub fn check_replaceable_by_table(path: &Path) -> Result<(), FileError> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    // A note may quote a table's first line, but it does not open with a brace.
    let is_object =
        |bytes: &[u8]| bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start().starts_with(b"{");
    match super::read(path, MAX_TABLE_BYTES) {
        Ok(bytes) if is_object(&bytes) && formats::is_table(&bytes) && !formats::is_save(&bytes) => Ok(()),
        Ok(_) | Err(FileError { problem: FileProblem::TooLarge { .. }, .. }) => Err(FileProblem::NotATable.at(path)),
        Err(error) => Err(error),
    }
}
