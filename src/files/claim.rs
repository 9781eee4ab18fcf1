//! The lock that keeps two copies of the app from saving over one game.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileError, FileProblem};

/// The sole right to save to one file. Clones share it. The system withdraws it when the process ends.
#[derive(Clone, Debug)]
pub struct Claim {
    path: PathBuf,
    /// The lock is on a hidden file alongside, because saving replaces the game's own file.
    lock: Option<Arc<File>>,
}

impl Claim {
    /// # Errors
    /// If someone else holds the claim. Where no lock can be made at all, as in a read-only folder, the claim is
    /// granted, and [`Self::renew`] tries again.
    pub fn take(path: &Path) -> Result<Self, FileError> {
        let mut claim = Self { path: real_path(path), lock: None };
        claim.renew()?;
        Ok(claim)
    }

    /// The file, by its absolute path with links followed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn covers(&self, path: &Path) -> bool {
        self.path == real_path(path)
    }

    /// Makes sure of the lock, whose file may have been out of reach or deleted.
    pub fn renew(&mut self) -> Result<(), FileError> {
        // A lock on a file that its last holder has just deleted guards nothing, hence the further tries.
        for _ in 0..4 {
            if self.is_locked() {
                break;
            }
            let Ok(file) = File::options().append(true).read(true).create(true).open(self.lock_path()) else { break };
            match file.try_lock() {
                Ok(()) => self.lock = Some(Arc::new(file)),
                Err(TryLockError::WouldBlock) => return Err(FileProblem::InUse.at(&self.path)),
                Err(TryLockError::Error(_)) => break,
            }
        }
        Ok(())
    }

    fn lock_path(&self) -> PathBuf {
        let mut name = OsString::from(".");
        name.push(self.path.file_name().unwrap_or_default());
        name.push(".lock");
        self.path.with_file_name(name)
    }

    fn is_locked(&self) -> bool {
        let held = self.lock.as_ref().and_then(|file| file.metadata().ok());
        held.zip(self.lock_path().metadata().ok()).is_some_and(|(held, named)| is_same_file(&held, &named))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let is_last = self.lock.as_ref().is_some_and(|lock| Arc::strong_count(lock) == 1);
        // Only on Unix can the next holder tell that the file was deleted under it.
        if cfg!(unix) && is_last && self.is_locked() {
            fs::remove_file(self.lock_path()).ok();
        }
    }
}

#[cfg(unix)]
fn is_same_file(a: &fs::Metadata, b: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

#[cfg(not(unix))]
fn is_same_file(_: &fs::Metadata, _: &fs::Metadata) -> bool {
    true
}

/// One spelling for each file, whether or not it exists yet.
fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let by_folder = || Some(dunce::canonicalize(absolute.parent()?).ok()?.join(absolute.file_name()?));
    dunce::canonicalize(&absolute).ok().or_else(by_folder).unwrap_or(absolute)
}
