//! Writing files so that a crash leaves the old contents or the new, never a mixture.

use std::fs;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use super::{FileError, FileProblem};
use crate::picture::{self, Picture};

/// High enough that a counter's edge is where it was.
const JPEG_QUALITY: u8 = 92;

/// Virus scanners, indexers and sync programs hold a file open for a moment, and on Windows that stops a rename.
const RENAME_PAUSES_MS: [u64; 6] = [10, 20, 40, 80, 160, 320];

const DRAFT_PREFIX: &str = ".driftwink-";
const DRAFT_SUFFIX: &str = ".part";

/// Replaces the file in one step. When this returns, the bytes are on the disk.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    StagedFile::new(path, bytes)?.commit()
}

/// Replaces the file in one step with one that only its owner can read. Its folder is made if need be.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    create_folder(path.parent().unwrap_or(Path::new(".")))?;
    StagedFile::for_readers(path, bytes, Readers::Owner)?.commit()
}

/// Adds to the end of a file that exists. When this returns, the bytes are on the disk, or else the file is as it was.
pub fn append(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let append = || {
        let mut file = fs::File::options().write(true).open(path)?;
        if file.metadata()?.permissions().readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let length = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes).and_then(|()| file.sync_data()).inspect_err(|_| drop(file.set_len(length)))
    };
    append().map_err(|error| FileProblem::Write(error).at(path))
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

/// New contents that are on the disk but have not yet replaced the old. Dropping it leaves the file as it was.
pub struct StagedFile<'a> {
    path: &'a Path,
    contents: Contents<'a>,
}

enum Contents<'a> {
    Beside {
        draft: TempPath,
        target: PathBuf,
    },
    /// A pipe or a device must be written to, not replaced.
    ForStream(&'a [u8]),
}

#[derive(Clone, Copy)]
enum Readers {
    AsBefore,
    Owner,
}

impl<'a> StagedFile<'a> {
    pub fn new(path: &'a Path, bytes: &'a [u8]) -> Result<Self, FileError> {
        Self::for_readers(path, bytes, Readers::AsBefore)
    }

    fn for_readers(path: &'a Path, bytes: &'a [u8], readers: Readers) -> Result<Self, FileError> {
        let contents = write_beside(path, bytes, readers).map_err(|error| FileProblem::Write(error).at(path))?;
        Ok(Self { path, contents })
    }

    pub fn commit(self) -> Result<(), FileError> {
        let written = match self.contents {
            Contents::ForStream(bytes) => fs::write(self.path, bytes),
            Contents::Beside { mut draft, target } => retried(|| fs::rename(&draft, &target)).map(|()| {
                draft.disable_cleanup(true);
                // This makes the new name survive a power cut. Windows cannot open a folder, and needs no such step.
                if let Some(Ok(folder)) = target.parent().map(fs::File::open) {
                    folder.sync_all().ok();
                }
            }),
        };
        written.map_err(|error| FileProblem::Write(error).at(self.path))
    }
}

fn write_beside<'a>(path: &Path, bytes: &'a [u8], readers: Readers) -> io::Result<Contents<'a>> {
    let old = path.metadata().ok();
    match &old {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return Ok(Contents::ForStream(bytes)),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    // A link stays a link: it is the file behind it that changes.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let (mut builder, folder) = (tempfile::Builder::new(), target.parent().ok_or(ErrorKind::IsADirectory)?);
    builder.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX);
    let mut draft = match readers {
        Readers::AsBefore => builder.make_in(folder, |draft| fs::File::create_new(draft))?,
        // A temporary file is private from the moment that it is made.
        Readers::Owner => builder.tempfile_in(folder)?,
    };
    if let (Some(old), Readers::AsBefore) = (old, readers) {
        // Memory sticks keep no permissions, and refuse to be given any.
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(Contents::Beside { draft: draft.into_temp_path(), target })
}

/// Tries a rename again, briefly, while another program seems to be holding one of its files.
pub fn retried(mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const WINDOWS_SHARING_AND_LOCK_VIOLATIONS: [Option<i32>; 2] = [Some(32), Some(33)];
    let is_held = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
            || (cfg!(windows) && WINDOWS_SHARING_AND_LOCK_VIOLATIONS.contains(&error.raw_os_error()))
    };
    for pause_ms in RENAME_PAUSES_MS {
        match rename() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(pause_ms)),
            outcome => return outcome,
        }
    }
    rename()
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
