//! Writing files so that a crash leaves the old contents or the new, never a mixture.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use super::{FileError, FileProblem};
use crate::picture::{self, Picture};

/// High enough that a counter's edge is where it was.
const JPEG_QUALITY: u8 = 92;

const DRAFT_PREFIX: &str = ".driftwink-";
const DRAFT_SUFFIX: &str = ".part";

/// Replaces the file in one step. When this returns, the bytes are on the disk.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|error| FileProblem::Write(error).at(path))
}

/// Writes a JPEG if the name ends in `.jpg` or `.jpeg`, and otherwise a PNG.
pub fn write_picture(path: &Path, picture: &Picture) -> Result<(), FileError> {
    let encoded = if super::has_extension(path, &["jpg", "jpeg"]) {
        picture::encode_jpeg(picture, JPEG_QUALITY)
    } else {
        picture::encode_png(picture)
    };
    write(path, &encoded.map_err(|error| FileProblem::Picture(error).at(path))?)
}

/// Makes the folder and any that are missing above it.
pub fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|error| FileProblem::Write(error).at(path))
}

pub fn remove(path: &Path) -> Result<(), FileError> {
    fs::remove_file(path).map_err(|error| FileProblem::Write(error).at(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    match &old {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        // A pipe or a device must be written to, not replaced.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    // A link stays a link: it is the file behind it that changes.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |draft| fs::File::create_new(draft))?;
    if let Some(old) = old {
        // Memory sticks keep no permissions, and refuse to be given any.
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // This makes the new name survive a power cut. Windows cannot open a folder, and needs no such step.
    if let Ok(folder) = fs::File::open(folder) {
        folder.sync_all().ok();
    }
    Ok(())
}

/// Deletes the drafts that a crash left in `folder`. A recent one may be another window's work in progress.
pub fn sweep_drafts(folder: &Path) {
    const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX) && age() > Some(ABANDONED_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
