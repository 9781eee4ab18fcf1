//! What can go wrong with a file, in words that name it and say what to do.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::formats::{FormatError, MAX_SAVE_BYTES};
use crate::picture::PictureError;

/// A problem with one file or folder. Its message is whole: it needs no further context.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub problem: FileProblem,
}

#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    #[error("{}", advice_on_reading(.0))]
    Read(io::Error),
    #[error("{}", advice_on_writing(.0))]
    Write(io::Error),
    #[error("the file is larger than the limit of {} MB. Check that it is the right one", limit_bytes >> 20)]
    TooLarge { limit_bytes: u64 },
    #[error("{0}")]
    Picture(PictureError),
    #[error("{0}")]
    Format(FormatError),
    #[error("the folder holds no JPEG, PNG, WebP or BMP pictures")]
    NoPictures,
    #[error("another Driftwink window has this game open. Close that one, or save this game under another name")]
    InUse,
    #[error("the game has grown past the limit of {} MB. Export it as a scenario, and open that", MAX_SAVE_BYTES >> 20)]
    GameTooLong,
    #[error("this file is not a table, and saving one would overwrite it. Give the table another name")]
    NotATable,
}

impl FileProblem {
    pub fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), problem: self }
    }
}

fn advice_on_reading(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder".into(),
        ErrorKind::PermissionDenied => "you do not have permission to read it".into(),
        ErrorKind::IsADirectory => "this is a folder, where a file is needed".into(),
        _ => format!("it cannot be read: {error}"),
    }
}

fn advice_on_writing(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "it cannot be saved because the disk is full. Free some space, or save somewhere else".into()
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "it cannot be saved because the file or its folder is read-only. Save somewhere else".into()
        }
        ErrorKind::NotFound | ErrorKind::NotADirectory => "it cannot be saved because its folder does not exist".into(),
        ErrorKind::IsADirectory => "this is a folder. Give the name of a file to save".into(),
        _ => format!("it cannot be saved: {error}"),
    }
}
